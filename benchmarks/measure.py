"""What the benchmarks share. Needs Linux or macOS."""

import argparse
import resource
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from math import isnan
from multiprocessing import get_context
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple, TypeVar

import noah_mesa

Result = TypeVar("Result")

SIZES: dict[str, dict[str, Any]] = {
    "small": {"helpers": 8, "populations": [100] * 11, "turns": 4032},
    "medium": {"helpers": 24, "populations": [20] * 100, "turns": 4032},
    "large": {"helpers": 59, "populations": [100] * 100, "turns": 7056},
}
STARTER = str(Path(noah_mesa.__file__).with_name("teaching") / "starter.py")


class Cost(NamedTuple):
    seconds: float
    peak_mb: float  # of the whole process, Python and its libraries included


def in_new_process(job: Callable[..., Result], *arguments: Any) -> Result:
    """So that no measurement inherits another's memory."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(job, *arguments).result()


def whole_game(world: dict[str, Any], strategy: str) -> Cost:
    """Building the model and playing it to the end, once the compiled loops are loaded."""
    noah_mesa.NoahModel(strategy=strategy).step()
    started = perf_counter()
    noah_mesa.NoahModel(**world, strategy=strategy, seed=1).run_model()
    return Cost(perf_counter() - started, peak_mb())


def peak_mb() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def with_interval(values: Any, digits: int = 1) -> str:
    """The mean of a pandas Series, with its 95% interval if it has one."""
    from noah_mesa.analysis.intervals import mean_interval  # SciPy would count in the peak memory

    mean, low, high, _ = mean_interval(values.astype(float))
    ends = "" if isnan(low) else f" ({low:,.{digits}f} to {high:,.{digits}f})"
    return f"{mean:,.{digits}f}{ends}"


def run_parts(about: str | None, *parts: Callable[[], None]) -> None:
    """All of them, or those that the command line names."""
    named = {part.__name__: part for part in parts}
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("--parts", nargs="+", choices=named, default=list(named))
    for name in parser.parse_args().parts:
        named[name]()
        print()


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*titles: str) -> None:
    print_row(*titles)
    print("|---" * len(titles) + "|")
