"""How the share that sheepdogs pen depends on their number, and on the obstacles."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import pandas as pd
from noah_mesa.agents.strategies.sheepdog import Sheepdog

from benchmarks.herding import with_interval
from benchmarks.measure import print_header, print_row
from noah_mesa import Encounter, NoahModel, Sighting, load_scenario

DOGS = (1, 2, 4, 8, 16, 32)
LANDSCAPES = ("lakes", "islands", "mountains", "maze")
ROUGHNESS = (0.2, 0.5, 0.8)
LAST_TURNS = 200  # a herd drifts in and out of the pen, so one moment would say little


class Driver(Sheepdog):
    """It takes no animal, since one that is led home would count as penned."""

    def choose(self, encounter: Encounter) -> Sequence[Sighting]:
        return ()


@cache
def game(
    seed: int, terrain: str, dogs: int, method: str, roughness: float, water: float
) -> dict[str, float]:
    scenario = load_scenario("sheepdog")
    rules = replace(scenario.rules, terrain=terrain, roughness=roughness, rising_water=water)
    world: dict[str, Any] = {"scenario": scenario, "rules": rules, "helpers": dogs, "seed": seed}
    model = NoahModel(**world, strategy=Driver, settings={"method": method})
    model.run_model()
    if model.stranded:
        print(f"Stranded: {terrain}, {dogs} dogs, {method}, seed {seed}")
    turns = model.tables["turns"]
    # Of those that there were at first, so that the drowned count as lost.
    penned = 100 * turns["within_15_km"] * turns["animals_free"] / sum(model.populations)
    return {"late": penned.tail(LAST_TURNS).mean(), "flood": penned.iloc[-1]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10, help="games for each figure")
    seeds = range(1, parser.parse_args().seeds + 1)

    def games(
        terrain: str, dogs: int = 8, method: str = "fetch", roughness: float = 0.5, water: float = 0
    ) -> pd.DataFrame:
        return pd.DataFrame(game(seed, terrain, dogs, method, roughness, water) for seed in seeds)

    print_header("8 dogs", "Circling", "Fetching", "Gain", "Gain at the flood")
    for terrain in ("plain", *LANDSCAPES):
        circling, fetching = games(terrain, method="circle"), games(terrain)
        gain = fetching - circling
        columns = circling["late"], fetching["late"], gain["late"], gain["flood"]
        print_row(f"`{terrain}`", *map(with_interval, columns))

    worlds: dict[str, dict[str, Any]] = {
        "`plain`, circling": {"terrain": "plain", "method": "circle"},
        "`plain`, fetching": {"terrain": "plain"},
        **{f"`{terrain}`": {"terrain": terrain} for terrain in LANDSCAPES},
        "`lakes`, `rising_water=0.5`": {"terrain": "lakes", "water": 0.5},
    }
    print()
    print_header("Dogs", *map(str, DOGS))
    for name, world in worlds.items():
        print_row(name, *(with_interval(games(**world, dogs=dogs)["late"]) for dogs in DOGS))

    print()
    print_header("`roughness`", *map(str, ROUGHNESS))
    for terrain in LANDSCAPES:
        shares = (games(terrain, roughness=roughness)["late"] for roughness in ROUGHNESS)
        print_row(f"`{terrain}`", *map(with_interval, shares))


if __name__ == "__main__":
    main()
