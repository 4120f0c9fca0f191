"""Times one entry on the `marking` suite, in seats and in the game's own process.

    python -m benchmarks.marking

Each figure is the best of two tournaments, played by turns with their rivals.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from benchmarks.measure import print_header, print_row

_ROUNDS, _SEEDS = 2, "5"
_ON_PLANNER = "from noah_mesa import Planner\n\n\nclass Mine(Planner):\n    pass\n"


def seconds(folder: Path, *words: str) -> float:
    started = perf_counter()
    command = [sys.executable, "-m", "noah_mesa", *words]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return perf_counter() - started


def tournament(folder: Path, *flags: str) -> float:
    with tempfile.TemporaryDirectory() as results:
        games = "--suite", "marking", "--seeds", _SEEDS, "--out", f"{results}/runs.db"
        return seconds(folder, "tournament", ".", *games, *flags)


def main() -> None:
    print_header("Entry", "Directly", "In seats", "Ratio")
    for name in "the starter", "a subclass of planner":
        with tempfile.TemporaryDirectory() as place:
            (folder := Path(place)).joinpath("ada").mkdir()
            seconds(folder / "ada", "new", "mine.py")
            if name != "the starter":
                (folder / "ada" / "mine.py").write_text(_ON_PLANNER)
            rounds = [
                (tournament(folder, "--no-sandbox"), tournament(folder)) for _ in range(_ROUNDS)
            ]
        direct, seated = map(min, zip(*rounds, strict=True))
        print_row(name, f"{direct:.1f} s", f"{seated:.1f} s", f"{seated / direct:.2f}")


if __name__ == "__main__":
    main()
