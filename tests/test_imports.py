"""What the packages import and export. `make lint` holds the direction of their imports."""

import ast
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import noah_mesa

ROOT = Path(__file__).parents[1]
PACKAGES = {"agents", "analysis", "noah_mesa"}


def modules_imported_by(path):
    """Those inside functions and under TYPE_CHECKING too."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module


def test_help_waits_for_no_large_library():
    code = "import sys, noah_mesa.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert {"mesa", "numba", "numpy", "pandas", "pydantic", "solara"}.isdisjoint(loaded)


def test_only_the_grid_knows_multigrid():
    files = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    knowing = [path.name for path in files if "mesa.space" in modules_imported_by(path)]
    assert knowing == ["grid.py"]


@pytest.mark.parametrize("name", noah_mesa.__all__)
def test_every_public_name_explains_its_arguments(name):
    thing = getattr(noah_mesa, name)
    assert thing.__name__ == name
    arguments = [] if name in ("Gender", "StrategyError") else inspect.signature(thing).parameters
    assert vars(thing).get("__doc__") or inspect.isfunction(thing)
    assert [one for one in arguments if not re.search(rf" {one}: |`{one}`", thing.__doc__)] == []


def test_the_standard_game_loads_no_path_finding():
    code = "import sys, noah_mesa; noah_mesa.NoahModel().step(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert "noah_mesa.agents.strategies.planner.route" in loaded
    assert [name for name in loaded if ".agents.terrain" in name] == []
