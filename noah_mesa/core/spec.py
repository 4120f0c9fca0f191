"""All that the tools know of a model: what it declares, and for the rest what its class shows."""

from __future__ import annotations

import inspect
import json
from collections.abc import Collection, Mapping
from dataclasses import MISSING, replace
from functools import cache, cached_property, lru_cache, reduce
from math import isfinite, nan
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, ClassVar, cast

from noah_mesa.core.attachments import FileParameter
from noah_mesa.core.buttons import BoundButton
from noah_mesa.core.changes import CHANGE_LIST
from noah_mesa.core.code import Code, CodeParameter
from noah_mesa.core.data import is_data
from noah_mesa.core.declaration import Outcome, Preset, Setter, Spec, Suite, found_by
from noah_mesa.core.declaration import Values as Values
from noah_mesa.core.errors import InputError, ModelError, unknown
from noah_mesa.core.fingerprint import of_class
from noah_mesa.core.model_code import DEFAULT as DEFAULT
from noah_mesa.core.model_code import MODEL as MODEL
from noah_mesa.core.model_code import MODELS as MODELS
from noah_mesa.core.model_code import SPECS, file_in
from noah_mesa.core.ownership import PACKAGE, is_users
from noah_mesa.core.parameters import OWN, Parameter

if TYPE_CHECKING:
    from noah_mesa.core.constructor import Constructor
    from noah_mesa.core.setup import Setup
    from noah_mesa.core.simulation import Simulation

STEPS = Parameter("steps", int, None, "end a run after so many steps at the latest", low=1)
#: The parameters that the tools give to every model.
OF_ANY_RUN = {one.name: one for one in (STEPS, CHANGE_LIST)}

#: The columns that the tools add to a model's, in a table of runs.
LABELS = ["suite", "scenario", "stage", "model"]
VERSIONS = {f"{name}_version": name for name in ("noah_mesa", "rules", "mesa", "numpy", "python")}
RECORD = ["run", "experiment", "settings", "spec_name", "not_legal", "model_hash", *VERSIONS]
#: It names the parameters that a subclass has passed on by itself. A replay leaves them out.
SET_BY_MODEL = "set_by_model"
#: The hash of all that a student has handed in.
SUBMISSION = "submission_hash"
RESERVED = {*LABELS, *RECORD, "column_roles", "spec_outcomes", "seed", "error", "seconds", "series"}
RESERVED |= {SET_BY_MODEL, SUBMISSION, "change_at", "press", "changed_parameters", "twin_status"}

NOT_LEGAL = "{}: not a legal game"

_ANY_OTHER = "mesa"
_SIMULATION = "noah_mesa.core.simulation:Simulation"  # by its name, since Mesa is slow to import
#: It is raised when the same model would give another record, so that older runs are kept apart.
_RECORD_VERSION = "record 2"


class BoundSpec:
    """A model's class with its `Spec`, whose `binding` may name a subclass of this."""

    rules_version: ClassVar[int | None] = None
    #: The name of the table that has a row for each step.
    series: ClassVar[str] = "steps"
    #: Those of its `columns` that say how a run was played, and are no parameters.
    remarks: ClassVar[tuple[str, ...]] = ()
    aliases: ClassVar[dict[str, str]] = {}

    def __init__(self, declared: Spec, model: Code | None = None) -> None:
        self.declared = declared
        #: The user's class. It is None for a built-in model as it stands.
        self.model = model
        self.name = declared.name if declared.name in MODELS else _ANY_OTHER
        self.title = declared.title or "Results"
        #: The first is the one that is shown unless another is asked for.
        self.outcomes = dict(declared.outcomes)
        self.presets, self.trials = _presets(declared.presets), _presets(declared.trials)
        self.suites = {
            name.lower(): one if isinstance(one, Suite) else Suite(one.copy)
            for name, one in declared.suites.items()
        }

    @property
    def model_class(self) -> Any:
        return self.model.make if self.model else resolve_name(MODELS[self.name])

    @property
    def model_title(self) -> str:
        """A changed form of a built-in model goes by its class, unless it has its own title."""
        is_own = self.declared.title not in ("", spec_named(self.name).declared.title)
        return self.title if is_own or not self.model else str(self.model.make.__name__)

    @property
    def about_class(self) -> str:
        """The first paragraph of its docstring."""
        return inspect.cleandoc(self.model_class.__doc__ or "").split("\n\n")[0]

    @property
    def flag(self) -> str | None:
        """Its name for --model, if it is a built-in model that must be asked for."""
        return self.name if self.name in MODELS.keys() - {DEFAULT} and not self.model else None

    @property
    def preload(self) -> str:
        """What a worker imports before its first run."""
        return (
            f"noah_mesa.library.{self.name}.model" if self.folders else "noah_mesa.core.simulation"
        )

    @property
    def folders(self) -> tuple[Path, ...]:
        """Of our own code that plays it."""
        return (PACKAGE / "library" / self.name,) if self.name in MODELS else ()

    # From what a user gives to the values of the parameters

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        if not (self.model or self.name in MODELS):  # as a results file names it
            return dict(OF_ANY_RUN)
        whole, found = self._whole, dict(self._constructor.parameters)
        if whole and not (self._constructor.takes_all or {"strategy", "settings"} <= {*found}):
            raise self.refusal("must take **parameters in its __init__, and pass them on")
        ours = {n: one for n, one in whole.items() if self._constructor.takes_all or n in found}
        for name in ours.keys() & found:  # a subclass may name one, to give it another default
            if (usual := found.pop(name).default) not in (None, MISSING, ...):
                ours[name] = replace(ours[name], default=usual)
        if isinstance(ours.get("strategy"), CodeParameter):
            found.pop("settings", None)
        return self.with_own(ours | OF_ANY_RUN, found, self._constructor.takes_all)

    @cached_property
    def own(self) -> dict[str, Parameter]:
        """Those of a user's constructor."""
        return {name: one for name, one in self.parameters.items() if one.group == OWN}

    @cached_property
    def fields(self) -> dict[str, Parameter]:
        """Those that the spec declares in whole, but for code."""
        every = self.parameters.items()
        return {n: one for n, one in every if n in self._whole and type(one) is Parameter}

    @cached_property
    def defaults(self) -> Values:
        """Of `own`, where they can be stored."""
        return {name: one.default for name, one in self.own.items() if is_data(one.default)}

    @cached_property
    def given_defaults(self) -> Values:
        """Those that each run is given: the spec's own, and a list that a run might change."""
        declared = self.declared.parameters
        return {
            name: one.default
            for name, one in self.own.items()
            if getattr(declared.get(name.removeprefix(f"{OWN}.")), "default", None) is not None
            or (isinstance(self.defaults.get(name), list | dict) and name not in self.inherited)
        }

    @cached_property
    def inherited(self) -> dict[str, str]:
        """Those of `own` that a subclass may set by itself, with their names in the constructor."""
        names = {name: name.removeprefix(f"{OWN}.") for name in self.own}
        return {name: one for name, one in names.items() if one in self._constructor.inherited}

    @property
    def has_strategies(self) -> bool:
        """Whether those are code, which has settings."""
        return isinstance(self.parameters.get("strategy"), CodeParameter)

    def listed(self) -> list[Parameter]:
        """Those that --help lists for it."""
        return [one for name, one in self.parameters.items() if name not in OF_ANY_RUN]

    def spelled_out(self, name: str, value: Any) -> Values:
        """The parameters that one given value stands for."""
        found = self._constructor.values_in(value) if name == "scenario" and self.model else None
        return {name: value} if found is None else found

    def outdated(self, new: Values) -> Collection[str]:
        """Earlier values that do not hold beside these new ones."""
        return ()

    def checked(self, values: Values) -> Values:
        """Each has been checked by itself. This checks them together."""
        if self.model:
            self.require_sound()
        return values

    def require_sound(self) -> None:
        self.declared.require_sound()
        usual = spec_named(self.name).declared
        known = {*map(self._as_declared, self.parameters), *(usual.live or ()), *usual.fixed}
        for name in {*self._live, *self.declared.fixed} - known:
            problem = unknown("one of its parameters", name, self.own or self.parameters)
            raise self.refusal(f"declares what may change in mid-run, but {problem}")
        _ = self.buttons  # which checks them

    def usual_ranges(self, values: Values) -> dict[str, tuple[float, float]]:
        """What `sensitivity` varies unless it is told."""
        main = (one for one in self.parameters.values() if not (one.topic or one.is_size))
        return {one.name: one.usual for one in main if one.usual}

    def add_flags(self, parser: Any) -> None:
        """Flags of its own, for the command line."""

    def from_flags(self, setup: Setup, args: Any) -> Setup:
        return setup

    # One run

    @property
    def simulation(self) -> type[Simulation]:
        return cast("type[Simulation]", found_by(self.declared.simulation or _SIMULATION))

    def start(self, values: Values, seed: int) -> Simulation:
        return self.simulation(self, values, seed)

    def keywords(self, values: Values, seed: int) -> Values:
        """For its constructor."""
        given = {n: v for n, v in values.items() if n in self._whole or n == "settings"}
        given = {name: _playable(self._whole.get(name), value) for name, value in given.items()}
        return self._constructor.keywords(given | self.own_arguments(values), seed)

    @property
    def takes_simulator(self) -> bool:
        return "simulator" in self._constructor.arguments

    def length(self, values: Values) -> int | None:
        """The most steps that a run can have, by `steps` or by the model's own parameters."""
        usual = {name: one.default for name, one in self.fields.items()} | self.defaults
        own = self.declared.length(usual | values) if self.declared.length else None
        return min(filter(None, (values.get("steps"), own)), default=None)

    def libraries(self) -> list[str]:
        """Beside `folders` and the user's own: words that change when the code that plays does."""
        import mesa

        bases = self.model_class.__mro__[: self.model_class.__mro__.index(mesa.Model)]
        theirs = [of_class(one) for one in bases if not is_users(one.__module__)]
        return [_RECORD_VERSION, mesa.__version__, *theirs]

    # In mid-run

    def why_fixed(self, name: str) -> str:
        """Why a parameter cannot change in mid-run, if that is known before the model is built."""
        one, plain = self.parameters.get(name), self._as_declared(name)
        if plain in self.declared.fixed:
            return self.declared.fixed[plain]
        if one is None or name in OF_ANY_RUN or isinstance(one, CodeParameter | FileParameter):
            return "it is chosen as a run starts"
        if plain in self._live:
            return ""
        # What a built-in model declares says nothing of a subclass's own parameters.
        is_silent = self.declared.live == spec_named(self.name).declared.live
        if is_silent and name not in spec_named(self.name).parameters:
            return ""
        return "the model uses it as it is built"

    def is_declared_live(self, name: str) -> bool:
        return self._as_declared(name) in self._live and not self.why_fixed(name)

    def setter_of(self, name: str) -> Setter | None:
        return self._live.get(self._as_declared(name))

    @cached_property
    def buttons(self) -> dict[str, BoundButton]:
        every = self.declared.buttons.items()
        return {name: BoundButton(name, one, self.model_class) for name, one in every}

    # Its outcomes

    def if_failed(self, outcome: str | None) -> float:
        """What a run that failed counts as, where all must count. It is NaN if nothing is fair."""
        return self.outcomes[outcome].if_failed if outcome in self.outcomes else nan

    @cached_property
    def stored_outcomes(self) -> Values:
        """What a user's spec says of its outcomes, for a results file, which loads no code."""
        usual = spec_named(self.name)
        own = {n: one for n, one in self.outcomes.items() if one is not usual.outcomes.get(n)}
        found: Values = {
            name: one._asdict() | {"measure": None, "limits": _if_finite(one.limits)}
            for name, one in own.items()
        }
        goal = self.declared.goal
        return {"outcomes": found, "goal": goal} if own or goal != usual.declared.goal else {}

    def bounds(self, outcome: str, runs: Any) -> tuple[float, ...] | None:
        """The least and the most that an outcome can be in any of these runs, if that is known.

        A third number is the jump by which it moves, if it does.
        """
        return self.outcomes[outcome].limits if outcome in self.outcomes else None

    def repeats(self, outcome: str) -> bool:
        return outcome not in self.outcomes or self.outcomes[outcome].repeats

    # In a table of runs

    def columns(self, asked: Values, played: Values) -> Values:
        """With the defaults, so that a default and the same value written out are one run."""
        code = [name for name in self._whole if name not in self.fields]
        usual = {name: one.default for name, one in self.fields.items()}
        return dict.fromkeys(code) | usual | asked | played

    def illegal(self, columns: Values) -> str | None:
        """The words for how a run with these columns breaks the model's rules, if it does."""
        return None

    def from_columns(self, cells: Values) -> Values:
        """The reverse of `columns`: the values that play a row again. Missing ones are None."""
        # A row of an earlier release has the plain name of a parameter whose name is now taken.
        plain = {n: n.removeprefix(f"{OWN}.") for n in self.own if "." in n and n not in cells}
        moved = {old: n for n, old in plain.items() if old != "steps" and self._is_always_stored(n)}
        cells = {moved.get(name, name): cell for name, cell in cells.items()}
        given = cells.keys() - str(cells.get(SET_BY_MODEL) or "").split()
        return {
            name: cells[name]
            for name, one in self.parameters.items()
            if name in given and (cells[name] is not None or one.group == OWN)
        }

    def is_taken(self, column: str) -> bool:
        """Whether no reporter may have this name, and a setting's column is `settings.NAME`."""
        return column in RESERVED or (
            column in self.outcomes and bool(self.outcomes[column].measure)
        )

    # For the subclasses

    def with_own(
        self,
        ours: dict[str, Parameter],
        own: dict[str, Parameter],
        takes_all: bool,
        reserved: Collection[str] = (),
    ) -> dict[str, Parameter]:
        """With what the spec adds to them. Where a name is taken, it is `parameters.NAME`."""
        ours, own = dict(ours), dict(own)
        for name, given in self.declared.parameters.items():
            if name in self._whole and given is self._whole[name]:
                continue
            if not (takes_all or name in own or name in ours):
                problem = unknown("an argument of its __init__", name, own)
                raise self.refusal(f"declares a parameter, but {problem}")
            group = ours if name in ours and name not in own and name not in OF_ANY_RUN else own
            group[name] = group.get(name, Parameter(name, default=..., group=OWN)).refined(given)
        taken = {name for name in own if self.is_taken(name) or name in (*ours, *reserved, "rules")}
        names = {name: f"{OWN}.{name}" if name in taken else name for name in own}
        return ours | {names[name]: replace(one, name=names[name]) for name, one in own.items()}

    def own_arguments(self, values: Values) -> Values:
        """The user's parameters, by the names that the constructor has for them."""
        return {name.removeprefix(f"{OWN}."): values[name] for name in self.own if name in values}

    def refusal(self, problem: str) -> ModelError:
        return ModelError("model", f"{self.model.make.__name__ if self.model else ''} {problem}")

    @property
    def _live(self) -> Mapping[str, Setter | None]:
        return cast("Mapping[str, Setter | None]", self.declared.live or {})

    def _is_always_stored(self, name: str) -> bool:
        return name in self.defaults or self.own[name].default is MISSING

    def _as_declared(self, name: str) -> str:
        """A spec calls a parameter as its constructor does, unless the base class has that name."""
        plain = name.removeprefix(f"{OWN}.")
        return name if plain in self.parameters and plain not in OF_ANY_RUN else plain

    @cached_property
    def _whole(self) -> dict[str, Parameter]:
        """Those that have their own names, and so need not be arguments of the constructor."""
        specs = [self.declared]
        if self.model:  # a subclass may have added to one
            specs = [*_specs_of(self.model.make), self.declared]
        every = (pair for spec in specs for pair in spec.parameters.items())
        return {name: one for name, one in every if isinstance(one, Parameter) and one.name}

    @cached_property
    def _constructor(self) -> Constructor:
        """The class that declares whole parameters takes those, and its bases take none."""
        from noah_mesa.core.constructor import Constructor

        classes = self.model_class.__mro__
        for place in reversed(range(len(classes) - 1)):
            own = vars(classes[place]).get("spec")
            if isinstance(own, Spec) and self._whole.keys() & own.parameters.keys():
                return Constructor(classes[0], classes[place + 1])
        return Constructor(classes[0])


def spec_of(model: Any = None, folder: Path | None = None) -> BoundSpec:
    """For a built-in name, "file.py[:Class]", "package.module:Class", a project, or a class.

    `folder` is that of a scenario file which names it. Such a file cannot name a project's folder.
    """
    given = DEFAULT if model is None else MODEL.read(model)
    code = MODEL.load(given, folder) if folder else MODEL.load(file_in(given))
    if code.make is None:
        return spec_named(code.name)
    declared = reduce(Spec.under, [*_specs_of(code.make), code.declared or Spec()])
    if declared.name in MODELS and code.make is resolve_name(MODELS[declared.name]):
        return spec_named(declared.name)
    return _bound(declared, code)


@cache
def spec_named(name: str) -> BoundSpec:
    """As a results file names it. This loads no code of a user's."""
    return _bound(resolve_name(SPECS[name]) if name in SPECS else Spec())


@lru_cache(64)
def spec_stored(name: str, outcomes: str) -> BoundSpec:
    """With the `stored_outcomes` of a user's spec, as JSON."""
    spec = spec_named(name)
    if not outcomes:
        return spec
    try:
        stored = json.loads(outcomes)
        own = {name: Outcome(**one) for name, one in stored["outcomes"].items()}
        return _bound(spec.declared.under(Spec(outcomes=own, goal=stored["goal"])))
    except (ValueError, TypeError, KeyError, AttributeError):
        raise InputError("results", "its column spec_outcomes is damaged") from None


def spelled(values: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={value}" for name, value in values.items())


def not_standard(changes: str) -> str:
    """The sentence that stands beside a result, if any rules were changed."""
    return f"Not the standard rules: {changes}." if changes else ""


def _bound(declared: Spec, model: Code | None = None) -> BoundSpec:
    return cast(BoundSpec, found_by(declared.binding or BoundSpec)(declared, model))


def _specs_of(kind: type) -> list[Spec]:
    """From its furthest base on. A copy of a library's folder may name one as `spec_name`."""
    own = (vars(one).get("spec") for one in reversed(kind.__mro__))
    first = spec_named(name) if (name := getattr(kind, "spec_name", "")) in MODELS else None
    return [first.declared if first else Spec(), *(s for s in own if isinstance(s, Spec))]


def _if_finite(limits: tuple[float, float] | None) -> tuple[float, float] | None:
    """An outcome with an open end may have any tail, so a few seeds say little of its mean."""
    return limits if limits and all(map(isfinite, limits)) else None


def _presets(given: Mapping[str, Preset | Values]) -> dict[str, Preset]:
    return {
        name.lower(): one if isinstance(one, Preset) else Preset(spelled(one), one)
        for name, one in given.items()
    }


def _playable(parameter: Parameter | None, value: Any) -> Any:
    """A built-in strategy goes by its name, so that a copy of the model plays its own."""
    if not (isinstance(parameter, CodeParameter) and isinstance(value, Code)):
        return value
    if value.parts is not None:
        return [_playable(parameter, part) for part in value.parts]
    ours = getattr(parameter.built_in.get(value.name), "__name__", None)
    return value.name if ours == value.make.__name__ else value
