"""The points of a sweep: the rows of a table, or a Latin hypercube. Each has seeds of its own."""

import sys
from collections.abc import Mapping, Sequence
from hashlib import sha256
from math import ceil
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeGuard

from noah_mesa.analysis.point_columns import SHORT, WEIGHT
from noah_mesa.core.data import plain
from noah_mesa.core.errors import InputError, is_finite, shown, unknown
from noah_mesa.core.files.text import user_path
from noah_mesa.core.parameters import OWN, Parameter, Typed, count
from noah_mesa.core.spec import Values
from noah_mesa.experiments.experiment import Experiment
from noah_mesa.experiments.held import HELD, take_over
from noah_mesa.experiments.runs import Point
from noah_mesa.experiments.sampling import latin_hypercube, value_at
from noah_mesa.experiments.values import Span, listed, require_few_enough, span_or_list

if TYPE_CHECKING:
    import pandas as pd

#: Unless it is told how many seeds to play, a sweep spreads about so many runs over its points.
USUAL_RUNS = 200

Columns = dict[str, Sequence[object]]


class Start(NamedTuple):
    """What the runs of one point begin with. A sweep with no points has one, with no values."""

    values: Values
    origin: str = ""  # how to point a user at it
    point: Point | None = None
    among: int = 1  # points

    def seeds(self, first: int, places: range) -> list[int]:
        """Its own, and the same ones however many are asked for."""
        offset = self.point.number - 1 if self.point else 0
        return [first + offset + place * self.among for place in places]


class Design(NamedTuple):
    starts: list[Start]
    grid: dict[str, Sequence[object]]
    seeds: int  # for each combination, at each point


class _Table(NamedTuple):
    columns: Columns
    weights: list[float] | None
    origins: list[str]


def design_of(experiment: Experiment) -> Design:
    """This loads all the code."""
    points, samples = experiment.asked("points"), experiment.asked("samples")
    seeds, is_told = len(experiment.seeds), "seeds" in experiment.setup.values
    if points is None and samples is None:
        return Design([Start({})], experiment.varied(), seeds)
    if points is not None and samples is not None:
        raise InputError("samples", "makes a table of points by itself; give either it or points")
    if points is None:
        table, grid = _hypercube(experiment, count("samples", samples, low=2))
        return Design(_starts("hypercube", table, table.columns), grid, seeds if is_told else 1)
    is_file = isinstance(points, str | PathLike)
    if is_table(points) and HELD in points.attrs:
        take_over(experiment, points.attrs[HELD], points.columns)
    table = _table(experiment, points)
    loaded, grid = _loaded(experiment, table.columns, is_file)
    starts = _starts("table" if table.weights is None else "draws", table, loaded)
    return Design(starts, grid, seeds if is_told else min(seeds, ceil(USUAL_RUNS / len(starts))))


def is_table(given: object) -> "TypeGuard[pd.DataFrame]":
    """Whether it is a DataFrame. To import pandas would hold up the workers."""
    return "pandas" in sys.modules and isinstance(given, sys.modules["pandas"].DataFrame)


def _starts(kind: str, table: _Table, loaded: Columns) -> list[Start]:
    # Two fits in one results file must not be pooled.
    cells = sorted((name, list(map(_spelled, own))) for name, own in table.columns.items())
    label = f"{kind}@{sha256(repr((cells, table.weights)).encode()).hexdigest()[:8]}"
    starts = []
    for row, origin in enumerate(table.origins):
        weight = table.weights[row] if table.weights else None
        if weight != 0:
            point = Point(label, row + 1, weight, sorted(loaded))
            values = {name: own[row] for name, own in loaded.items()}
            starts.append(Start(values, origin, point, len(table.origins)))
    return starts


def _spelled(cell: object) -> str:
    return str(plain(cell, lambda code: getattr(code, "__name__", type(code).__name__)))


def _hypercube(experiment: Experiment, samples: int) -> tuple[_Table, Columns]:
    """The ranges of `vary` are sampled. Its lists stay a grid."""
    require_few_enough(samples)
    space = experiment.varied(span_or_list)
    spans = {name: one for name, one in sorted(space.items()) if isinstance(one, Span)}
    if not spans:
        example = 'as {"sight": (1, 9)} (--vary sight=1:9)'
        raise InputError("samples", f"needs a range with no step to sample from, {example}")
    experiment.require_allowed(
        spans | {n: space[n][:1] for n in space.keys() - spans}, experiment.setup
    )
    shares = latin_hypercube(len(spans), samples, experiment.seeds[0])
    columns: Columns = {
        name: [value_at(share, span, experiment.parameter(name)) for share in own]
        for (name, span), own in zip(spans.items(), shares, strict=True)
    }
    grid = {name: values for name, values in space.items() if name not in spans}
    return _Table(columns, None, ["vary"] * samples), grid


def _table(experiment: Experiment, given: object) -> _Table:
    where, headed, origins = _cells(experiment, given)
    if not origins:
        raise InputError(where, "has no rows; give one for each point")
    columns: Columns = {}
    headings = [heading.strip().lower() for heading, _ in headed]
    for place, (heading, cells) in enumerate(headed):
        is_index = heading in ("", "Unnamed: 0") and place == 0  # as pandas and R write one
        if is_index or (not heading and all(cell == "" for cell in cells)):
            continue
        name = _name(experiment, heading, headings)
        if name is None:
            known = [*experiment.spec.parameters, *experiment.settings, SHORT[WEIGHT]]
            raise InputError(f"{where}: column {place + 1}", unknown("a parameter", heading, known))
        if name in columns:
            raise InputError(where, f"has two columns for {heading}; keep one")
        for origin, cell in zip(origins, cells, strict=True):
            if (isinstance(cell, Typed) and not cell) or (isinstance(cell, float) and cell != cell):
                raise InputError(origin, f"has no value for {heading}")
        columns[name] = cells
    weights = _weights(where, columns.pop(WEIGHT), origins) if WEIGHT in columns else None
    if not columns:
        raise InputError(where, "has no column for a parameter")
    return _Table(columns, weights, origins)


def _cells(
    experiment: Experiment, given: object
) -> tuple[str, Sequence[tuple[str, Sequence[object]]], list[str]]:
    """What the table is called, each heading with its cells, and what each row is called."""
    experiment.varied()  # a heading may name a setting of any strategy that plays
    if isinstance(given, str | PathLike):
        from noah_mesa.core.files.point_table import read_columns

        def is_text(heading: str) -> bool:
            one = experiment.spec.parameters.get(_name(experiment, heading, ()) or "")
            return one is not None and one.is_text

        folder = experiment.setup.folder if experiment.is_in_file("points") else Path()
        path = folder / user_path(given)
        columns, lines = read_columns(path, lambda h: bool(_name(experiment, h, ())), is_text)
        typed = [(heading, list(map(Typed, cells))) for heading, cells in columns]
        return str(path), typed, [f"{path}: line {line}" for line in lines]
    import pandas as pd

    if not isinstance(given, pd.DataFrame):
        raise InputError(
            "points", f"must be a DataFrame, or a CSV or Excel file, not {shown(given)}"
        )
    levels = [n for n in given.index.names if n is not None and _name(experiment, str(n), ())]
    frame = given.reset_index(levels, allow_duplicates=True) if levels else given
    if "calibrate" in given.attrs:  # a fit, whose weights are no parameter of the model's
        frame = frame.rename(columns={SHORT[WEIGHT]: WEIGHT})
    headed = [
        (str(heading), [float("nan") if cell is pd.NA else cell for cell in cells.tolist()])
        for heading, cells in frame.items()
    ]
    return "points", headed, [f"points: row {row + 1}" for row in range(len(frame))]


def _name(experiment: Experiment, heading: str, headings: Sequence[str]) -> str | None:
    """The full name of a column. If the model has a `weight`, the other `headings` must tell."""
    name, word = experiment.setup.name_of(heading), heading.strip().lower()
    if name is None and heading.strip() in experiment.settings:
        name = f"settings.{heading.strip()}"
    if word == SHORT[WEIGHT] and name and headings and WEIGHT not in headings:
        if not any(other.endswith(f".{word}") for other in headings):
            own = name if "." in name else f"{OWN}.{name}"
            problem = f"could be the points' weights or the model's own. Call it {WEIGHT} or {own}"
            raise InputError(f"points: {heading}", problem)
        return WEIGHT
    return name or (WEIGHT if word in (WEIGHT, SHORT[WEIGHT], "weights") else None)


def _weights(where: str, cells: Sequence[object], origins: list[str]) -> list[float]:
    weights = [
        float(Parameter(f"{origin}: weight", float, low=0).read(cell))
        for origin, cell in zip(origins, cells, strict=True)
    ]
    if not (is_finite(total := sum(weights)) and total > 0):
        raise InputError(where, f"its weights add up to {total:g}; some must be above 0")
    return weights


def _loaded(
    experiment: Experiment, columns: Mapping[str, Sequence[object]], is_file: bool
) -> tuple[Columns, Columns]:
    """The columns with their code and files loaded, and the grid."""
    setup, grid = experiment.setup, experiment.varied()
    for name in columns:
        if name in grid and not experiment.moments:
            advice = "Keep one, or change it in mid-run with change_at"
            raise InputError(name, f"is both varied and a column of the points. {advice}")
        if name in setup.origins and name in setup.values.keys() - setup.from_file:
            raise InputError(setup.origins[name], "is also a column of the points; keep one")
    # Each piece of code is loaded once, and checked with any that the grid has.
    distinct = {
        n: {_key(cell): cell for cell in own} for n, own in columns.items() if n not in grid
    }
    more = {name: list(cells.values()) for name, cells in distinct.items()}
    found = experiment.varied(listed, more, more_by_file=is_file)
    by_key = {n: dict(zip(cells, found.pop(n), strict=True)) for n, cells in distinct.items()}
    loaded: Columns = {
        name: [by_key[name][_key(cell)] for cell in own] if name in by_key else own
        for name, own in columns.items()
    }
    return loaded, found


def _key(cell: object) -> object:
    return cell if isinstance(cell, str) else id(cell)
