"""Runs one tab's experiment in a thread, and publishes the runs as they end."""

import logging
import shlex
import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from time import monotonic

import pandas as pd

from agents.checks import InputError
from agents.strategy import StrategyError
from analysis import sweeps
from noah_mesa.dashboard.choose.choices import Choices
from noah_mesa.dashboard.choose.recipes import Recipe
from noah_mesa.dashboard.choose.shelf import Shelf
from noah_mesa.dashboard.choose.uploads import as_file
from noah_mesa.dashboard.explore.question import Question
from noah_mesa.experiments.replay import rerun_of, strategy_of
from noah_mesa.experiments.results import load_results, table_of
from noah_mesa.experiments.runner import Runner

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
    def __init__(self, shelf: Shelf, show: Callable[[Findings], None]) -> None:
        self._shelf, self._show = shelf, show
        self._cancelled = threading.Event()
        self._runner: Runner | None = None
        self.findings = Findings()

    def start(self, question: Question) -> None:
        self._require_idle()
        self._cancelled.clear()
        self._publish(replace(self.findings, running=True, problem=""))
        threading.Thread(target=self._run, args=[question], name="explorer", daemon=True).start()

    def cancel(self) -> None:
        self._cancelled.set()
        if runner := self._runner:
            runner.cancel()

    def open(self, name: str, data: bytes) -> None:
        self._require_idle()
        with as_file(name, data, "results", ".db") as path:
            runs = load_results(path)
        if runs.empty:
            raise InputError(name, "holds no runs")
        varied = [column for column in sweeps.varied(runs) if column != "strategy"]
        python = f"from noah_mesa import load_results\n\nruns = load_results({name!r})"
        recipe = Recipe(python, shlex.join(["noah", "report", name]))
        self._publish(Findings(runs, varied, len(runs), source=name, recipe=recipe))

    def choices_of(self, run: str, present: Choices) -> tuple[Choices, str]:
        """Those that give this very game, and any doubt of that. It raises if none do."""
        runs = self.findings.runs
        row = runs[runs["run"] == run].iloc[0]
        name = strategy_of(row)
        if name not in self._shelf.names:
            problem = f"{name} played this run; start the dashboard with --strategy to add it"
            raise InputError("strategy", problem)
        arguments, doubt = rerun_of(row, self._shelf.load(name))
        arguments["strategy"] = name  # `Choices` holds no code
        return replace(present, **arguments, set_aside=None), doubt

    def _run(self, question: Question) -> None:
        problem = ""
        try:
            self._play(question)
        except Exception as error:  # tell the page, or it would wait for ever
            if not isinstance(error, InputError | StrategyError):
                logging.getLogger(__name__).exception("the experiment broke off")
            problem = str(error)
        self._runner = None
        self._publish(replace(self.findings, running=False, problem=problem))

    def _play(self, question: Question) -> None:
        runs, options = question.planned(self._shelf)
        self._runner = runner = Runner("sweep", options)
        if self._cancelled.is_set():
            return
        recipe = question.recipe()
        self._publish(
            Findings(varied=question.columns, total=len(runs), running=True, recipe=recipe)
        )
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
