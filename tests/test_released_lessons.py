"""The lessons of the first release are programs that must keep working."""

import runpy
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd
import pytest

ROOT = Path(__file__).parents[1]
LESSONS = sorted((ROOT / "tests" / "inputs" / "released_lessons").glob("*.py"))


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.stem)
@pytest.mark.filterwarnings("ignore:FigureCanvasAgg is non-interactive")
def test_it_runs_and_saves_its_figure(lesson, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NOAH_QUICK", "1")
    monkeypatch.syspath_prepend(ROOT / "examples")  # the first imports stock_mesa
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
