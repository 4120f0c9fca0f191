import pytest

from noah_mesa import Homing, Strategy, centre
from tests.helpers_model import ARK, person, play, stage


def watch(turns, at=ARK):
    """A Homing and its view in each turn of a game with 20 turns of rain."""
    model = stage(turns=turns)
    mind = person(model, 1, at).strategy
    homing = Homing(mind.briefing)
    while model.running:
        model.step()
        yield homing, mind.view


def test_home_is_the_middle_of_the_arks_cell():
    homing, _ = next(watch(40))
    assert homing.home == centre(ARK) == (30.5, 30.5)


def test_moves_left_is_all_that_is_certain_and_exact_in_the_rain():
    left = [homing.moves_left(view) for homing, view in watch(70)]
    assert left[:20] == list(range(40, 20, -1))  # no game is shorter than 40
    assert left[20:50] == [21] * 30
    assert left[50:] == list(range(20, 0, -1))


def test_safe_km_keeps_a_move_and_its_way_back_in_hand():
    safe = [homing.safe_km(view) for homing, view in watch(70)]
    assert (safe[0], safe[30], safe[60]) == (38, 19, 8)


def test_must_return_waits_until_it_is_needed():
    calls = [view.turn for homing, view in watch(70, (20, 30.5)) if homing.must_return(view)]
    assert calls == list(range(58, 70))  # 11 moves home, and one to spare


def test_reach_shrinks_in_the_rain():
    near, far = (25.5, 30.5), (5.5, 30.5)
    reach = {}
    for homing, view in watch(70, centre(ARK)):
        reach[view.turn] = homing.in_reach(view, near), homing.in_reach(view, far)
    assert reach[30] == reach[58] == (True, False)
    assert reach[59] == (False, False)


@pytest.mark.parametrize("speed", [0.3, 1, 2.5])
@pytest.mark.parametrize("turns", [20, 21, 22, 35, 36])
def test_it_brings_home_a_helper_that_flees_whenever_it_may(turns, speed):
    class Fugitive(Strategy):
        def __init__(self, briefing):
            super().__init__(briefing)
            self.homing = Homing(briefing)

        def move(self, view, heard):
            return self.homing.home if self.homing.must_return(view) else (0, 0)

    model = play(stage(strategy=Fugitive, turns=turns, rain_warning=10, speed=speed))
    assert model.stranded == []
    assert person(model, 1).distance > 10 * speed
