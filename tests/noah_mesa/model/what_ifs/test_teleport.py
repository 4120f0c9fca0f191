import pytest
from matplotlib.figure import Figure

from noah_mesa import NoahModel, Rules, centre, plot_map, plot_saved
from tests.helpers_model import ARK, MALE, give, person, play, stage
from tests.helpers_terrain import staged


def test_one_move_takes_a_helper_anywhere_and_its_flock_home():
    model = stage(teleport=True)
    helper = person(model, 1)
    helper.strategy.goal = 1.25, 2.5
    assert person(play(model, 1), 1).position == (1.25, 2.5)
    give(helper, (3, MALE))
    helper.strategy.goal = ARK
    assert play(model, 1).ark.aboard == {(3, MALE)}


def test_the_edge_of_the_map_still_stops_it():
    model = stage(teleport=True)
    person(model, 1).strategy.goal = -1e9, 30
    assert person(play(model, 1), 1).pos == (0, 30)


@pytest.mark.parametrize("chart", [True, False])
def test_it_passes_walls_but_cannot_land_in_one(chart):
    model = staged(teleport=True, chart=chart, sight=0)
    helper = person(model, 1)
    for goal in (7, 7), (5, 2):
        helper.strategy.goal = centre(goal)
        assert person(play(model, 1), 1).pos == (7, 7)
    assert helper.strategy.briefing.chart.is_open((5, 2)) is False


@pytest.mark.parametrize("terrain", ["plain", "maze"])
@pytest.mark.parametrize("strategy", ["random", "greedy", "sectors", "planner"])
def test_the_built_in_strategies_gain_by_it_and_stay_out_to_the_last(strategy, terrain):
    def game(teleport):
        rules = Rules(map_size=150, rain_warning=75, teleport=teleport)
        world = {"helpers": 3, "populations": [2, 20] * 30, "turns": 150, "seed": 1}
        return NoahModel(strategy=strategy, terrain=terrain, rules=rules, **world)

    jumping = play(game(True), 149)
    assert jumping.helpers_home < 3
    assert play(jumping).stranded == []
    walking = play(game(False))
    if strategy == "random":  # it finds no more by it, but must not idle between its legs
        assert min(jumping.helpers.get("distance")) > 10 * max(walking.helpers.get("distance"))
    else:
        assert jumping.score > 3 * walking.score


@pytest.mark.parametrize("teleport", [True, False])
def test_no_ground_is_drawn_beyond_its_safe_range(teleport):
    ax = plot_map(staged(teleport=teleport, rain_warning=5), Figure().subplots())
    names = [text.get_text() for text in ax.get_legend().get_texts()]
    assert ("beyond the safe range" in names) != teleport


def test_a_figure_says_that_the_game_was_not_legal():
    model = NoahModel(rules=Rules(map_size=10, teleport=True), populations=[2], seed=1)
    assert "teleporting" in plot_saved(play(model, 2), Figure().subplots()).get_title()
