# %% [markdown]
# # 4. Should helpers coordinate?
#
# A helper may send one byte in each turn, to everyone in sight. In the standard game helpers seldom
# meet, so that talk gains nothing. This lesson uses the preset `talk-pays`. Its 12 helpers see
# 30 km and lead only one animal each, so a wrong animal wastes a whole trip.

# %%
import matplotlib.pyplot as plt
import pandas as pd

from noah_mesa import (
    NoahModel,
    Planner,
    View,
    animate,
    load_scenario,
    plot_sweep,
    summarize,
    sweep,
    with_gain,
)

# %% [markdown]
# A red ring marks a helper who is sending a byte. Watch the news spread from the Ark.

# %%
model = NoahModel(scenario=load_scenario("talk-pays"), seed=1, keep_tables=["signals"])
animate(model)

# %% [markdown]
# ## What do they say?
#
# A byte means nothing by itself, so a team must agree on a **protocol**. The strategy `planner`
# uses each of the eight bits to say that one kind of animal is aboard. The number of the turn says
# which eight kinds are meant. Noah, whose id is 0, always knows, and helpers pass on what they
# hear. This is what helper 3 was told:

# %%
model.tables["signals"].query("listener == 3").drop_duplicates("meaning").head(8)

# %% [markdown]
# ## Take a mechanism away
#
# To learn what a mechanism is worth, switch it off and change nothing else. With `signals=False`
# nobody hears a byte. To learn what it could be worth at best, make it perfect. With
# `shared_mind=True` every helper sees all that the others see, which breaks the rules on purpose.

# %% tags=["parameters"]
SEEDS = 40

# %%
talk = {"1 silent": {"signals": False}, "2 signals": {}, "3 shared mind": {"shared_mind": True}}
runs = pd.concat(
    sweep(scenario="talk-pays", rules=rules, seeds=SEEDS).assign(strategy=name)
    for name, rules in talk.items()
).reset_index(drop=True)

figure, (left, right) = plt.subplots(1, 2, figsize=(11, 4), layout="constrained")
plot_sweep(runs, x="strategy", y="score", ax=left)
plot_sweep(runs, x="strategy", y="duplicates", ax=right)
plt.show()

# %%
scores = runs.pivot(index="seed", columns="strategy", values="score")
steps = scores.diff(axis="columns").dropna(axis="columns")  # what each adds to the one before
added = pd.DataFrame({"gain": steps.mean(), "two standard errors": 2 * steps.sem()})
added.round()

# %% tags=["check"]
assert (added["gain"] > added["two standard errors"]).all()

# %% [markdown]
# ## What we found
#
# Here they should. One byte a turn adds about 180 of the 2,400 points, because the helpers bring
# fewer duplicates. Unlimited talk adds about as much again, so the byte wins about half of what
# talk could win.
#
# ## Exercise 1
#
# A byte carries only as far as a helper sees. Vary both `signals` and `sight`, with the values 5
# and 30. What is talk worth to helpers who see 5 km?

# %% tags=["answer"]
runs = sweep({"sight": [5, 30], "signals": [False, True]}, scenario="talk-pays", seeds=SEEDS)
gains = summarize(with_gain(runs, signals=False), y="gain")["sweep"]
gains.round()

# %% [markdown] tags=["answer"]
# The gain shrinks to nothing that we can measure. Such helpers hear news only near the Ark, where
# they can read it for themselves. The worth of a mechanism belongs to the world as much as to the
# mechanism, so a finding should always name its world.

# %% tags=["check"]
far, near = (gains.query(f"signals and sight == {km}") for km in (30, 5))
assert far["low"].min() > near["high"].max() > 0 > near["low"].min()

# %% [markdown]
# ## Exercise 2
#
# The planner believes every byte. Write `Faulty(Planner)`, whose `signal(self, view)` returns 255
# if `self.briefing.id` is 1, and otherwise what `super().signal(view)` returns. That one helper
# then claims that everything is aboard. Is such a team better off than a silent one?


# %% tags=["answer"]
class Faulty(Planner):
    def signal(self, view: View) -> int | None:
        return 255 if self.briefing.id == 1 else super().signal(view)


runs = sweep({"signals": [False, True]}, scenario="talk-pays", strategy=Faulty, seeds=SEEDS)
gains = summarize(with_gain(runs, signals=False), y="gain")["sweep"]
gains.round()

# %% [markdown] tags=["answer"]
# No: it scores about 1,470 points less than if nobody could hear. The others pass the false news
# on, and go home because nothing seems to be missing. A protocol that spreads good news quickly
# spreads bad news just as well.

# %% tags=["check"]
assert gains.query("signals")["high"].max() < 0
