"""A parameter's one definition. Flags, help, files, sweeps and sliders all follow from it."""

import inspect
import json
import re
import secrets
from ast import literal_eval
from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import MISSING, asdict, dataclass, fields, is_dataclass, replace
from enum import Enum
from math import inf
from pathlib import Path
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from noah_mesa.agents.checks import checked
from noah_mesa.agents.checks import option as option
from noah_mesa.agents.checks import parameter as parameter
from noah_mesa.core.data import exact, flattened, is_data, plain, unmarked
from noah_mesa.core.errors import InputError, is_finite, shown, unknown
from noah_mesa.core.files.numbers import number_if_text

#: The group of the parameters that a user's model takes in its constructor.
OWN = "parameters"
MAX_SEED = 2**128 - 1

#: The kind of a list that the model checks by itself.
LIST: Any = Annotated[Any, "a list"]

_NUMBER: Any = int | float  # with a whole default and no annotation, it may still take a fraction
_ABOUT = {"doc", "low", "high", "usual", "topic", "is_size"}
_WORDS = {"null": None, "none": None, "true": True, "false": False}


class Typed(str):
    """Text from a command line, which has no other way to give a number or None."""


@dataclass(frozen=True)
class Parameter:
    """In a spec, one with no `name` adds what it has to the constructor's argument."""

    name: str = ""
    kind: Any = Any
    default: Any = None  # MISSING if it has none, and ... if a subclass may set it
    doc: str = ""
    low: float = -inf
    high: float = inf
    group: str = ""  # the table of a scenario file that it stands in, such as "rules"
    usual: tuple[float, float] | None = None  # what a slider spans, if less than is allowed
    topic: str = ""  # of a model with many parameters: the page folds those of one topic away
    label: str = ""  # on the page, in place of its name
    step: float | None = None  # of its slider
    choices: tuple[Any, ...] = ()  # that the page offers
    is_size: bool = False  # it says only how large or long a run is, so `sensitivity` leaves it

    @property
    def help(self) -> str:
        return self.doc if self.default is None else f"{self.doc} (default: {self.default})"

    @property
    def is_list(self) -> bool:
        return self.kind in (list, tuple, LIST) or get_origin(self.kind) in (list, tuple)

    @property
    def is_text(self) -> bool:
        """Whether it declares that it takes text, and no number."""
        kinds = {kind if isinstance(kind, type) else type(kind) for kind in get_args(self.kind)}
        return not self.is_list and (kinds or {self.kind}) - {type(None)} in ({str}, {Path})

    def is_whole(self, *ends: float) -> bool:
        """Whether a range with these ends holds only whole numbers."""
        if self.kind in (int, float):
            return self.kind is int
        return all(isinstance(end, int) for end in ends)

    def read(self, given: Any) -> Any:
        """The checked value. It may be given as text, as flags, links and files have it."""
        value = self._from_text(given.strip()) if self._is_spelled(given) else given
        if self.group == OWN:
            try:
                value = unmarked(value)
            except (TypeError, ValueError):
                raise InputError(self.name, f"{shown(given)} is no list of pairs") from None
        if self.group == OWN and self.kind is list and isinstance(value, tuple):
            return value
        if self.group == OWN and (value is None or (isinstance(value, float) and value == inf)):
            return value  # both often mean "no limit", whatever the annotation says
        if self.group == OWN and self.kind is str and not isinstance(value, str):
            return value  # as 5, where the default is "auto"
        if self.kind == _NUMBER:
            number = checked(self.name, float, value, self.low, self.high)
            return int(value) if number % 1 == 0 else number
        return checked(self.name, self.kind, value, self.low, self.high)

    def stored(self, value: Any) -> Any:
        """As JSON holds it, so that `read` gives the same again."""
        simple = plain(value)
        if self.group != OWN or not isinstance(value, tuple | list | dict):
            return simple
        with suppress(InputError):
            if exact(self.read(simple)) == exact(value):
                return simple
        return exact(value)

    def refined(self, given: object) -> "Parameter":
        """With what a spec declares of it: a span, choices, or a `Parameter` with no name."""
        if isinstance(given, tuple) and len(given) in (2, 3) and all(map(is_finite, given)):
            given = Parameter(usual=(given[0], given[1]), step=(*given, None)[2])
        elif isinstance(given, list) and given:
            given = Parameter(choices=tuple(given))
        if not isinstance(given, Parameter) or (given.usual and given.usual[0] > given.usual[1]):
            wanted = "(low, high), (low, high, step), a list of choices or a Parameter"
            raise InputError(
                f"spec: parameters: {self.name}", f"must be {wanted}, not {shown(given)}"
            )
        unset = vars(Parameter())
        changes = {n: v for n, v in vars(given).items() if not (is_data(v) and v == unset[n])}
        changes.pop("kind" if given.kind is Any else "", None)
        if self.kind is Any and given.default is not None and not given.choices:
            changes.setdefault("kind", _kind_of(given.default))
        return replace(self, **changes)

    def _is_spelled(self, given: object) -> bool:
        if not isinstance(given, str) or self.kind is str:
            return False
        # To a user's parameter that may take text, "007" and "none" from Python are just that.
        may_be_text = self.group == OWN and (self.kind is Any or str in get_args(self.kind))
        return not may_be_text or isinstance(given, Typed) or given.startswith(("[", "{"))

    def _from_text(self, text: str) -> Any:
        if text.startswith(("[", "{")):
            with suppress(ValueError, RecursionError):
                return json.loads(text)
        if self.group == OWN and text.startswith(("[", "{", "(")):
            # JSON has no tuples, and only text for keys.
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                if isinstance(value := literal_eval(text), list | tuple | dict) and is_data(value):
                    return value
        if text.startswith(("[", "{")):
            raise InputError(self.name, f"{shown(text)} is not a JSON list, as [1, 2]")
        if text == "null" or (self.kind is Any and text.lower() in _WORDS):
            return _WORDS[text.lower()]
        if self.kind in (int, float, _NUMBER, Any):
            return number_if_text(self.name, text, whole=self.kind is int)
        return text


def count(name: str, given: object, low: int = 1, high: float = inf) -> int:
    return int(Parameter(name, int, low=low, high=high).read(given))


def checked_seed(seed: object) -> int:
    """For None it draws one."""
    if isinstance(seed, float) and abs(seed) > 2**53:  # its last digits are already lost
        raise InputError("seed", f"must be written with all its digits, not as {seed}")
    number = secrets.randbelow(10**9) if seed is None else int(checked("seed", int, seed, 0))
    if number > MAX_SEED:
        raise InputError("seed", "must be a whole number from 0 to 2**128 - 1")
    return number


def parameters_of(kind: Any, group: str = "") -> dict[str, Parameter]:
    """From the fields of a dataclass. Those of a rule that is one too get a dot: `a.b`."""
    hints, found = _hints(kind), {}
    for field in fields(kind):
        if group == "rules" and is_dataclass(field.default):
            for inner in parameters_of(field.default).values():
                name, default = f"{field.name}.{inner.name}", getattr(field.default, inner.name)
                span = inner.low, inner.high
                found[name] = Parameter(name, inner.kind, default, inner.doc, *span, group)
        elif "parameter" in field.metadata:  # one of a special kind
            found[field.name] = field.metadata["parameter"]
        elif field.init:
            about = {key: field.metadata[key] for key in field.metadata.keys() & _ABOUT}
            hint = hints.get(field.name) or _kind_of(field.default)
            found[field.name] = Parameter(field.name, hint, field.default, group=group, **about)
    return found


def values_of(instance: Any) -> dict[str, Any]:
    """Those of a dataclass, by the names that `parameters_of` gives."""
    return flattened(asdict(instance))


def inits_of(kind: type, base: type) -> tuple[list[type], bool]:
    """The classes before `base` whose `__init__` keywords reach, and whether they reach `base`."""
    owners = [one for one in kind.__mro__[: kind.__mro__.index(base)] if "__init__" in vars(one)]
    for place, owner in enumerate(owners):
        arguments = inspect.signature(vars(owner)["__init__"]).parameters.values()
        if not any(one.kind is one.VAR_KEYWORD for one in arguments):
            return owners[: place + 1], False
    return owners, True


def arguments_of(*owners: type) -> dict[str, Parameter]:
    """Those that their `__init__` methods name. The first to name one gives it its default."""
    found: dict[str, Parameter] = {}
    for owner in owners:
        _, *arguments = inspect.signature(init := vars(owner)["__init__"]).parameters.values()
        named = [a for a in arguments if a.kind not in (a.VAR_KEYWORD, a.VAR_POSITIONAL)]
        unset = ... if owner is not owners[0] else MISSING  # a subclass may pass it on by itself
        defaults = {a.name: unset if a.default is a.empty else a.default for a in named}
        for name, one in declared(defaults, init, f"{init.__doc__}\n{owner.__doc__}").items():
            found.setdefault(name, one)
    return found


def declared(defaults: Mapping[str, Any], owner: Any, docstring: str) -> dict[str, Parameter]:
    """With their types from the annotations of `owner`, and their help from its docstring."""
    docs = dict(re.findall(r"(?m)^ *(\w+)(?: \(.*\))?: (.+)", docstring))
    hints = _hints(owner)
    # A copy, since a model may change a list that is its default.
    defaults = {name: deepcopy(one) if is_data(one) else one for name, one in defaults.items()}
    return {
        name: Parameter(
            name, hints.get(name) or _kind_of(usual), usual, docs.get(name, ""), group=OWN
        )
        for name, usual in defaults.items()
    }


def settings_of(strategy: Any) -> dict[str, Parameter]:
    """The fields of a loaded strategy's `Settings`."""
    kind = _settings_class(strategy)
    if not (is_dataclass(kind) and _is_frozen(kind)):
        raise InputError(
            "strategy", f"{strategy.name}'s Settings must be a @dataclass(frozen=True)"
        )
    return parameters_of(kind, "settings")


def checked_settings(strategy: Any, given: object) -> Any:
    """An instance of a loaded strategy's `Settings`, with the given values over its defaults."""
    known, values = settings_of(strategy), {}
    if not isinstance(given, Mapping | None):
        raise InputError("settings", f"must be names with values, not {shown(given)}")
    for name in (given or {}).keys() - known:
        raise InputError("settings", unknown(f"a setting of {strategy.name}", name, known))
    try:
        for name, value in (given or {}).items():
            value = known[name].read(value)
            # The whole team gets this one object, so a list in it would be a way to talk.
            values[name] = tuple(value) if isinstance(value, list) else value
        return _settings_class(strategy)(**values)
    except (TypeError, ValueError) as error:  # a missing value too, and the class's own checks
        raise InputError("settings", str(error)) from error


@dataclass(frozen=True)
class _NoSettings:
    pass


def _settings_class(strategy: Any) -> Any:
    return getattr(strategy.make, "Settings", _NoSettings)


def _is_frozen(kind: Any) -> bool:
    return bool(kind.__dataclass_params__.frozen)


def _hints(owner: Any) -> dict[str, Any]:
    with suppress(Exception):  # annotated with text that means nothing here
        return get_type_hints(owner if callable(owner) else type(owner), include_extras=True)
    return {}


def _kind_of(default: object) -> Any:
    """For one with no annotation."""
    if isinstance(default, bool | float | str | list | tuple | Enum):
        return type(default)
    return _NUMBER if is_finite(default) else Any
