import numpy as np
import pandas as pd
import pytest
from matplotlib.collections import LineCollection
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.quiver import Quiver
from noah_mesa.analysis.maps import SIZE, plot_map, plot_tracks

WORLD = {"ark": (5, 5), "map_size": 10}


@pytest.fixture
def ax():
    return Figure(figsize=SIZE, layout="constrained").subplots()


def marks(ax):
    """The points of each layer, by its label."""
    return {layer.get_label().strip(): layer.get_offsets().tolist() for layer in ax.collections}


def draw_map(ax, names, populations=None):
    numbers = range(len(names))
    species = pd.DataFrame({"species": numbers, "name": names, "population": populations or 2})
    animals = pd.DataFrame(
        [(0, "free", 1, 2), (0, "aboard", 5, 5), (1, "carried", 8, 8)],
        columns=["species", "state", "x", "y"],
    )
    helpers = pd.DataFrame({"x": [8.25, 5.9], "y": [8.5, 5.0]})
    return plot_map(animals, species, helpers, **WORLD, ax=ax)


def test_the_map_shows_free_animals_in_the_middle_of_their_cells(ax):
    assert marks(draw_map(ax, ["lion", "zebra"])) == {
        "lion (1)": [[1.5, 2.5]],
        "zebra (0)": [],
        "helper (1 of 2 on the Ark)": [[8.25, 8.5], [5.9, 5.0]],
        "Ark": [[5.5, 5.5]],
    }
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("x (km)", "y (km)")
    assert ax.get_xlim() == ax.get_ylim() == (0, 10)


def test_many_species_are_told_apart_by_a_scale_of_rarity(ax):
    draw_map(ax, list("abcdefg"), populations=[3, 3, 3, 3, 4, 4, 4])
    _, bar = ax.figure.axes
    assert "population" in bar.get_ylabel()
    assert [tick.get_text() for tick in bar.get_yticklabels()] == ["3", "4"]


def test_names_stay_text(ax):
    names = ["$x_$", "=SUM(A1)", "_lion", r"$\frac$", "<b>&amp;"]
    draw_map(ax, names).figure.draw_without_rendering()  # mathematics would raise here
    shown = [text.get_text().split()[0] for text in ax.get_legend().get_texts()]
    assert shown[:5] == names


def test_long_names_are_cut_to_fit_and_keep_their_beginning(ax):
    draw_map(ax, [f"{i}-Parastratiosphecomyia-stratiosphecomyioides" for i in range(6)])
    ax.figure.draw_without_rendering()
    legend = ax.get_legend()
    assert legend.get_texts()[0].get_text().startswith("0-Parastratio")
    assert legend.get_window_extent().width < ax.figure.bbox.width
    assert legend.get_window_extent().y1 <= ax.xaxis.label.get_window_extent().y0


def test_a_find_is_marked_where_it_was_first_obtained_by_what_became_of_it(ax):
    tracks = pd.DataFrame({"helper": [1, 2, 1, 2], "x": [5, 5, 6, 4], "y": [5, 5, 7, 3]})
    events = pd.DataFrame(
        [
            (10, "obtained", 1, 1),
            (10, "released", 2, 2),
            (10, "obtained", 3, 3),
            (10, "boarded", 5, 5),
            (11, "obtained", 7, 7),
            (11, "duplicate", 5, 5),
            (12, "obtained", 9, 9),
        ],
        columns=["animal", "event", "x", "y"],
    )
    drawn = marks(plot_tracks(tracks, events, **WORLD, ax=ax))
    assert {label: points for label, points in drawn.items() if label.startswith("find")} == {
        "find: boarded (1)": [[1.5, 1.5]],
        "find: duplicate (1)": [[7.5, 7.5]],
        "find: still carried (1)": [[9.5, 9.5]],
    }
    assert lines_in(ax) == {"helper 1": [[5, 5], [6, 7]], "helper 2": [[5, 5], [4, 3]]}


def lines_in(ax):
    lines = (layer for layer in ax.collections if isinstance(layer, LineCollection))
    return {line.get_label(): line.get_segments()[0].tolist() for line in lines}


def draw_rays(ax, count, **only):
    """Each helper walks straight out from the middle, and finds an animal in turns 10 and 30."""
    ways = {helper: np.exp(2j * np.pi * helper / count) for helper in range(1, count + 1)}
    tracks = pd.DataFrame(
        [
            (turn, helper, 50 + turn * way.real, 50 + turn * way.imag)
            for turn in range(45)
            for helper, way in ways.items()
        ],
        columns=["turn", "helper", "x", "y"],
    )
    finds = tracks.query("turn in (10, 30)").assign(event="obtained", animal=lambda t: t.index)
    events = pd.concat([finds, finds.assign(event="boarded", turn=99)])
    return plot_tracks(tracks, events, ark=(50, 50), map_size=100, ax=ax, **only)


def colours_in(ax):
    lines = (layer for layer in ax.collections if isinstance(layer, LineCollection))
    return [to_hex(line.get_color()[0]) for line in lines]


@pytest.mark.parametrize("count", [8, 60])
def test_helpers_are_told_apart_by_colour_and_by_an_id_on_the_track(ax, count):
    draw_rays(ax, count)
    assert len(set(colours_in(ax))) == 8
    assert [int(text.get_text()) for text in ax.texts] == list(range(1, count + 1))
    for text in ax.texts:
        way = complex(*text.get_position()) - (50 + 50j)
        assert way / abs(way) == pytest.approx(np.exp(2j * np.pi * int(text.get_text()) / count))
    assert len(ax.get_legend().get_texts()) <= 10


def test_arrows_point_the_way_that_was_walked(ax):
    arrows = [layer for layer in draw_rays(ax, 4).collections if isinstance(layer, Quiver)]
    ways = [(one.U.mean(), one.V.mean()) for one in arrows]
    assert np.allclose(ways, [(0, 1), (-1, 0), (0, -1), (1, 0)])


def test_a_filter_closes_in_and_a_find_keeps_its_later_fate(ax):
    draw_rays(ax, 4, helpers=[4], turns=(20, 40))
    assert lines_in(ax) == {"helper 4": [pytest.approx([x, 50]) for x in range(70, 91)]}
    assert marks(ax)["find: boarded (1)"] == [pytest.approx([80.5, 50.5])]
    assert 60 < ax.get_xlim()[0] < 70 < 90 < ax.get_xlim()[1]
    assert "Ark" not in marks(ax)
    assert ax.get_title() == "Tracks and finds of helper 4, turns 20 to 40"


def test_a_helper_keeps_its_colour_unless_another_has_it():
    everyone, two, alike = (
        colours_in(draw_rays(Figure().subplots(), 12, helpers=helpers))
        for helpers in (None, [3, 5], [3, 11])
    )
    assert two == [everyone[2], everyone[4]]
    assert everyone[2] == everyone[10]
    assert alike[0] != alike[1]
