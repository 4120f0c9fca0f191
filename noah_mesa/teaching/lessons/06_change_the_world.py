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
    plot_sweep,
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
# ## What would have happened otherwise?
#
# A world can also change in mid-game. Suppose that the helpers get binoculars after turn 40, and
# then see 7 km in place of 5. In real life we would never learn how they would have done without.
# A model can play both futures. With `change_at`, each seed has one past, and goes on from it with
# and without the change. We call these two games a pair of **twins**.

# %%
binoculars = sweep(
    {"sight": [7]}, change_at=40, **WORLD, rules=RULES, seeds=SEEDS, series_every=10, out="sight.db"
)
plot_sweep("sight.db", y="score_aboard")
plt.show()
binoculars[["seed", "score", "score_unchanged"]].head()

# %% tags=["check"]
[effect] = summarize(binoculars)["changes"].to_dict("records")
assert effect["low"] > 0
assert 30 < effect["difference"] < 50

# %% [markdown]
# The curve is the difference between the twins. It stays at 0 for a while after the change, since
# an animal counts only once it is aboard. In the end the binoculars are worth about 40 points.
#
# To try other changes, open `noah dashboard`, and move a slider while the game runs. The panel
# Changes then has the button "What did this change do?", which plays such pairs from that moment.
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


runs = sweep({"helper_class": [Helper, Laden]}, **WORLD, rules=RULES, seeds=SEEDS // 4)
means = runs.groupby("helper_class")[["score", "score_aboard", "stranded"]].mean()
print(means.round(1))
gains = summarize(with_gain(runs, helper_class="Helper"), y="gain")["sweep"]
gains.round()

# %% [markdown] tags=["answer"]
# The score falls to 0, because each of these games strands a helper. The strategy still believes
# that it walks 1 km a turn, and turns home too late, so that even the points aboard fall. When you
# change a world, ask what its agents believe about it.

# %% tags=["check"]
assert gains.query("helper_class == 'Laden'")["high"].max() < -200
assert means["stranded"]["Laden"] > 1
assert means["score"]["Laden"] == 0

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

# %% [markdown]
# ## Exercise 3
#
# Binoculars help on average. In what share of the games in `binoculars` would the team have scored
# more without them? Then suppose that you had both columns of scores, but did not know which games
# were twins. Work the share out again with both columns sorted, and with one of them shuffled.

# %% tags=["answer"]
changed, unchanged = binoculars["score"], binoculars["score_unchanged"]
pairings = {
    "twins": (changed, unchanged),
    "sorted": (changed.sort_values(), unchanged.sort_values()),
    "shuffled": (changed, unchanged.sample(frac=1, random_state=1)),
}
harmed = {name: float((a.to_numpy() < b.to_numpy()).mean()) for name, (a, b) in pairings.items()}
harmed

# %% [markdown] tags=["answer"]
# In a quarter of the games the team would have done better without them. A helper who sees further
# walks another way, and misses animals that it would have met. The same scores, sorted, say that
# binoculars never do harm. Shuffled, they say that harm comes in two games of five. All three
# pairings have the same means and the same histograms. So an experiment with two separate groups
# can measure the average effect, but only twins can tell how often a change does harm.

# %% tags=["check"]
assert 0.2 < harmed["twins"] < 0.3
assert harmed["sorted"] == 0
assert 0.35 < harmed["shuffled"] < 0.45
