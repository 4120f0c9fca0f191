"""Every lesson runs, at a small size, and opens as a notebook."""

import ast
import runpy
from pathlib import Path

import jupytext
import matplotlib.pyplot as plt
import pandas as pd
import pytest

import noah_mesa

EXAMPLES = Path(__file__).parents[2] / "examples"
LESSONS = sorted(EXAMPLES.glob("lesson_*.py"))

pytestmark = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.stem)


@pytest.mark.filterwarnings("ignore:FigureCanvasAgg is non-interactive")
def test_it_runs_and_saves_its_figure(lesson, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NOAH_QUICK", "1")
    monkeypatch.syspath_prepend(EXAMPLES)  # as Python does for a script
    plt.switch_backend("agg")
    try:
        made = runpy.run_path(str(lesson), run_name="__main__")
    finally:
        plt.close("all")

    pictures = [plt.imread(file) for file in tmp_path.glob("*.png")]
    assert pictures
    assert all(picture.std() > 0 for picture in pictures)
    # A sweep keeps a strategy's exception in a column, and goes on.
    tables = [table for table in made.values() if isinstance(table, pd.DataFrame)]
    assert [error for t in tables if "error" in t for error in t["error"].dropna()] == []


def test_it_opens_as_a_notebook_with_a_finding_and_exercises(lesson):
    notebook = jupytext.read(lesson)
    assert notebook.metadata["jupytext"]["text_representation"]["format_name"] == "percent"
    text = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert "## Finding" in text
    assert "\n2. " in text.partition("## Exercises")[2]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            compile(cell.source, lesson.name, "exec")  # no cell ends in mid-statement


def test_it_uses_only_public_names(lesson):
    nodes = ast.walk(ast.parse(lesson.read_text("utf-8")))
    imports = [node for node in nodes if isinstance(node, ast.ImportFrom)]
    ours = [n for n in imports if n.module.split(".")[0] in ("agents", "analysis", "noah_mesa")]
    assert {node.module for node in ours} == {"noah_mesa"}
    assert {name.name for node in ours for name in node.names} <= set(noah_mesa.__all__)
