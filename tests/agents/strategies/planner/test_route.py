"""How the team covers the ground."""

from dataclasses import fields

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from noah_mesa import NoahModel, Planner, Rules
from tests.helpers_model import play

FIFTH = Rules(map_size=200, rain_warning=200)


def covered(strategy, **world):
    """The share of the map's 10 km squares that a helper entered."""
    model = NoahModel(rules=FIFTH, strategy=strategy, track_every=2, seed=1, **world)
    squares = (play(model).tables["tracks"][["x", "y"]] // 10).drop_duplicates()
    return len(squares) / 400


@pytest.mark.parametrize("ark", [(100, 100), (0, 70)])
@pytest.mark.parametrize("helpers", [1, 6])
def test_it_covers_more_ground_than_sectors(helpers, ark):
    world = {"helpers": helpers, "ark": ark, "populations": [2] * 3, "turns": 3600 // helpers}
    assert covered(Planner, **world) > covered("sectors", **world)


def test_a_corner_is_divided_so_that_every_helper_has_ground_of_its_own():
    world = {"helpers": 6, "ark": (0, 0), "populations": [2] * 3, "turns": 800}
    tracks = play(NoahModel(rules=FIFTH, strategy=Planner, track_every=5, seed=1, **world)).tables[
        "tracks"
    ]
    bearings = np.degrees(np.arctan2(tracks["y"], tracks["x"])).groupby(tracks["helper"]).median()
    assert np.allclose(sorted(bearings), np.arange(7.5, 90, 15), atol=6)


@settings(max_examples=30)
@given(
    extremes=st.fixed_dictionaries(
        {
            field.name: st.sampled_from(
                [field.default, field.metadata["low"], field.metadata["high"]]
            )
            for field in fields(Planner.Settings)
        }
    ),
    helpers=st.sampled_from([1, 3, 12]),
)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_no_setting_in_its_range_strands_a_helper(extremes, helpers):
    rules = Rules(map_size=60, rain_warning=30)
    world = {"helpers": helpers, "populations": [2, 9, 40], "ark": (5, 30), "turns": 90}
    model = NoahModel(rules=rules, strategy=Planner, settings=extremes, seed=1, **world)
    assert play(model).stranded == []
