# %% [markdown]
# # 12. The project: a model of your own
#
# Your project is to ask one question, build a small model that can answer it, and say how sure the
# answer is. This lesson goes through those steps once, on a model that you can then make your own.
#
# In a terminal, `noah new --model warren.py` writes that model. The next cell does the same.

# %%
import subprocess
import sys
from pathlib import Path
from runpy import run_path

import matplotlib.pyplot as plt

from noah_mesa import animate, plot_sweep, summarize, sweep, with_gain

if not Path("warren.py").exists():
    subprocess.run([sys.executable, "-m", "noah_mesa", "new", "--model", "warren.py"], check=True)
print(Path("warren.py").read_text("utf-8"))

# %% [markdown]
# ## 1. Watch it
#
# Open `warren.py` from the list of files, and keep it beside this notebook. `run_path` reads it
# afresh, so run this cell again after each edit.

# %%
mine = run_path("warren.py")
model = mine["Warren"](rng=1)
animate(model, steps=300, trails=False)

# %%
model.datacollector.get_model_vars_dataframe().plot(xlabel="step", ylim=(0, None))
plt.show()

# %% [markdown]
# On your own computer, `noah dashboard --model warren.py` gives you the same model with a slider
# for each parameter. You write no code for that.
#
# ## 2. Ask one question, and predict the answer
#
# A good question names a parameter and an outcome. Ours is: if the grass grows back twice as fast,
# is there more grass? Write down your prediction before you go on.
#
# ## 3. Measure it
#
# The tools know nothing of your outcomes, which may be skewed or have rare extremes. So they give
# an interval only from 30 seeds on.

# %% tags=["parameters"]
SEEDS = 30

# %%
runs = sweep({"regrowth": [0.02, 0.04, 0.08]}, model_class="warren.py", seeds=SEEDS)
figure, (left, right) = plt.subplots(1, 2, figsize=(11, 4), layout="constrained")
plot_sweep(runs, y="grass", ax=left).set_ylim(0)
plot_sweep(runs, y="population", ax=right).set_ylim(0)
plt.show()

# %% tags=["check"]
means = runs.groupby("regrowth")[["grass", "population"]].mean()
assert means["population"].iloc[-1] > 3 * means["population"].iloc[0]
assert means["grass"].iloc[-1] < 1.2 * means["grass"].iloc[0]

# %% [markdown]
# ## What we found
#
# There is no more grass, but there are more rabbits. They multiply until a rabbit finds just enough
# to live on, and that amount of grass depends on the rabbit alone. An explanation like this one is
# good if it predicts something new, which exercise 1 tests.
#
# ## What to hand in
#
# 1. Your model's file. Keep it under about 150 lines.
# 2. A clip, from `animate(model).save("clip.html")`.
# 3. A description by the ODD protocol. The manual has Noah's game as a model answer.
# 4. Your question, your prediction, and one figure with confidence intervals that answers it.
# 5. One test on a case whose answer you know, and one assumption that you changed to see whether
#    your answer depends on it.
#
# You might add foxes, let a trait be inherited with small changes, or let an illness spread. You
# may also replace the rabbits by people, cars or cells, and keep only the frame of the file.
#
# ## Exercise 1
#
# If our explanation is right, a richer `meal` must leave less grass, since a rabbit then needs to
# find less. Compare meals of 4 and 8.

# %% tags=["answer"]
runs = sweep({"meal": [4, 8]}, model_class="warren.py", seeds=SEEDS)
print(runs.groupby("meal")[["grass", "population"]].mean().round())
gains = summarize(with_gain(runs, "grass", meal=4), y="gain")["sweep"]
gains.round()

# %% [markdown] tags=["answer"]
# The grass falls to about half, so the explanation has passed a test that it could have failed. A
# step costs 1, and so a rabbit must find grass in one step of every `meal`.

# %% tags=["check"]
assert gains.query("meal == 8")["high"].max() < -50

# %% [markdown]
# ## Exercise 2
#
# Make your first change to the file. In `Rabbit.move`, go to a neighbouring cell with grass if
# there is one. Such a rabbit is far better at finding food. Are there far more rabbits?

# %% tags=["answer"]
OLD = "        self.cell = self.cell.neighborhood.select_random_cell()"
NEW = """        around = list(self.cell.neighborhood)
        self.cell = self.random.choice([cell for cell in around if cell.grass] or around)"""
Path("keen.py").write_text(Path("warren.py").read_text("utf-8").replace(OLD, NEW), "utf-8")

results = {name: sweep(model_class=name, seeds=SEEDS) for name in ("warren.py", "keen.py")}
for name, runs in results.items():
    print(name, runs[["population", "grass"]].agg(["mean", "sem"]).round(), sep="\n")

# %% [markdown] tags=["answer"]
# There are only about half as many again, 106 against 75. But the grass falls from about 295 cells
# to about 55. Each rabbit is better off only until the others have multiplied, and the regrowth of
# the grass then sets the limit. We made a copy here so as to compare the two, which is a good
# habit.

# %% tags=["check"]
usual, keen = (one[["population", "grass"]].mean() for one in results.values())
assert keen["grass"] < usual["grass"] / 2
assert usual["population"] < keen["population"] < 1.6 * usual["population"]
