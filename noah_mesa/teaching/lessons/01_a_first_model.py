# %% [markdown]
# # 1. A first model
#
# An agent-based model is a world of small actors, called agents. Each follows a simple rule, and we
# watch what they bring about together. In this lesson you build one in about 30 lines, with the
# library Mesa. Animals wander over a meadow, and helpers try to rescue them.
#
# If your class has played Noah's game on its phones, you have been such an agent. You saw little,
# you followed a rule of your own, and nobody chose the score. Now the computer plays every part.
#
# Click on a cell and press Shift and Enter to run it. Run them in order, from the top.

# %%
import matplotlib.pyplot as plt
import mesa
import pandas as pd
from mesa.discrete_space import CellAgent, OrthogonalMooreGrid

from noah_mesa import animate

# %% [markdown]
# ## An agent
#
# An **agent** has a state and a rule. The state of an animal is the cell that it stands on. Its
# rule is called `step`: it goes to one of the eight cells around it.


# %%
class Animal(CellAgent):
    def step(self) -> None:
        self.cell = self.cell.neighborhood.select_random_cell()


# %% [markdown]
# ## A world
#
# The **model** makes a grid of 20 by 20 cells, and puts 40 animals on it. In each of its steps,
# every animal takes a step. `rng` is the **seed**, a number that fixes all the chance in a run.


# %%
class Meadow(mesa.Model):
    def __init__(self, rng: int = 1) -> None:
        super().__init__(rng=rng)
        self.grid = OrthogonalMooreGrid((20, 20), random=self.random)
        for _ in range(40):
            animal = Animal(self)
            animal.cell = self.grid.all_cells.select_random_cell()

    def step(self) -> None:
        self.agents_by_type[Animal].shuffle_do("step")


# %% [markdown]
# That is already a whole model. Watch it, and drag the timeline back and forth. Then change the
# seed, and run the cell again.

# %%
animate(Meadow(rng=1), steps=30, trails=False)

# %% [markdown]
# ## A second kind of agent
#
# A helper wanders in the same way, and rescues any animal on its cell.


# %%
class Helper(CellAgent):
    def move(self) -> None:
        self.cell = self.cell.neighborhood.select_random_cell()

    def rescue(self) -> None:
        for agent in list(self.cell.agents):
            if isinstance(agent, Animal):
                agent.remove()
                self.model.rescued += 1


# %% [markdown]
# `Rescue` is a `Meadow` with helpers, who start in the middle. Its `step` is the **schedule**,
# which says who acts when. A **collector** writes down the number of rescues after each step.


# %%
class Rescue(Meadow):
    def __init__(self, helpers: int = 3, kind: type = Helper, rng: int = 1) -> None:
        super().__init__(rng=rng)
        self.rescued = 0
        self.helpers = kind.create_agents(self, helpers)  # type: ignore[attr-defined]
        self.helpers.set("cell", self.grid[10, 10])
        self.datacollector = mesa.DataCollector({"rescued": "rescued"})

    def step(self) -> None:
        self.helpers.do("move")
        self.helpers.do("rescue")
        self.agents_by_type[Animal].shuffle_do("step")
        self.datacollector.collect(self)


# %%
model = Rescue(helpers=3, rng=1)
animate(model, steps=50)

# %% [markdown]
# `animate` has played the model, so its collector now holds a table with a row for each step.

# %%
table = model.datacollector.get_model_vars_dataframe()
table.plot(xlabel="step", ylabel="animals rescued", legend=False)
plt.show()

# %% [markdown]
# ## One run proves nothing
#
# Do four helpers rescue more than three? Surely they do. Let us try both teams on many seeds.

# %% tags=["parameters"]
SEEDS = 60


# %%
def rescued(model: Rescue) -> int:
    for _ in range(50):
        model.step()
    return model.rescued


seeds = range(1, SEEDS + 1)
three = pd.Series([rescued(Rescue(helpers=3, rng=seed)) for seed in seeds], seeds)
four = pd.Series([rescued(Rescue(helpers=4, rng=seed)) for seed in seeds], seeds)
gain = four - three

plt.bar(seeds, gain)
plt.xlabel("seed")
plt.ylabel("rescues by four helpers, less those by three")
plt.show()
print(f"The smaller team won on {(gain < 0).sum()} of {SEEDS} seeds.")

# %% [markdown]
# A single run could have "proved" that a helper does harm. So we take the mean of many runs, and
# say how sure we are of it. The true mean very probably lies within two standard errors of ours.
# That range is the **95% confidence interval**. If it does not include 0, the effect is more than
# luck.


# %%
def interval(values: pd.Series) -> str:
    mean, reach = values.mean(), 2 * values.sem()
    return f"{mean:.1f} (95% interval: {mean - reach:.1f} to {mean + reach:.1f})"


print("The fourth helper adds", interval(gain))

# %% tags=["check"]
assert gain.mean() > 2 * gain.sem()
assert (gain < 0).mean() > 0.1

# %% [markdown]
# ## What we found
#
# A model has agents, a space, a schedule and a collector. The fourth helper adds about two
# rescues, and yet the smaller team wins nearly one run in four. Never conclude from one run.
#
# ## Exercise 1
#
# Give the helpers eyes. Write a class `Seeker(Helper)` whose `move` goes to a cell beside it that
# holds an animal, if there is one. Watch `Rescue(kind=Seeker)`, and then measure what eyes gain.
# You can loop over `self.cell.neighborhood.agents`, and each of those has a `cell`.


# %% tags=["answer"]
class Seeker(Helper):
    def move(self) -> None:
        near = [agent for agent in self.cell.neighborhood.agents if isinstance(agent, Animal)]
        if near:
            self.cell = self.random.choice(near).cell
        else:
            super().move()


seekers = pd.Series([rescued(Rescue(kind=Seeker, rng=seed)) for seed in seeds], seeds)
print("Eyes add", interval(seekers - three))
animate(Rescue(kind=Seeker), steps=50)

# %% [markdown] tags=["answer"]
# Eyes add about 13 rescues, which is several times what a fourth helper adds. A seeker searches
# eight cells in each step, and a blind helper only one.

# %% tags=["check"]
assert (seekers - three).mean() - 2 * (seekers - three).sem() > 2 * gain.mean()

# %% [markdown]
# ## Exercise 2
#
# The schedule is a part of the model. Write a class `Late(Rescue)` whose `step` lets the animals
# move after the helpers have moved, but before they rescue. Predict what that does to your seekers,
# and then measure it.


# %% tags=["answer"]
class Late(Rescue):
    def step(self) -> None:
        self.helpers.do("move")
        self.agents_by_type[Animal].shuffle_do("step")
        self.helpers.do("rescue")
        self.datacollector.collect(self)


late = pd.Series([rescued(Late(kind=Seeker, rng=seed)) for seed in seeds], seeds)
print("The new order changes the seekers' rescues by", interval(late - seekers))
print("Against blind helpers in the old order:", interval(late - three))

# %% [markdown] tags=["answer"]
# It costs the seekers more than their eyes had gained. A seeker steps onto an animal's cell, and
# the animal always leaves before the rescue. No agent's rule has changed, only the order of two
# lines. That is why the description of a model must give its schedule.

# %% tags=["check"]
assert (late - seekers).mean() + 2 * (late - seekers).sem() < 0
assert late.mean() < three.mean()
