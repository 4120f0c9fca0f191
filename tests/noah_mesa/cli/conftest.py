import shutil
from pathlib import Path

import pytest

INPUTS = Path(__file__).parents[2] / "inputs"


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
