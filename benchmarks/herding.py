"""What each of herding's parameters does to a herd, and what herding costs in time."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from time import process_time
from typing import Any

import numpy as np
import pandas as pd
from noah_mesa.agents.compiler import Array
from noah_mesa.analysis.intervals import mean_interval

from benchmarks.measure import print_header, print_row
from noah_mesa import (
    Encounter,
    Herding,
    NoahModel,
    Rules,
    Sighting,
    Signal,
    Strategy,
    View,
    centre,
    load_scenario,
)

HERDS = {
    "default": Herding(),
    "`vision=0.5`": Herding(vision=0.5),
    "`memory=1000`": Herding(memory=1000),
    "`alignment=1`, `cohesion=1`": Herding(alignment=1, cohesion=1),
}
CHASE, REST = 100, 100  # turns


class Chaser(Strategy):
    """Heads for the middle of the animals in sight, and takes none."""

    def move(self, view: View, heard: tuple[Signal, ...]) -> tuple[float, float] | None:
        if not view.animals:
            return None
        x, y = np.mean([centre(animal.cell) for animal in view.animals], axis=0)
        return x, y

    def choose(self, encounter: Encounter) -> Sequence[Sighting]:
        return ()


def disturbed(herding: Herding, seed: int) -> dict[str, float]:
    """One helper chases a herd of 200, which stands still unless it flees, and then vanishes.

    "In one direction" is the length of the summed steps, against that if all went one way.
    """
    rules = Rules(map_size=400, sight=30, animal_move_probability=0, herding=herding)
    model = NoahModel(helpers=1, populations=[200], rules=rules, strategy=Chaser, seed=seed)
    for animal in model.grid.animals:
        model.grid.move_agent(animal, tuple(model.rng.integers((210, 192), (226, 208))))

    def cells_after(turns: int) -> Array:
        for _ in range(turns):
            model.step()
        return np.array([animal.pos for animal in model.grid.animals])

    def moving(steps: Array) -> float:
        return 100 * float(steps.any(axis=1).mean())

    before, chased = cells_after(0), cells_after(CHASE)
    model.helpers.do("remove")
    later, last = cells_after(REST - 10), cells_after(10)
    steps = last - later
    walked = np.hypot(*steps.T).sum()
    gaps = np.linalg.norm(last[:, None] - last, axis=2)
    return {
        "Moved by the chase (%)": moving(chased - before),
        "Moving at the end (%)": moving(steps),
        "In one direction (%)": 100 * np.hypot(*steps.sum(axis=0)) / walked if walked else np.nan,
        "Others within 5 km": (gaps <= 5).sum(axis=1).mean() - 1,
    }


def driven(herding: Herding, seed: int) -> dict[str, float]:
    scenario = load_scenario("sheepdog")
    rules = replace(scenario.rules, herding=herding)
    model = NoahModel(scenario=scenario, rules=rules, strategy="sheepdog", seed=seed)
    model.run_model()
    shares = model.tables["turns"].iloc[-1]
    return {f"Driven within {km} km (%)": 100 * shares[f"within_{km}_km"] for km in (15, 30)}


def seconds_a_turn(herding: Herding) -> float:
    scenario = load_scenario("sheepdog")
    world: dict[str, Any] = {"scenario": scenario, "populations": [250] * 4, "seed": 1}
    model = NoahModel(**world, rules=replace(scenario.rules, herding=herding), strategy="sheepdog")
    started = process_time()
    model.run_model()
    return (process_time() - started) / model.turns


def with_interval(values: pd.Series) -> str:
    mean, _, high, _ = mean_interval(values)
    return f"{mean:.0f} ± {high - mean:.0f}" if values.count() > 1 else "-"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10, help="games of each herd")
    seeds = range(1, parser.parse_args().seeds + 1)
    games = [
        pd.DataFrame(disturbed(herding, seed) | driven(herding, seed) for seed in seeds)
        for herding in HERDS.values()
    ]
    print_header("", *HERDS)
    for measure in games[0]:
        print_row(measure, *(with_interval(herd[measure]) for herd in games))

    print()
    print_header("1,000 animals", "A turn", "Against no herding")
    timed = {"no herding": Herding(enabled=False), "default": Herding()}
    timed["`memory=1000`"] = Herding(memory=1000)
    seconds = {name: seconds_a_turn(herding) for name, herding in timed.items()}
    for name, turn in seconds.items():
        print_row(name, f"{1000 * turn:.1f} ms", f"{turn / seconds['no herding']:.1f}x")


if __name__ == "__main__":
    main()
