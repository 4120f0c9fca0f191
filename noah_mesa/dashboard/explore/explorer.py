"""Runs one tab's experiment in a thread, and publishes the runs as they end."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from time import monotonic

import pandas as pd

from agents.checks import InputError
from agents.strategy import StrategyError
from analysis import columns
from noah_mesa.core import shell
from noah_mesa.core.spec import DEFAULT
from noah_mesa.dashboard.choose.choices import Choices
from noah_mesa.dashboard.choose.menu import StrategyMenu
from noah_mesa.dashboard.choose.recipes import Recipe
from noah_mesa.dashboard.choose.uploads import as_file
from noah_mesa.dashboard.explore.form import SweepForm
from noah_mesa.dashboard.limits import UNPLAYABLE
from noah_mesa.experiments.replay import rerun_of, without_hash
from noah_mesa.experiments.runner.runner import Runner
from noah_mesa.experiments.store.results import load_results, table_of
from noah_mesa.model.parameters import scenario_of

_PUBLISH_SECONDS = 0.7


@dataclass(frozen=True, eq=False)
class Findings:
    runs: pd.DataFrame = field(default_factory=pd.DataFrame)
    varied: list[str] = field(default_factory=list)  # columns of `runs`, other than the strategy
    total: int = 0
    running: bool = False
    problem: str = ""
    source: str = ""  # the name of an opened file
    recipe: Recipe | None = None


class Explorer:
    def __init__(self, menu: StrategyMenu, show: Callable[[Findings], None]) -> None:
        self._menu, self._show = menu, show
        self._cancelled = threading.Event()
        self._runner: Runner | None = None
        self.findings = Findings()

    def start(self, form: SweepForm) -> None:
        self._require_idle()
        self._cancelled.clear()
        self._publish(replace(self.findings, running=True, problem=""))
        threading.Thread(target=self._run, args=[form], name="explorer", daemon=True).start()

    def cancel(self) -> None:
        self._cancelled.set()
        if runner := self._runner:
            runner.cancel()

    def open(self, name: str, data: bytes) -> None:
        self._require_idle()
        with as_file(name, data, "results", ".db") as path:
            runs = load_results(path)
        runs = runs[runs["spec_name"] == DEFAULT] if len(runs) else runs
        if runs.empty:
            raise InputError(name, "holds no runs of Noah's game; for others, use noah report")
        varied = [column for column in columns.varied(runs) if column != "strategy"]
        python = f"from noah_mesa import load_results\n\nruns = load_results({name!r})"
        recipe = Recipe(python, shell.command("noah", "report", name, anywhere=True))
        self._publish(Findings(runs, varied, len(runs), source=name, recipe=recipe))

    def choices_of(self, run: str, present: Choices) -> tuple[Choices, str]:
        """Those that give this very game, and any doubt of that. It raises if none do."""
        runs = self.findings.runs
        row = runs[runs["run"] == run].iloc[0]
        if "@" in str(row.get("model")) or row.reindex(UNPLAYABLE).notna().any():
            raise InputError("run", "the page shows only the unchanged game; use noah replay")
        name = without_hash(row["strategy"], row["strategy_hash"])
        if name not in self._menu.names:
            problem = f"{name} played this run; start the dashboard with --strategy to add it"
            raise InputError("strategy", problem)
        _, values, seed, doubt = rerun_of(row, strategy=self._menu.load(name))
        game = {"scenario": scenario_of(values), "settings": values["settings"], "seed": seed}
        return replace(present, **game, strategy=name, set_aside=None), doubt

    def _run(self, form: SweepForm) -> None:
        problem = ""
        try:
            self._play(form)
        except Exception as error:  # tell the page, or it would wait for ever
            if not isinstance(error, InputError | StrategyError):
                logging.getLogger(__name__).exception("the experiment broke off")
            problem = str(error)
        self._runner = None
        self._publish(replace(self.findings, running=False, problem=problem))

    def _play(self, form: SweepForm) -> None:
        runs, experiment = form.planned(self._menu)
        self._runner = runner = Runner(experiment)
        if self._cancelled.is_set():
            return
        recipe = form.recipe()
        self._publish(Findings(varied=form.columns, total=len(runs), running=True, recipe=recipe))
        rows, published = [], 0.0
        try:
            with runner:
                for row in runner.play(runs):
                    rows.append(row)
                    if monotonic() > published + _PUBLISH_SECONDS:
                        self._publish(replace(self.findings, runs=table_of(rows)))
                        published = monotonic()
        finally:
            self.findings = replace(self.findings, runs=table_of(rows))

    def _require_idle(self) -> None:
        if self.findings.running:
            raise InputError("experiment", "one is still running; cancel it first")

    def _publish(self, findings: Findings) -> None:
        self.findings = findings
        self._show(findings)
