# %% [markdown]
# # 2. Your own strategy
#
# Noah's game is a larger form of lesson 1. Helpers must bring a male and a female of each species
# to the Ark, which scores 100 points. They see 5 km, walk 1 km in a turn, and lead four animals at
# most. Rain warns them of the flood. If one helper is not home when it comes, the score is 0.
#
# Watch a strong team play first. Our map is 200 km wide, a fifth of the standard one.

# %%
from collections.abc import Iterable
from typing import Any

import matplotlib.pyplot as plt

from noah_mesa import (
    Briefing,
    Checklist,
    Encounter,
    Homing,
    NoahModel,
    Rules,
    Sighting,
    Signal,
    Strategy,
    View,
    animate,
    centre,
    nearest,
    plot_sweep,
    summarize,
    sweep,
    with_gain,
)

# %%
WORLD: dict[str, Any] = {
    "helpers": 6,
    "populations": [2, 6, 20, 60] * 6,  # the number of animals of each of 24 species
    "rules": Rules(map_size=200, rain_warning=200),
    "turns": 600,
}
animate(NoahModel(**WORLD, strategy="planner", seed=1))

# %% [markdown]
# ## A helper that wanders
#
# A **strategy** is the mind of one helper, and each helper has a copy of its own. In every turn its
# `move` gets a `view` of the surroundings, and returns the point to head for. `Homing` knows when
# it is time to turn back. This helper takes whatever it happens to step on.


# %%
class Wanderer(Strategy):
    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        self.homing = Homing(briefing)
        self.goal = self.homing.home

    def move(self, view: View, heard: tuple[Signal, ...]) -> tuple[float, float]:
        is_full = len(view.flock) >= self.briefing.rules.flock_size
        if self.homing.must_return(view) or is_full:
            return self.homing.home
        if view.turn % 50 == 0:
            rng = self.briefing.rng  # its own dice, which repeat from the seed
            self.goal = rng.uniform(0, 200), rng.uniform(0, 200)
        return self.goal


animate(NoahModel(**WORLD, strategy=Wanderer, seed=1))

# %% [markdown]
# ## A helper that looks and remembers
#
# `Hunter` walks toward the nearest animal that is still needed. A `Checklist` remembers what was
# aboard at its last visit to the Ark. `choose` says which animals to keep when it stands on some.


# %%
class Hunter(Wanderer):
    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        self.checklist = Checklist(briefing)

    def move(self, view: View, heard: tuple[Signal, ...]) -> tuple[float, float]:
        self.checklist.update(view)
        goal = super().move(view, heard)
        animal = nearest(view.position, self.checklist.wanted(view))
        if animal and goal != self.homing.home:
            return centre(animal.cell)
        return goal

    def choose(self, encounter: Encounter) -> Iterable[Sighting]:
        return self.checklist.choose(encounter)


animate(NoahModel(**WORLD, strategy=Hunter, seed=1))

# %% [markdown]
# ## Measure them
#
# `sweep` does what our loop did in lesson 1. It plays each strategy on the same seeds, and returns
# a pandas table with a row for each game.

# %% tags=["parameters"]
SEEDS = 20

# %%
runs = sweep({"strategy": [Wanderer, Hunter, "planner"]}, **WORLD, seeds=SEEDS)
plot_sweep(runs, x="strategy")
plt.show()

# %% [markdown]
# With one seed, all strategies start in the same world. `with_gain` takes the difference from one
# of them seed by seed, which cancels some of the luck. `summarize` gives the mean, and the ends of
# its 95% confidence interval as `low` and `high`. `Hunter` is compared with itself, and so has no
# interval.

# %%
gains = summarize(with_gain(runs, strategy="Hunter"), y="gain")["sweep"]
gains.round()

# %% tags=["check"]
assert gains.query("strategy == 'Wanderer'")["high"].max() < -500
assert gains.query("strategy == 'planner'")["low"].min() > 0

# %% [markdown]
# ## What we found
#
# Eyes and memory more than double the score. `planner` is better still, and that gap is yours to
# close in the assignment. In a terminal, `noah new mine.py` writes a file to start from.
#
# ## Exercise 1
#
# How much of `Hunter`'s gain comes from its memory? Write `Forgetful(Hunter)`, whose `move` first
# calls `Hunter`'s and then sets `self.checklist.aboard = frozenset()`. Measure what it loses, and
# look at the column `duplicates` to see why.


# %% tags=["answer"]
class Forgetful(Hunter):
    def move(self, view: View, heard: tuple[Signal, ...]) -> tuple[float, float]:
        goal = super().move(view, heard)
        self.checklist.aboard = frozenset()
        return goal


runs = sweep({"strategy": [Hunter, Forgetful]}, **WORLD, seeds=SEEDS)
print(runs.groupby("strategy")["duplicates"].mean())
gains = summarize(with_gain(runs, strategy="Hunter"), y="gain")["sweep"]
gains.round()

# %% [markdown] tags=["answer"]
# It loses about 150 points. It fills its flock with common animals that are already aboard, and so
# brings more than twice as many duplicates. Most of `Hunter`'s gain comes from its eyes.

# %% tags=["check"]
assert gains.query("strategy == 'Forgetful'")["high"].max() < 0

# %% [markdown]
# ## Exercise 2
#
# A helper with an animal in hand might as well bring it to safety. Write `Hasty(Hunter)`, which
# heads home as soon as `view.flock` is not empty. Predict its score, and then measure it. Compare
# the trails in the two clips.


# %% tags=["answer"]
class Hasty(Hunter):
    def move(self, view: View, heard: tuple[Signal, ...]) -> tuple[float, float]:
        goal = super().move(view, heard)
        return self.homing.home if view.flock else goal


runs = sweep({"strategy": [Hunter, Hasty]}, **WORLD, seeds=SEEDS)
gains = summarize(with_gain(runs, strategy="Hunter"), y="gain")["sweep"]
print(gains.round())
animate(NoahModel(**WORLD, strategy=Hasty, seed=1))

# %% [markdown] tags=["answer"]
# It loses about 230 points. Each animal now costs a whole trip, and those trips cross ground near
# the Ark that has been searched already.

# %% tags=["check"]
assert gains.query("strategy == 'Hasty'")["high"].max() < 0
