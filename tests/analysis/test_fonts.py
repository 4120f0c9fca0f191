"""Names in any script can be told apart in a figure."""

from functools import partial

import pandas as pd
import pytest
from matplotlib.figure import Figure
from noah_mesa.analysis import style
from noah_mesa.analysis.tournament import plot_standings

from noah_mesa import NoahModel, Rules, plot_map

pytestmark = pytest.mark.filterwarnings("error:Glyph")


def standings_of(name):
    table = pd.DataFrame([{"strategy": name, "share": 0.5, "low": 0.4, "high": 0.6, "failures": 0}])
    return style.picture(partial(plot_standings, table, "share"), (4, 2))


def test_two_chinese_names_are_drawn_differently():
    assert standings_of("李明.py") != standings_of("王芳.py")


def test_a_letter_comes_from_another_font_or_is_spelled_out():
    # Matplotlib brings a font with the first, and no font has the second, which is unassigned.
    names = ["の", "a\u0378"]
    model = NoahModel(populations=[2, 2], names=names, rules=Rules(map_size=10), seed=1)
    ax = plot_map(model, ax=Figure().subplots())
    ax.figure.draw_without_rendering()
    assert [text.get_text() for text in ax.get_legend().texts][:2] == ["の (2)", "a\\u0378 (2)"]
