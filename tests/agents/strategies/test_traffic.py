"""With `blocking`, crowds must still get home through narrow places."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from noah_mesa.agents.strategies import BUILT_IN

from noah_mesa import Homing, NoahModel, Rules, Strategy, centre
from tests.helpers_model import person, play
from tests.helpers_terrain import open_cells, staged, worlds

# The Ark stands at the left end of the passage.
BOTTLE = """
    @@@@@@......
    @@..@@......
    ...@@.......
    @@....@.....
    @@@@@@@.....
"""
RING = """
    ..............................
    .@@@@@@@@@@@@@@@@@@@@@@@@@@@@.
    ..............................
    @@@@@@@.@@@@@@@@@@@@@@@@@@@@@@
"""


class Idler(Strategy):
    """It goes to any goal that it is given, and stands there for as long as `Homing` allows."""

    path_search = "astar"
    goal = None

    def __init__(self, briefing):
        super().__init__(briefing)
        self.homing = Homing(briefing)

    def move(self, view, heard):
        return self.homing.home if self.homing.must_return(view) else self.goal


@pytest.mark.parametrize("rules", [{}, {"sight": 0}, {"shared_mind": True}, {"shuffle": True}])
@pytest.mark.parametrize("speed", [0.2, 1, 2.5])
def test_sixteen_who_leave_it_to_the_last_all_get_through_one_passage(speed, rules):
    rules = rules | {"speed": speed, "blocking": True, "rain_warning": int(60 + 50 / speed)}
    model = staged(BOTTLE, ark=(0, 2), helpers=16, strategy=Idler, **rules)
    for helper, cell in zip(model.helpers, open_cells(model.terrain)[::-1], strict=False):
        helper.position = centre(cell)
    assert play(model, model.rules.rain_warning).helpers_home == 0
    assert play(model).stranded == []


@pytest.mark.parametrize("sight", [1.2, 2.5])
def test_one_with_time_to_spare_makes_way_for_one_who_knows_only_the_long_way(sight):
    rules = {"blocking": True, "chart": False, "sight": sight, "rain_warning": 150}
    model = staged(RING, ark=(0, 2), helpers=2, strategy=Idler, **rules)
    far, near = person(model, 1), person(model, 2)
    for goal in (0, 0), (29, 0), (29, 2), (7, 3):
        far.strategy.goal = centre(goal)
        play(model, 32)
    near.strategy.goal = centre((12, 2))
    play(model, 15)
    near.strategy.goal = None
    assert (far.pos, near.pos) == ((7, 3), (12, 2))
    assert play(model).stranded == []


@pytest.mark.parametrize("seed", range(4))
def test_those_who_stand_on_high_ground_let_others_escape_the_water(seed):
    rules = Rules(map_size=25, rain_warning=150, roughness=1, rising_water=0.5, blocking=True)
    model = NoahModel(terrain="maze", rules=rules, helpers=12, turns=300, strategy=Idler, seed=seed)
    homing = person(model, 1).strategy.homing
    spots = [one for one in map(centre, open_cells(model.terrain)) if one != homing.home]
    spots = [one for one in spots if homing.km_needed(one) < homing.radius]
    for helper, spot in zip(model.helpers, model.random.sample(spots, 12), strict=True):
        helper.position = spot
    assert play(model).stranded == []


@pytest.mark.parametrize("strategy", BUILT_IN)
@settings(max_examples=6)
@given(world=worlds(), helpers=st.sampled_from([8, 3, 16]), water=st.sampled_from([0.5, 0]))
def test_no_crowd_is_stranded(strategy, world, helpers, water):
    rules = replace(world["rules"], blocking=True, rising_water=water, rain_warning=90)
    world = world | {"rules": rules, "helpers": helpers, "turns": 180}
    assert play(NoahModel(strategy=strategy, **world)).stranded == []
