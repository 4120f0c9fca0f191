"""This checkout against an earlier commit, in one run. Needs git, and for some rows Chromium."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.measure import print_header, print_row
from benchmarks.waits import JOBS, Figures

RELEASED = "c47430d"
CHECKOUT = Path(__file__).resolve().parents[1]

_MEASURE = """import json, sys
from benchmarks.waits import JOBS
print(json.dumps(JOBS[sys.argv[1]]()))"""


def unpack(commit: str, tree: Path) -> None:
    """With today's benchmarks in place of its own, so that both are measured in one way."""
    archive = subprocess.run(["git", "archive", commit], cwd=CHECKOUT, capture_output=True)
    if archive.returncode:
        sys.exit(f"git cannot give the commit {commit}: {archive.stderr.decode().strip()}")
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=tree, check=True)
    shutil.copytree(CHECKOUT / "benchmarks", tree / "benchmarks", dirs_exist_ok=True)


def python(tree: Path, *words: str) -> str:
    """What a new process prints. It imports from that tree, and finds no results to reuse."""
    variables = os.environ | {"PYTHONPATH": str(tree)}
    variables.pop("PYTHONDONTWRITEBYTECODE", None)  # as an installed package has it
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(
            [sys.executable, *words],
            cwd=folder,
            env=variables | {"NOAH_CACHE": folder},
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


def measured(old: Path, job: str, repeats: int) -> list[tuple[Figures, Figures]]:
    """By turns, so that both meet the same load. A first round fills the compilers' caches."""

    def figures(tree: Path) -> Figures:
        return dict(json.loads(python(tree, "-c", _MEASURE, job).splitlines()[-1]))

    return [(figures(old), figures(CHECKOUT)) for _ in range(1 + repeats)][1:]


def print_pairs(title: str, pairs: list[tuple[float, float]], form: str) -> None:
    is_rate = title.endswith("a second")
    gains = [now / before if is_rate else before / now for before, now in pairs]
    print_row(
        title,
        *(form.format(median(figures)) for figures in zip(*pairs, strict=True)),
        f"{median(gains):.2f}x ({min(gains):.2f} to {max(gains):.2f})",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?", default=RELEASED, help=f"default: {RELEASED}")
    parser.add_argument("--rows", nargs="+", choices=JOBS, default=list(JOBS))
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
        print_header("Measure", args.commit, "This checkout", "Gain (range)")
        for job in args.rows:
            rounds = measured(old, job, args.repeats)
            for title, (_, form) in rounds[0][0].items():
                print_pairs(title, [(a[title][0], b[title][0]) for a, b in rounds], form)


if __name__ == "__main__":
    main()
