"""All that the shell knows of a model. Each kind of model has a folder with a subclass."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, Self

from noah_mesa.core.errors import InputError
from noah_mesa.core.parameters import Parameter
from noah_mesa.core.setup import Setup
from noah_mesa.core.spec import BoundSpec, Values
from noah_mesa.dashboard.choose.controls import Control
from noah_mesa.dashboard.choose.menu import Menu
from noah_mesa.dashboard.choose.recipes import Recipe
from noah_mesa.dashboard.choose.source import ModelSource

if TYPE_CHECKING:
    import pandas as pd

    from noah_mesa.dashboard.explore.form import SweepForm
    from noah_mesa.dashboard.play.history import History
    from noah_mesa.dashboard.play.player import Showing
    from noah_mesa.dashboard.tab import Tab

#: All that decides a game: a frozen value of the kit's own, with a `seed` and a `label`.
Choices = Any
#: Choices after a change, and a sentence on what else it has done, if anything.
Changed = tuple[Choices, str]


class Camera(Protocol):
    @property
    def hides_end(self) -> bool:
        """Whether the timeline must not tell how long the game is."""

    def frame(self, turn: int, new_scoreboard: bool = True) -> Any:
        """Plain data for the browser, with a `failure`. Its costly parts may be older."""

    def span(self, reached: int) -> int:
        """The turn to which the timeline runs."""


class Game(Protocol):
    choices: Choices
    failure: str
    history: "History[Any]"
    notices: list[str]
    repeats: bool  # from its seed, as one that a person has steered does not

    @property
    def turn(self) -> int: ...
    @property
    def over(self) -> bool: ...
    @property
    def tables(self) -> Any: ...
    def step(self) -> None: ...
    def at(self, turn: int) -> Any:
        """A moment, with its `turn` and a `fingerprint` that is equal for equal ones."""


class Kit:
    """One serves every tab. It holds no state of theirs."""

    #: The column of a comparison's tables that names the side.
    side_column: ClassVar[str] = "side"
    strategies: Sequence[str] = ()
    source: ModelSource
    menu: Menu

    @classmethod
    def launched(cls, setup: Setup) -> Self:
        """Only this, and never the browser, can name code to load."""
        raise NotImplementedError

    @property
    def spec(self) -> BoundSpec:
        return self.source.spec

    @property
    def title(self) -> str:
        return self.spec.model_title

    @property
    def loads(self) -> int:
        """How often code has been read. After each time the controls may differ."""
        return self.menu.loads

    @property
    def edits(self) -> int:
        """How often the code that was read has differed from the time before."""
        return self.menu.edits

    # Set up

    def settings(self) -> list[Parameter]:
        """Those of all its strategies."""
        return self.menu.all_settings()

    def users_parameters(self, control: str) -> list[Parameter]:
        """Each parameter of a user's model, or setting of a strategy, that it may stand for."""
        name = control.removeprefix("rival.")
        found = [self.spec.own[name]] if name in self.spec.own else []
        if control.startswith(("rival.", "settings.")):
            found += [one for one in self.settings() if one.name == name.removeprefix("settings.")]
            if not found and name not in self.spec.parameters:  # its file may not have loaded yet
                return [Parameter(name)]
        return found

    def first_choices(self) -> Choices:
        raise NotImplementedError

    def panel(self, choices: Choices, compares: bool) -> Values:
        """The props of browser/setup.vue: `offer`, `game`, `controls` and `folds`."""
        raise NotImplementedError

    def heading(self, choices: Choices) -> Values:
        """The props of browser/header.vue: `changes`, `illegal` and `help`."""
        raise NotImplementedError

    def changed(self, choices: Choices, control: str, value: object) -> Changed:
        raise NotImplementedError

    def restored(self, choices: Choices, fold: str) -> Changed:
        raise NotImplementedError

    def after_loading(self, choices: Choices) -> Changed:
        """Without the values that an edit of the code has done away with. The text names them."""
        raise NotImplementedError

    def with_preset(self, choices: Choices, name: str) -> Changed:
        raise InputError("preset", "this model has none")

    def with_upload(self, choices: Choices, name: str, data: bytes) -> Changed:
        raise NotImplementedError

    def query(self, choices: Choices) -> dict[str, Any]:
        """What a link holds."""
        raise NotImplementedError

    def from_link(self, given: dict[str, str], compares: bool) -> tuple[Choices, list[str]]:
        """With a sentence on each part that was left out."""
        raise NotImplementedError

    # Watch and Compare

    def sides(self, choices: Choices, with_rival: bool) -> list[Choices]:
        raise NotImplementedError

    def start(self, choices: Choices) -> tuple[Game, Camera]:
        """From the code as it is now. A fault in that is the game's `failure`."""
        raise NotImplementedError

    def align(self, cameras: Sequence[Any], before: Sequence[Any]) -> None:
        """Have new cameras share what both sides do, and keep what was chosen before a Reset."""

    def draw(self, tab: "Tab", showing: "Showing") -> None:
        """Make the Solara elements of one game, or of two side by side."""
        raise NotImplementedError

    def recipe(self, games: Sequence[Choices]) -> Recipe:
        raise NotImplementedError

    def scenario_json(self, choices: Choices) -> bytes:
        raise NotImplementedError

    # The live curve

    def sliders(self, choices: Choices) -> dict[str, Control]:
        """Those that Set up has in Watch, by their names."""
        panel = self.panel(choices, compares=False)
        shown = (one for group in ("world", *panel["folds"]) for one in panel["controls"][group])
        return {one["name"]: one for one in shown if one["kind"] == "slider"}

    def setups(self, games: Sequence[Choices]) -> tuple[list[Setup], Values]:
        """One for each game, all with the code as it is now, and more keywords of `sweep`."""
        raise NotImplementedError

    def keeps_secrets(self, showing: "Showing") -> bool:
        """Whether the page must now show less than is known of the game."""
        return False

    # Explore

    def suggestions(self, choices: Choices) -> dict[str, str]:
        """Every parameter that the form may vary, with values to start from."""
        raise NotImplementedError

    def sweep_setup(self, form: "SweepForm") -> tuple[Setup, Values]:
        """What all its runs share, and more keywords of `sweep`."""
        raise NotImplementedError

    def require_playable(self, values: Values) -> None:
        """Refuse a run that is over the dashboard's limits."""
        raise NotImplementedError

    def sweep_recipe(self, form: "SweepForm") -> Recipe:
        raise NotImplementedError

    def choices_of(self, row: "pd.Series", present: Choices) -> Changed:
        """Those that play this very run, and any doubt of that. It raises if none do."""
        raise NotImplementedError
