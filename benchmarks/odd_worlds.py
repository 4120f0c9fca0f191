"""Whether the built-in strategies get home in small, crowded and awkward worlds."""

import argparse
from random import Random
from typing import Any

import numpy as np

from benchmarks.measure import print_header, print_row
from benchmarks.terrain import LANDSCAPES
from noah_mesa import NoahModel, Rules, Terrain

STRATEGIES = "random", "greedy", "sectors", "planner", "wall_follower", "sheepdog"
RULES: dict[str, dict[str, Any]] = {
    "water": {"rising_water": 0.5},
    "blocking": {"blocking": True},
    "both": {"rising_water": 0.5, "blocking": True},
}


def odd_game(seed: int, rules: dict[str, Any]) -> NoahModel:
    """Maps this small have passes that are one cell wide."""
    draw = Random(seed)
    size, warning = draw.choice([12, 25, 40]), draw.choice([60, 150, 300])
    terrain: Any = draw.choice(["plain", *LANDSCAPES, None, None])
    ark = draw.choice([None, (0, 0), (draw.randrange(size), draw.randrange(size))])
    if terrain is None:
        rocks = np.random.default_rng(seed).random((size, size))
        terrain, ark = Terrain(rocks > draw.choice([0.1, 0.25, 0.35])), None
    odd: dict[str, Any] = {
        "speed": draw.choice([0.1, 0.3, 0.3, 0.5, 1, 1, 2.5, 7]),
        "sight": draw.choice([5, 5, 1.2, 0]),
        "roughness": draw.choice([0.5, 1]),
        "chart": draw.random() < 0.6,
        **{name: draw.random() < 0.2 for name in ("shared_mind", "shuffle", "habitats", "herding")},
        "stumble_probability": draw.choice([0, 0, 0, 0.1]),
    }
    return NoahModel(
        terrain=terrain,
        ark=ark,
        rules=Rules(map_size=size, rain_warning=warning, **odd, **rules),
        helpers=draw.choice([4, 8, 16, 16]),
        populations=[2, 3, 6, 20] * 6,
        turns=2 * warning + draw.randrange(30),
        strategy=draw.choice(STRATEGIES),
        seed=seed,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=RULES, default=list(RULES))
    parser.add_argument("--games", type=int, default=400)
    given = parser.parse_args()
    print_header(
        "Rules", "Games", "Points aboard", "Nobody set out", "Seeds that stranded a helper"
    )
    for name in given.parts:
        points, idle, failed = 0, 0, []
        for seed in range(given.games):
            (model := odd_game(seed, RULES[name])).run_model()
            points += model.score_aboard
            idle += max(model.helpers.get("distance")) < 1
            failed += [seed] * bool(model.stranded)
        print_row(name, given.games, f"{points / given.games:,.0f}", idle, failed or "none")


if __name__ == "__main__":
    main()
