# %% [markdown]
# # Lesson 1: a first model, and why one run proves nothing
#
# Helpers search a map for animals, and lead them to the Ark before the flood. A species scores 100
# if a male and a female are aboard. `stock_mesa.py`, in this folder, is that game in plain Mesa.
# Keep it open beside this lesson. Our map is 100 km wide, a tenth of the standard one.

# %%
import os
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
from scipy.stats import ttest_1samp
from stock_mesa import Animal, Helper, StockModel  # type: ignore[import-not-found]

from noah_mesa import Greedy, Rules, Sectors

QUICK = bool(os.environ.get("NOAH_QUICK"))  # tiny worlds, to see that the lesson runs
SIZE, SEEDS = (20, 2) if QUICK else (100, 30)
WORLD: dict[str, Any] = {
    "helpers": 3,
    "populations": [2, 2, 4, 4, 6, 6, 10, 10],
    "rules": Rules(map_size=SIZE, rain_warning=SIZE),
    "turns": 2 * SIZE,
}

# %% [markdown]
# ## The four parts of a model
#
# **Agents** have a state and a `step`. The **grid** knows who is in which cell.

# %%
model = StockModel(**WORLD, strategy=Greedy, seed=1)
helper, animal = model.agents_by_type[Helper][0], model.agents_by_type[Animal][0]
print(f"{len(model.agents)} agents. The first animal is a {animal.gender}, at {animal.pos}.")
print("On the Ark:", [type(a).__name__ for a in model.grid.get_cell_list_contents([model.ark])])

# %% [markdown]
# The **scheduler** says who acts when. Here it is the five `do` lines of `StockModel.step`: people
# signal, move, unload and obtain, and then the animals move. That order is part of the model.

# %%
for _ in range(3):
    model.step()
    print(f"After turn {model.turn}: helper 1 is in {helper.pos}, the animal in {animal.pos}.")

# %% [markdown]
# The **collector** measures the model after each turn, and gives a table.

# %%
model.run_model()
print(model.datacollector.get_model_vars_dataframe().tail(3))

# %% [markdown]
# ## Which strategy is better?
#
# A `Greedy` helper searches anywhere. A `Sectors` helper keeps to its own slice of the map. A seed
# fixes all the chance in a game, so with one seed both strategies start in the same world.


# %%
def score(strategy: type, seed: int) -> int:
    game = StockModel(**WORLD, strategy=strategy, seed=seed)
    game.run_model()
    return int(game.score)


seeds = range(1, SEEDS + 1)
scores = pd.DataFrame({s.__name__: [score(s, n) for n in seeds] for s in (Greedy, Sectors)}, seeds)
gain = scores["Sectors"] - scores["Greedy"]

# The 95% confidence interval of the mean gain: the values that these games do not rule out.
low, high = ttest_1samp(gain, 0).confidence_interval()
print(f"Sectors won on {(gain > 0).sum()} seeds, and lost on {(gain < 0).sum()}.")
print(f"Its gain in one game: {gain.min()} to {gain.max()}. With seed 1: {gain[1]}.")
print(f"Its mean gain: {gain.mean():.0f} ({low:.0f} to {high:.0f}).")

# %%
figure, ax = plt.subplots(figsize=(7, 4.2), layout="constrained")
ax.bar(seeds, gain, color="#56B4E9", label="one seed")
ax.axhline(gain.mean(), color="black", label="mean")
ax.axhspan(low, high, color="black", alpha=0.12, lw=0, label="its 95% confidence interval")
ax.set(
    xlabel="seed", ylabel="score of Sectors minus that of Greedy", title="One run is mostly luck"
)
figure.legend(loc="outside lower center", ncols=3, frameon=False)
figure.savefig("lesson_1.png")
plt.show()

# %% [markdown]
# ## Finding
#
# Dividing the map sounds clever, and on seed 13 it gains two species out of eight. On seed 22 it
# loses three. Over 30 seeds Sectors wins 14 times and loses 15, and its mean gain is -6 points (95%
# interval: -53 to 40).
#
# So here we cannot tell the two apart, though one run could have "proved" either to be far better.
# That does not make them equal: a gain of 40 points is not ruled out.
#
# ## Exercises
#
# 1. An interval narrows with the square root of the number of seeds. How many would it take to
#    halve this one? Predict, then try.
# 2. In `StockModel.step`, let the animals move just before the helpers obtain them. Why should
#    that make an animal harder to catch? Measure how many points it costs, on the same seeds.
