import pytest

from noah_mesa import NoahModel, Rules, SearchUnit, Strategy, StrategyError, centre, find_path
from tests.helpers_model import Puppet, person, play
from tests.helpers_terrain import staged

BEYOND = centre((7, 7))


def heading_for(goal, method="astar", **game):
    model = staged(strategy=type("Walker", (Puppet,), {"path_search": method}), **game)
    person(model, 1).strategy.goal = goal
    return model, person(model, 1)


@pytest.mark.parametrize("method", ["astar", "refine", find_path])
def test_one_line_takes_a_strategy_round_the_wall_with_one_search(method):
    model, helper = heading_for(BEYOND, method)
    play(model, 1)
    assert helper.path_ahead()[-1] == BEYOND
    play(model, 19)
    assert (helper.position, helper.strategy.search_unit.searches) == (BEYOND, 1)
    assert helper.distance <= find_path(model.terrain, (2, 6), (7, 7)).length


def test_without_the_line_it_is_stopped_and_told_what_to_add(capsys):
    model = staged(strategy=type("Headlong", (Puppet,), {}))
    person(model, 1).strategy.goal = BEYOND
    play(model, 20)
    assert person(model, 1).pos == (4, 6)
    assert (
        capsys.readouterr().err.count(
            'Headlong walked into an obstacle. To go round, add path_search = "astar"'
        )
        == 1
    )


@pytest.mark.parametrize("sight", [0, 1.5])
def test_it_plans_again_when_the_map_proves_it_wrong(sight):
    model, helper = heading_for(BEYOND, chart=False, sight=sight)
    play(model, 1)
    assert helper.path_ahead() == [BEYOND]
    play(model, 60)
    assert helper.position == BEYOND
    assert helper.strategy.search_unit.searches > 1


@pytest.mark.parametrize("chart", [True, False])
@pytest.mark.parametrize(("goal", "km"), [((9, 3), 2), ((5, 4), 1), ((40, 6), 29)])
def test_it_goes_near_a_goal_that_is_cut_off_blocked_or_off_the_map(chart, goal, km):
    model, helper = heading_for(centre(goal), chart=chart, sight=2)
    play(model, 80)
    assert abs(complex(*helper.pos) - complex(*goal)) == km


def test_it_can_be_used_by_hand_and_on_the_plain_changes_nothing():
    class ByHand(Strategy):
        def __init__(self, briefing):
            super().__init__(briefing)
            self.unit = SearchUnit(briefing, "refine")

        def move(self, view, heard):
            return self.unit.toward(view, BEYOND)

    plain = NoahModel(strategy=ByHand, ark=(2, 7), rules=Rules(map_size=12), seed=1)
    assert person(play(staged(strategy=ByHand), 20), 1).position == BEYOND
    assert person(play(plain, 6), 1).position == BEYOND


@pytest.mark.parametrize(
    ("method", "words"),
    [
        ("dijkstra", "'dijkstra' is not a search method"),
        (lambda terrain, start, goal: [start, goal], r"no clear step from \(2, 6\) to \(7, 7\)"),
        (lambda terrain, start, goal: [start], r"must end at \(7, 7\)"),
        (lambda terrain, start, goal: [(99, 0)], "is off drawn.map"),
    ],
)
def test_a_faulty_method_is_laid_at_the_strategys_door(method, words):
    with pytest.raises(StrategyError, match=words):
        heading_for(BEYOND, method)[0].step()


@pytest.mark.parametrize("shared_mind", [False, True])
def test_two_who_meet_in_a_corridor_get_past_each_other(shared_mind):
    hall = """
        ...@@@@@@...
        ............
        ...@@@@@@...
    """
    rules = {"blocking": True, "shared_mind": shared_mind, "rain_warning": 100}
    model, west = heading_for(centre((11, 0)), picture=hall, ark=(0, 2), helpers=2, **rules)
    east = person(model, 2, at=centre((11, 2)))
    east.strategy.goal = centre((0, 0))
    play(model, 200)
    assert (west.pos, east.pos) == ((11, 0), (0, 0))


def test_with_reservations_no_move_fails():
    def failed_moves(shared_mind):
        rules = Rules(map_size=40, rain_warning=80, blocking=True, shared_mind=shared_mind)
        model = NoahModel(
            terrain="maze", rules=rules, helpers=20, turns=160, strategy="greedy", seed=1
        )
        return (play(model).tables["events"]["event"] == "blocked").sum()

    assert failed_moves(shared_mind=False) > 20
    assert failed_moves(shared_mind=True) == 0
