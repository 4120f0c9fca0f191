"""`find_path` by both methods, and SciPy's `dijkstra`, on the problems of HOG2's .scen files."""

import argparse
import sys
from collections.abc import Callable, Iterator
from functools import partial
from math import hypot, isclose
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from benchmarks.measure import print_header, print_row
from noah_mesa import Terrain, find_path, load_map

METHODS = "astar", "refine"
COLUMNS = ["bucket", "map", "width", "height", "x", "y", "goal_x", "goal_y", "shortest"]


def graph_of(terrain: Terrain) -> Any:
    """Built before the clock starts, as the hierarchy is."""
    ground = np.pad(terrain.open, 1)
    x, y = np.nonzero(ground)
    ones, others, lengths = [], [], []
    for dx, dy in ((dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy):
        steps = ground[x + dx, y + dy] & ground[x + dx, y] & ground[x, y + dy]
        ones.append((x[steps] - 1) * terrain.height + y[steps] - 1)
        others.append(ones[-1] + dx * terrain.height + dy)
        lengths.append(np.full(steps.sum(), hypot(dx, dy)))
    ends = np.concatenate(ones).astype(np.int32), np.concatenate(others).astype(np.int32)
    return csr_array((np.concatenate(lengths), ends), (terrain.open.size,) * 2)


def timed(search: Callable[[], Any]) -> tuple[Any, float]:
    started = perf_counter()
    return search(), 1000 * (perf_counter() - started)


def solved(terrain: Terrain, problems: pd.DataFrame) -> Iterator[dict[str, float]]:
    graph = graph_of(terrain)
    for x, y, goal_x, goal_y, shortest in problems[COLUMNS[4:]].itertuples(index=False):
        row = {"shortest": shortest}
        for method in METHODS:
            path, ms = timed(partial(find_path, terrain, (x, y), (goal_x, goal_y), method))
            row |= {f"{method}_km": path.length, f"{method}_nodes": path.expanded}
            row[f"{method}_ms"] = ms
        # It has no goal to stop at, so it is told the answer, as the length to search up to.
        start, limit = x * terrain.height + y, shortest + 1e-3
        (lengths, _), row["scipy_ms"] = timed(
            partial(dijkstra, graph, indices=start, limit=limit, return_predecessors=True)
        )
        for km in row["astar_km"], lengths[goal_x * terrain.height + goal_y]:
            if not isclose(km, shortest, abs_tol=1e-4):
                sys.exit(f"From {(x, y)} to {(goal_x, goal_y)} it is {shortest}, and not {km}")
        yield row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with .scen files and their maps")
    tables = {}
    for file in sorted(parser.parse_args().folder.glob("*.scen")):
        problems = pd.read_csv(file, sep="\t", skiprows=1, names=COLUMNS)
        terrain = load_map(file.with_name(Path(problems["map"][0]).name))
        list(solved(terrain, problems.nlargest(1, "shortest")))  # loads the compiled loops
        tables[f"`{terrain.name}`"] = pd.DataFrame(solved(terrain, problems))

    print_header("Map", "Problems", "Refined: mean excess", "Worst", "Within 5%")
    for name, table in tables.items():
        excess = (table["refine_km"] / table["shortest"]).fillna(1) - 1
        shares = excess.mean(), excess.max(), (excess <= 0.05).mean()
        print_row(name, f"{len(table):,}", *(f"{share:.1%}" for share in shares))
    print()
    nodes = "Expanded: A*", "Refined", "Ratio"
    print_header("Map", "Problems", "Length", *nodes, "ms: A*", "Refined", "SciPy")
    for name, table in tables.items():
        is_long = table["shortest"] >= table["shortest"].max() / 2
        for kind, means in ("long", table[is_long].mean()), ("short", table[~is_long].mean()):
            counts = [
                f"{means[column]:,.0f}" for column in ("shortest", "astar_nodes", "refine_nodes")
            ]
            times = [f"{means[f'{method}_ms']:.2f}" for method in (*METHODS, "scipy")]
            print_row(
                name, kind, *counts, f"{means['refine_nodes'] / means['astar_nodes']:.2f}", *times
            )


if __name__ == "__main__":
    main()
