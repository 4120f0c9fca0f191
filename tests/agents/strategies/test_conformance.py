"""What every built-in strategy must do. A new entry in `BUILT_IN` is tested with no change here."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from noah_mesa.agents.strategies import BUILT_IN

from noah_mesa import NoahModel, Rules
from tests.helpers_model import history, lively, play

pytestmark = pytest.mark.parametrize("name", BUILT_IN)

ROOMY = {"rules": Rules(map_size=30, rain_warning=40), "turns": 160, "ark": (8, 20)}


@st.composite
def worlds(draw):
    size, warning = draw(st.sampled_from([60, 2, 7, 25, 200])), draw(st.integers(1, 40))
    along_an_edge = st.sampled_from([0, size - 1]) | st.integers(0, size - 1)
    return {
        "rules": Rules(
            map_size=size,
            rain_warning=warning,
            speed=draw(st.sampled_from([1, 0.01, 0.3, 2.5, 100]) | st.floats(0.01, 5)),
            sight=draw(st.sampled_from([5, 0, 0.5, 20])),
            flock_size=draw(st.sampled_from([4, 1, 9])),
        ),
        "ark": (draw(along_an_edge), draw(along_an_edge)),
        "turns": 2 * warning + draw(st.integers(0, 60)),
        "helpers": draw(st.integers(1, 5)),
        "populations": draw(st.lists(st.integers(2, 30), min_size=1, max_size=6)),
        "seed": draw(st.integers(0, 2**32)),
    }


@settings(max_examples=40)
@given(world=worlds())
def test_it_never_strands_a_helper(name, world):
    assert play(NoahModel(strategy=name, **world)).stranded == []


def test_it_strands_nobody_from_a_corner_of_the_full_map(name):
    # The far corner is 1,413 km away, and the rain gives 1,008 moves.
    model = NoahModel(strategy=name, helpers=2, populations=[2], ark=(999, 0), turns=2500, seed=1)
    assert play(model).stranded == []


def test_it_repeats_from_its_seed(name):
    first = history(play(lively(strategy=name, **ROOMY)))
    play(lively(strategy=name, seed=2), 10)  # would disturb any state that games share
    assert history(play(lively(strategy=name, **ROOMY))) == first


def test_it_saves_something_where_that_is_easy(name):
    assert play(lively(strategy=name, populations=[100, 100], **ROOMY)).score >= 100
