# %% [markdown]
# # Lesson 4: should helpers coordinate?
#
# We take `planner`, the strongest built-in strategy, switch all its teamwork off, and put it back
# a step at a time. The map is 200 km wide, a fifth of the standard one.
#
# 1. **Independent.** Each helper searches wherever it has not been itself.
# 2. **Divided ground.** Each prefers its own wedge of the map. That takes an id, and no talk.
# 3. **Signals.** They also tell those in sight what is aboard, a byte at a time.
# 4. **Shared mind.** Each also gets all that the others see, at any distance. This breaks the rules
#    on purpose. It is no rival to the other three, but a measure of what unlimited talk is worth.

# %%
import os
from dataclasses import replace
from itertools import pairwise

import matplotlib.pyplot as plt
import pandas as pd

from noah_mesa import Rules, plot_sweep, summarize, sweep, with_gain

QUICK = bool(os.environ.get("NOAH_QUICK"))  # tiny worlds, to see that the lesson runs
SIZE, SEEDS = (20, 2) if QUICK else (200, 20)

# %% [markdown]
# The planner can also divide the species among the team (`duty`), and mow its wedge in lanes. Both
# stay off throughout, so that each step changes one thing. Even with `NO_WEDGES`, a few of the
# routes that a helper weighs lead into its own wedge, but it gives them no preference.

# %%
WEDGES = {"duty": 1000, "lanes_cover": 1000}
NO_WEDGES = WEDGES | {"others_ground": 1, "crowding": 0}
TALK = Rules(map_size=SIZE, rain_warning=SIZE)
SILENCE = replace(TALK, signals=False)

STEPS = {
    "1 independent": (NO_WEDGES, SILENCE),
    "2 divided ground": (WEDGES, SILENCE),
    "3 signals": (WEDGES, TALK),
    "4 shared mind (breaks the rules)": (WEDGES, replace(TALK, shared_mind=True)),
}
runs = pd.concat(
    [
        sweep(
            strategy="planner",
            settings=settings,
            rules=rules,
            helpers=6,
            populations=[2, 4, 6, 20] * (1 if QUICK else 8),
            turns=3 * SIZE,
            seeds=SEEDS,
        ).assign(strategy=step)
        for step, (settings, rules) in STEPS.items()
    ],
    ignore_index=True,
)
print("Score, of 3,200:", summarize(runs)["sweep"].round().to_string(), sep="\n")

# %% [markdown]
# All four played the same seeds. So we can ask what each step adds to the one before, in the same
# world, with a 95% confidence interval.

# %%
for before, step in pairwise(STEPS):
    table = summarize(with_gain(runs, strategy=before), y="gain")["sweep"].set_index("strategy")
    gain, low, high = table.loc[step, ["gain", "low", "high"]]
    print(f"{step}: {gain:+.0f} ({low:+.0f} to {high:+.0f})")

# %%
ax = plot_sweep(runs, x="strategy")
labels = [step.replace(" (", "\n(") for step in STEPS]
ax.set_xticks(range(len(STEPS)), labels, rotation=0, ha="center")
ax.set_xlabel("")
plt.savefig("lesson_4.png")
plt.show()

# %% [markdown]
# ## Finding
#
# Yes, but the step that matters takes no talk at all. Over 20 seeds independent helpers score 1,387
# of 3,200, and dividing the ground adds 494 (95% interval: 351 to 638).
#
# Signals add nothing that we can measure: -40 (-134 to 54). Even a shared mind adds only 124 to
# that (-38 to 285), which might be luck. Dividing the ground did not help `Sectors` in lesson 1, so
# what an idea is worth depends on the strategy and the world that it is put in.
#
# ## Exercises
#
# 1. A signal carries as far as `sight`. Are signals worth more to 16 helpers, who meet more often?
#    Predict, then try.
# 2. Make every species common, with `populations=[60] * 32`, so that carrying is the limit and
#    not searching. Which step matters now? What does dividing the species add (drop `duty`)?
