"""What the controls of the page can set, and the game that follows from it."""

from dataclasses import dataclass, fields, replace
from typing import Any

from agents.checks import parameter
from agents.strategies import DEFAULT
from noah_mesa.dice import Dice, settle_seed
from noah_mesa.model import NoahModel
from noah_mesa.scenario import MIN_POPULATION, Scenario, spread

TRACK_EVERY = 10

_START = Scenario()
_SIZE, _WARNING = _START.rules.map_size, _START.rules.rain_warning
_MOST_OF_A_SPECIES = 200


@dataclass(frozen=True, kw_only=True)
class Choices:
    """The defaults are the model's. The ranges are those in which a game still feels live."""

    helpers: int = parameter(_START.helpers, 1, 100, "Helpers")
    species: int = parameter(len(_START.populations), 1, 100, "Species")
    rarest: int = parameter(
        min(_START.populations), MIN_POPULATION, _MOST_OF_A_SPECIES, "Population, rarest"
    )
    commonest: int = parameter(
        max(_START.populations), MIN_POPULATION, _MOST_OF_A_SPECIES, "Population, commonest"
    )
    ark_x: int = parameter(_SIZE // 2, 0, _SIZE - 1, "Ark x (km)")
    ark_y: int = parameter(_SIZE // 2, 0, _SIZE - 1, "Ark y (km)")
    turns: int = parameter(4 * _WARNING, 2 * _WARNING, 8 * _WARNING, "Turns to the flood, T")
    turns_from_seed: bool = True
    strategy: str = DEFAULT
    seed: int

    def changed(self, name: str, value: Any) -> "Choices":
        """With one value changed, and any other that has to give way to it."""
        changes = {name: value}
        if name == "rarest":
            changes["commonest"] = max(self.commonest, value)
        elif name == "commonest":
            changes["rarest"] = min(self.rarest, value)
        elif name == "turns":
            changes["turns_from_seed"] = False
        return replace(self, **changes).with_drawn_turns()

    def with_drawn_turns(self) -> "Choices":
        """So that the slider shows the T that the seed gives."""
        if not self.turns_from_seed:
            return self
        return replace(self, turns=Dice(self.seed).turns(_WARNING))

    def new_game(self) -> NoahModel:
        return NoahModel(
            helpers=self.helpers,
            populations=spread(self.species, self.rarest, self.commonest),
            ark=(self.ark_x, self.ark_y),
            turns=self.turns,
            strategy=self.strategy,
            seed=self.seed,
            track_every=TRACK_EVERY,
        )


SLIDERS = [field for field in fields(Choices) if field.metadata]


def first_choices() -> Choices:
    return Choices(seed=new_seed()).with_drawn_turns()


def new_seed() -> int:
    return settle_seed(None, None)
