import pandas as pd
import pytest
from matplotlib.figure import Figure
from noah_mesa.analysis.progress import plot_saved

TURNS = pd.DataFrame(
    {
        "turn": range(100),
        "species_saved": [0] * 50 + [1] * 49 + [3],
        "species_half_saved": [0] * 10 + [1] * 90,
        "raining": [False] * 60 + [True] * 40,
    }
)


@pytest.fixture
def ax():
    return Figure().subplots()


def test_it_draws_pairs_and_singles_over_time(ax):
    saved, begun, everything = plot_saved(TURNS, species=5, ax=ax).lines
    assert list(saved.get_ydata()) == list(TURNS["species_saved"])
    assert list(begun.get_ydata()[[0, 10, 50, 99]]) == [0, 1, 2, 4]
    assert set(everything.get_ydata()) == {5}
    assert ax.get_title() == "Species saved: 3 of 5"
    assert "turns of 10 minutes" in ax.get_xlabel()


def test_the_rain_is_marked_from_its_first_turn_to_the_flood(ax):
    (rain,) = plot_saved(TURNS, ax=ax).patches
    span = rain.get_window_extent().transformed(ax.transData.inverted())
    assert (span.x0, span.x1) == pytest.approx((60, 100))


def test_no_rain_is_marked_while_it_is_dry(ax):
    assert not plot_saved(TURNS[:60], ax=ax).patches


def test_what_boards_in_the_last_turn_is_not_hidden_by_the_frame(ax):
    assert plot_saved(TURNS, ax=ax).get_xlim()[1] > 101
