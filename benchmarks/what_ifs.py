"""What rising water costs, and what teleporting is worth, on paired seeds."""

from typing import Any

from benchmarks.measure import print_header, print_row, run_parts, with_interval
from benchmarks.paired import play_all
from benchmarks.terrain import FULL, SMALL, on_each

STRATEGIES = "greedy", "planner"


def compare(worlds: dict[str, dict[str, Any]], seeds: int, rules: dict[str, Any]) -> None:
    """The mean shares, and the mean of each seed's difference with its 95% interval."""
    print_header("World", "Strategy", "Without", "With", "Difference")
    entrants = {
        f"{strategy} {side}": {"strategy": strategy, "rules": own}
        for strategy in STRATEGIES
        for side, own in (("without", {}), ("with", rules))
    }
    shares, stranded = play_all(entrants, worlds, seeds, worlds)
    for world in worlds:
        for strategy in STRATEGIES:
            before, after = (shares[f"{strategy} {side}"][world] for side in ("without", "with"))
            means = f"{before.mean():.3f}", f"{after.mean():.3f}"
            print_row(f"`{world}`", f"`{strategy}`", *means, with_interval(after - before, 3))
    print(f"Games with a stranded helper: {stranded.sum()}")


def rising_water(seeds: int = 30) -> None:
    world = {"helpers": 4, "populations": [4] * 24, "turns": 600}
    compare(on_each(world, **SMALL), seeds, {"rising_water": 0.5})


def teleport(seeds: int = 20) -> None:
    compare({"plain": FULL}, seeds, {"teleport": True})


if __name__ == "__main__":
    run_parts(__doc__, rising_water, teleport)
