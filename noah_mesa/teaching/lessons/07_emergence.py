# %% [markdown]
# # 7. Emergence: the herd
#
# A pattern **emerges** if no agent's rule mentions it, and yet it comes about. In this lesson the
# animals flee from helpers. Each looks only 6 km around itself, and follows four rules:
#
# - **Flight:** turn away from the nearest helper.
# - **Separation:** turn away from a neighbour that is too near.
# - **Alignment:** turn to the heading of the fleeing neighbours.
# - **Cohesion:** turn toward the middle of the neighbours.
#
# The last three are those of Reynolds's "boids", and the model follows Weatherhead's sheep-herding
# model. No rule says "form a herd", and no animal knows of the Ark.

# %%
from dataclasses import replace

import matplotlib.pyplot as plt
from scipy.spatial import KDTree

from noah_mesa import (
    Herding,
    NoahModel,
    animate,
    load_scenario,
    plot_sweep,
    summarize,
    sweep,
    with_gain,
)

# %% [markdown]
# Eight helpers walk to the rim, and spiral inward like sheepdogs. The 400 animals start evenly
# spread. A fleeing one is red, so you can see the alarm pass from neighbour to neighbour.

# %%
world = load_scenario("sheepdog")
animate(NoahModel(scenario=world, strategy="sheepdog", seed=1))

# %% [markdown]
# ## Take rules away
#
# Each rule has a strength, which is the most degrees by which it can turn an animal in one turn.
# Here are the same helpers, and animals that have neither alignment nor cohesion.

# %%
loners = replace(world.rules, herding=Herding(alignment=0, cohesion=0))
animate(NoahModel(scenario=world, rules=loners, strategy="sheepdog", seed=1))

# %% [markdown]
# ## Measure the pattern
#
# To study a pattern we need a number for it. Ours is how many others an animal has within 5 km. A
# function of the model that gives such a number is called a **reporter**. The game itself reports
# the share of the animals that end within 30 km of the Ark.


# %%
def neighbours(model: NoahModel) -> float:
    places = model.tables["animals"].query("state == 'free'")[["x", "y"]]
    near = KDTree(places).query_ball_point(places, r=5, return_length=True)
    return float(near.mean() - 1)


print(f"At the start an animal has {neighbours(NoahModel(scenario=world, seed=1)):.1f} neighbours.")

# %% tags=["parameters"]
SEEDS = 8

# %%
runs = sweep(
    {"herding.alignment": [0, 5, 20], "herding.cohesion": [0, 20]},
    scenario="sheepdog",
    model_reporters={"neighbours": neighbours},
    seeds=SEEDS,
)
figure, (left, right) = plt.subplots(1, 2, figsize=(13, 4.5), layout="constrained")
plot_sweep(runs, y="neighbours", ax=left)
plot_sweep(runs, y="within_30_km", ax=right)
plt.show()

# %% tags=["check"]
near = runs.groupby(["herding.alignment", "herding.cohesion"])["neighbours"].agg(["mean", "sem"])
low, high = near["mean"] - 2.4 * near["sem"], near["mean"] + 2.4 * near["sem"]
assert high[0, 0] < low.iloc[1:].min()
assert high[0, 20] < low[20, 0]  # cohesion alone, and alignment alone
driven = summarize(runs, y="within_30_km")["sweep"]
assert driven["high"].iloc[0] < 0.5 < driven["low"].iloc[-1]

# %% [markdown]
# ## What we found
#
# Without the two social rules an animal ends with about 3 neighbours, and the helpers gather only a
# third of the animals. With both rules it has about 80 neighbours. Either rule alone is enough to
# make herds, and alignment does more than cohesion, although it never tells an animal to go toward
# another. You could not have read that from the rules. That is why we run a model.
#
# The left figure has no bands. Nothing is known of how a reporter of our own can vary, so it needs
# 30 seeds for an interval that can be trusted. Set `SEEDS = 30` when you have a few minutes.
#
# ## Exercise 1
#
# How far must an animal see for a herd to form? Vary `herding.vision` over 1, 2, 4 and 6, and plot
# `within_30_km`. If the animals were spread evenly, 17% of them would be that near to the Ark.

# %% tags=["answer"]
runs = sweep({"herding.vision": [1, 2, 4, 6]}, scenario="sheepdog", seeds=SEEDS)
plot_sweep(runs, y="within_30_km")
plt.show()

# %% [markdown] tags=["answer"]
# At 1 and 2 km the helpers do no better than chance, and at 4 km they gather nearly all. The
# animals start about 3 km from their nearest neighbour. One that sees less far than that mostly
# has nobody to follow or to warn, and it notices a helper too late to be driven.

# %% tags=["check"]
shares = summarize(runs, y="within_30_km")["sweep"]
assert shares["high"].iloc[0] < 0.3 < 0.7 < shares["low"].iloc[-1]

# %% [markdown]
# ## Exercise 2
#
# Do half as many helpers gather half as many animals? Try 2, 4 and 8 `helpers`. Watch the smallest
# team to explain what you find, and then test your explanation.

# %% tags=["answer"]
runs = sweep({"helpers": [2, 4, 8]}, scenario="sheepdog", seeds=SEEDS)
print(summarize(runs, y="within_30_km")["sweep"].round(2))
gains = summarize(with_gain(runs, "within_30_km", helpers=4), y="gain")["sweep"]
longer = sweep(scenario="sheepdog", helpers=2, turns=1400, seeds=SEEDS)
print(f"With twice the time, two helpers gather {longer['within_30_km'].mean():.0%}.")
animate(NoahModel(scenario=world, helpers=2, strategy="sheepdog", seed=1))

# %% [markdown] tags=["answer"]
# No. Four helpers do as well as eight, and two do no better than chance. The clip shows why. Each
# pass along the rim pushes the animals only a little way in, and two helpers are still out there
# when the rain comes. If that is the reason, more time should help them, and it does. A result
# often has a **threshold** like this, so you cannot scale it up or down by proportion.

# %% tags=["check"]
assert gains.query("helpers == 2")["high"].max() < -0.4
assert gains.query("helpers == 8")["low"].min() < 0
assert summarize(longer, y="within_30_km")["sweep"]["low"].min() > 0.3
