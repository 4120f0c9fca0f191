# %% [markdown]
# # 3. How should few helpers play, and how should many?
#
# A helper that stays near the Ark makes short trips, and so more of them. One that goes far finds
# ground that nobody has searched. The best choice may depend on the size of the team. To find out,
# we vary two things at once.

# %%
from dataclasses import dataclass
from typing import Any

import matplotlib.pyplot as plt

from noah_mesa import (
    Greedy,
    NoahModel,
    Rules,
    View,
    animate,
    parameter,
    plot_sweep,
    summarize,
    sweep,
    with_gain,
)

# %% [markdown]
# ## A strategy with a setting
#
# `Greedy` is built in, and plays much as `Hunter` did in lesson 2. When it sees nothing that it
# needs, it asks `next_goal` where to search. We pull that goal toward the Ark. A **setting** says
# how far, so that we can vary it without editing the class.


# %%
class Tethered(Greedy):
    @dataclass(frozen=True)
    class Settings(Greedy.Settings):
        reach: float = parameter(1.0, 0, 1, "the side of its square, as a share of the map's")

    def next_goal(self, view: View) -> tuple[float, float]:
        (x, y), (ark_x, ark_y) = super().next_goal(view), self.homing.home
        reach = self.briefing.settings.reach
        return ark_x + reach * (x - ark_x), ark_y + reach * (y - ark_y)


# %% [markdown]
# Here 16 helpers keep to a square that is half as wide as the map. The coloured animals are still
# needed. Watch them vanish from the middle, while plenty are left outside it.

# %%
WORLD: dict[str, Any] = {
    "populations": [6, 12, 24, 48] * 8,
    "rules": Rules(map_size=200, rain_warning=200),
    "turns": 400,
}
animate(NoahModel(**WORLD, helpers=16, strategy=Tethered, settings={"reach": 0.5}, seed=1))

# %% [markdown]
# ## Vary two things
#
# `sweep` plays every combination. From each score we take the score of the same team in the same
# world with a `reach` of 1. What is left is the gain from staying near.

# %% tags=["parameters"]
SEEDS = 20

# %%
runs = sweep(
    {"helpers": [1, 4, 16], "reach": [0.25, 0.5, 1.0]}, **WORLD, strategy=Tethered, seeds=SEEDS
)
runs = with_gain(runs, reach=1)
plot_sweep(runs, x="reach", y="gain").set_ylabel("points gained over searching the whole map")
plt.show()

# %%
print(runs.query("reach == 1").groupby("helpers")["score"].mean().round())
gains = summarize(runs, y="gain")["sweep"]
gains.round(2)

# %% tags=["check"]
assert gains.query("helpers > 1 and reach < 1")["high"].max() < 0
assert gains.query("helpers == 1")["gain"].abs().max() < 60

# %% [markdown]
# ## What we found
#
# The larger the team, the more it must spread out. Keeping to the half-wide square costs 16 helpers
# about 430 points and 4 helpers about 190. A lone helper loses nothing that we can measure, because
# it never uses up the ground near the Ark. When the effect of one thing depends on another like
# this, the two are said to **interact**.
#
# More helpers also bring less and less. One scores about 470, and sixteen only about 2,600.
#
# ## Exercise 1
#
# The built-in strategy `"sectors"` gives each helper its own slice of the map. Make the animals
# rare, with `populations=[4] * 32`. What does it gain over `"greedy"` for 2 helpers, and for 16?

# %% tags=["answer"]
rare = WORLD | {"populations": [4] * 32}
runs = sweep({"helpers": [2, 16], "strategy": ["greedy", "sectors"]}, **rare, seeds=SEEDS)
gains = summarize(with_gain(runs, strategy="greedy"), y="gain")["sweep"]
gains.round()

# %% [markdown] tags=["answer"]
# Sixteen helpers gain about 370 points, and two gain nothing that we can measure. Two helpers
# seldom cross each other's tracks anyway. Sixteen who roam freely search the same ground many
# times. Dividing the ground is coordination that needs no talk at all.

# %% tags=["check"]
assert gains.query("strategy == 'sectors' and helpers == 16")["low"].min() > 100
assert gains.query("strategy == 'sectors' and helpers == 2")["low"].min() < 0

# %% [markdown]
# ## Exercise 2
#
# Better eyes must surely help. `sight` is a rule that `sweep` can vary. What does a sight of 10 km
# in place of 5 gain for one `"greedy"` helper, and for 16? Use `2 * SEEDS`. To explain the result,
# watch the large team with `rules=Rules(map_size=200, rain_warning=200, sight=10)`.

# %% tags=["answer"]
runs = sweep({"helpers": [1, 16], "sight": [5, 10]}, **WORLD, strategy="greedy", seeds=2 * SEEDS)
gains = summarize(with_gain(runs, sight=5), y="gain")["sweep"]
print(gains.round())


def cells_taken(model: NoahModel) -> int:
    return len(set(model.helpers.get("pos")))


early = sweep(
    {"sight": [5, 10]},
    **WORLD,
    helpers=16,
    strategy="greedy",
    steps=50,
    model_reporters={"cells": cells_taken},
    seeds=2 * SEEDS,
)
spread = summarize(early, y="cells")["sweep"]
print("Different cells on which the 16 helpers stand after 50 turns", spread.round(1), sep="\n")
far_sighted = WORLD | {"rules": Rules(map_size=200, rain_warning=200, sight=10)}
animate(NoahModel(**far_sighted, helpers=16, strategy="greedy", seed=1))

# %% [markdown] tags=["answer"]
# The lone helper gains about 130 points, and the large team loses about 160. Its helpers start
# together, and each chases the nearest animal. With better eyes there is nearly always one in
# sight, so they all chase the same ones and stay in a bunch. What is good for one agent can be bad
# for many who follow the same rule.

# %% tags=["check"]
assert gains.query("helpers == 1 and sight == 10")["low"].min() > 0
assert gains.query("helpers == 16 and sight == 10")["high"].max() < 0
assert spread["high"].iloc[1] < spread["low"].iloc[0]
