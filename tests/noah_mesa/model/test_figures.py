"""Figures straight from a model. What they show is tested with `analysis`."""

import pytest
from matplotlib import pyplot as plt
from matplotlib.figure import Figure

from noah_mesa import NoahModel, Rules, plot_map, plot_saved, plot_tracks
from noah_mesa.model.figures import png_bytes
from tests.helpers_model import lively, play

PLOTS = [plot_saved, plot_tracks, plot_map]


@pytest.mark.parametrize("plot", PLOTS)
def test_each_draws_on_the_axes_given_or_else_on_new_ones(plot):
    model, (left, right) = play(lively(track_every=5)), Figure().subplots(1, 2)
    open_before = plt.get_fignums()
    assert plot(model, ax=right) is right
    assert (left.has_data(), right.has_data()) == (False, True)
    assert plt.get_fignums() == open_before

    own = plot(model)
    assert own.figure is plt.gcf()
    plt.close(own.figure)


@pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")
@pytest.mark.parametrize(
    ("turns", "species"),
    [(0, {"populations": range(2, 12)}), (60, {"names": ["$x_$", "=SUM(A1)", "獅子", "_"]})],
)
def test_every_figure_is_saved_without_a_warning(turns, species):
    pictures = png_bytes(play(lively(track_every=5, **species), turns))
    assert {name: data[1:4] for name, data in pictures.items()} == dict.fromkeys(
        ["saved", "tracks", "map"], b"PNG"
    )


@pytest.mark.parametrize("plot", PLOTS)
def test_each_names_the_rules_that_are_not_standard(plot):
    def small_print(rules):
        ax = plot(NoahModel(rules=rules, strategy="random", track_every=1), Figure().subplots())
        return [text.get_text() for text in ax.texts]

    assert small_print(Rules()) == []
    assert small_print(Rules(shuffle=True)) == ["Not the standard rules: shuffle=True."]


@pytest.mark.parametrize(
    ("only", "title"),
    [
        ({"helpers": 3}, " of helper 3"),
        ({"helpers": {4, 2}, "turns": (5, 20)}, " of helpers 2, 4, turns 5 to 20"),
        ({"turns": range(10, 30)}, ", turns 10 to 29"),
    ],
)
def test_tracks_take_a_filter(only, title):
    ax = plot_tracks(play(lively(track_every=5)), Figure().subplots(), **only)
    assert ax.get_title() == f"Tracks and finds{title}"


@pytest.mark.parametrize(
    ("only", "words"),
    [
        ({"helpers": 5}, "helpers: .*from 1 to 4"),
        ({"helpers": "12"}, "helpers: "),
        ({"helpers": []}, "helpers: .*at least one"),
        ({"turns": 20}, "turns: .*a first and a last"),
        ({"turns": range(0)}, "turns: .*a first and a last"),
        ({"turns": (20, 10)}, "turns: .*at least 20"),
        ({"turns": (1, 4)}, "turns: no track has a point"),
    ],
)
def test_a_bad_filter_is_refused(only, words):
    with pytest.raises(ValueError, match=words):
        plot_tracks(play(lively(track_every=5)), Figure().subplots(), **only)


def test_tracks_that_were_not_kept_say_how_to_keep_them():
    with pytest.raises(ValueError, match="track_every=10"):
        plot_tracks(lively())
