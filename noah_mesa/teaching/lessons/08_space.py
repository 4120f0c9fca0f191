# %% [markdown]
# # 8. Space: terrain and habitats
#
# Until now every cell was like every other, and every way was a straight line. Real space has
# obstacles, and real animals keep to the ground that suits them. This lesson asks what those two
# things do to a search.

# %%
from dataclasses import replace
from typing import Any

import matplotlib.pyplot as plt

from noah_mesa import (
    Briefing,
    Greedy,
    NoahModel,
    Rules,
    Signal,
    View,
    animate,
    plot_map,
    plot_sweep,
    summarize,
    sweep,
    with_gain,
)

# %% [markdown]
# ## Obstacles
#
# The helpers have a map, and plan their paths round the water. Watch what the bridges do to them.

# %%
RULES = Rules(map_size=200, rain_warning=200)
WORLD: dict[str, Any] = {"helpers": 4, "populations": [10] * 32, "turns": 500, "rules": RULES}
animate(NoahModel(**WORLD, terrain="islands", strategy="greedy", seed=1))

# %% [markdown]
# There are four kinds of landscape, and each seed draws a new one. Which will cost the team most?
# Make a guess before you go on.

# %%
figure, axes = plt.subplots(2, 2, figsize=(12, 15), layout="constrained")
for terrain, ax in zip(["lakes", "islands", "mountains", "maze"], axes.flat, strict=True):
    plot_map(NoahModel(**WORLD, terrain=terrain, seed=1), ax).set_title(terrain, pad=22)
plt.show()

# %% tags=["parameters"]
SEEDS = 60

# %%
terrains = ["plain", "lakes", "islands", "mountains", "maze"]
runs = sweep({"terrain": terrains}, **WORLD, strategy="greedy", seeds=SEEDS)
gains = summarize(with_gain(runs, terrain="plain"), y="gain")["sweep"]
plot_sweep(runs, x="terrain")
plt.show()
gains.round()

# %% tags=["check"]
assert gains.query("terrain in ('islands', 'mountains', 'maze')")["high"].max() < 0
assert gains.query("terrain == 'lakes'")["high"].max() > 0
assert gains.sort_values("gain")["terrain"].iloc[0] == "maze"

# %% [markdown]
# ## Habitats
#
# With the rule `habitats`, each species lives on one of the four kinds of ground. Nobody tells a
# helper which, but it can learn. `Tracker` notes the ground on which it has seen each species. Once
# it has seen all that are missing, it chooses its goals only on such ground.


# %%
class Tracker(Greedy):
    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        self.chart: Any = briefing.chart
        self.homes: dict[int, str] = {}

    def move(self, view: View, heard: tuple[Signal, ...]) -> tuple[float, float] | None:
        for animal in view.animals:
            self.homes[animal.species] = self.chart.habitat(animal.cell)
        return super().move(view, heard)

    def next_goal(self, view: View) -> tuple[float, float]:
        wanted = {self.homes.get(species) for species in self.checklist.missing_species()}
        for _ in range(50):
            x, y = super().next_goal(view)
            if None in wanted or self.chart.habitat((int(x), int(y))) in wanted:
                break
        return x, y


# %%
HABITATS = replace(RULES, terrain="lakes", habitats=True)
LONE: dict[str, Any] = {"helpers": 1, "populations": [8], "turns": 1200, "rules": HABITATS}
animate(NoahModel(**LONE, strategy=Tracker, seed=2))

# %% [markdown]
# One helper seeks one species here. Such a game is mostly luck, so we play many more seeds.

# %%
runs = sweep({"strategy": [Greedy, Tracker]}, **LONE, seeds=4 * SEEDS)
print(runs.groupby("strategy")["species_saved"].mean().round(2))
gains = summarize(with_gain(runs, "species_saved", strategy="greedy"), y="gain")["sweep"]
gains.round(2)

# %% tags=["check"]
assert gains.query("strategy == 'Tracker'")["low"].min() > 0

# %% [markdown]
# ## What we found
#
# The shape of the obstacles matters more than their area. Lakes cover a fifth of the map and cost
# nothing that we can measure. The way round one is short, and exercise 2 finds a second reason.
# The thin walls of the maze cost most.
#
# A pattern in space is also something to learn. `Tracker` saves its species in about 60% of the
# games, and `greedy` in about 45%.
#
# ## Exercise 1
#
# Write `Straight(Greedy)` with the one line `path_search = None`, so that it plans no paths and
# heads straight for each goal. Watch it on `islands`, and measure what it loses there.


# %% tags=["answer"]
class Straight(Greedy):
    path_search = None  # type: ignore[assignment]


runs = sweep({"strategy": [Greedy, Straight]}, **WORLD, terrain="islands", seeds=SEEDS)
gains = summarize(with_gain(runs, strategy="greedy"), y="gain")["sweep"]
print(gains.round())
animate(NoahModel(**WORLD, terrain="islands", strategy=Straight, seed=1))

# %% [markdown] tags=["answer"]
# It loses about 1,000 points, which is most of the score. Its helpers walk to a shore and stand
# there, and some never get home. A rule that was sound on the plain had an assumption about space
# in it.

# %% tags=["check"]
assert gains.query("strategy == 'Straight'")["high"].max() < -500

# %% [markdown]
# ## Exercise 2
#
# The rule `roughness` says how much of a landscape is in the way. Vary it between 0.1 and 1, for
# `lakes` and for `mountains`. Are more obstacles always worse?

# %% tags=["answer"]
vary = {"terrain": ["lakes", "mountains"], "roughness": [0.1, 1]}
runs = sweep(vary, **WORLD, strategy="greedy", seeds=SEEDS)
gains = summarize(with_gain(runs, roughness=0.1), y="gain")["sweep"]
gains.round(1)

# %% [markdown] tags=["answer"]
# No. More mountains cost about 320 points, but more water gains about 160. The number of animals
# stays the same, so less land means more animals on each km of the way. Mountains take land too,
# but they also close the passes. One parameter has changed two things at once here, which is a
# common trap in experiments with space.

# %% tags=["check"]
assert gains.query("terrain == 'lakes' and roughness == 1")["low"].min() > 0
assert gains.query("terrain == 'mountains' and roughness == 1")["high"].max() < 0
