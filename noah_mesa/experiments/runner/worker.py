"""One run, as a worker plays it."""

import pickle
import random
import traceback
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from time import perf_counter
from typing import Any

from noah_mesa.core.code import CodeParameter
from noah_mesa.core.data import plain
from noah_mesa.core.errors import CodeError, InputError, ModelError, unknown
from noah_mesa.core.fingerprint import as_imported
from noah_mesa.core.snapshot import Snapshot
from noah_mesa.core.spec import MODEL, Values, spec_named
from noah_mesa.core.tables import measured
from noah_mesa.core.versions import versions
from noah_mesa.experiments.runs import Run

_LONGEST_ERROR = 1000


@dataclass(frozen=True)
class Result:
    """It is all plain data, since unpacking anything else would run the user's code."""

    outcomes: Values = field(default_factory=dict)
    reported: Values = field(default_factory=dict)  # by the reporters that the experiment gave
    played: Values = field(default_factory=dict)  # parameters that the model drew or changed
    series: dict[str, list[Any]] | None = None
    series_every: int | None = None
    tables: dict[str, Any] = field(default_factory=dict)
    error: str | None = None
    timeout: float | None = None  # the limit that it ran into, if it did
    recording: str = ""  # if it failed: the reporters and tables that may have been the cause
    versions: Values = field(default_factory=dict)


def play(run: Run, reporters: bytes, series_every: int | None, tables: list[str]) -> Result:
    try:
        with ExitStack() as cleanup:
            return _play(run, reporters, series_every, tables, cleanup)
    except ModelError:
        raise
    except BaseException as error:  # a user's code can raise anything, KeyboardInterrupt too
        code = [one for one in (run.model, *run.values.values()) if isinstance(one, Snapshot)]
        return Result(error=described(error, *(name for one in code for name, _ in one.sources)))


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


def seed_shared_dice(seed: int) -> None:
    """A model should use its own generators. One that uses these must still repeat."""
    import numpy as np

    random.seed(seed)
    np.random.seed(seed % 2**32)


def _play(
    run: Run, packed: bytes, every: int | None, tables: list[str], cleanup: ExitStack
) -> Result:
    started, spec = perf_counter(), spec_named(run.stored["spec"])
    if as_imported(*spec.folders) != run.library:
        problem = "their noah-mesa differs from the files here. If you edited those, restart Python"
        raise ModelError("workers", f"{problem}; on a cluster, install the same on every machine")
    spec = spec.for_class(run.model.load(MODEL, cleanup)) if run.model else spec
    values, parameters = dict(run.values), spec.parameters
    for name, value in run.values.items():
        if isinstance(value, Snapshot):
            code = value.load(parameter := parameters.get(name), cleanup, spec.model)
            values[name] = code if isinstance(parameter, CodeParameter) else code.make

    reporters = pickle.loads(packed)
    at_end = reporters["model_reporters"]
    if not (every or spec.series in tables):  # only those need them measured in every step
        reporters["model_reporters"] = {}
    seed_shared_dice(run.seed)
    model = spec.build(values, run.seed)
    if not (at_end or tables):
        spec.require_outcomes(model)
    on_request = spec.tables_on_request(model)
    wanted = [name for name in tables if name in on_request]
    spec.record(model, track="tracks" in tables, keep_tables=wanted, **reporters)
    for name in set(tables).difference(known := [*spec.tables(model), *on_request]):
        raise ModelError("tables", unknown("a table of this model", name, known))
    spec.play(model, values.get("steps"))

    outcomes, reported = _data(spec.measure(model)), _data(measured(model, at_end))
    asked, frames = run.stored["values"], spec.tables(model)
    series = None
    if every:
        times = (rows := frames[spec.series]).iloc[:, 0]
        series = _data(dict(rows[(times % every == 0) | (times == times.max())].items()))
    if "seconds" in outcomes:  # the model has a reporter of that name
        outcomes["seconds_outcome"] = outcomes.pop("seconds")
    return Result(
        outcomes=outcomes | {"seconds": perf_counter() - started},
        reported=reported,
        played={n: v for n, v in _data(spec.played(model)).items() if v != asked.get(n)},
        series=series,
        series_every=every,
        tables={name: _table(frames[name]) for name in tables},
        versions=versions(spec.rules_version),
    )


def _table(frame: Any) -> dict[str, Any]:
    nullable = [name for name, kind in frame.dtypes.items() if kind == "Int64"]
    return {"columns": _data(dict(frame.items())), "Int64": nullable}


def _data(values: dict[Any, Any]) -> Values:
    """What is no number, text or container is kept as its text, so that it costs no run."""
    data: Values = plain(values, otherwise=str)
    return data
