"""Runs the lessons in Jupyter at their full size, and checks all that their texts claim."""

import argparse
import sys
import tempfile
from pathlib import Path
from time import perf_counter

import nbformat
from nbclient import NotebookClient

from benchmarks.measure import print_header, print_row
from noah_mesa.teaching.notebooks import LESSONS, notebook_of


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("numbers", nargs="*", type=int, help="of the lessons (default: all)")
    parser.add_argument("--out", type=Path, help="a folder for the notebooks, with their outputs")
    args, has_failed = parser.parse_args(), False

    print_header("Lesson", "Seconds, with its answers", "Failed")
    for number, lesson in enumerate(LESSONS, 1):
        if args.numbers and number not in args.numbers:
            continue
        notebook, started = notebook_of(lesson, tags=("answer", "check")), perf_counter()
        with tempfile.TemporaryDirectory() as folder:
            NotebookClient(notebook, timeout=900, allow_errors=True).execute(cwd=folder)
        failed = [
            f"{output.ename} in `{cell.source.splitlines()[0]}`"
            for cell in notebook.cells
            for output in cell.get("outputs", ())
            if output.output_type == "error"
        ]
        has_failed |= bool(failed)
        print_row(lesson.stem, round(perf_counter() - started), "; ".join(failed) or "nothing")
        if args.out:
            args.out.mkdir(parents=True, exist_ok=True)
            nbformat.write(notebook, args.out / f"{lesson.stem}.ipynb")
    sys.exit(has_failed)


if __name__ == "__main__":
    main()
