"""What the experiment runner costs and gains. Name parts to run only those."""

import argparse
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from time import perf_counter
from typing import Any

import mesa
import psutil

from benchmarks.measure import print_header, print_row
from examples.stock_mesa import StockModel
from noah_mesa import Greedy, NoahModel, Rules, sweep
from noah_mesa.experiments.experiment import Experiment
from noah_mesa.experiments.plan import Plan
from noah_mesa.experiments.runner.runner import Runner

World = dict[str, Any]

ONE_SECOND: World = {"helpers": 8, "populations": [20] * 16, "turns": 4032}
FOR_STOCK: World = {"helpers": 4, "populations": [20] * 8, "turns": 2016}
TINY: World = {
    "helpers": 1,
    "populations": [2],
    "turns": 2,
    "rules": Rules(map_size=5, rain_warning=1),
}
ROUNDS = 2  # the fastest counts, since noise only ever adds time


class Seeded(StockModel):
    """Takes its seed as `game`, since Mesa 3.5's `batch_run` overwrites a `seed`."""

    def __init__(self, game: int, seed: object = None, rng: object = None, **world: Any) -> None:
        super().__init__(**world, seed=game)


def loop(world: World, seeds: range) -> None:
    for seed in seeds:
        NoahModel(**world, strategy=Greedy, seed=seed).run_model()


def plain_seconds(pool: ProcessPoolExecutor, world: World, games: int, processes: int) -> float:
    """The games shared out among processes that are already warm, and store nothing."""
    started = perf_counter()
    seeds = [range(1 + i, 1 + games, processes) for i in range(processes)]
    list(pool.map(loop, [world] * processes, seeds))
    return perf_counter() - started


def sweep_seconds(world: World, games: int, workers: int) -> tuple[float, float]:
    """The whole call, with a results file; and of that, the games themselves."""
    with tempfile.TemporaryDirectory() as folder:
        started = perf_counter()
        runs = sweep(
            seeds=games, strategy="greedy", workers=workers, out=Path(folder, "r.db"), **world
        )
        return perf_counter() - started, runs["seconds"].sum()


def workers(smoke: bool) -> None:
    """Two workers against one, and both against plain processes."""
    world, games = (TINY if smoke else ONE_SECOND), 12
    plain: dict[int, list[float]] = {1: [], 2: []}
    swept: dict[int, list[tuple[float, float]]] = {1: [], 2: []}
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        plain_seconds(pool, world, 2, 2)
        for count in (1, 2) * ROUNDS:
            plain[count].append(plain_seconds(pool, world, games, count))
            swept[count].append(sweep_seconds(world, games, count))
    (one, in_games), (two, _) = min(swept[1]), min(swept[2])
    print_header(f"{games} games", "One process", "Two", "Speed-up")
    for name, a, b in ("plain loop", min(plain[1]), min(plain[2])), ("sweep", one, two):
        print_row(name, f"{a:.1f} s", f"{b:.1f} s", f"{a / b:.2f}x")
    print(
        f"\nRunner and store add {one / in_games - 1:.1%} to the time spent in games, "
        f"and {one / min(plain[1]) - 1:.1%} to the plain loop.\n"
    )


def memory(smoke: bool) -> None:
    total = 50 if smoke else 10_000
    print_header("Tiny runs", "This process", "Largest worker")
    with tempfile.TemporaryDirectory() as folder:
        experiment = Experiment(
            "sweep", total, strategy="greedy", workers=2, out=Path(folder, "r.db"), **TINY
        )
        with Runner(experiment) as runner:
            for _ in runner.play(Plan(experiment).first_runs()):
                if runner.done % (total // 5) == 0:
                    us = psutil.Process()
                    sizes = [p.memory_info().rss / 1e6 for p in (us, *us.children(recursive=True))]
                    print_row(f"{runner.done:,}", f"{sizes[0]:.0f} MB", f"{max(sizes[1:]):.0f} MB")
    print()


def stock(smoke: bool) -> None:
    """Each in one process, on the same games."""
    world, games = (TINY if smoke else FOR_STOCK), 2
    parameters = {name: [value] for name, value in (world | {"strategy": Greedy}).items()}
    parameters["game"] = list(range(1, 1 + games))
    started = perf_counter()
    mesa.batch_run(Seeded, parameters, max_steps=10**6, display_progress=False)
    theirs, (ours, _) = perf_counter() - started, sweep_seconds(world, games, 1)
    print_header("", "Games a minute", "Ratio")
    print_row("`mesa.batch_run` on stock Mesa", f"{60 * games / theirs:.1f}", "1x")
    print_row("`sweep`", f"{60 * games / ours:.1f}", f"{theirs / ours:.0f}x")
    print()


def main() -> None:
    parts = {part.__name__: part for part in (workers, memory, stock)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--smoke", action="store_true", help="tiny sizes: only see that it runs")
    args = parser.parse_args()
    if not parts.keys() >= set(args.parts):
        sys.exit(f"The parts are: {', '.join(parts)}")
    print(f"The first sweep of a process takes {sweep_seconds(TINY, 1, 1)[0]:.1f} s to start.\n")
    for name in args.parts or parts:
        parts[name](args.smoke)


if __name__ == "__main__":
    main()
