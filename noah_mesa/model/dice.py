"""All the chance in a game, as separate streams of one seed.

So two strategies given one seed start in the same world, and their animals get the same dice.
"""

from collections.abc import Callable, Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from noah_mesa.agents.geometry import Cell
from noah_mesa.agents.observation import Gender
from noah_mesa.agents.rules import StandardRules
from noah_mesa.model.compiled import USED
from noah_mesa.model.scenario import MAX_TURNS

PLACEMENT, GENDERS, FLOOD, ANIMAL_MOVES, PEOPLE, SPARE = range(6)  # what-ifs have higher ones
BRANCH = 2**32  # above any what-if's

Stream = Random | np.random.Generator


class Dice:
    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._in_use: list[Stream] = []
        self._keys: list[tuple[int, ...]] = []  # of each
        self._people: dict[int, Random] = {}  # by id
        self._animal_moves = self.stream(ANIMAL_MOVES)
        self._spare = self.stream(SPARE)
        #: This turn's die for each animal, from 0 up to 1.
        self.thrown = np.empty(0)

    def cells(self, animals: int, map_size: int) -> list[Cell]:
        xs, ys = self.stream(PLACEMENT).integers(map_size, size=(animals, 2)).T.tolist()
        return list(zip(xs, ys, strict=True))

    def genders(self, populations: Sequence[int]) -> list[Gender]:
        """For each species in turn: a male, a female, and a coin's toss for each of the rest."""
        stream = self.stream(GENDERS)
        genders = []
        for population in populations:
            genders += [Gender.MALE, Gender.FEMALE]
            tosses = stream.random(population - 2).tolist()
            genders += [Gender.MALE if toss < 0.5 else Gender.FEMALE for toss in tosses]
        return genders

    def turns(self, rules: StandardRules) -> int:
        longest = min(rules.longest_drawn_game, MAX_TURNS)
        return int(self.stream(FLOOD).integers(rules.shortest_game, longest, endpoint=True))

    def for_person(self, person_id: int) -> Random:
        """A person keeps the same one throughout."""
        if person_id not in self._people:
            self._people[person_id] = self.python_stream(PEOPLE, person_id)
        return self._people[person_id]

    def throw(self, animals: int) -> None:
        """Throw for every animal, free or not, so that catching one shifts no other's dice."""
        self.thrown = self._animal_moves.random(animals)

    def roll(self, animal_number: int) -> float:
        """An animal's die for this turn. If it steps again, it gets a fresh one."""
        if animal_number < len(self.thrown) and (die := self.thrown.item(animal_number)) != USED:
            self.thrown[animal_number] = USED
            return float(die)
        return self._spare.random()

    def renew(self, numbers: NDArray[np.int64], is_free: Callable[[int], bool]) -> None:
        """As `roll`, for compiled code: another animal's `step` may have made one of these step."""
        for number in filter(is_free, numbers[self.thrown[numbers] == USED].tolist()):
            self.thrown[number] = self._spare.random()

    def hold_still(self, numbers: NDArray[np.int64]) -> None:
        """Turn these animals' dice to a face on which none moves."""
        self.thrown[numbers] = 1.0

    def python_stream(self, *key: int) -> Random:
        """Quicker than `stream` for one number at a time."""
        self._in_use.append(stream := Random(int(self._fresh(*key).integers(2**63))))
        self._keys.append(key)
        return stream

    def stream(self, *key: int) -> np.random.Generator:
        self._in_use.append(stream := self._fresh(*key))
        self._keys.append(key)
        return stream

    def reseed(self, turn: int, seed: int, *others: Stream) -> None:
        """Give every stream another future."""
        self._seed = Random(f"{self._seed} {turn} {seed}").getrandbits(128)
        for number, stream in enumerate([*self._in_use, *others]):
            self._rewind(stream, BRANCH, number)

    def restart(self, seed: int | None) -> None:
        """Put every stream back to its start, for this seed or else for the last."""
        self._seed = self._seed if seed is None else seed
        for stream, key in zip(self._in_use, self._keys, strict=True):
            self._rewind(stream, *key)

    def _rewind(self, stream: Stream, *key: int) -> None:
        """In place, since strategies and what-ifs hold their streams."""
        if isinstance(stream, Random):
            stream.seed(int(self._fresh(*key).integers(2**63)))
        else:
            stream.bit_generator.state = self._fresh(*key).bit_generator.state

    def _fresh(self, *key: int) -> np.random.Generator:
        return np.random.default_rng(np.random.SeedSequence(self._seed, spawn_key=key))
