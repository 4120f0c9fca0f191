"""The traps of Mesa 3.3 and 3.5."""

import gc
import weakref

import mesa
import pytest

from noah_mesa import NoahModel, Rules, StrategyError
from tests.helpers_model import lively, person, play, stage


def doomed():
    model = stage()
    person(model, 1).strategy.byte = 256
    return model


def test_after_a_failure_the_game_refuses_to_go_on_and_does_not_hang():
    model = doomed()
    with pytest.raises(StrategyError):
        model.step()
    assert not model.running
    for go_on in (model.step, model.run_model):
        with pytest.raises(StrategyError, match=r"broke off.*256"):
            go_on()


def test_run_for_stops_at_the_flood_and_keeps_the_guards_of_step():
    class Counting(NoahModel):
        calls = 0

        def step(self):
            self.calls += 1
            super().step()

    model = lively(Counting)
    model.run_for(7)
    model.run_until(10)
    assert model.turn == 10
    model.run_for(100)
    model.run_for(float("inf"))
    assert (model.turn, model.steps, model.calls, model.running) == (60, 60, 60, False)

    model = doomed()
    with pytest.raises(StrategyError):
        model.run_for(5)
    with pytest.raises(StrategyError, match="broke off"):
        model.run_for(5)


@pytest.mark.skipif(not hasattr(mesa.Model, "run_for"), reason="new in Mesa 3.5")
def test_an_event_on_mesas_clock_comes_at_its_time():
    model, seen = lively(), []

    def note():
        seen.append(model.turn)

    model.schedule_event(note, at=2.5)
    model.run_for(2.25)
    assert seen == []
    model.run_for(9)
    assert (seen, model.turn) == ([2], 11)


def test_an_interrupt_is_not_blamed_on_the_strategy():
    def interrupted(view):
        raise KeyboardInterrupt

    model = stage()
    person(model, 1).strategy.signal = interrupted
    with pytest.raises(KeyboardInterrupt):
        model.step()
    with pytest.raises(RuntimeError, match="broke off"):
        model.step()


def test_a_finished_model_is_freed():
    finished = weakref.ref(play(lively(agent_reporters={"cell": "pos"})))
    gc.collect()
    assert finished() is None


def test_large_maps_do_not_pile_up_while_the_garbage_collector_sleeps():
    gc.disable()
    try:
        games = [weakref.ref(NoahModel(populations=[2], rules=Rules())) for _ in range(12)]
        assert sum(game() is not None for game in games) <= 6
    finally:
        gc.enable()


def test_ids_are_unique_and_start_afresh_in_each_model():
    for model in (lively(), lively()):
        assert [agent.unique_id for agent in model.agents] == list(range(73))
