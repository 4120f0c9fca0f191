"""Experiments on worlds so small that a game takes a few milliseconds."""

import shutil
from pathlib import Path

import pytest

from noah_mesa import Rules

INPUTS = Path(__file__).parents[2] / "inputs"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def tiny():
    rules = Rules(map_size=12, rain_warning=10)
    return {"rules": rules, "helpers": 2, "populations": [4, 10, 20], "turns": 30, "workers": 2}


@pytest.fixture
def walker():
    """A user's strategy file, with the setting `reach`."""
    return Path(shutil.copy(INPUTS / "run_format_1" / "walker.py", "walker.py"))


@pytest.fixture
def stored():
    """A copy of a results file that the first release wrote."""
    return Path(shutil.copy(INPUTS / "results_format_1.db", "stored.db"))


@pytest.fixture
def untimed():
    return lambda runs: runs.drop(columns=["seconds", "thinking_seconds"])


@pytest.fixture
def strategy_file():
    """Writes a strategy that plays as `greedy` does, after running `body` in each move."""

    def write(name, body="pass", top=""):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(
            f"import os, sys, time\nfrom noah_mesa import Greedy\n{top}\n"
            "class Mine(Greedy):\n"
            "    def move(self, view, heard):\n"
            f"        {body}\n"
            "        return super().move(view, heard)\n"
        )
        return name

    return write
