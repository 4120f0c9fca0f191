"""This checkout against an earlier commit, in one run. Needs git."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.measure import SIZES, Cost, print_header, print_row

RELEASED = "c47430d"
CHECKOUT = Path(__file__).resolve().parents[1]
GAMES = {size: (size, "planner") for size in SIZES} | {
    "asked": ("medium", str(Path(__file__).with_name("always_asked.py").resolve()))
}
TITLES = {size: f"`planner`, {size}" for size in SIZES} | {
    "asked": "a strategy that is asked in every turn, medium",
    "sweep": "a small sweep, from command to figure",
    "memory": "peak memory, large",
}
SWEEP = "sweep --vary helpers=2,8,16 --vary strategy=greedy,planner -T 2016 --report first.html"
SWEEP_SEEDS = 8
WARM_UP_TURNS = 2016  # the shortest game that the rules allow

_PLAY = """import json, sys
from benchmarks.measure import whole_game
print(json.dumps(whole_game(*json.loads(sys.argv[1]))))"""


def unpack(commit: str, tree: Path) -> None:
    """With today's benchmarks in place of its own, so that both are measured in one way."""
    archive = subprocess.run(["git", "archive", commit], cwd=CHECKOUT, capture_output=True)
    if archive.returncode:
        sys.exit(f"git cannot give the commit {commit}: {archive.stderr.decode().strip()}")
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=tree, check=True)
    shutil.copytree(CHECKOUT / "benchmarks", tree / "benchmarks", dirs_exist_ok=True)


def python(tree: Path, *words: str) -> str:
    """What a new process prints. It imports from that tree, and finds no results to reuse."""
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(
            [sys.executable, *words],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(tree)},
            capture_output=True,
            text=True,
        )
    if done.returncode:
        sys.exit(f"It failed in {tree}:\n{done.stderr}")
    return done.stdout


def check_imports(tree: Path) -> None:
    """An installed copy that came first would be compared with itself."""
    code = "import agents, noah_mesa; print(agents.__file__, noah_mesa.__file__, sep='\\n')"
    for file in python(tree, "-c", code).splitlines():
        if not Path(file).resolve().is_relative_to(tree):
            sys.exit(f"Python imports {file}, which is not in {tree}.")


def cost(tree: Path, job: str, warm_up: bool = False) -> Cost:
    if job == "sweep":
        started = perf_counter()
        python(tree, "-m", "noah_mesa", *SWEEP.split(), f"--seeds={2 if warm_up else SWEEP_SEEDS}")
        return Cost(perf_counter() - started, float("nan"))
    size, strategy = GAMES[job]
    world = SIZES[size] | ({"turns": WARM_UP_TURNS} if warm_up else {})
    return Cost(*json.loads(python(tree, "-c", _PLAY, json.dumps([world, strategy]))))


def measured(old: Path, job: str, repeats: int) -> list[tuple[Cost, Cost]]:
    for tree in (old, CHECKOUT):  # fills the caches of Numba and of Python
        cost(tree, job, warm_up=True)
    # By turns, so that both meet the same load.
    return [(cost(old, job), cost(CHECKOUT, job)) for _ in range(repeats)]


def print_pairs(title: str, pairs: list[tuple[float, float]], form: str) -> None:
    ratios = [before / now for before, now in pairs]
    print_row(
        title,
        *(form.format(median(figures)) for figures in zip(*pairs, strict=True)),
        f"{median(ratios):.2f}x ({min(ratios):.2f} to {max(ratios):.2f})",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?", default=RELEASED, help=f"default: {RELEASED}")
    parser.add_argument("--rows", nargs="+", choices=TITLES, default=list(TITLES))
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    if args.repeats < 1:
        parser.error("--repeats must be 1 or more")

    with tempfile.TemporaryDirectory() as folder:
        old = Path(folder).resolve()
        unpack(args.commit, old)
        for tree in (old, CHECKOUT):
            check_imports(tree)
        print(f"Medians of {args.repeats} runs.\n")
        print_header("Measure", args.commit, "This checkout", "Ratio (range)")
        costs: dict[str, list[tuple[Cost, Cost]]] = {}
        for row in args.rows:
            job = "large" if row == "memory" else row
            if job not in costs:
                costs[job] = measured(old, job, args.repeats)
            if row == "memory":
                pairs, form = [(a.peak_mb, b.peak_mb) for a, b in costs[job]], "{:.0f} MB"
            else:
                pairs, form = [(a.seconds, b.seconds) for a, b in costs[job]], "{:.2f} s"
            print_pairs(TITLES[row], pairs, form)


if __name__ == "__main__":
    main()
