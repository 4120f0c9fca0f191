from matplotlib.figure import Figure

from noah_mesa import NoahModel, Planner, Rules, plot_saved
from tests.helpers_model import FEMALE, MALE, give, kinds, person, play, put, stage


def test_a_legal_game_shares_nothing():
    assert person(play(stage(2, shuffle=True), 1), 1).view.shared == ()


def test_each_gets_what_all_the_others_see_in_a_field_of_its_own():
    model = stage(2, shared_mind=True)
    one, two = person(model, 1, (2, 2)), person(model, 2, (20, 2))
    give(two, (3, FEMALE))
    put(model, (22, 2), 4)
    model.step()
    noah, other = one.view.shared
    assert (noah.id, noah.aboard) == (0, frozenset())
    assert (other.id, other.position, other.aboard) == (2, (20, 2), None)
    assert (kinds(other.flock), kinds(other.animals)) == ([(3, FEMALE)], [(4, None)])
    assert one.view.animals == one.view.people == ()


def test_what_is_missed_is_not_shared():
    model = stage(shared_mind=True, miss_probability=1)
    put(model, (31, 30))
    assert person(play(model, 1), 1).view.shared[0].animals == ()


def far_apart(shared_mind, **rules):
    model = stage(2, strategy=Planner, rain_warning=200, shared_mind=shared_mind, **rules)
    return model, person(model, 1, (2.5, 2.5)), person(model, 2, (20.5, 2.5))


def test_planners_do_not_both_carry_one_kind():
    def carriers(shared_mind):
        model, *team = far_apart(shared_mind, speed=0.01)
        for helper in team:
            put(model, helper.pos, 1, MALE)
            model.step()
        return [helper.id for helper in team if helper.flock]

    assert (carriers(False), carriers(True)) == ([1, 2], [1])


def test_a_planner_fetches_what_only_noah_sees():
    def fetched(shared_mind):
        model = stage(strategy=Planner, rain_warning=200, sight=3, shared_mind=shared_mind)
        helper, animal = person(model, 1, (38.5, 38.5)), put(model, (32, 27))
        play(model, 13)
        return animal.keeper is helper

    assert (fetched(False), fetched(True)) == (False, True)


def test_a_figure_says_that_the_game_was_not_legal():
    model = NoahModel(rules=Rules(map_size=10, shared_mind=True), populations=[2], seed=1)
    assert "shared mind" in plot_saved(play(model, 2), Figure().subplots()).get_title()
