# %% [markdown]
# # Lesson 6: change the world
#
# So far the world was given and the strategy was yours. Now keep the strategy, `greedy`, and
# change the world. Every world is played on the same seeds, so each change can be measured
# against the standard game seed by seed. The map is a tenth as wide as the standard one.

# %%
import os
from dataclasses import replace
from functools import partial
from math import dist
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
from scipy import stats

from noah_mesa import Animal, Briefing, Greedy, Herding, Homing, NoahModel, Rules

QUICK = bool(os.environ.get("NOAH_QUICK"))  # tiny worlds, to see that the lesson runs
SEEDS = range(2 if QUICK else 30)
RULES = Rules(map_size=20, rain_warning=10) if QUICK else Rules(map_size=100, rain_warning=80)
WORLD: dict[str, Any] = {"helpers": 4, "populations": [6] * 16, "turns": 2 * RULES.rain_warning}


def play(rules: Rules = RULES, strategy: Any = "greedy", **changes: Any) -> pd.DataFrame:
    """The last row of each seed's table of turns."""
    rows = []
    for seed in SEEDS:
        model = NoahModel(**WORLD, rules=rules, strategy=strategy, seed=seed, **changes)
        model.run_model()
        rows.append({name: turns[-1] for name, turns in model.datacollector.model_vars.items()})
    return pd.DataFrame(rows)


def interval(values: pd.Series) -> pd.Series:
    """The mean, and the half-width of its 95% confidence interval."""
    reach = stats.t.ppf(0.975, len(values) - 1) * values.sem()
    return pd.Series({"mean": values.mean(), "±": reach})


# %% [markdown]
# ## A new animal, and a new measurement
#
# Subclass `Animal` and give it a `step`. This one makes for the Ark once it rains. A reporter is
# any function of the model, and becomes a column of the table of turns. It shows whether the new
# animal does what we think.


# %%
class Pilgrim(Animal):
    def step(self) -> None:
        model: Any = self.model
        if not model.raining:
            super().step()
        elif self.random.random() < model.rules.animal_move_probability:
            beside = model.grid.get_neighborhood(self.pos, moore=False)
            model.grid.move_agent(self, min(beside, key=partial(dist, model.ark.pos)))


def km_from_ark(model: NoahModel) -> float:
    cells = [agent.pos for agent in model.agents if isinstance(agent, Animal) and agent.pos]
    return sum(dist(cell, model.ark.pos) for cell in cells) / len(cells)


standard = play(model_reporters={"km": km_from_ark})
pilgrims = play(model_reporters={"km": km_from_ark}, animal_class=Pilgrim)
print("The animals' km from the Ark at the end")
print(pd.DataFrame({"standard": standard["km"], "pilgrims": pilgrims["km"]}).apply(interval).T)

# %% [markdown]
# ## The what-ifs
#
# These are fields of `Rules`. `shuffle` tests the model itself: helper 1 always has the first
# pick and animal 0 the first move, and a result that hung on that would be an artefact.

# %%
worlds = {
    "pilgrims": pilgrims,
    "shuffled order": play(replace(RULES, shuffle=True)),
    "half go unseen": play(replace(RULES, miss_probability=0.5)),
    "half are mistaken": play(replace(RULES, mistake_probability=0.5)),
    "herding": play(replace(RULES, herding=Herding())),
}
gains = pd.DataFrame({name: games["score"] - standard["score"] for name, games in worlds.items()})
effects = gains.apply(interval).T
print(f"\nChange from the standard game's score of {standard['score'].mean():.0f}")
print(effects.round())

# %% [markdown]
# ## Stumbling
#
# When moves can fail, no plan is sure to get a helper home, and one stranded helper costs the
# whole score. `Homing` takes the `risk` that it may run on the way home: 1 allows no margin, and
# 0.5 allows for the average number of stumbles.


# %%
def greedy_with(risk: float, briefing: Briefing) -> Greedy:
    strategy = Greedy(briefing)
    strategy.homing = Homing(briefing, risk)
    return strategy


RISKS = {"no margin": 1, "margin for average luck": 0.5, "default margin": 1e-5}
CHANCES = [0, 0.3] if QUICK else [0, 0.05, 0.1, 0.2, 0.4]
rows = []
for margin, risk in RISKS.items():
    for chance in CHANCES:
        games = play(replace(RULES, stumble_probability=chance), partial(greedy_with, risk))
        lost = int((games["helpers_home"] < WORLD["helpers"]).sum())
        low, high = stats.binomtest(lost, len(games)).proportion_ci()
        strandings = {"stranded": lost / len(games), "low": low, "high": high}
        rows.append({"margin": margin, "chance": chance, **interval(games["score"]), **strandings})
stumbling = pd.DataFrame(rows)
print("\nScore, and share of games with a stranded helper")
print(stumbling.round(2).to_string(index=False))

# %%
figure, (left, middle, right) = plt.subplots(1, 3, figsize=(13, 4.2), layout="constrained")
left.barh(effects.index, effects["mean"], xerr=effects["±"], color="#56B4E9")
left.axvline(0, color="black", lw=0.8)
left.set(title="Other worlds", xlabel="change in score, on the same seeds")
left.invert_yaxis()
for margin, colour, marker in zip(RISKS, ["#D55E00", "#E69F00", "#0072B2"], "vso", strict=True):
    own = stumbling[stumbling["margin"] == margin]
    x, mean, reach = own["chance"], own["mean"], own["±"]
    middle.plot(x, mean, color=colour, marker=marker)
    middle.fill_between(x, mean - reach, mean + reach, color=colour, alpha=0.2, lw=0)
    right.plot(x, own["stranded"], color=colour, marker=marker, label=margin)
    right.fill_between(x, own["low"], own["high"], color=colour, alpha=0.2, lw=0)
middle.set(title="Stumbling: score", xlabel="stumble_probability", ylabel="score")
right.set(title="Stumbling: strandings", xlabel="stumble_probability", ylabel="share of games")
right.legend(loc="center right", bbox_to_anchor=(1, 0.35))
figure.suptitle(f"Means of {len(SEEDS)} seeds, with 95% confidence intervals")
figure.savefig("lesson_6.png")
plt.show()

# %% [markdown]
# ## Finding
#
# Over 30 seeds the unchanged world scores 409. The changes come with their 95% intervals.
#
# - Shuffling makes no difference that 30 seeds can show (+6 ± 37), so the fixed order is not
#   what drives the score. Pilgrims end 11 km from the Ark in place of 35, and add 636 ± 89.
# - Herding costs 124 ± 71, and mistaking half the species 40 ± 34.
# - The surprise is what missing half the animals costs: 94 ± 67. The chance is thrown afresh in
#   each turn, so hardly any animal stays unseen for long. Exercise 1 tests an explanation.
# - Stumbling is a slope for the careful and a cliff for the careless. With no margin, one failed
#   move in twenty strands somebody in 70% of the games, and one in ten does so in all 30. Allowing
#   for average luck still loses 47% to 83% of them, since all four helpers must get home. The
#   default margin stranded nobody; its score fell to 339 at 0.1, and to 147 at 0.4.
#
# ## Exercises
#
# 1. `greedy` forgets an animal as soon as it loses sight of it. Subclass `Greedy` so that it keeps
#    heading for the last animal that it wanted for three more turns. How much of the loss to
#    `miss_probability` does that win back?
# 2. A margin costs time. At `stumble_probability=0.2`, try risks from 0.000001 to 0.1. Which scores
#    best? Predict how that moves with 16 helpers, and then run it.
