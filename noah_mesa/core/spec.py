"""All that the tools know of a model, and the one table that leads from its name to that."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from math import nan
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from noah_mesa.core.code import Code, CodeParameter
from noah_mesa.core.data import is_data
from noah_mesa.core.errors import ModelError
from noah_mesa.core.parameters import OWN, Parameter

if TYPE_CHECKING:
    from noah_mesa.core.scene import Scene
    from noah_mesa.core.setup import Setup

#: The built-in models. A subclass of one has its spec too, through the attribute `spec_name`.
MODELS = {
    "noah": "noah_mesa.model.spec:NoahSpec",
    "organisms": "noah_mesa.library.organisms.spec:OrganismsSpec",
    "tyrrell": "noah_mesa.library.tyrrell.spec:TyrrellSpec",
}
DEFAULT = "noah"
_ANY_OTHER = "noah_mesa.core.mesa_spec:MesaSpec"

MODEL = CodeParameter("model", base="mesa:Model", built_in=dict.fromkeys(MODELS))
STEPS = Parameter("steps", int, None, "end a run after so many steps at the latest", low=1)

#: The columns that the tools add to a model's, in a table of runs.
LABELS = ["suite", "scenario", "stage", "model"]
VERSIONS = {f"{name}_version": name for name in ("noah_mesa", "rules", "mesa", "numpy", "python")}
RECORD = ["run", "experiment", "settings", "spec_name", "not_legal", "model_hash", *VERSIONS]
RESERVED = {*LABELS, *RECORD, "seed", "error", "seconds", "series"}

NOT_LEGAL = "{}: not a legal game"

Values = dict[str, Any]
Progress = Callable[[range], Iterable[int]]


class Outcome(NamedTuple):
    label: str
    measure: Callable[[Any], Any]
    if_failed: float = nan  # what a run that failed counts as, where all must count
    repeats: bool = True  # from its seed, as a time does not
    is_number: bool = True  # so that it has a mean


class Preset(NamedTuple):
    about: str
    values: Values  # as in a scenario file


class Suite(NamedTuple):
    scenarios: Callable[[], dict[str, Values]]
    timeout: float = 600  # so that one endless loop cannot hold up the marking of a class


class Circles(NamedTuple):
    """A layer of a map."""

    centre: tuple[float, float]
    radii: Sequence[float]


class Points(NamedTuple):
    """A layer of a map."""

    name: str
    points: Sequence[tuple[float, float]]


class Backdrop(NamedTuple):
    """What a map has under its layers. Both arrays are by x and y."""

    kinds: Any  # of each cell, as a place in `looks`
    looks: Sequence[tuple[str, str]]  # a name and a colour. The last is that of a blocked cell
    is_raised: bool  # the blocked cells, as mountains are and lakes are not
    km_home: Any  # of walking, or inf
    y_down: bool


class Spec:
    """A subclass must give `parameters`, `build`, `record`, `play` and `tables`."""

    name: ClassVar[str]
    title: ClassVar[str] = "Results"
    model_class: ClassVar[Any] = None  # for one of the library
    #: One sentence for the head of the page, the paragraphs of its help, and its page in docs/.
    about: ClassVar[str] = ""
    help: ClassVar[Sequence[str]] = ()
    manual: ClassVar[str] = "models.md"
    #: What a worker imports before its first run, and the folders of the code that plays.
    preload: ClassVar[str] = "mesa"
    folders: ClassVar[tuple[Path, ...]] = ()
    rules_version: ClassVar[int | None] = None
    #: The name of the table that has a row for each step.
    series: ClassVar[str] = "steps"
    #: The first is the one that is shown unless another is asked for.
    outcomes: ClassVar[dict[str, Outcome]] = {}
    #: The outcome that tournaments and tuning go by, if not the first.
    goal: ClassVar[str | None] = None
    #: Outcomes whose means a tournament shows beside its goal.
    beside_goal: ClassVar[tuple[str, ...]] = ()
    #: Names that no reporter may have, and for which a setting's column is `settings.NAME`.
    taken: ClassVar[Collection[str]] = ()
    #: Parameters that came after users could take their names, and that give way to those.
    newer: ClassVar[frozenset[str]] = frozenset()
    #: Those of its `columns` that say how a run was played, and are no parameters.
    remarks: ClassVar[tuple[str, ...]] = ()
    aliases: ClassVar[dict[str, str]] = {}
    presets: ClassVar[dict[str, Preset]] = {}
    suites: ClassVar[dict[str, Suite]] = {}
    #: The strategy that `noah new` copies, and the awkward worlds that `noah check` plays.
    starter: ClassVar[Path | None] = None
    trials: ClassVar[dict[str, Preset]] = {}
    #: A simple built-in strategy, to hold a student's against.
    baseline: ClassVar[str] = ""

    def __init__(self, model: Code | None = None) -> None:
        #: The user's class. It is None for a built-in model as it stands.
        self.model = model

    def for_class(self, model: Code) -> Spec:
        """The spec of a user's class, which is a model of this kind."""
        return type(self)(model)

    @property
    def flag(self) -> str | None:
        """Its name for --model, if it is a built-in model that must be asked for."""
        return self.name if self.name in MODELS.keys() - {DEFAULT} and not self.model else None

    # From what a user gives to the values of the parameters

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        raise NotImplementedError

    @cached_property
    def own(self) -> dict[str, Parameter]:
        """Those of a user's constructor."""
        return {name: one for name, one in self.parameters.items() if one.group == OWN}

    @cached_property
    def defaults(self) -> Values:
        """Of `own`, where they can be stored."""
        return {name: one.default for name, one in self.own.items() if is_data(one.default)}

    def listed(self) -> list[Parameter]:
        """Those that --help lists for it."""
        return list(self.own.values())

    def spelled_out(self, name: str, value: Any) -> Values:
        """The parameters that one given value stands for."""
        return {name: value}

    def outdated(self, new: Values) -> Collection[str]:
        """Earlier values that do not hold beside these new ones."""
        return ()

    def checked(self, values: Values) -> Values:
        """Each has been checked by itself. This checks them together."""
        return values

    def usual_ranges(self, values: Values) -> dict[str, tuple[float, float]]:
        """What `sensitivity` varies unless it is told."""
        return {}

    def add_flags(self, parser: Any) -> None:
        """Flags of its own, for the command line."""

    def from_flags(self, setup: Setup, args: Any) -> Setup:
        return setup

    # One run

    def libraries(self) -> list[str]:
        """Beside `folders` and the user's own: words that change when the code that plays does."""
        return []

    def build(self, values: Values, seed: int) -> Any:
        raise NotImplementedError

    def record(
        self,
        model: Any,
        track: bool = False,
        track_every: int | None = None,
        keep_tables: Collection[str] | None = None,
        **reporters: Any,
    ) -> None:
        """Have a new model also collect these reporters, and with `track` its agents' tracks."""
        raise NotImplementedError

    def tables_on_request(self, model: Any) -> list[str]:
        """Those that this model lacks, and that `record` takes as `keep_tables`."""
        return []

    def play(self, model: Any, steps: int | None, progress: Progress = iter) -> None:
        """To its end. `progress` wraps the range of steps, as `tqdm` does."""
        raise NotImplementedError

    def length(self, values: Values) -> int | None:
        """The most steps that a run can have, if the model itself sets that."""
        return None

    def measure(self, model: Any) -> Values:
        return {name: outcome.measure(model) for name, outcome in self.outcomes.items()}

    def if_failed(self, outcome: str | None) -> float:
        """What a run that failed counts as, where all must count. It is NaN if nothing is fair."""
        return self.outcomes[outcome].if_failed if outcome in self.outcomes else nan

    def bounds(self, outcome: str, runs: Any) -> tuple[float, ...] | None:
        """The least and the most that an outcome can be in any of these runs, if that is known.

        A third number is the jump by which it moves, if it does.
        """
        return None

    def repeats(self, outcome: str) -> bool:
        return outcome not in self.outcomes or self.outcomes[outcome].repeats

    def require_outcomes(self, model: Any) -> None:
        """Refuse a model that reports nothing."""

    def played(self, model: Any) -> Values:
        """The parameters that the model can tell, since it may have drawn or changed them."""
        return {}

    def tables(self, model: Any) -> Mapping[str, Any]:
        raise NotImplementedError

    # What is shown

    def columns(self, asked: Values, played: Values) -> Values:
        """A run's parameters in a table of runs."""
        return asked | played

    def illegal(self, columns: Values) -> str | None:
        """The words for how a run with these columns breaks the model's rules, if it does."""
        return None

    def from_columns(self, cells: Values) -> Values:
        """The reverse of `columns`: the values that play a row again. Missing ones are None."""
        cells = cells | {n: v for n in self.newer if (v := cells.get(f"rules.{n}")) is not None}
        return {
            name: cells[name]
            for name, one in self.parameters.items()
            if name in cells and (cells[name] is not None or one.group == OWN)
        }

    def summary(self, model: Any) -> dict[str, str]:
        """The lines that `noah run` prints, by their labels."""
        return {}

    def details(self, model: Any) -> Values:
        """What `noah run --json` prints beside the outcomes."""
        return {}

    def scene(self, model: Any) -> Scene | None:
        """The present moment. With None it is drawn from the model's space."""
        return None

    def caption(self, model: Any) -> str:
        """One line for a clip, which says how the run was played."""
        return "" if model._seed is None else spelled({"seed": model._seed})

    def charts(self, model: Any) -> list[dict[str, str]]:
        """Beside a scene: for each chart over time, the label of each reporter in it."""
        return []

    def pictures(self, model: Any) -> dict[str, bytes]:
        """The PNG files of a run folder."""
        return {}

    # For the subclasses

    def is_taken(self, column: str) -> bool:
        return column in RESERVED or column in self.taken

    def with_own(
        self, ours: dict[str, Parameter], own: dict[str, Parameter]
    ) -> dict[str, Parameter]:
        """Where the name of a user's parameter is taken, it is called `parameters.NAME`."""
        taken = {name for name in own if self.is_taken(name) or name in (*ours, "rules")}
        names = {name: f"{OWN}.{name}" if name in taken else name for name in own}
        return ours | {names[name]: replace(one, name=names[name]) for name, one in own.items()}

    def own_arguments(self, values: Values) -> Values:
        """The user's parameters, by the names that the constructor has for them."""
        return {name.removeprefix(f"{OWN}."): values[name] for name in self.own if name in values}

    def require_seeded(self, model: Any, seed: int, build_again: Callable[[], Any]) -> None:
        # A model may make a generator of the seed, and only a second one shows whether it does.
        if model._seed != seed and build_again().random.getstate() != model.random.getstate():
            raise self.refusal("does not pass its seed on to Mesa. Call super().__init__(rng=rng)")

    def refusal(self, problem: str) -> ModelError:
        return ModelError("model", f"{self.model.make.__name__ if self.model else ''} {problem}")


def spec_of(model: Any = None, folder: Path = Path()) -> Spec:
    """For a built-in name, "file.py[:Class]", "package.module:Class", or a class."""
    code = MODEL.load(DEFAULT if model is None else MODEL.read(model), folder)
    if code.make is None:
        return spec_named(code.name)
    return spec_named(getattr(code.make, "spec_name", "")).for_class(code)


@cache
def spec_named(name: str) -> Spec:
    """As a results file names it. This loads no code of a user's."""
    spec: Spec = resolve_name(MODELS.get(name, _ANY_OTHER))()
    return spec


def spelled(values: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={value}" for name, value in values.items())


def not_standard(changes: str) -> str:
    """The sentence that stands beside a result, if any rules were changed."""
    return f"Not the standard rules: {changes}." if changes else ""
