# %% [markdown]
# # 5. How should rarity weigh in a decision?
#
# A helper leads four animals at most, so it must choose. A rare animal may never be seen again. But
# it scores only 1 without its mate, which is just as rare. We write one strategy, and give it
# several ideas of what an animal is worth.

# %%
from collections.abc import Iterable
from math import dist
from typing import Any

import matplotlib.pyplot as plt

from noah_mesa import (
    Encounter,
    Greedy,
    NoahModel,
    Rules,
    Sighting,
    Signal,
    View,
    animate,
    centre,
    plot_sweep,
    summarize,
    sweep,
    with_gain,
)

# %% [markdown]
# ## One rule of choice
#
# `Even` chases the animal with the most worth for each km. When its flock is full it goes home, and
# on the way it swaps its least for anything better. To it, all species are worth the same.


# %%
class Even(Greedy):
    def worth(self, species: int) -> float:
        return 1

    def move(self, view: View, heard: tuple[Signal, ...]) -> tuple[float, float] | None:
        self.checklist.update(view)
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


# %% [markdown]
# Each of these changes only `worth`. `NoCommons` does not chase the commonest species at all.


# %%
class RareFirst(Even):
    def worth(self, species: int) -> float:
        return 1 / self.briefing.populations[species]


class CommonFirst(Even):
    def worth(self, species: int) -> float:
        return self.briefing.populations[species]


class NoCommons(RareFirst):
    def worth(self, species: int) -> float:
        return 0 if self.briefing.populations[species] == 100 else super().worth(species)


# %% [markdown]
# The rarest animals are the orange diamonds. See how few of them even ten helpers find.

# %%
WORLD: dict[str, Any] = {
    "populations": [2, 6, 20, 100] * 6,
    "rules": Rules(map_size=200, rain_warning=200),
    "turns": 400,
}
animate(NoahModel(**WORLD, helpers=10, strategy=RareFirst, seed=1))

# %% [markdown]
# ## Compare them
#
# From each score we take that of `Even`, with the same team in the same world.

# %% tags=["parameters"]
SEEDS = 40

# %%
strategies = [Even, RareFirst, CommonFirst, NoCommons]
runs = sweep({"helpers": [1, 10], "strategy": strategies}, **WORLD, seeds=SEEDS)
runs = with_gain(runs, strategy="Even")
plot_sweep(runs, x="helpers", y="gain").set_ylabel("points gained over Even")
plt.show()

# %%
gains = summarize(runs, y="gain")["sweep"]
gains.round()

# %% tags=["check"]
assert gains.query("helpers == 1 and strategy == 'NoCommons'")["high"].max() < 0
assert gains.query("helpers == 10 and strategy == 'CommonFirst'")["high"].max() < 0
assert gains.query("helpers == 10 and strategy == 'RareFirst'")["low"].min() < 0

# %% [markdown]
# ## What we found
#
# It depends on the team. A lone helper that passes over common animals loses about 390 points. It
# seldom finds both of a rare pair, so the common species are most of its score. Ten helpers get the
# common ones anyway, and they lose about 70 points if they put those first.
#
# Putting the rare ones first seems to gain the ten a little, but the interval includes 0. That does
# not show that there is no gain. It shows that any gain is too small for these seeds to tell.
#
# ## Exercise 1
#
# A species of two scores only if both are found. Write `NoPairs(Even)`, to which such a species is
# worth 0. Which team can afford to give those up?


# %% tags=["answer"]
class NoPairs(Even):
    def worth(self, species: int) -> float:
        return 0 if self.briefing.populations[species] == 2 else 1


runs = sweep({"helpers": [1, 24], "strategy": [Even, NoPairs]}, **WORLD, seeds=SEEDS)
gains = summarize(with_gain(runs, strategy="Even"), y="gain")["sweep"]
gains.round()

# %% [markdown] tags=["answer"]
# A lone helper loses nothing that we can measure, and 24 helpers lose about 150 points. Only a
# large team covers enough ground to find both of a pair. So the worth of an animal depends on the
# chance that somebody finds its mate, and `planner` works that chance out.

# %% tags=["check"]
assert gains.query("helpers == 24 and strategy == 'NoPairs'")["high"].max() < 0
assert gains.query("helpers == 1 and strategy == 'NoPairs'")["high"].max() > 0

# %% [markdown]
# ## Exercise 2
#
# Test a model on a case whose answer you know. With `populations=[16] * 24`, what must `RareFirst`
# gain over `Even` in every single game? Say why, and then check it. Then do the same with
# `populations=[16] * 23 + [15]`.

# %% tags=["answer"]
changed = []
for populations in [16] * 24, [16] * 23 + [15]:
    world = WORLD | {"populations": populations, "helpers": 4}
    runs = with_gain(sweep({"strategy": [Even, RareFirst]}, **world, seeds=SEEDS), strategy="Even")
    changed.append((runs["gain"] != 0).sum())
    print(f"The score differs in {changed[-1]} of {SEEDS} games.")

# %% [markdown] tags=["answer"]
# With equal populations it must gain exactly 0, since every species has the same worth and so every
# choice is the same. Any other result would be a bug. Take away one animal, and the score differs
# in about one game in four. One other choice sends a helper another way for the rest of its game.

# %% tags=["check"]
assert changed[0] == 0
assert changed[1] > SEEDS / 8
