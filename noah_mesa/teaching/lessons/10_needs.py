# %% [markdown]
# # 10. Choosing among needs
#
# A helper has one aim. A real animal must drink, eat, sleep, hide and mate, and it can do only one
# thing at a time. Choosing what to do next is called **action selection**. Toby Tyrrell built a
# world to compare ways of doing that. It has one animal, whose fitness is the number of times that
# it mates before it dies.

# %%
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd

from noah_mesa import TyrrellModel, animate, plot_sweep, summarize, sweep, with_gain
from noah_mesa.library.tyrrell import DIRECTIONS, MOVE_FAST, Action, Kind, Mind, Surroundings, View

# %% [markdown]
# Watch one day of 500 steps. The left map is the truth, and the right one is what the animal
# believes. The bars are its needs. Pause now and then, and read its reason for what it does.

# %%
animate(TyrrellModel("priorities", days=1, seed=1))

# %% [markdown]
# ## A list of priorities
#
# The simplest mind is a list of needs. Each need either proposes an action or passes, and the first
# proposal wins. If no need presses, the animal explores.


# %%
class Ranked(Mind):
    order: tuple[str, ...] = ("sleep", "flee", "mate", "drink", "eat", "clean")
    heading: tuple[float, float] = (1, 0)

    def act(self, view: View) -> Any:
        around = Surroundings(view)
        if view.blocked or view.step % 15 == 0:
            self.heading = self.rng.choice(list(DIRECTIONS))
        for need in self.order:
            if action := getattr(self, need)(view, around):
                self.reason = need
                return action
        self.reason = "explore"
        return around.go(self.heading)

    def sleep(self, view: View, around: Surroundings) -> Action | None:
        if view.proximity_of_night <= 0.6 and view.light == 1:
            return None
        return Action.SLEEP if Kind.DEN in around.here or not view.light else around.go(around.home)

    def flee(self, view: View, around: Surroundings) -> Action | None:
        way = around.nearest(Kind.FELINE, Kind.AVIAN)
        return around.go((-way[0], -way[1]), MOVE_FAST) if way else None

    def mate(self, view: View, around: Surroundings) -> Action | None:
        if not (way := around.nearest(Kind.MATE)):
            return None
        if view.courted:
            return Action.MATE
        return Action.COURT if Kind.MATE in around.here else around.go(way)

    def drink(self, view: View, around: Surroundings) -> Action | None:
        return self.seek(Kind.WATER, Action.DRINK, around) if view.feelings.water < 0.45 else None

    def eat(self, view: View, around: Surroundings) -> Action | None:
        is_hungry = view.feelings.fat < 0.45
        return self.seek(Kind.CEREAL, Action.EAT_CEREAL, around) if is_hungry else None

    def clean(self, view: View, around: Surroundings) -> Action | None:
        return Action.CLEAN if view.feelings.cleanliness < 0.9 else None

    def seek(self, kind: Kind, action: Action, around: Surroundings) -> Action:
        return action if kind in around.here else around.go(around.known(kind) or self.heading)


# %% [markdown]
# ## Two other ways to choose
#
# Two built-in minds give each of twelve needs a strength. In `drives` the strongest need chooses
# alone. In `free_flow` every need votes on every action, so that a compromise can win. Each mind
# gets one life of up to four days on each seed. This takes about a minute.

# %% tags=["parameters"]
SEEDS = 70

# %%
LIFE: dict[str, Any] = {"model_class": TyrrellModel, "days": 4, "seeds": SEEDS}
runs = sweep({"strategy": ["drives", "free_flow", Ranked]}, **LIFE)
plot_sweep(runs, x="strategy", y="matings")
plt.show()
gains = summarize(with_gain(runs, "matings", strategy="drives"), y="gain")["sweep"]
gains.round(1)

# %% [markdown]
# A mean says who did better. To learn why, look at how the lives ended. "Old age" means that the
# animal lived through all four days. "Avian" and "feline" are the predators, and "danger" is a
# dangerous place. "Irrelevant" is Tyrrell's word for a large animal that tramples it by accident.

# %%
pd.crosstab(runs["cause_of_death"], runs["strategy"])

# %% tags=["check"]
assert gains.query("strategy != 'drives'")["low"].min() > 0

# %% [markdown]
# ## What we found
#
# `drives` and `free_flow` have the very same needs, and the vote gains about one mating. So the way
# of choosing matters, and not only what is wanted. Our short list does about as well as the vote.
# Whether votes or priorities are better is a published dispute, and these runs do not settle it.
# Few animals die of hunger or thirst. Most early deaths are caused by another animal.
#
# ## Exercise 1
#
# Only matings count, and sleep takes more than a third of each day. Write `Sleepless(Ranked)`,
# whose `order` lacks `"sleep"`. Does it mate more often? What does it die of?


# %% tags=["answer"]
class Sleepless(Ranked):
    order = ("flee", "mate", "drink", "eat", "clean")


runs = sweep({"strategy": [Ranked, Sleepless]}, **LIFE)
print(pd.crosstab(runs["cause_of_death"], runs["strategy"]))
gains = summarize(with_gain(runs, "matings", strategy="Ranked"), y="gain")["sweep"]
gains.round(1)

# %% [markdown] tags=["answer"]
# It mates about half as often, and none of its lives lasts the four days. In the dark it senses
# only its own cell, so it walks into dangerous places and under the feet of large animals. Sleep
# restores nothing in this model. Its whole use is to keep the animal out of harm's way.

# %% tags=["check"]
assert gains.query("strategy == 'Sleepless'")["high"].max() < 0

# %% [markdown]
# ## Exercise 2
#
# Write two minds with the same six needs, one with `"mate"` first and one with it last. Compare
# their `matings` and their `lifetime`. Which is the fitter?


# %% tags=["answer"]
class Eager(Ranked):
    order = ("mate", "sleep", "flee", "drink", "eat", "clean")


class Careful(Ranked):
    order = ("sleep", "flee", "drink", "eat", "clean", "mate")


runs = sweep({"strategy": [Eager, Careful]}, **LIFE)
print(runs.groupby("strategy")[["matings", "lifetime"]].mean().round(1))
gains = summarize(with_gain(runs, "matings", strategy="Careful"), y="gain")["sweep"]
gains.round(1)

# %% [markdown] tags=["answer"]
# `Eager` gains about 1.3 matings, though it lives no longer. A mate soon walks on, while water
# stays where it is. So a need should rank by how soon its chance will pass, and not only by how
# much is at stake. The answer might differ in a longer life, where survival is worth more.

# %% tags=["check"]
assert gains.query("strategy == 'Eager'")["low"].min() > 0
