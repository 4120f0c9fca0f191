"""Seeds whatever a user's code leaves unseeded, and notes that it has done so."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any

import mesa
import numpy as np

_PASS_IT_ON = "Give its __init__ an argument rng=None, and pass that on to super().__init__"
_ONLY_HERE = "We seed that, so it repeats in noah-mesa's tools, and will not repeat outside them"
_NO_SEED = f"the model gives Mesa no seed. {_ONLY_HERE}. {_PASS_IT_ON}"
_OWN_SEED = (
    "the model gives Mesa a seed of its own. Unless it makes that from the run's, every seed "
    f"gives the same run. {_PASS_IT_ON}"
)
_SHARED_DICE = (
    f"this run draws from random or numpy.random. {_ONLY_HERE}. Draw from the model's own "
    "generator, or in a strategy from briefing.rng"
)


def seed_shared_dice(seed: int) -> None:
    """A model should use its own generators. One that uses these must still repeat."""
    random.seed(seed)
    np.random.seed(seed % 2**32)


def reseed(model: mesa.Model, seed: int) -> None:
    """Each generator that it or an agent holds gets another future. In place, as they share."""
    seeds = random.Random(f"within {seed}")
    for one in (held for owner in (model, *model.agents) for held in vars(owner).values()):
        if isinstance(one, random.Random | np.random.RandomState):
            one.seed(seeds.getrandbits(32))
        elif isinstance(one, np.random.Generator):
            one.bit_generator.state = type(one.bit_generator)(seeds.getrandbits(63)).state


def shared_dice() -> tuple[object, ...]:
    _, keys, *rest = np.random.get_state()
    return random.getstate(), np.asarray(keys).tobytes(), *rest


@contextmanager
def shared_dice_put_back() -> Iterator[None]:
    before = random.getstate(), np.random.get_state()
    try:
        yield
    finally:
        random.setstate(before[0])
        np.random.set_state(before[1])


@contextmanager
def dice_put_back(model: mesa.Model) -> Iterator[None]:
    """A user's portrayal may throw them, and looking at a run must not change it."""
    own = [model.random] if isinstance(model.random, random.Random) else []
    plain = [one for one in own if not isinstance(one, random.SystemRandom)]
    bits = [model.rng.bit_generator] if isinstance(model.rng, np.random.Generator) else []
    before = [one.getstate() for one in plain], [one.state for one in bits]
    try:
        with shared_dice_put_back():
            yield
    finally:
        for dice, thrown in zip(plain, before[0], strict=True):
            dice.setstate(thrown)
        for generator, state in zip(bits, before[1], strict=True):
            generator.state = state


class Seeding:
    """Of one run. Make it once the shared dice are seeded."""

    def __init__(self, seed: int) -> None:
        self._seed, self._has_lent = seed, False
        self._spare = random.Random(f"within {seed}")
        self._shared = shared_dice()
        self.notices: dict[str, None] = {}

    def lent_seed(self) -> int:
        """A model may make further models, as each firm of a market. The first has the run's."""
        self.notices[_NO_SEED] = None
        seed = self._spare.getrandbits(63) if self._has_lent else self._seed
        self._has_lent = True
        return seed

    def lent_generator(self) -> random.Random:
        return random.Random(self._spare.getrandbits(63))

    def complete(self, keywords: dict[str, Any], is_main: bool) -> None:
        """Those for `mesa.Model.__init__`."""
        scenario = keywords.get("scenario")
        given = keywords.get("seed"), keywords.get("rng"), getattr(scenario, "rng", None)
        if is_main and any(isinstance(one, int) and one != self._seed for one in given):
            self.notices[_OWN_SEED] = None
        if all(one is None for one in given):
            keywords["rng"] = seed = self.lent_seed()
            if hasattr(scenario, "rng"):  # Mesa 3.5 takes it from there, and runs may share it
                keywords["scenario"] = own = copy(scenario)
                vars(own)["rng"] = seed

    def reseed_shared_dice(self, seed: int) -> None:
        self.look_at_shared_dice()
        seed_shared_dice(seed)
        self._shared = shared_dice()

    def look_at_shared_dice(self) -> None:
        if _SHARED_DICE not in self.notices and self._shared != shared_dice():
            self.notices[_SHARED_DICE] = None
