"""What a model declares about itself. It is plain data on its class, and every part is optional."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from math import inf, nan
from pathlib import Path
from pkgutil import resolve_name
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from noah_mesa.core.errors import InputError, shown

if TYPE_CHECKING:
    from noah_mesa.core.code import Code
    from noah_mesa.core.parameters import Parameter
    from noah_mesa.core.scene import Scene
    from noah_mesa.core.simulation import Simulation
    from noah_mesa.core.spec import BoundSpec

Values = dict[str, Any]


class Outcome(NamedTuple):
    """What is known of one result of a run."""

    label: str
    measure: Callable[[Any], object] | None = None  # of the model, if no reporter has this name
    if_failed: float = nan  # what a run that failed counts as
    limits: tuple[float, float] | None = None  # the least and the most that it can be
    repeats: bool = True  # from its seed, as a time does not
    is_number: bool = True  # so that it has a mean


class Preset(NamedTuple):
    about: str
    values: Values  # as in a scenario file


class Suite(NamedTuple):
    scenarios: Callable[[], dict[str, Values]]
    timeout: float = 600  # so that one endless loop cannot hold up the marking of a class
    #: For `noah mark`: from a scenario and secret dice, values that students must not look up.
    secrets: Callable[[Values, Random], Values] | None = None


class Button(NamedTuple):
    """Something that can be done to a running model."""

    #: A function of the model, or the name of a method. Its other arguments are the button's.
    action: Callable[..., object] | str
    label: str = ""
    #: "cell", "agent" or the name of a class of agent. The action gets that after the model.
    on: str = ""
    #: For any argument: its limits as `(low, high)`, a list of choices, or a `Parameter`.
    arguments: Mapping[str, Parameter | tuple[float, ...] | list[Any]] = {}


class Number(NamedTuple):
    """A number of one agent, which the inspector can edit."""

    value: float
    write: Callable[[Any], object]  # it gets the new value
    low: float = -inf
    high: float = inf
    is_whole: bool = False


#: A function of the model and the new value of one parameter.
Setter = Callable[[Any, Any], object]
#: For each chart over time: the label of each reporter in it.
Charts = Sequence[Mapping[str, str]]


@dataclass(frozen=True, kw_only=True, eq=False)
class Spec:
    """What a model tells the tools about itself. Give it to your class as `spec`.

        class Warren(mesa.Model):
            spec = Spec(parameters={"rabbits": (1, 200)}, colours={"Rabbit": "brown"})

    The tools observe whatever it leaves out. A subclass's spec adds to that of its base class.

    Args:
        title: The model's name on the page and in clips. The default is that of its class.
        about: One sentence for the head of the page.
        help: The paragraphs of the page's help.
        parameters: For arguments of `__init__`, by name: a slider's span as `(low, high)` or
            `(low, high, step)`, a list of choices, or a `Parameter`.
        outcomes: An `Outcome` for any reporter, or for a further result with its own `measure`.
        goal: The outcome that tournaments and tuning go by. The default is the first.
        beside_goal: Outcomes whose means a tournament shows too.
        series_only: A function of the model, which names the reporters that are no outcomes.
        length: A function of the parameters' values, which gives the most steps of a run.
        colours: By the name of a class of agent, a property layer or a reporter.
        colour_by: The attribute by which the agents are coloured at first.
        scene: A function of the model, which gives a `Scene`. A `Portrayal` is one.
        charts: For each chart, the label of each reporter in it. Or a function of the model
            that gives those.
        summary: A function of the model, which gives the lines that `noah run` prints.
        live: The parameters that can change in mid-run. Each is set on the model and on the agents
            that have an attribute of its name, unless a dict gives it a function of the model and
            the new value. The others then wait for the next run.
        fixed: For parameters that cannot, the reason.
        buttons: By name, what can be done to it in mid-run. Each is a `Button`, or only its action.
        editable: A function of an agent, which gives each `Number` that the inspector can edit, by
            name. For None those are its attributes.
        reseed: A function of the model and a seed, for generators that are no attributes of it
            or of an agent.
        presets: Named values of the parameters, each a dict or a `Preset`.
        suites: For tournaments. Each is a dict of named values of the parameters, or a `Suite`.
        trials: The awkward worlds that `noah check` plays, like presets.
        baseline: The name of a simple strategy, to hold a student's against.
        grades: What `noah mark` asks for each grade, as "A=planner,B=0.8*planner,F".
        starter: The file of a strategy, which `noah new` copies.
        manual: The page of the manual that `noah check` points to.
        simulation: A subclass of `Simulation`, for a model that plays or keeps its tables in its
            own way. This and the next three may be given by name, as "package.module:Name".
        binding: A subclass of `BoundSpec`, for parameters with their own spellings and flags.
        panels: The `Panels` that draw it in the dashboard, in place of those of its `scene`.
        room: The `Stage` that shows it in a room, and that lets people play it on phones.
        name: For a built-in model, its name in commands and results.
    """

    title: str = ""
    about: str = ""
    help: Sequence[str] = ()
    parameters: Mapping[str, Parameter | tuple[float, ...] | list[Any]] = field(
        default_factory=dict
    )
    outcomes: Mapping[str, Outcome] = field(default_factory=dict)
    goal: str | None = None
    beside_goal: Sequence[str] = ()
    series_only: Callable[[Any], Collection[str]] | None = None
    length: Callable[[Values], int] | None = None
    colours: Mapping[str, str] = field(default_factory=dict)
    colour_by: str | None = None
    scene: Callable[[Any], Scene] | None = None
    charts: Charts | Callable[[Any], Charts] = ()
    summary: Callable[[Any], dict[str, str]] | None = None
    live: Mapping[str, Setter | None] | Sequence[str] | None = None
    fixed: Mapping[str, str] = field(default_factory=dict)
    buttons: Mapping[str, Button | Callable[..., object] | str] = field(default_factory=dict)
    editable: Callable[[Any], Mapping[str, Number] | None] | None = None
    reseed: Callable[[Any, int], object] | None = None
    presets: Mapping[str, Preset | Values] = field(default_factory=dict)
    suites: Mapping[str, Suite | dict[str, Values]] = field(default_factory=dict)
    trials: Mapping[str, Preset | Values] = field(default_factory=dict)
    baseline: str = ""
    grades: str = ""
    starter: Path | None = None
    manual: str = ""
    simulation: type[Simulation] | str = ""
    binding: Callable[[Spec, Code | None], BoundSpec] | str = ""
    panels: object = ""
    room: object = ""
    name: str = ""

    def __post_init__(self) -> None:
        if not isinstance(self.live, Mapping | None):  # so that a subclass's adds to its base's
            names = [self.live] if isinstance(self.live, str) else self.live
            object.__setattr__(self, "live", dict.fromkeys(names))

    def require_sound(self) -> None:
        for name, outcome in self.outcomes.items():
            if not isinstance(outcome, Outcome):
                raise InputError(
                    f"spec: outcomes: {name}", f"must be an Outcome, not {shown(outcome)}"
                )
        for name, colour in self.colours.items():
            from matplotlib.colors import is_color_like  # it is slow to import

            if not is_color_like(colour):
                raise InputError(f"spec: colours: {name}", f"{shown(colour)} is not a colour")

    def under(self, other: Spec) -> Spec:
        """With all that another declares in place of its own, or beside it."""
        changes: Values = {}
        for one in fields(self):
            ours, theirs = getattr(self, one.name), getattr(other, one.name)
            is_table = isinstance(ours, Mapping) and isinstance(theirs, Mapping)
            own = theirs if theirs or ours is None else ours
            changes[one.name] = {**ours, **theirs} if is_table else own
        freed = {*(other.live or ())} - {*other.fixed}
        changes["fixed"] = {n: why for n, why in changes["fixed"].items() if n not in freed}
        return replace(self, **changes)


def found_by(given: object) -> Any:
    """A part of a spec that may be given by name, so that it is imported only when it is needed."""
    try:
        return resolve_name(given) if isinstance(given, str) else given
    except (ImportError, AttributeError, ValueError) as error:
        raise InputError("spec", f"{shown(given)} cannot be imported: {error}") from error
