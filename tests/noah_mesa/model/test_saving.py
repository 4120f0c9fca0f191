"""Copying a game, pickling it, and branching it into other futures."""

import copy
import pickle
import subprocess
import sys

import pytest

from noah_mesa import NoahModel, Rules
from tests.helpers_model import history, lively, person, play

MINE = """
from typing import NamedTuple
from noah_mesa import Greedy
import beside

class Note(NamedTuple):
    turn: int

class Mine(Greedy):
    def move(self, view, heard):
        self.notes = Note(view.turn), beside.Book()
        return super().move(view, heard)
"""
PLAY_ON = """
import pickle, sys
model = pickle.load(sys.stdin.buffer)
model.run_model()
print(model.tables["turns"].to_csv() + model.tables["events"].to_csv())
"""


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda model: pickle.loads(pickle.dumps(model))]
)
def test_a_copy_made_in_mid_game_plays_on_alike_and_apart(clone):
    model = play(lively(), 20)
    twin = play(clone(model))
    assert model.turn == 20
    assert history(twin) == history(play(model))


def test_an_agent_that_is_pickled_with_its_game_stays_in_it():
    model = lively()
    helper, twin = pickle.loads(pickle.dumps((person(model, 1), model)))
    assert helper is person(twin, 1)


def test_a_game_with_a_strategy_file_and_lambdas_plays_on_in_a_process_without_them(tmp_path):
    (tmp_path / "mine.py").write_text(MINE)
    (tmp_path / "beside.py").write_text("class Book: pass")
    game = {"strategy": tmp_path / "mine.py", "rules": Rules(map_size=12, rain_warning=15)}
    model = play(NoahModel(**game, seed=1, model_reporters={"n": lambda m: len(m.agents)}), 10)
    NoahModel(**game)  # which runs the file again
    data = pickle.dumps(model)
    for file in tmp_path.glob("*.py"):
        file.unlink()
    other = subprocess.run([sys.executable, "-c", PLAY_ON], input=data, capture_output=True)
    tables = play(model).tables
    assert (
        other.stdout.decode().split()
        == (tables["turns"].to_csv() + tables["events"].to_csv()).split()
    )


def test_branches_share_their_past_and_each_seed_has_a_future_of_its_own():
    model = play(lively(), 20)
    first, again, other, drawn = (play(model.branch(seed)) for seed in (1, 1, 2, None))
    assert history(first) == history(again) != history(other)
    assert history(drawn) == history(play(model.branch(drawn.branch_seed)))
    assert other.tables["turns"][:20].equals(model.tables["turns"])
    assert (other.turns, other.seed) == (model.turns, model.seed)
    assert history(play(model)) == history(play(lively())) != history(first)


def test_a_branch_gives_every_kind_of_chance_another_future():
    def draws(game):
        people = [person.strategy.briefing.rng for person in game.scheduler.people]
        streams = [game.random, game.rng, *people, *(one.random for one in game.what_ifs)]
        return [stream.random() for stream in streams]

    model = NoahModel(rules=Rules(map_size=9, stumble_probability=0.5, shuffle=True), seed=1)
    every = [*draws(model.branch(1)), *draws(model.branch(2)), *draws(model)]
    assert len(set(every)) == len(every) == 3 * 13
