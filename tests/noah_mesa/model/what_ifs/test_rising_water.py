import copy
import pickle
from dataclasses import replace

import numpy as np
import pytest
from matplotlib.figure import Figure

from noah_mesa import Homing, NoahModel, Rules, centre, find_path, plot_map
from tests.helpers_model import Puppet, animals, give, history, person, play

SIZE, RAIN = 60, 90


def game(strategy=Puppet, seed=1, fast=True, populations=(40,) * 5, **rules):
    rules = Rules(**{"map_size": SIZE, "rain_warning": RAIN, "rising_water": 0.5} | rules)
    world = {"helpers": 2, "populations": populations, "turns": 2 * RAIN, "fast": fast}
    return NoahModel(strategy=strategy, rules=rules, seed=seed, **world)


def chart_of(model, helper=1):
    return person(model, helper).strategy.briefing.chart


def turns_dry(model):
    forecast, side = chart_of(model).forecast, range(SIZE)
    return np.array([[forecast.turns_dry((x, y)) or np.inf for y in side] for x in side])


@pytest.mark.parametrize("terrain", ["plain", "lakes", "islands", "mountains", "maze"])
def test_it_takes_its_share_of_the_land_in_the_rain_just_as_forecast(terrain):
    model = game(terrain=terrain, rising_water=0.3)
    land, forecast = model.terrain.open, turns_dry(model)
    assert (play(model, RAIN).terrain.open == land).all()
    for turn in range(RAIN):
        assert (play(model, 1).terrain.open == land & (forecast > turn)).all()
    assert model.terrain.open.sum() / land.sum() == pytest.approx(0.7, abs=0.02)


def test_the_ark_stays_dry_when_all_else_goes_under():
    model = play(game("planner", rising_water=1))
    assert model.terrain.is_open(model.ark.pos)
    assert model.terrain.open.sum() <= 4
    assert model.stranded == []


@pytest.mark.parametrize("terrain", ["plain", "lakes"])
def test_a_seed_starts_in_the_same_world_as_without_it(terrain):
    wet, dry = (game(terrain=terrain, rising_water=share) for share in (0.5, 0))
    assert history(wet)["animals"] == history(dry)["animals"]


@pytest.mark.parametrize("herding", [False, True])
def test_free_animals_drown_and_none_steps_into_the_water(herding):
    model, lost = game("random", herding=herding), 0
    while model.running:
        before = {animal: animal.pos for animal in animals(model) if animal.free}
        model.step()
        lost += sum(not model.terrain.is_open(cell) for cell in before.values())
        assert all(model.terrain.is_open(animal.pos) for animal in animals(model))
    assert (model.tables["events"]["event"] == "drowned").sum() == lost > 40


def test_a_helper_in_the_water_keeps_its_flock_and_can_wade_out_but_not_back_in():
    model = game(populations=[2], speed=3, animal_move_probability=0)
    forecast, helper = turns_dry(model), person(model, 1)
    shore = np.argwhere((forecast[:-1] < 40) & (forecast[1:] > 40))
    x, y = shore[len(shore) // 2].tolist()
    person(model, 1, at=centre((x, y)))
    (led,) = give(helper, (0, animals(model)[0].gender))
    play(model, RAIN + 40)
    assert not model.terrain.is_open(helper.pos)
    for goal in (x + 1, y), (x, y):
        helper.strategy.goal = centre(goal)
        model.step()
        assert helper.pos == (x + 1, y)
    assert led in helper.flock


def test_a_helper_cannot_wade_deeper_and_what_it_lets_go_drowns():
    model = game(populations=[2], animal_move_probability=1)
    forecast = turns_dry(model)
    x, y = np.argwhere((forecast[:-1] < 40) & (forecast[1:] < forecast[:-1]))[0].tolist()
    helper = person(model, 1, at=centre((x, y)))
    (led,) = give(helper, (0, animals(model)[0].gender))
    play(model, RAIN + 40)
    helper.strategy.goal, helper.strategy.keep = centre((x + 1, y)), lambda encounter: ()
    play(model, 1)
    assert helper.pos == (x, y)
    assert led not in model.agents


def test_it_closes_ways_home_so_that_one_who_ignores_it_is_stranded():
    class Heedless(Puppet):
        path_search = "astar"

    model = game(Heedless, terrain="islands", rising_water=0.3)
    forecast, land, chart = turns_dry(model), model.terrain, chart_of(model)
    cells = [(x, y) for x, y in np.argwhere(land.open & (forecast == np.inf)).tolist()]
    cell = max(cells, key=lambda one: chart.km_needed(centre(one)) - chart.km_home(centre(one)))
    walk = find_path(land, cell, model.ark.pos).length
    helper = person(model, 1, at=centre(cell))
    play(model, int(2 * RAIN - 1.2 * walk))
    assert find_path(model.terrain, cell, model.ark.pos) is None
    helper.strategy.goal = centre(model.ark.pos)
    assert play(model).stranded == [1]


def test_one_who_dawdles_on_the_way_home_does_not_keep_to_a_way_that_has_gone_under():
    class Dawdler(Puppet):
        path_search = "astar"

        def move(self, view, heard):
            self.homing = getattr(self, "homing", None) or Homing(self.briefing)
            is_due = self.homing.must_return(view)
            return self.homing.home if is_due or view.turn == 0 else None

    model = game(Dawdler, populations=[2])
    chart, forecast = chart_of(model), turns_dry(model)

    def turns_too_late(cell):
        """For the straight way, if it sets out at the last moment."""
        line = np.linspace(centre(cell), centre(model.ark.pos)).astype(int)
        return RAIN - chart.km_needed(cell) - forecast[*line.T].min()

    cell = max(map(tuple, np.argwhere(forecast == np.inf).tolist()), key=turns_too_late)
    assert turns_too_late(cell) > 5
    helper = person(model, 1, at=centre(cell))
    play(model, 2)
    while not helper.proposed_goal:
        model.step()
    assert len(helper.path_ahead()) > 1
    assert play(model).stranded == []


@pytest.mark.parametrize("has_chart", [True, False])
def test_the_window_has_the_cells_that_are_known_to_be_blocked_now(has_chart):
    model = play(game("greedy", terrain="maze", chart=has_chart), RAIN + 50)
    chart, reach = chart_of(model), 40
    is_known = np.True_ if has_chart else chart.seen_before(model.turn)
    is_under = turns_dry(model) < 50
    expected = np.pad((~model.terrain.open & is_known) | is_under, 2 * reach, constant_values=True)
    for x, y in (3, 50), (30, 30), (-39, 99):
        window = expected[x + reach :, y + reach :][: 2 * reach + 1, : 2 * reach + 1]
        assert (chart.blocked_around((x + 0.7, y + 0.2), reach) == window).all()
    assert is_under.any()
    assert (~model.terrain.open & ~is_under & ~is_known).any() != has_chart


def test_the_chart_does_not_give_away_the_date_of_the_flood():
    def known(turns):
        model = NoahModel(scenario=game().scenario, turns=turns, strategy=Puppet, seed=1)
        forecast = chart_of(play(model, 150)).forecast
        return forecast.turns_left, forecast.unsafe_level, forecast.levels.tobytes()

    assert known(240) == known(900)


def test_a_helper_who_comes_late_knows_how_high_it_is():
    model = play(game("greedy"), RAIN + 30)
    late = model.add_helper()
    play(model, 1)
    assert late.strategy.briefing.chart.forecast.level == chart_of(model).forecast.level > 0


@pytest.mark.parametrize("rules", [{"habitats": True}, {"chart": False, "shared_mind": True}])
def test_a_copy_and_a_game_without_compiled_loops_go_as_the_game_does(rules):
    model = play(game("planner", terrain="lakes", **rules), RAIN + 20)
    twins = copy.deepcopy(model), pickle.loads(pickle.dumps(model))
    slow = game("planner", terrain="lakes", fast=False, **rules)
    assert [history(play(twin)) for twin in (*twins, slow)] == [history(play(model))] * 3


def test_it_cannot_change_in_mid_game():
    model = game(terrain="lakes")
    with pytest.raises(ValueError, match="rising_water: cannot change"):
        model.rules = replace(model.rules, rising_water=0)


def test_the_map_shows_the_water_that_has_risen():
    model = play(game(), RAIN + 50)
    ax = plot_map(model, Figure().add_subplot())
    assert "risen water" in [text.get_text() for text in ax.get_legend().get_texts()]
    top = max(ax.images, key=lambda image: image.get_zorder()).get_array()
    assert ((top[..., 3].T == 0) == model.terrain.open).all()
