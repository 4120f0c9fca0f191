"""The parameters to be fitted. The method sees each as a share of its range, from 0 to 1."""

from collections.abc import Callable, Sequence
from math import floor, log10
from typing import NamedTuple

from noah_mesa.analysis.fitting.kinds import CHOICE, NUMBER, STEPPED, WEIGHT
from noah_mesa.core.code import Code, called
from noah_mesa.core.data import is_data, plain
from noah_mesa.core.errors import InputError, is_finite
from noah_mesa.core.parameters import OWN, Typed
from noah_mesa.experiments.experiment import Experiment
from noah_mesa.experiments.sampling import index_at, levels
from noah_mesa.experiments.values import Span, span_or_list


class Unknown(NamedTuple):
    name: str  # in full
    column: str  # in the table of draws
    among: Span | Sequence[object]
    limits: tuple[float, float]  # that the model itself sets

    @property
    def kind(self) -> str:
        if isinstance(self.among, Span):
            return NUMBER
        is_ordered = isinstance(self.among, range) or all(map(is_finite, self.among))
        return STEPPED if is_ordered else CHOICE

    def at(self, share: float) -> object:
        if not isinstance(self.among, Span):
            return self.among[index_at(share, len(self.among))]
        low, high = self.among
        digits = 7 - floor(log10(high - low))  # few enough that any spreadsheet keeps them
        return float(min(max(round(low + share * (high - low), digits), low), high))

    def cell(self, share: float) -> object:
        """As `sweep` takes it: code from a file by its name, and a notebook's class as it is."""
        value = self.at(share)
        return value.given if isinstance(value, _Loaded) else value

    def value(self, share: float) -> object:
        value = self.at(share)
        return value.loaded if isinstance(value, _Loaded) else value

    def label(self, share: float) -> object:
        """As a results file can keep it."""
        value = self.value(share)
        return str(_plain(value)) if self.kind == CHOICE else value


class _Loaded(NamedTuple):
    given: object
    loaded: object


def unknowns_of(experiment: Experiment) -> list[Unknown]:
    """In the order in which they were given. This loads all the code, and checks the ranges."""
    space = experiment.varied(span_or_list)
    if not space:
        example = '{"beta": (0.05, 0.9)} (--vary beta=0.05:0.9)'
        raise InputError("vary", f"name the parameters to fit, each with its range, as {example}")
    unknowns, ends = [], {}
    for (name, among), given in zip(space.items(), experiment.vary.values(), strict=True):
        parameter = experiment.parameter(name)
        column = _column(experiment, name)
        among = levels(among, parameter)
        if not isinstance(among, Span | range):
            spelled = span_or_list(name, given, parameter)
            among = _distinct(spelled, [_read(one, parameter.read) for one in among])
        if len(among) < 2:
            raise InputError(column, "has only one value to choose from; give it a range or a list")
        unknowns.append(one := Unknown(name, column, among, (parameter.low, parameter.high)))
        count = len(among) if one.kind == CHOICE else 0
        ends[name] = [
            one.value(share) for share in (0, 1, *((i + 0.5) / count for i in range(count)))
        ]
    experiment.require_allowed(ends, experiment.setup)
    return unknowns


def _read(value: object, read: Callable[[object], object]) -> object:
    """Text from a command line becomes the number that it spells."""
    return read(value) if isinstance(value, Typed) else value


def _distinct(spelled: Sequence[object], values: list[object]) -> Sequence[object]:
    if all(map(is_finite, values)):
        return sorted(set(values), key=lambda value: float(str(value)))
    pairs = zip(spelled, values, strict=True)
    every = [v if is_data(v) else _Loaded(str(g) if isinstance(g, str) else g, v) for g, v in pairs]
    return list({repr(one): one for one in every}.values())


def _column(experiment: Experiment, name: str) -> str:
    """The shortest name that a sweep takes for the same parameter."""
    short = name.removeprefix("settings.").removeprefix(f"{OWN}.")
    meant = experiment.setup.name_of(short) or f"settings.{short}"
    if short.lower() == WEIGHT and not name.startswith("settings."):
        return f"{OWN}.{short}"
    return short if meant == name and short.lower() != WEIGHT else name


def _plain(value: object) -> object:
    return plain(value, lambda one: one.name if isinstance(one, Code) else called(one))
