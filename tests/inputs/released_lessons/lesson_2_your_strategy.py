# %% [markdown]
# # Lesson 2: your own strategy
#
# A strategy is the mind of one helper. We write a short one, then one that remembers and signals,
# and then put both in one team. `docs/strategies.md` lists all that a strategy can see and do.
# The map is 200 km wide, a fifth of the standard one, and the rain is as much shorter.

# %%
import os
from collections.abc import Iterable

import matplotlib.pyplot as plt

from noah_mesa import (
    Briefing,
    Checklist,
    Encounter,
    Gender,
    Homing,
    Rules,
    Sighting,
    Signal,
    Strategy,
    View,
    centre,
    nearest,
    plot_sweep,
    summarize,
    sweep,
    with_gain,
)

QUICK = bool(os.environ.get("NOAH_QUICK"))  # tiny worlds, to see that the lesson runs
SIZE, SEEDS = (20, 2) if QUICK else (200, 30)
Point = tuple[float, float]

# %% [markdown]
# ## Ten lines
#
# `move` returns the point to head for. Getting home comes first, since one stranded helper makes
# the score 0. With no `choose` of its own, a helper takes whatever it steps on.


# %%
class Simple(Strategy):
    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        self.homing, self.goal = Homing(briefing), centre(briefing.ark)

    def move(self, view: View, heard: tuple[Signal, ...]) -> Point:
        if self.homing.must_return(view) or len(view.flock) == 4:
            return self.homing.home
        if view.turn % 50 == 0:
            self.goal = self.briefing.rng.uniform(0, SIZE), self.briefing.rng.uniform(0, SIZE)
        return self.goal


# %% [markdown]
# ## Forty lines
#
# `Hunter` chases what it sees, and a `Checklist` remembers what was aboard at its last visit.
# `Teller` adds a protocol. A byte means "this kind is aboard", where kind 2s is the male of species
# s and 2s + 1 the female. Noah always knows, and helpers pass on what they hear.


# %%
class Hunter(Simple):
    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        self.checklist = Checklist(briefing)

    def move(self, view: View, heard: tuple[Signal, ...]) -> Point:
        self.checklist.update(view)
        goal = super().move(view, heard)
        animal = nearest(view.position, self.checklist.wanted(view))
        return centre(animal.cell) if animal and goal != self.homing.home else goal

    def choose(self, encounter: Encounter) -> Iterable[Sighting]:
        return self.checklist.choose(encounter)


class Teller(Hunter):
    def signal(self, view: View) -> int | None:
        # A byte has room for 128 species, and for one piece of news. So they take turns.
        news = sorted(kind for kind in self.checklist.aboard if kind[0] < 128)
        if not (news and view.people):
            return None
        species, gender = self.briefing.rng.choice(news)
        return 2 * species + (gender == Gender.FEMALE)

    def move(self, view: View, heard: tuple[Signal, ...]) -> Point:
        for signal in heard:
            species, is_female = divmod(signal.byte, 2)
            self.checklist.aboard |= {(species, Gender.FEMALE if is_female else Gender.MALE)}
        return super().move(view, heard)


# %% [markdown]
# ## A mixed team
#
# Any function from a briefing to a strategy can field a team. Noah's id is 0, so he tells.


# %%
def mixed(briefing: Briefing) -> Strategy:
    return Simple(briefing) if briefing.id % 2 else Teller(briefing)


# %% [markdown]
# ## Measure them
#
# `sweep` plays each on the same seeds, and gives one row a game. `with_gain` takes differences
# seed by seed, as we did by hand in lesson 1, which cancels some of the luck.

# %%
runs = sweep(
    {"strategy": [Simple, Hunter, Teller, mixed]},
    helpers=6,
    populations=[2, 6, 20, 60] * (1 if QUICK else 6),
    rules=Rules(map_size=SIZE, rain_warning=SIZE),
    turns=3 * SIZE,
    seeds=SEEDS,
)
print("Score, of 2,400:", summarize(runs)["sweep"].round(), sep="\n")

gains = with_gain(runs, strategy="Hunter")
print("Gain over Hunter:", summarize(gains, y="gain")["sweep"].round(), sep="\n")

# %%
plot_sweep(runs, x="strategy")
plt.savefig("lesson_2.png")
plt.show()

# %% [markdown]
# ## Finding
#
# Using its eyes and its memory is what pays. Over 30 seeds `Simple` scores 571 of 2,400, and
# `Hunter` gains 769 on it (95% interval: 682 to 855). Signals add 66 more (0 to 132): small beside
# that, and on the very edge of what luck could do.
#
# The mixed team scores 1,153 (1,110 to 1,196). That is well above halfway between `Simple` and
# `Teller`: replacing the first three helpers gains more than replacing the last three.
#
# ## Exercises
#
# 1. `Teller` tells one kind a turn. Let the turn's number say which eight kinds a byte is about,
#    and each bit whether one of them is aboard. Does eight times the news gain anything?
# 2. Run `noah new mine.py`, and move your best idea into that file. Then keep its checklist in a
#    class attribute, and see what `noah check mine.py` says. Why is that against the rules?
