from noah_mesa import Noah
from tests.helpers_model import ARK, person, put, stage, take_all


def test_noah_signals_and_hears_but_never_moves():
    model = stage()
    noah, helper = person(model, 0), person(model, 1)
    noah.strategy.goal, noah.strategy.byte, helper.strategy.byte = (0, 0), 255, 7
    model.step()
    assert isinstance(noah, Noah)
    assert (noah.position, noah.pos) == (ARK, ARK)
    assert [(s.sender, s.byte) for s in noah.strategy.heard] == [(1, 7)]
    assert [(s.sender, s.byte) for s in helper.strategy.heard] == [(0, 255)]


def test_his_move_is_ignored_even_if_it_is_nonsense():
    model = stage()
    person(model, 0).strategy.goal = "north"
    model.step()
    assert model.turn == 1


def test_noah_obtains_nothing_and_a_free_animal_never_boards_by_itself():
    model = stage()
    noah, animal = person(model, 0), put(model, ARK)
    noah.strategy.keep = take_all
    model.run_model()
    assert noah.strategy.encounter is None
    assert animal.free
    assert model.score_aboard == 0
