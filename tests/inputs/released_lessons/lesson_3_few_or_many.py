# %% [markdown]
# # Lesson 3: how should strategy differ between few helpers and many?
#
# A helper that stays near the Ark makes short trips, and so more of them. One that goes far finds
# ground that nobody has searched. We give a strategy a setting for how far it goes, and vary that
# together with the size of the team. The map is 200 km wide, a fifth of the standard one.

# %%
import os
from dataclasses import dataclass

import matplotlib.pyplot as plt

from noah_mesa import Greedy, Rules, View, parameter, plot_sweep, summarize, sweep, with_gain

QUICK = bool(os.environ.get("NOAH_QUICK"))  # tiny worlds, to see that the lesson runs
SIZE, SEEDS = (20, 2) if QUICK else (200, 20)


# %%
class Tethered(Greedy):
    """Searches only a square around the Ark."""

    @dataclass(frozen=True)
    class Settings(Greedy.Settings):
        reach: float = parameter(1.0, 0, 1, "side of that square, as a share of the map's")

    def next_goal(self, view: View) -> tuple[float, float]:
        (x, y), (ark_x, ark_y) = super().next_goal(view), self.homing.home
        reach = self.briefing.settings.reach
        return ark_x + reach * (x - ark_x), ark_y + reach * (y - ark_y)


# %% [markdown]
# Every combination is played on the same seeds. From each score we take that of the same team, in
# the same world, searching the whole map. What is left is the gain from staying near.

# %%
runs = sweep(
    {"helpers": [1, 4, 16], "reach": [0.25, 0.5, 0.75, 1.0]},
    strategy=Tethered,
    populations=[6, 12, 24, 48] * (1 if QUICK else 8),
    rules=Rules(map_size=SIZE, rain_warning=SIZE),
    turns=2 * SIZE,
    seeds=SEEDS,
)
runs = with_gain(runs, reach=1)

print("Score, of 3,200:", summarize(runs)["sweep"].round(2), sep="\n")
print("Gain:", summarize(runs, y="gain")["sweep"].round(2), sep="\n")

# %%
ax = plot_sweep(runs, x="reach", y="gain")
ax.set_ylabel("points gained over searching the whole map")
plt.savefig("lesson_3.png")
plt.show()

# %% [markdown]
# ## Finding
#
# The larger the team, the more it must spread out. Over 20 seeds, keeping to a square half as wide
# as the map costs 16 helpers 427 points (95% interval: 330 to 525), and 4 helpers 193 (81 to 306).
# A likely cause is that they soon find all that there is near the Ark.
#
# A lone helper can afford to stay near: it gains 15 (-47 to 78). But we expected its short trips to
# pay clearly, and at no `reach` do they. Nor do more helpers bring their share: one scores 472,
# four 1,561 and sixteen 2,615.
#
# ## Exercises
#
# 1. Every helper knows `self.briefing.helpers`. Work out `reach` from it, and test your rule on
#    teams of 2 and 8, with seeds that you have not used (`seed=101`).
# 2. Must all the members of a team be alike? Let `reach` depend on `self.briefing.id`, so that
#    some stay near and some go far. Does that beat the best single `reach` for 16 helpers?
