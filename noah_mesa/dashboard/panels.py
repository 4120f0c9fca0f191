"""What draws a model. `general/` draws any by its scene, and `noah/` knows Noah's game."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, Self

import pandas as pd

from noah_mesa.core.errors import is_finite, shown
from noah_mesa.core.setup import Setup
from noah_mesa.core.simulation import Simulation
from noah_mesa.core.spec import BoundSpec, Values
from noah_mesa.dashboard.choose.choices import Choices
from noah_mesa.dashboard.choose.world import World
from noah_mesa.dashboard.play.dice import SharedDice
from noah_mesa.dashboard.play.history import History

if TYPE_CHECKING:
    from noah_mesa.dashboard.play.player import Showing
    from noah_mesa.dashboard.tab import Tab


class Camera(Protocol):
    #: The reporters for which the page has observed data, and so needs curves.
    observed: Collection[str]

    @property
    def hides_end(self) -> bool:
        """Whether the page must not tell how long the game is, or how it may end."""

    def frame(self, turn: int, new_scoreboard: bool = True) -> Any:
        """Plain data for the browser, with a `failure`. Its costly parts may be older."""

    def span(self, reached: int) -> int:
        """The turn to which the timeline runs."""

    def take_over(self, last: Self | None, left: Self) -> None:
        """Keep what was chosen before a Reset, and share what both sides must."""

    def take_view(self, other: Self) -> None:
        """Look as that one does, which is of another future of the same run."""

    @property
    def agent(self) -> int | None:
        """The `unique_id` of the one that is inspected."""


class Game(Protocol):
    choices: Choices
    failure: str
    simulation: Simulation | None  # unless it could not be built
    dice: SharedDice  # through which the model's code is called
    history: History[Any]
    notices: list[str]
    reporters: dict[str, str]  # of ours, for a model that has none

    @property
    def turn(self) -> int: ...
    @property
    def over(self) -> bool: ...
    @property
    def tables(self) -> Mapping[str, pd.DataFrame]: ...
    def step(self) -> None:
        """It ends with the changes that are due then."""

    @property
    def script(self) -> object:
        """What a person has done in it that is no change, such as steering. It may be None."""

    def follow(self, script: Any) -> None:
        """It does again what that says, until it is given None."""

    def watch(self, steps: Iterable[int]) -> None:
        """For the `pasts` of its schedule."""

    def look_again(self) -> None:
        """The model has been changed."""

    def agrees_with(self, other: Self, turn: int) -> bool:
        """Whether both were the same at this turn, which both can show."""

    def cell_at(self, x: float, y: float) -> object:
        """For a point that its map has sent."""

    def at(self, turn: int) -> Any:
        """A moment, with its `turn` and a `fingerprint` that is equal for equal ones."""


class Panels(NamedTuple):
    #: Its second argument loads the code, which may fail.
    game: Callable[[Choices, Callable[[], Setup]], Game]
    camera: Callable[[Any], Camera]
    #: Makes the Solara elements of one game, or of two side by side.
    draw: Callable[["Tab", "Showing"], None]
    #: The props of browser/header.vue: `changes`, `illegal` and `help`.
    heading: Callable[[BoundSpec, Choices], Values]
    world: type[World] = World
    #: The column of a comparison's tables that names the side.
    side_column: str = "side"
    #: What the Python that the page shows prints at the end.
    printed: str = "model.datacollector.get_model_vars_dataframe()"


def reporters_for(simulation: Simulation) -> dict[str, str]:
    """An experiment needs one at least, if only to tell how long each run has lasted."""
    return {} if simulation.has_outcomes else simulation.numbers() or {"last_step": "steps"}


def numbers_to_edit(game: Game, agent: int, turn: int, then: Mapping[str, object]) -> Values:
    """For an inspector. `then` has what a past moment has kept of the agent."""
    changer = game.simulation.schedule.changer if game.simulation else None
    if not changer or game.failure or (game.over and turn >= game.turn):
        return {}
    present = changer.agent(agent)
    numbers: Values = {}
    if present is not None:
        numbers = {name: one.value for name, one in changer.numbers_of(present).items()}
    if turn < game.turn:
        kept = {name: value for name, value in then.items() if is_finite(value)}
        numbers = {name: kept.get(name, "") for name in numbers} or kept
    texts = {n: f"{v:.6g}" if isinstance(v, float) else str(v) for n, v in numbers.items()}
    return {"agent": agent, "numbers": texts}


def set_by_model(values: Values) -> list[str]:
    """A notice for each, since its control shows another value."""
    return [f"The model has set {name} by itself, to {shown(one)}." for name, one in values.items()]
