"""One seed, one game."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from noah_mesa.agents.strategies import BUILT_IN

from noah_mesa import Animal, Gender, Strategy
from tests.helpers_model import Chaotic, Puppet, animals, history, lively, person, play, put, stage

IN_ANOTHER_PROCESS = """
import json
from noah_mesa.agents.strategies import BUILT_IN
from tests.helpers_model import Chaotic, history, lively, play
print(json.dumps([history(play(lively(strategy=s, turns=None))) for s in [Chaotic, *BUILT_IN]]))
"""


def world(model):
    return model.turns, [(a.species, a.gender, a.pos) for a in animals(model)]


def test_a_seed_repeats_a_game_in_another_process():
    other_hashes = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    printed = subprocess.check_output(
        [sys.executable, "-c", IN_ANOTHER_PROCESS],
        cwd=Path(__file__).parents[3],
        env=os.environ | {"PYTHONHASHSEED": other_hashes},
    )
    here = [history(play(lively(strategy=s, turns=None))) for s in [Chaotic, *BUILT_IN]]
    assert json.loads(printed) == here


def test_without_a_seed_one_is_drawn_that_repeats_the_game():
    first, second = lively(seed=None), lively(seed=None)
    assert world(first) != world(second)
    assert history(play(first)) == history(play(lively(seed=first.seed)))


def test_the_team_and_its_strategy_do_not_change_the_starting_world():
    assert world(lively(turns=None)) == world(lively(turns=None, strategy="greedy", helpers=9))


def test_giving_the_drawn_t_by_hand_changes_nothing():
    drawn = lively(turns=None)
    assert history(play(lively(turns=drawn.turns))) == history(play(drawn))


def test_catching_one_animal_does_not_shift_the_dice_of_the_others():
    paths = []
    for strategy in (Strategy, Puppet):  # the first takes what it stands on, the second does not
        model = stage(strategy=strategy, animal_move_probability=0.5)
        person(model, 1, at=(35, 5))
        put(model, (35, 5))
        far = put(model, (5, 20))
        paths.append([(play(model, 1).turn, far.pos) for _ in range(15)])
    assert paths[0] == paths[1]
    assert len({cell for _, cell in paths[0]}) > 1


def test_looking_at_the_model_never_changes_it():
    watched = lively(track_every=1)
    while watched.running:
        watched.agents.shuffle()
        watched.rng.random()
        random.random()
        watched.grid.get_neighbors((3, 4), moore=True, radius=2)
        watched.grid[3, 4].clear()
        if watched.turn % 20 == 1:
            for table in watched.tables.values():
                table.iloc[:, 0] = -1
        watched.step()
    assert history(watched) == history(play(lively(track_every=1)))


def test_mesas_rng_argument_is_a_seed_too():
    assert world(lively(seed=None, rng=7)) == world(lively(seed=np.int64(7))) != world(lively())
    first, second = (lively(seed=None, rng=np.random.default_rng(7)) for _ in range(2))
    assert world(first) == world(second) == world(lively(seed=first.seed))
    with pytest.raises(ValueError, match="seed or rng"):
        lively(seed=1, rng=2)


def test_zero_is_a_seed():
    assert lively(seed=0).seed == lively(seed=None, rng=0).seed == 0


def test_an_animal_that_another_has_made_step_gets_a_fresh_die_for_its_own_step():
    class Pusher(Animal):
        def step(self):
            self.model.grid.animals[-1].step()

    def cells(fast):
        model = stage(animal_move_probability=0.5, fast=fast)
        model.grid.place_agent(Pusher(model, 0, Gender.MALE), (5, 5))
        pushed = put(model, (20, 20))
        return [(play(model, 1).turn, pushed.pos) for _ in range(15)]

    assert cells(fast=True) == cells(fast=False)
