"""One run, as a worker plays it."""

import os
import pickle
import traceback
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Any

from noah_mesa.core.code import Code, CodeParameter
from noah_mesa.core.data import plain
from noah_mesa.core.errors import (
    CodeError,
    InputError,
    ModelError,
    RelayedError,
    SandboxError,
    unknown,
)
from noah_mesa.core.fingerprint import as_imported
from noah_mesa.core.pickling import forget_classes
from noah_mesa.core.snapshot import Copies
from noah_mesa.core.spec import MODEL, SET_BY_MODEL, BoundSpec, Values, spec_named, spec_of
from noah_mesa.core.versions import versions
from noah_mesa.experiments.runner.reads import Reads, Watch, changed
from noah_mesa.experiments.runs import Run

if TYPE_CHECKING:
    from noah_mesa.core.simulation import Simulation

_LONGEST_ERROR = 1000

Series = dict[str, list[Any]]


@dataclass(frozen=True)
class Twin:
    """What a changed run keeps of the same seed's unchanged one."""

    status: str
    outcomes: Values = field(default_factory=dict)
    series: Series | None = None  # a value for each row of the run's own
    later: Series | None = None  # its rows after the run's end
    timeout: float | None = None  # the limit that it ran into, if it did


@dataclass(frozen=True)
class Result:
    """It is all plain data, since unpacking anything else would run the user's code."""

    outcomes: Values = field(default_factory=dict)
    reported: Values = field(default_factory=dict)  # by the reporters that the experiment gave
    played: Values = field(default_factory=dict)  # parameters that the model drew or changed
    series: Series | None = None
    series_every: int | None = None
    tables: dict[str, Any] = field(default_factory=dict)
    error: str | None = None
    timeout: float | None = None  # the limit that it ran into, if it did
    recording: str = ""  # if it failed: the reporters and tables that may have been the cause
    versions: Values = field(default_factory=dict)
    #: By their paths from the run's folder. It is None if they are not known.
    reads: Reads | None = field(default_factory=dict)
    place: str = ""  # the run's, if it opened a file by its full path
    notices: tuple[str, ...] = ()  # for the user, once. They are not stored
    #: The model's fingerprint at each watched step that it has reached, before any change there.
    pasts: dict[int, str] = field(default_factory=dict)
    changed_at: frozenset[int] = frozenset()  # the steps after which a change was made
    twin: Twin | None = None  # the runner adds it

    def holds_for(self, run: Run) -> bool:
        """Whether the run would now read what it read then."""
        return self.reads is not None and self.place in ("", run.place) and not changed(self.reads)

    def agrees_with(self, other: "Result", spec: BoundSpec) -> bool:
        """In all the outcomes that both have, and that should repeat from the seed."""
        ours, theirs = self.outcomes | self.reported, other.outcomes | other.reported
        names = [name for name in ours.keys() & theirs if name != "seconds" and spec.repeats(name)]
        return self.error == other.error and all(repr(ours[n]) == repr(theirs[n]) for n in names)


def play(run: Run, reporters: bytes, series_every: int | None, tables: list[str]) -> Result:
    forget_classes()
    sources = [Path(one.folder, name) for one in run.snapshots for name, _ in one.sources]
    with Copies() as copies:
        watch = Watch(copies.originals)
        try:
            with watch.watching():
                result = _play(run, reporters, series_every, tables, copies)
        except ModelError:
            raise
        except BaseException as error:  # a user's code can raise anything, KeyboardInterrupt too
            if isinstance(cause := error.__cause__, SandboxError):  # that is no student's fault
                raise cause from None
            late = cause.timeout if isinstance(cause, RelayedError) else None
            result = Result(error=described(error, *map(str, sources)), timeout=late)
            if _lacked_a_file(error):  # it may have looked for that without opening it
                return replace(result, reads=None)
        read = {path: then for path, then in watch.reads().items() if path not in sources}
    place = run.place if any(path.is_absolute() for path in read) else ""
    return replace(result, reads={_from(run.folder, p): read[p] for p in read}, place=place)


def _lacked_a_file(error: BaseException) -> bool:
    causes = error, error.__cause__, error.__context__, getattr(error.__cause__, "__context__", 0)
    return any(isinstance(one, FileNotFoundError | ModuleNotFoundError) for one in causes)


def _from(folder: Path, path: Path) -> str:
    with suppress(ValueError):  # on another drive it stays as it is
        path = Path(os.path.relpath(folder / path, folder))
    return path.as_posix()


def described(error: BaseException, *files: str) -> str:
    """One line that is the same on every machine, with the place in one of the user's files."""
    text = str(error)
    if not isinstance(error, CodeError | InputError):
        text = f"{type(error).__name__}: {text}"
    frames = traceback.extract_tb((error.__cause__ or error).__traceback__)
    places = [(Path(frame.filename).name, frame.lineno) for frame in frames]
    names = {Path(file).name for file in files}
    where = [f" ({file}, line {line})" for file, line in places if file in names]
    words = "".join(letter if letter.isprintable() else " " for letter in text[:_LONGEST_ERROR])
    return words + "".join(where[-1:])


def started(run: Run, copies: Copies) -> "Simulation":
    """Its code, and any seats, last as long as the copies."""
    spec = spec_named(run.stored["spec"])
    if as_imported(*spec.folders) != run.library:
        problem = "their noah-mesa differs from the files here. If you edited those, restart Python"
        raise ModelError("workers", f"{problem}; on a cluster, install the same on every machine")
    spec = spec_of(run.model.load(MODEL, copies)) if run.model else spec
    values, parameters, seatings = dict(run.values), spec.parameters, []
    for name, snapshot in run.code.items():
        if seating := snapshot.seating(parameter := parameters.get(name), copies, run.values):
            seatings.append(seating)
            values[name] = Code(snapshot.name, seating.stand_in())
        else:
            code = snapshot.load(parameter, copies, spec.model)
            values[name] = code if isinstance(parameter, CodeParameter) else code.make

    for kind, name, method in pickle.loads(run.replaced) if run.replaced else ():
        from unittest.mock import patch  # it is slow to import, and seldom needed

        copies.enter_context(patch.object(kind, name, method, create=True))
    simulation = spec.start(values, run.seed)
    for seating in seatings:
        seating.watch(simulation.model)
    return simulation


def _play(run: Run, packed: bytes, every: int | None, tables: list[str], copies: Copies) -> Result:
    began, simulation = perf_counter(), started(run, copies)
    spec, values = simulation.spec, simulation.values
    reporters = pickle.loads(packed)
    at_end = reporters["model_reporters"]
    if not (every or spec.series in tables):  # only those need them measured in every step
        reporters["model_reporters"] = {}
    if not (at_end or tables):
        simulation.require_outcomes()
    on_request = simulation.tables_on_request()
    wanted = [name for name in tables if name in on_request]
    simulation.record(track="tracks" in tables, keep_tables=wanted, **reporters)
    for name in set(tables).difference(known := [*simulation.tables(), *on_request]):
        raise ModelError("tables", unknown("a table of this model", name, known))
    simulation.schedule.watch(run.watched)
    simulation.play(values.get("steps"))

    outcomes, reported = _data(simulation.outcomes()), _data(simulation.reported(at_end))
    asked, frames = run.stored["values"], simulation.tables() if every or tables else {}
    # A default may come from a module that has been edited since the user's script imported it.
    usual = {n: spec.own[n].stored(one) for n, one in spec.defaults.items() if n not in values}
    played = usual | simulation.settled()
    if own := simulation.passed_on():
        played |= own | {SET_BY_MODEL: " ".join(own)}
    series = None
    if every:
        times = (rows := frames[spec.series]).iloc[:, 0]
        series = _columns(rows[(times % every == 0) | (times == times.max())])
    if "seconds" in outcomes:  # the model has a reporter of that name
        outcomes["seconds_outcome"] = outcomes.pop("seconds")
    return Result(
        outcomes=outcomes | {"seconds": perf_counter() - began},
        reported=reported,
        played={n: v for n, v in _data(played).items() if v != asked.get(n)},
        series=series,
        series_every=every,
        tables={name: _table(frames[name]) for name in tables},
        versions=versions(spec.rules_version),
        notices=tuple(simulation.notices),
        pasts=simulation.schedule.pasts,
        changed_at=frozenset(change.step for change in simulation.schedule.made),
    )


def _table(frame: Any) -> dict[str, Any]:
    nullable = [name for name, kind in frame.dtypes.items() if kind == "Int64"]
    return {"columns": _columns(frame), "Int64": nullable}


def _columns(frame: Any) -> Values:
    return _data({name: column.tolist() for name, column in frame.items()})


def _data(values: dict[Any, Any]) -> Values:
    """What is no number, text or container is kept as its text, so that it costs no run."""
    data: Values = plain(values, otherwise=str)
    return data
