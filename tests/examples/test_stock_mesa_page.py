"""The stock model's page, rendered to widgets without a browser."""

import runpy
from pathlib import Path

import ipyvuetify as v
import ipywidgets
import pytest
import solara
from matplotlib.figure import Figure

EXAMPLES = Path(__file__).parents[2] / "examples"


# Solara objects to a line of Mesa 3.3's own.
pytestmark = pytest.mark.filterwarnings("ignore:.*ComponentsView")


@pytest.fixture
def example(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)  # as `solara run` does
    return runpy.run_path(str(EXAMPLES / "stock_mesa_page.py"))


@pytest.fixture
def page(example):
    _, rendered = solara.render(solara.AppLayout(children=[example["Page"]()]), handle_error=False)
    yield rendered
    rendered.close()


def words(widget):
    """Every text in a tree of widgets."""
    if isinstance(widget, str):
        return [widget]
    parts = [*getattr(widget, "children", ()), *getattr(widget, "items", ())]
    return [text for part in parts for text in words(part)]


def test_every_agent_is_drawn(example):
    from mesa.visualization import draw_space

    # Mesa silently leaves out agents whose portrayals differ in zorder.
    model = example["StockModel"](**example["WORLD"])
    ax = draw_space(model.grid, example["portray"], ax=Figure().subplots())
    assert sum(len(layer.get_offsets()) for layer in ax.collections) == len(model.agents)


def test_the_page_draws_steps_and_resets(page):
    def pictures():
        return [bytes(image.value) for image in page.find(ipywidgets.Image).widgets]

    at_the_start = pictures()
    assert len(at_the_start) == 2
    page.find(v.Btn, children=["Step"]).widget.click()
    assert "Turn 1: dry" in words(page.container)
    assert pictures()[0] != at_the_start[0]
    page.find(v.Btn, children=["Reset"]).widget.click()
    assert "Turn 0: dry" in words(page.container)
