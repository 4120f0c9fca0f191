# %% [markdown]
# # 6. Change the world
#
# So far the world was given, and the strategy was yours. Now we keep the strategy `greedy` and
# change the world. Every model rests on assumptions, and a modeller must know which of them the
# results depend on.

# %%
from dataclasses import replace
from functools import partial
from math import dist
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd

from noah_mesa import (
    Animal,
    Briefing,
    Greedy,
    Helper,
    Homing,
    NoahModel,
    Rules,
    animate,
    summarize,
    sweep,
    with_gain,
)

# %% [markdown]
# ## A new animal
#
# The game assumes that animals take no notice of the rain. This one makes for the Ark when it
# rains. It is a Mesa agent, like the animal of lesson 1.


# %%
class Pilgrim(Animal):
    def step(self) -> None:
        model: Any = self.model
        if not model.raining:
            super().step()
        elif self.random.random() < model.rules.animal_move_probability:
            beside = model.grid.get_neighborhood(self.pos, moore=False)
            model.grid.move_agent(self, min(beside, key=partial(dist, model.ark.pos)))


# %% [markdown]
# Always watch a change before you measure it. The rain begins in turn 80.

# %%
RULES = Rules(map_size=100, rain_warning=80)
WORLD: dict[str, Any] = {"helpers": 4, "populations": [6] * 16, "turns": 160, "strategy": "greedy"}
animate(NoahModel(**WORLD, rules=RULES, animal_class=Pilgrim, seed=1))

# %% [markdown]
# ## Which assumptions matter?
#
# Some other worlds are built in, as rules. `shuffle` tests the model itself. Helper 1 always has
# the first pick in a cell, and a result that depended on that would be an **artefact**: an effect
# of how the program was written.

# %% tags=["parameters"]
SEEDS = 100

# %%
worlds: dict[str, dict[str, Any]] = {
    "standard": {},
    "animals seek the Ark": {"animal_class": Pilgrim},
    "agents act in a random order": {"rules": replace(RULES, shuffle=True)},
    "half the animals go unseen": {"rules": replace(RULES, miss_probability=0.5)},
    "one move in five fails": {"rules": replace(RULES, stumble_probability=0.2)},
}
scores = pd.DataFrame(
    {
        name: sweep(**WORLD, **({"rules": RULES} | change), seeds=SEEDS)["score"]
        for name, change in worlds.items()
    }
)
changes = scores.drop(columns="standard").sub(scores["standard"], axis="index")

plt.barh(changes.columns, changes.mean(), xerr=2 * changes.sem(), color="#56B4E9")
plt.axvline(0, color="black", lw=0.8)
plt.xlabel(f"change from the standard score of {scores['standard'].mean():.0f}, with 95% intervals")
plt.show()
changes.mean().round()

# %% tags=["check"]
assert list(changes.mean().abs() > 2 * changes.sem()) == [True, False, True, True]

# %% [markdown]
# ## What we found
#
# The order of the agents makes no difference that we can measure, which is good news for the model.
# What animals do in the rain matters most: pilgrims more than double the score. If the game stood
# for a real rescue, that is the assumption on which we would most need data.
#
# ## Exercise 1
#
# The game assumes that a flock does not slow its helper. Write `Laden(Helper)`, whose `step` does
# nothing in every second turn while `self.flock` is not empty. Pass it as `helper_class`. Compare
# both `score` and `score_aboard`, which ignores whether the helpers got home. What goes wrong?


# %% tags=["answer"]
class Laden(Helper):
    def step(self) -> None:
        if not (self.flock and self.model.turn % 2):
            super().step()


runs = sweep({"helper_class": [Helper, Laden]}, **WORLD, rules=RULES, seeds=SEEDS)
means = runs.groupby("helper_class")[["score", "score_aboard", "stranded"]].mean()
print(means.round(1))
gains = summarize(with_gain(runs, helper_class="Helper"), y="gain")["sweep"]
gains.round()

# %% [markdown] tags=["answer"]
# The score falls almost to 0, because most games strand a helper. The strategy still believes that
# it walks 1 km in each turn, and turns home too late, so that even the points aboard fall. When you
# change a world, ask what its agents believe about it.

# %% tags=["check"]
assert gains.query("helper_class == 'Laden'")["high"].max() < -200
assert means["stranded"]["Laden"] > 1

# %% [markdown]
# ## Exercise 2
#
# When moves can fail, `Homing` keeps a margin of time. `Homing(briefing, risk=0.5)` allows only for
# the average number of failed moves. Write `Average(Greedy)`, whose `__init__` sets `self.homing`
# to that. With `stumble_probability=0.1`, in what share of its games is somebody stranded?


# %% tags=["answer"]
class Average(Greedy):
    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        self.homing = Homing(briefing, risk=0.5)


world = WORLD | {"rules": replace(RULES, stumble_probability=0.1)}
runs = sweep({"strategy": [Greedy, Average]}, **world, seeds=SEEDS)
lost = (runs["stranded"] > 0).groupby(runs["strategy"]).mean()
lost

# %% [markdown] tags=["answer"]
# Somebody is stranded in about half of its games, and in none of `greedy`'s. Each helper has nearly
# an even chance of worse luck than the average, and all four must get home. A plan for the average
# fails when a single failure loses everything.

# %% tags=["check"]
assert lost["Average"] > 0.4
assert lost["greedy"] == 0
