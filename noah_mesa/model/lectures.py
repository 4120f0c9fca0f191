"""Games that fit a lecture: a round of about five minutes, in a world that grows with the class."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from noah_mesa.core.declaration import Preset, Values

#: In turns a second.
PACE = 3
_TURNS, _TURNS_EITHER_WAY = 900, 120
_USUAL_HELPERS, _FEWEST_HELPERS, _SPARE_SEATS = 30, 4, 2


class Lecture(NamedTuple):
    about: str
    task: str  # as the class is told
    world: Callable[[int], Values]  # for so many helpers

    @property
    def preset(self) -> Preset:
        return Preset(self.about, self.world(_USUAL_HELPERS))

    def for_class(self, players: int, helpers: int | None, dice: Random) -> Values:
        """With seats for latecomers, and a flood that nobody can look up."""
        helpers = helpers or min(200, max(_FEWEST_HELPERS, players + _SPARE_SEATS))
        turns = dice.randint(_TURNS - _TURNS_EITHER_WAY, _TURNS + _TURNS_EITHER_WAY)
        return self.world(helpers) | {"turns": turns}


def _gathering(helpers: int) -> Values:
    """Few find the patch by themselves, and it has more than its finders can bring."""
    rules: Values = {"map_size": 150 + min(70, helpers), "sight": 6, "flock_size": 1}
    rules |= {"rain_warning": 170, "animal_move_probability": 0.15, "patches": 1}
    species = {"populations": [3] * min(150, 3 * helpers)}
    return {"helpers": helpers, "turns": _TURNS, "strategy": "greedy", "rules": rules} | species


def _driving(helpers: int) -> Values:
    rules: Values = {"map_size": 100 + min(70, helpers), "sight": 15, "flock_size": 1}
    rules |= {"rain_warning": 150, "animal_move_probability": 0.05, "herding": True}
    herd = {"populations": [100] * 4, "settings": {"method": "fetch"}}  # a crowd cannot circle
    return {"helpers": helpers, "turns": _TURNS, "strategy": "sheepdog", "rules": rules} | herd


LECTURES = {
    "lecture": Lecture(
        "30 helpers, or a class in `noah host`, seek one patch of animals: a code pays",
        "Bring a male and a female of each species to the Ark. They all live in one patch, "
        "and you can lead only one at a time. Tap an animal to catch it.",
        _gathering,
    ),
    "lecture-dogs": Lecture(
        "30 helpers, or a class in `noah host`, are the dogs of 400 animals",
        "You are the dogs of one herd, which flees from you. Drive as much of it as you can into "
        "Noah's sight, and keep it there until the flood.",
        _driving,
    ),
}
