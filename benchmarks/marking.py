"""Times the check and the games of the `marking` suite, in the sandbox and without it.

    python -m benchmarks.marking

The two take turns. Each time is for one entry of a class of four, with all cores at work.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from benchmarks.measure import print_header, print_row

_CLASS = "ada", "bob", "cy", "di"
_ON_PLANNER = "from noah_mesa import Planner\n\n\nclass Mine(Planner):\n    pass\n"
_GAMES = "tournament", "class", "--suite", "marking", "--seeds", "5"


def seconds(folder: Path, *words: str) -> float:
    started = perf_counter()
    command = [sys.executable, "-m", "noah_mesa", *words]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return (perf_counter() - started) / len(_CLASS)


def main() -> None:
    print_header("Entry", "Work", "Directly", "In the sandbox", "Ratio")
    for name, source in ("the starter", ""), ("a subclass of `planner`", _ON_PLANNER):
        with tempfile.TemporaryDirectory() as place:
            seconds(folder := Path(place), "new", "mine.py")
            (folder / "class").mkdir()
            for student in _CLASS:
                text = source or (folder / "mine.py").read_text()
                (folder / "class" / f"{student}.py").write_text(text)
            ways = {"direct.db": ["--no-sandbox"], "seated.db": []}
            games = [seconds(folder, *_GAMES, "--out", out, *way) for out, way in ways.items()]
            checks = [seconds(folder, "check", "class", *way) for way in ways.values()]
        both = [one + other for one, other in zip(games, checks, strict=True)]
        for work, (direct, seated) in {"25 games": games, "and the check": both}.items():
            print_row(name, work, f"{direct:.1f} s", f"{seated:.1f} s", f"{seated / direct:.1f}")


if __name__ == "__main__":
    main()
