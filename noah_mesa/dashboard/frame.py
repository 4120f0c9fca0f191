"""A snapshot of a game. The page is drawn from frames alone, and never touches the model."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from agents.geometry import Cell
from noah_mesa.compiled import NONE
from noah_mesa.model import NoahModel

#: The smallest population of each class of rarity. One more class holds the saved species.
RARITIES = (2, 5, 20, 100)
TRAIL_POINTS = 30


@dataclass(frozen=True)
class Frame:
    turn: int
    turns: int
    rain_starts: int
    raining: bool
    flooded: bool
    map_size: int
    ark: Cell
    species: int
    species_saved: int
    species_half_saved: int
    score: int
    score_aboard: int
    helpers: int
    helpers_home: int
    animals_carried: int
    #: (turn, species saved, species with at least one aboard), wherever either changes.
    progress: tuple[tuple[int, int, int], ...]
    # Packed, since lists of this length would take most of a frame's time to send.
    animal_dots: bytes  # int16: x, y and class of each free animal
    helper_dots: bytes  # float32: x, y and size of flock
    trail_dots: bytes  # float32: x and y of each helper, sample after sample


class Camera:
    """Takes the frames of one game."""

    def __init__(self, model: NoahModel) -> None:
        self._model = model
        self._species = np.array([animal.species for animal in model.grid.animals])
        self._rarity = np.searchsorted(RARITIES, model.populations, side="right") - 1

    def frame(self) -> Frame:
        model = self._model
        helpers = [(*helper.position, len(helper.flock)) for helper in model.helpers]
        return Frame(
            turn=model.turn,
            turns=model.turns,
            rain_starts=model.turns - model.rules.rain_warning,
            raining=model.raining,
            flooded=model.flooded,
            map_size=model.rules.map_size,
            ark=model.ark.pos,
            species=len(model.populations),
            species_saved=model.species_saved,
            species_half_saved=model.species_half_saved,
            score=model.score,
            score_aboard=model.score_aboard,
            helpers=len(helpers),
            helpers_home=model.helpers_home,
            animals_carried=sum(flock for _, _, flock in helpers),
            progress=self._progress(),
            animal_dots=self._animal_dots(),
            helper_dots=np.array(helpers, "<f4").tobytes(),
            trail_dots=self._trail_dots(len(helpers)),
        )

    def _progress(self) -> tuple[tuple[int, int, int], ...]:
        begun: set[int] = set()
        saved, counts = 0, {0: (0, 0)}
        for (species, _), turn in self._model.ark.boarding_turns.items():  # in order of boarding
            saved += species in begun
            begun.add(species)
            counts[turn] = saved, len(begun)
        return tuple((turn, *pair) for turn, pair in counts.items())

    def _animal_dots(self) -> bytes:
        genders = Counter(species for species, _ in self._model.ark.aboard)
        classes = self._rarity.copy()
        classes[[species for species, count in genders.items() if count == 2]] = len(RARITIES)
        animals = self._model.grid.animal_array[: len(self._species)]
        dots = np.column_stack([animals["x"], animals["y"], classes[self._species]])
        return np.array(dots[animals["x"] != NONE], "<i2").tobytes()

    def _trail_dots(self, helpers: int) -> bytes:
        tracks, start = self._model.datacollector.tables["tracks"], -TRAIL_POINTS * helpers
        return np.column_stack([tracks["x"][start:], tracks["y"][start:]]).astype("<f4").tobytes()
