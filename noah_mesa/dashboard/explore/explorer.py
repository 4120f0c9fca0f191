"""Runs one tab's experiment in a thread, and publishes the runs as they end."""

import logging
import tempfile
import threading
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from time import monotonic

import pandas as pd

from analysis import columns
from noah_mesa.core.errors import CodeError, InputError
from noah_mesa.dashboard.choose.recipes import Recipe, noah
from noah_mesa.dashboard.choose.uploads import as_file
from noah_mesa.dashboard.explore.form import SweepForm
from noah_mesa.dashboard.explore.memory import Memory
from noah_mesa.dashboard.kit import Choices, Kit
from noah_mesa.dashboard.limits import MAX_UPLOAD_BYTES
from noah_mesa.dashboard.state import detached, reactive
from noah_mesa.experiments.reports.summaries import of_experiment, tournaments
from noah_mesa.experiments.runner.runner import Runner
from noah_mesa.experiments.runs import Run
from noah_mesa.experiments.store.database import connect
from noah_mesa.experiments.store.results import load_results, table_of
from noah_mesa.experiments.store.rows import Row

_PUBLISH_SECONDS = 0.7
_MOST_KEPT = 20
# Each has a worker for every core, and a class may start thirty at once.
_EXPERIMENTS = threading.Semaphore(2)


@dataclass(frozen=True, eq=False)
class Findings:
    runs: pd.DataFrame = field(default_factory=pd.DataFrame)
    varied: list[str] = field(default_factory=list)  # columns of `runs`, other than the strategy
    total: int = 0
    title: str = ""
    source: str = ""  # the name of an opened file
    recipe: Recipe | None = None

    @property
    def is_tournament(self) -> bool:
        return bool(len(self.runs)) and self.runs["experiment"].iloc[0] == "tournament"


class Explorer:
    """All its runs go into one results file, so that none is played twice."""

    def __init__(self, kit: Kit, memory: Memory | None = None) -> None:
        self._kit, self._memory = kit, memory or Memory()
        self._cancelled = threading.Event()
        self._runner: Runner | None = None
        self._folder = tempfile.TemporaryDirectory(prefix="noah-", ignore_cleanup_errors=True)
        self._file = Path(self._folder.name, "results.db")
        #: Of each experiment and file, by its number, and the number of the one that is shown.
        self.kept, self.number = reactive({}), reactive(0)
        #: "", "waiting" for the experiments of other tabs, or "running".
        self.activity, self.problem = reactive(""), reactive("")

    @property
    def findings(self) -> Findings:
        found: Findings = self.kept.value.get(self.number.value, Findings())
        return found

    def start(self, form: SweepForm) -> None:
        if self.activity.value:  # a double click
            return
        self._cancelled.clear()
        self.activity.value, self.problem.value = "running", ""
        with detached():
            threading.Thread(target=self._run, args=[form], name="explorer", daemon=True).start()

    def cancel(self) -> None:
        self._cancelled.set()
        if runner := self._runner:
            runner.cancel()

    def close(self) -> None:
        self.cancel()
        if not self.activity.value:  # or else the folder goes with this object
            self._folder.cleanup()

    def show(self, number: int) -> None:
        if number in self.kept.value:
            self.number.value = number

    def results_file(self) -> bytes:
        """Every run that this tab has played, even while it plays more."""
        with closing(connect(self._file, create=False)) as db:
            return db.serialize()

    def open(self, name: str, data: bytes) -> None:
        with as_file(name, data, MAX_UPLOAD_BYTES["results"], ".db") as path:
            runs = load_results(path)
        runs = runs[runs["spec_name"] == self._kit.spec.name] if len(runs) else runs
        parts = {f"tournament {suite}": games for suite, games in tournaments(runs).items()}
        if len(swept := of_experiment(runs, "sweep")):
            parts["sweep"] = swept
        if not parts:
            problem = "holds no sweep or tournament of this model; for others, use noah report"
            raise InputError(name, problem)
        python = f"from noah_mesa import load_results\n\nruns = load_results({name!r})"
        recipe = Recipe(python, noah("report", name))
        for title, own in parts.items():
            varied = [
                one
                for one in columns.varied(own)
                if one not in ("strategy", "model") and title == "sweep"
            ]
            self._add(Findings(own, varied, len(own), f"{name}: {title}", name, recipe))
        self.problem.value = ""

    def choices_of(self, run: str, present: Choices) -> tuple[Choices, str]:
        """Those that give this very game, and any doubt of that. It raises if none do."""
        runs = self.findings.runs
        row = runs[runs["run"] == run].iloc[0]
        return self._kit.choices_of(row, present)

    def _run(self, form: SweepForm) -> None:
        try:
            runs, experiment = form.planned(self._file)
            self._runner = runner = Runner(experiment)
            if self._has_its_turn():
                try:
                    self._play(form, runs, runner)
                finally:
                    _EXPERIMENTS.release()
        except Exception as error:  # tell the page, or it would wait for ever
            if not isinstance(error, InputError | CodeError):
                logging.getLogger(__name__).exception("the experiment broke off")
            self.problem.value = str(error)
        self._runner, self.activity.value = None, ""

    def _has_its_turn(self) -> bool:
        while not self._cancelled.is_set():
            if _EXPERIMENTS.acquire(timeout=0.2):
                self.activity.value = "running"
                return True
            self.activity.value = "waiting"
        return False

    def _play(self, form: SweepForm, runs: list[Run], runner: Runner) -> None:
        findings = Findings(pd.DataFrame(), form.columns, len(runs), form.title, "", form.recipe())
        number, published = self._add(findings), 0.0
        rows: list[Row] = []

        def publish() -> None:
            self.kept.value = self.kept.value | {number: replace(findings, runs=table_of(rows))}

        try:
            with runner:
                self._memory.lend(runs, runner.store)
                for row in runner.play(runs):
                    self._memory.learn(row.record["run"], runner.store)
                    rows.append(row)
                    if monotonic() > published + _PUBLISH_SECONDS:
                        publish()
                        published = monotonic()
        finally:
            publish()

    def _add(self, findings: Findings) -> int:
        """It takes the place of an earlier one of the same runs."""
        number = max(self.kept.value, default=0) + 1
        same = findings.title, findings.recipe
        others = [(n, one) for n, one in self.kept.value.items() if (one.title, one.recipe) != same]
        self.kept.value = dict([*others, (number, findings)][-_MOST_KEPT:])
        self.number.value = number
        return number
