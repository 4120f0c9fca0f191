"""What a user should know, though nothing has gone wrong. It stays out of the results."""

import sys
from pathlib import Path


def say(notice: str) -> None:
    print(f"noah: {notice}", file=sys.stderr)


def announce_code(file: Path | None) -> None:
    """Whoever opens a stranger's scenario may not expect it to run a program."""
    if file and file.is_file():
        say(f"running the Python file {file}, which the scenario names")
