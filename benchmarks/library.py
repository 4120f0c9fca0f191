"""The library's models beside Mesa's WolfSheep, each with its default parameters."""

import argparse
from collections import defaultdict
from statistics import median
from time import process_time
from typing import Any

from benchmarks.measure import print_header, print_row
from noah_mesa import OrganismsModel, TyrrellModel
from noah_mesa.core.spec import spec_of
from noah_mesa.library.organisms.brains import BRAINS
from noah_mesa.library.tyrrell.minds import MINDS

WOLF_SHEEP_STEPS, ROUNDS, TYRRELL_STEPS = 100, 1000, 1000


def wolf_sheep(seed: int) -> tuple[float, float]:
    """The seconds of an animal's step, without grass and collector, and of a step of it all."""
    spec = spec_of("mesa.examples:WolfSheep")
    model = (simulation := spec.start({}, seed)).model
    seconds: dict[str, float] = defaultdict(float)
    animals = [one for kind, one in model.agents_by_type.items() if kind.__name__ != "GrassPatch"]

    def timed(method: Any) -> Any:
        def call(*arguments: Any) -> None:
            seconds["animals"] -= process_time()
            method(*arguments)
            seconds["animals"] += process_time()

        return call

    for group in animals:
        group.shuffle_do = timed(group.shuffle_do)
    animal_steps = steps = 0
    while steps < WOLF_SHEEP_STEPS and (alive := sum(map(len, animals))):
        animal_steps, steps, started = animal_steps + alive, steps + 1, process_time()
        simulation.step()
        seconds["all"] += process_time() - started
    return seconds["animals"] / animal_steps, seconds["all"] / steps


def organism(strategy: str, seed: int) -> float:
    """The whole model's seconds, food and collector included, for each organism and round."""
    model = OrganismsModel(strategy, seed=seed, rounds=ROUNDS)
    started = process_time()
    model.run_model()
    return (process_time() - started) / sum(model.datacollector.model_vars["population"][:-1])


def tyrrell(strategy: str, seed: int) -> float:
    model = TyrrellModel(strategy, seed=seed)
    started = process_time()
    model.run_for(TYRRELL_STEPS)
    return (process_time() - started) / model.lifetime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=7)
    seeds = range(1, 1 + parser.parse_args().pairs)
    print_header("Processor time", "Ours", "WolfSheep", "Ratio, with its range")
    cases = [(f"an organism's round, `{name}`", organism, name, 0) for name in BRAINS]
    cases += [(f"a step of Tyrrell's world, `{name}`", tyrrell, name, 1) for name in MINDS]
    for title, measure, name, baseline in cases:
        pairs = [(measure(name, seed), wolf_sheep(seed)[baseline]) for seed in seeds]
        ratios = [ours / theirs for ours, theirs in pairs]
        times = (f"{median(side) * 1e6:,.1f} µs" for side in zip(*pairs, strict=True))
        print_row(title, *times, f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})")


if __name__ == "__main__":
    main()
