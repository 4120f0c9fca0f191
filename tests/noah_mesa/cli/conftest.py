"""Runs the `noah` command in this process, in an empty folder."""

import json
import shlex
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest

from noah_mesa.cli import main

INPUTS = Path(__file__).parents[2] / "inputs"
SMALL = "--rule map_size=30 --rule rain_warning=8"


class Result(NamedTuple):
    status: int
    out: str
    err: str


class Command:
    def __init__(self, capsys):
        self._capsys = capsys

    def __call__(self, line):
        try:
            status = main(shlex.split(line))
        except SystemExit as stop:
            status = stop.code
        return Result(status, *self._capsys.readouterr())

    def small(self, flags=""):
        """A game of a few dozen turns."""
        return self(f"run {SMALL} {flags}")

    def outcome(self, flags="", rules=SMALL):
        result = self(f"run --json {rules} {flags}")
        assert result.status == 0, result.err
        return json.loads(result.out)

    def refusal(self, line):
        """The message for bad input, which is always one line and all that is printed."""
        status, out, err = self(line)
        assert (status, out) == (2, "")
        assert err.startswith("noah: ")
        assert err.count("\n") == 1
        return err.removeprefix("noah: ").strip()


@pytest.fixture
def noah(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return Command(capsys)


@pytest.fixture
def inputs(tmp_path):
    """Puts the files of tests/inputs in the command's folder."""
    shutil.copytree(INPUTS, tmp_path, dirs_exist_ok=True)


@pytest.fixture
def no_figures(monkeypatch):
    """Drawing takes far longer than a small game."""
    monkeypatch.setattr("noah_mesa.model.figures.png_bytes", lambda model: {})


@pytest.fixture
def walker(tmp_path):
    """A user's strategy file, walker.py, with one setting."""
    return Path(shutil.copy(INPUTS / "run_format_1" / "walker.py", tmp_path))
