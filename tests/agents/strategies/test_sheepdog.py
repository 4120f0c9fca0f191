from dataclasses import replace

import numpy as np
import pytest
from noah_mesa.agents import Sheepdog

from noah_mesa import NoahModel, Strategy, load_scenario
from tests.helpers_model import history, play

PRESET = load_scenario("sheepdog")


class Driver(Sheepdog):
    def choose(self, encounter):
        return ()


def game(seed=1, strategy=Driver, method="auto", helpers=8, turns=700, **rules):
    rules = replace(PRESET.rules, **rules)
    world = {"scenario": PRESET, "rules": rules, "helpers": helpers, "turns": turns, "seed": seed}
    return play(NoahModel(**world, strategy=strategy, settings={"method": method}))


def penned(model):
    assert model.stranded == []
    return model.tables["turns"].within_15_km.tail(200).mean()


@pytest.mark.parametrize("terrain", ["islands", "maze"])
def test_among_obstacles_the_dogs_pen_far_more_than_their_circle_would(terrain):
    def mean(method):
        return np.mean([penned(game(seed, method=method, terrain=terrain)) for seed in (1, 2)])

    assert mean("auto") > mean("circle") + 0.1


def test_on_the_plain_they_circle_even_with_a_chart():
    world = {"turns": 250, "habitats": True}
    auto, circle, fetch = (history(game(method=m, **world)) for m in ("auto", "circle", "fetch"))
    assert auto == circle != fetch


@pytest.mark.parametrize(
    "rules",
    [{"chart": False}, {"rising_water": 0.6}, {"roughness": 1}, {"sight": 0}, {"rain_warning": 30}],
    ids=str,
)
def test_they_set_out_and_get_home(rules):
    model = game(helpers=4, turns=300, terrain="mountains", **rules)
    assert model.stranded == []
    assert min(model.helpers.get("distance")) > 20


@pytest.mark.parametrize("is_new", [True, False], ids=["new", "after a gap"])
def test_a_dog_that_takes_over_fetches_from_where_it_stands(is_new):
    notes = {}

    class Late(Strategy):
        """A player walks 45 km to the north, away from the dog's own post, and then leaves."""

        Settings = Sheepdog.Settings

        def __init__(self, briefing):
            super().__init__(briefing)
            self.dog = Sheepdog(briefing)

        def move(self, view, heard):
            if view.turn >= 60 or (view.turn == 0 and not is_new):
                goal = self.dog.move(view, heard)
                notes[view.turn, self.briefing.id] = self.dog.published_note.text
                return goal
            return self.briefing.ark[0], self.briefing.ark[1] + 45

        def choose(self, encounter):
            return ()

    model = game(strategy=Late, helpers=1, turns=400)
    assert model.stranded == []
    first_errands = {notes[turn, 1] for turn in range(60, 90)}
    assert "driving the herd" in first_errands
    assert "walking to its post" not in first_errands
    shares = model.tables["turns"].within_15_km
    assert shares.max() > 1.5 * shares[0]


def test_a_full_ring_of_dogs_that_take_over_does_not_wait_for_each_other():
    class Late(Driver):
        def move(self, view, heard):
            if view.turn >= 60:
                return super().move(view, heard)
            angle = 2 * np.pi * self.briefing.id / self.briefing.helpers
            return 65 + 55 * np.cos(angle), 65 + 55 * np.sin(angle)

    model = game(strategy=Late, helpers=40, turns=300)
    assert model.stranded == []
    assert model.tables["turns"].within_15_km.max() > 0.3
