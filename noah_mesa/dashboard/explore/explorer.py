"""Runs one browser's experiment in a thread, and publishes the runs as they end."""

import json
import logging
import threading
from contextlib import closing
from dataclasses import replace
from functools import partial
from time import monotonic

import pandas as pd

from noah_mesa.analysis import columns
from noah_mesa.analysis.twin_columns import AT_START
from noah_mesa.core.errors import CodeError, InputError
from noah_mesa.core.files.text import as_file
from noah_mesa.core.parameters import OWN
from noah_mesa.core.spec import Values, spelled
from noah_mesa.dashboard.choose.recipes import Recipe, noah
from noah_mesa.dashboard.explore.archive import MOST_KEPT, Archive, Findings
from noah_mesa.dashboard.explore.form import SweepForm
from noah_mesa.dashboard.explore.memory import Memory
from noah_mesa.dashboard.kit import Kit
from noah_mesa.dashboard.limits import MAX_UPLOAD_BYTES
from noah_mesa.dashboard.state import detached, reactive
from noah_mesa.experiments.precision import Precision
from noah_mesa.experiments.reports.summaries import of_experiment, tournaments
from noah_mesa.experiments.runner.runner import Runner
from noah_mesa.experiments.runs import Run
from noah_mesa.experiments.store.database import connect
from noah_mesa.experiments.store.results import load_results, table_of
from noah_mesa.experiments.store.rows import Row

_PUBLISH_SECONDS = 0.7
# Each has a worker for every core, and a class may start thirty at once.
_EXPERIMENTS = threading.Semaphore(2)


class Explorer:
    """All its runs go into one results file, so that none is played twice."""

    def __init__(self, kit: Kit, owner: str = "") -> None:
        """It finds the experiments of the same `owner` again, also after a restart."""
        self._kit, self._archive, self.memory = kit, Archive(owner, kit.spec), Memory()
        self._restoring = threading.Lock()  # it is never released
        self._cancelled = threading.Event()
        self._runner: Runner | None = None
        #: Of each experiment and file, by its number, and the number of the one that is shown.
        self.kept, self.number = reactive({}), reactive(0)
        #: "", "waiting" for the experiments of other tabs, or "running".
        self.activity, self.problem = reactive(""), reactive("")

    @property
    def findings(self) -> Findings:
        found: Findings = self.kept.value.get(self.number.value, Findings())
        return found

    @property
    def titles(self) -> dict[int, str]:
        """By their numbers. Those that are alike also name the values in which they differ."""
        kept: dict[int, Findings] = self.kept.value
        titles = {}
        for number, one in kept.items():
            alike = [other.values for other in kept.values() if other.title == one.title]
            own = {n: v for n, v in one.values.items() if any(v != o.get(n) for o in alike)}
            titles[number] = f"{one.title} ({spelled(own)})" if own else one.title
        return titles

    def start(self, form: SweepForm) -> None:
        if self.activity.value:  # a double click
            return
        self.restore()
        self._cancelled.clear()
        self.activity.value, self.problem.value = "running", ""
        with detached():
            threading.Thread(target=self._run, args=[form], name="explorer", daemon=True).start()

    def cancel(self) -> None:
        self._cancelled.set()
        if runner := self._runner:
            runner.cancel()

    def restore(self) -> None:
        """When it is first looked at, since most pages never are."""
        if self._restoring.acquire(blocking=False):
            for findings in self._archive.findings():
                self._add(findings)

    def show(self, number: int) -> None:
        if number in self.kept.value:
            self.number.value = number

    def results_file(self) -> bytes:
        """The runs of its last experiments, even while it plays more."""
        with closing(connect(self._archive.file, create=False)) as db:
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

    def row_of(self, run: str) -> pd.Series:
        runs = self.findings.runs
        return runs[runs["run"] == run].iloc[0]

    def _run(self, form: SweepForm) -> None:
        try:
            runs, experiment = form.planned(self._archive.file)
            self._runner = runner = Runner(experiment)
            if self._has_its_turn():
                try:
                    self._play(form, runs, runner, form.precision(experiment))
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

    def _play(
        self, form: SweepForm, runs: list[Run], runner: Runner, precision: Precision | None
    ) -> None:
        findings = Findings(pd.DataFrame(), form.columns, len(runs), form.title, "", form.recipe())
        findings = replace(findings, values=form.values)
        number, published = self._add(findings), 0.0
        rows: list[Row] = []

        def publish(has_ended: bool = False) -> None:
            so_far = replace(findings, runs=table_of(rows), total=max(len(runs), runner.total))
            if precision and has_ended:
                so_far = replace(so_far, shortfalls=precision.shortfalls(so_far.runs))
            self.kept.value = self.kept.value | {number: so_far}
            self._archive.put(so_far, runner.store)

        with runner:
            lend, has_ended = partial(self.memory.lend, store=runner.store), False
            try:
                lend(runs)
                for row in precision.play(runner, before=lend) if precision else runner.play(runs):
                    self.memory.learn(row.record["run"], runner.store)
                    rows.append(row)
                    if monotonic() > published + _PUBLISH_SECONDS:
                        publish()
                        published = monotonic()
                has_ended = not runner.is_cancelled
            finally:
                publish(has_ended)
            self._archive.tidy(runner.store)

    def _add(self, findings: Findings) -> int:
        """It takes the place of an earlier one of the same runs."""
        number = max(self.kept.value, default=0) + 1
        same = findings.title, findings.recipe
        others = [(n, one) for n, one in self.kept.value.items() if (one.title, one.recipe) != same]
        self.kept.value = dict([*others, (number, findings)][-MOST_KEPT:])
        self.number.value = number
        return number


def values_of_row(row: pd.Series) -> Values:
    """All that a replay may take from it, by the names of their controls."""
    cells = {str(name): cell for name, cell in row.dropna().items()}
    settings, own = (json.loads(cells.get(name) or "{}") for name in ("settings", OWN))
    # What a run was changed to is in its change_list.
    first = {n.removeprefix(AT_START): v for n, v in cells.items() if n.startswith(AT_START)}
    return (
        cells | dict(own) | first | {f"settings.{name}": value for name, value in settings.items()}
    )
