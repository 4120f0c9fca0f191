"""What each of the planner's ideas is worth: the share lost without it, on paired seeds.

Duty is left out, since it matters only to large teams among common species.
"""

import argparse
from collections.abc import Sequence
from typing import Any

import numpy as np
from noah_mesa.agents.compiler import Array

from benchmarks.measure import print_header, print_row
from benchmarks.paired import play_all, with_error
from noah_mesa import Briefing, Encounter, Planner, Sighting, Signal, View

# Those of the suite in which the planner's share is well between 0 and 1.
SCENARIOS = ["n2-h8", "n2-h24", "n2-h59", "n6-h8", "n6-h24", "n20-h1", "n20-h8", "n100-h1"]
SCENARIOS += ["mixed-h1", "mixed-h8", "mixed-h24"]


class HomeAtFirstRain(Planner):
    def move(self, view: View, heard: tuple[Signal, ...]) -> tuple[float, float] | None:
        return self.homing.home if view.raining else super().move(view, heard)


class NoSwaps(Planner):
    def chase(self, view: View) -> tuple[float, float] | None:
        return super().chase(view) if len(view.flock) < self.briefing.rules.flock_size else None

    def choose(self, encounter: Encounter) -> Sequence[Sighting]:
        full = len(encounter.flock) == self.briefing.rules.flock_size
        return encounter.flock if full else super().choose(encounter)


class NoFreshness(Planner):
    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        ground: Any = self.route.ground
        ground.walk = lambda view: None


class EqualWorth(Planner):
    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        ones: Array = np.ones(len(briefing.populations))
        worth: Any = self.worth
        worth._chances = lambda turn, aboard: (ones, ones)


WITHOUT: dict[str, dict[str, Any]] = {
    "Searching on in the rain": {"strategy": HomeAtFirstRain},
    "Lanes": {"settings": {"lanes_cover": 1000}},
    "The map of fresh ground": {"strategy": NoFreshness},
    "Wedges, in scouting": {"settings": {"others_ground": 1, "crowding": 0}},
    "Worth by rarity and mate": {"strategy": EqualWorth},
    "Swaps": {"strategy": NoSwaps},
    "Memory of animals left behind": {"settings": {"memory": 0}},
    "Signals": {"rules": {"signals": False}},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=4, help="games of each scenario")
    entrants = {name: {"strategy": Planner} | changes for name, changes in WITHOUT.items()}
    entrants["whole"] = {"strategy": Planner}
    shares, _ = play_all(entrants, SCENARIOS, parser.parse_args().seeds)

    print(f"The whole planner: {with_error(shares['whole'])}\n")
    print_header("Idea", "Share lost without it")
    for idea in WITHOUT:
        print_row(idea, with_error(shares["whole"] - shares[idea]))


if __name__ == "__main__":
    main()
