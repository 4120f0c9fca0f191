"""Imports point one way: `noah_mesa` may use `agents` and `analysis`, and they use nobody."""

import ast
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


@pytest.mark.parametrize("package", ["agents", "analysis"])
def test_the_lower_packages_import_only_themselves(package):
    files = (ROOT / package).rglob("*.py")
    used = {module.split(".")[0] for path in files for module in modules_imported_by(path)}
    assert used & PACKAGES == {package}


def test_only_the_landscape_knows_multigrid():
    files = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    knowing = [path.name for path in files if "mesa.space" in modules_imported_by(path)]
    assert knowing == ["landscape.py"]


def test_the_names_that_type_checkers_see_are_the_ones_that_load():
    tree = ast.parse(Path(noah_mesa.__file__).read_text(encoding="utf-8"))
    declared = [
        node.asname for node in ast.walk(tree) if isinstance(node, ast.alias) and node.asname
    ]
    assert sorted(declared) == [getattr(noah_mesa, name).__name__ for name in noah_mesa.__all__]
