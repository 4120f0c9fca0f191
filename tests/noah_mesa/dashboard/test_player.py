import gc
import math
import threading
import weakref
from queue import SimpleQueue

import numpy as np
import pytest

from noah_mesa import NoahModel
from noah_mesa.dashboard.choices import Choices, first_choices
from noah_mesa.dashboard.player import Player

SHORT = Choices(seed=3, turns=2016, turns_from_seed=False, strategy="greedy", rarest=50, species=4)


@pytest.fixture
def game():
    """A player, and a function that waits for it to show something."""
    shown = SimpleQueue()
    player = Player(SHORT, shown.put)
    player.start()

    def until(wanted):
        while not wanted(showing := shown.get(timeout=60)):
            pass
        return showing

    yield player, until
    player.close()


def test_the_first_choices_are_the_defaults_of_the_model():
    choices = first_choices()
    ours, default = choices.new_game(), NoahModel(seed=choices.seed)
    assert (ours.scenario, ours.strategy) == (default.scenario, default.strategy)


def test_one_choice_makes_way_for_another():
    assert SHORT.changed("rarest", 150).commonest == 150
    assert SHORT.changed("commonest", 10).rarest == 10
    drawn = SHORT.changed("turns_from_seed", True)
    assert drawn.changed("seed", 5).turns == NoahModel(seed=5).turns != drawn.turns
    assert drawn.changed("turns", 3000).changed("seed", 5).turns == 3000


def test_the_last_frame_agrees_with_the_tables(game):
    player, until = game
    player.set_speed(math.inf)
    player.play()
    showing = until(lambda showing: showing.frame.flooded)
    frame, turns = showing.frame, player.table("turns")
    assert not showing.playing
    assert frame.score == turns["score"].iloc[-1] > 0
    for turn, saved, begun in frame.progress:
        row = turns.iloc[turn]
        assert (saved, begun - saved) == (row["species_saved"], row["species_half_saved"])
    free = player.table("animals").query("state == 'free'")
    dots = np.frombuffer(frame.animal_dots, "<i2").reshape(-1, 3)
    assert dots[:, :2].tolist() == free[["x", "y"]].to_numpy().tolist()
    assert (dots[:, 2] == 4).tolist() == player.table("species")["saved"][free["species"]].tolist()


def test_a_choice_applies_at_once_only_before_the_game_begins(game):
    player, until = game
    player.choose(SHORT.changed("helpers", 3))
    player.step()
    assert until(lambda showing: showing.frame.turn == 1).frame.helpers == 3
    player.choose(SHORT.changed("helpers", 5))
    player.step()
    assert until(lambda showing: showing.frame.turn == 2).frame.helpers == 3
    player.reset()
    assert until(lambda showing: showing.frame.turn == 0).frame.helpers == 5


def test_a_failure_is_shown_and_the_player_lives_on(game):
    player, until = game
    player.choose(SHORT.changed("helpers", 0))
    assert "helpers: must be" in until(lambda showing: showing.failure).failure
    player.choose(SHORT.changed("helpers", 2))
    assert until(lambda showing: showing.frame.helpers == 2).failure is None


def test_closing_frees_the_thread_and_the_game():
    before = set(threading.enumerate())
    player = Player(SHORT, lambda showing: None)
    player.start()
    (thread,) = set(threading.enumerate()) - before
    player.play()
    player.close()
    thread.join(60)
    alive, player = weakref.ref(player), None
    gc.collect()
    assert not thread.is_alive()
    assert alive() is None
