# %% [markdown]
# # Lesson 5: how should rarity weigh in a decision?
#
# A helper leads four animals at most, so it must choose. A rare animal may never be seen again. But
# it scores only 1 without its mate, which is just as rare. We write one strategy, and give it four
# ideas of what an animal is worth. The map is 200 km wide, a fifth of the standard one.

# %%
import os
from collections.abc import Iterable
from math import dist

import matplotlib.pyplot as plt

from noah_mesa import (
    Encounter,
    Greedy,
    Rules,
    Sighting,
    Signal,
    View,
    centre,
    plot_sweep,
    summarize,
    sweep,
    with_gain,
)

QUICK = bool(os.environ.get("NOAH_QUICK"))  # tiny worlds, to see that the lesson runs
SIZE, SEEDS = (20, 2) if QUICK else (200, 20)


# %%
class Blind(Greedy):
    """All animals are worth the same. With a full flock it goes home, and swaps on the way."""

    raining = False

    def worth(self, species: int) -> float:
        return 1

    def move(self, view: View, heard: tuple[Signal, ...]) -> tuple[float, float] | None:
        self.checklist.update(view)
        self.raining = view.raining
        if self.homing.must_return(view):
            return self.homing.home

        def pay(animal: Sighting) -> float:
            return self.worth(animal.species) / (1 + dist(view.position, centre(animal.cell)))

        is_full = len(view.flock) == self.briefing.rules.flock_size
        least = min(self.worth(animal.species) for animal in view.flock) if is_full else 0
        if better := [a for a in self.checklist.wanted(view) if self.worth(a.species) > least]:
            return centre(max(better, key=pay).cell)
        if is_full:
            return self.homing.home
        if self.goal in (None, view.position):
            self.goal = self.next_goal(view)
        return self.goal

    def choose(self, encounter: Encounter) -> Iterable[Sighting]:
        if not encounter.here:
            return encounter.flock
        self.checklist.choose(encounter)  # so that it does not chase a wrong catch again
        distinct = dict.fromkeys(encounter.flock + encounter.here)
        needed = [a for a in distinct if (a.species, a.gender) not in self.checklist.aboard]
        needed.sort(key=lambda animal: -self.worth(animal.species))
        return needed[: self.briefing.rules.flock_size]


class RareFirst(Blind):
    def worth(self, species: int) -> float:
        return 1 / self.briefing.populations[species]


class CommonFirst(Blind):
    def worth(self, species: int) -> float:
        return self.briefing.populations[species]


class CommonLater(RareFirst):
    """The commonest can be found at any time. So it chases none of them until it rains."""

    def worth(self, species: int) -> float:
        can_wait = self.briefing.populations[species] == max(self.briefing.populations)
        return 0 if can_wait and not self.raining else super().worth(species)


# %% [markdown]
# From each score we take that of `Blind`, with the same team in the same world.

# %%
runs = sweep(
    {"helpers": [1, 4, 10], "strategy": [Blind, RareFirst, CommonFirst, CommonLater]},
    populations=[2, 6, 20, 100] * (1 if QUICK else 6),
    rules=Rules(map_size=SIZE, rain_warning=SIZE),
    turns=2 * SIZE,
    seeds=SEEDS,
)
runs = with_gain(runs, strategy="Blind")

print("Score, of 2,400:", summarize(runs)["sweep"].round(), sep="\n")
print("Gain:", summarize(runs, y="gain")["sweep"].round(), sep="\n")

# %%
ax = plot_sweep(runs, x="helpers", y="gain")
ax.set_ylabel("points gained over Blind")
plt.savefig("lesson_5.png")
plt.show()

# %% [markdown]
# ## Finding
#
# It depends on the team, and it matters less than one would think. Over 20 seeds, a lone helper
# that passes over common animals loses 198 points (95% interval: 112 to 285). It seldom finds both
# of a rare pair, so the common species are its living.
#
# For a team it is the other way round. Putting common animals first costs 4 helpers 55 points (17
# to 94), and 10 helpers 85 (30 to 140). Putting rare ones first seems to gain them 50 (-3 to 103)
# and 46 (-23 to 114): half a species out of 24, and 20 seeds are too few to be sure even of that.
#
# ## Exercises
#
# 1. An animal whose mate is aboard is sure to score 100. Use `self.checklist.aboard` in `worth`.
#    Which size of team gains most from that?
# 2. With `populations=[20] * 24`, what must `RareFirst` gain? Say why, then check: a model that
#    fails a test whose answer you know has a bug.
