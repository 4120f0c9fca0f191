"""What draws a model. `general/` draws any by its scene, and `noah/` knows Noah's game."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, Self

import pandas as pd

from noah_mesa.core.errors import shown
from noah_mesa.core.setup import Setup
from noah_mesa.core.simulation import Simulation
from noah_mesa.core.spec import BoundSpec, Values
from noah_mesa.dashboard.choose.choices import Choices
from noah_mesa.dashboard.choose.world import World
from noah_mesa.dashboard.play.history import History

if TYPE_CHECKING:
    from noah_mesa.dashboard.play.player import Showing
    from noah_mesa.dashboard.tab import Tab


class Camera(Protocol):
    @property
    def hides_end(self) -> bool:
        """Whether the page must not tell how long the game is, or how it may end."""

    def frame(self, turn: int, new_scoreboard: bool = True) -> Any:
        """Plain data for the browser, with a `failure`. Its costly parts may be older."""

    def span(self, reached: int) -> int:
        """The turn to which the timeline runs."""

    def take_over(self, last: Self | None, left: Self) -> None:
        """Keep what was chosen before a Reset, and share what both sides must."""


class Game(Protocol):
    choices: Choices
    failure: str
    history: History[Any]
    notices: list[str]
    reporters: dict[str, str]  # of ours, for a model that has none

    @property
    def turn(self) -> int: ...
    @property
    def over(self) -> bool: ...
    @property
    def tables(self) -> Mapping[str, pd.DataFrame]: ...
    def step(self) -> None: ...
    def follow(self, game: Self) -> None:
        """As the twin of that game, it does again what a person has done there."""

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


def set_by_model(values: Values) -> list[str]:
    """A notice for each, since its control shows another value."""
    return [f"The model has set {name} by itself, to {shown(one)}." for name, one in values.items()]
