"""The buttons of Noah's game, and the numbers that can be edited."""

from pathlib import Path

import mesa
import numpy as np
import pandas as pd
import pytest

from noah_mesa import NoahModel, Rules, Strategy, animate, load_map
from noah_mesa.model.buttons import carry_home, move_pair, send_helpers

FLAGS = "--helpers 2 --animals 2,6,20 --turns 60 --seed 1"
WALLED = "type octile\nheight 3\nwidth 6\nmap\n....@.\n....@.\n....@.\n"


def game(strategy="greedy", ark=None, **rules):
    rules = Rules(**{"map_size": 30, "rain_warning": 8} | rules)
    world = {"helpers": 2, "populations": [2, 6, 20], "turns": 60, "ark": ark}
    return NoahModel(**world, rules=rules, strategy=strategy, seed=1)


def played(model, turns, *changes):
    animate(model, turns, frames=2, change_list=changes)
    return model


def state(model):
    tables = model.tables
    helpers = tables["helpers"].drop(columns="thinking_seconds")
    return [one.to_csv() for one in (helpers, tables["animals"], tables["events"])]


def by_id(model, number):
    return next(one for one in model.agents if one.unique_id == number)


@pytest.mark.parametrize(
    ("line", "by_hand"),
    [
        ("send_helpers(count=2)", lambda m: [m.add_helper(), m.add_helper()]),
        ("move_pair(cell=[3, 4], species=2)", lambda m: move_pair(m, (3, 4), 2)),
        ("carry_home(agent=1)", lambda m: setattr(by_id(m, 1), "pos", m.ark.pos)),
        (
            "agent 1 x=2.5",
            lambda m: setattr(by_id(m, 1), "position", (2.5, by_id(m, 1).position[1])),
        ),
        ("agent 3 y=0", lambda m: setattr(by_id(m, 3), "pos", (by_id(m, 3).pos[0], 0))),
    ],
)
def test_a_listed_change_is_the_one_made_by_hand(line, by_hand):
    listed, handled, unchanged = played(game(), None, f"5: {line}"), game(), game()
    handled.run_for(5)
    by_hand(handled)
    handled.run_model()
    unchanged.run_model()
    assert state(listed) == state(handled) != state(unchanged)


def test_the_other_animals_keep_their_luck():
    changes = "5: move_pair(cell=[0, 0])", "5: send_helpers()", "6: carry_home(agent=1)"
    one, other = (played(game(Strategy, map_size=300), 20, *own) for own in (changes, ()))
    places = [[animal.pos for animal in model.grid.animals] for model in (one, other)]
    assert places[0][2:] == places[1][2:]
    assert max(*places[0][0], *places[0][1]) < 10


def test_a_pair_on_the_ark_and_a_helper_carried_home():
    model = game(Strategy, animal_move_probability=0)
    by_id(model, 1).pos = by_id(model, 2).pos = 3, 4
    assert move_pair(model, (3, 4)) == "It moved a male and a female of species 0 to (3, 4)."
    model.step()
    assert carry_home(model, by_id(model, 1)) == "Helper 1 is on the Ark, and leads 2 animals."
    model.step()
    assert model.species_saved == 1
    with pytest.raises(ValueError, match="no animal of species 0 is free: each is aboard"):
        move_pair(model, (3, 4))
    with pytest.raises(ValueError, match="agent 3: has no number that can be edited now"):
        played(model, 1, "2: agent 3 x=1")


def test_late_helpers_are_counted_and_replayed(noah):
    # Agent 31 is helper 3, since the animals have the numbers between.
    flags = f"{FLAGS} --change '5: send_helpers(count=3)' --change '59: agent 31 x=0'"
    first = noah.outcome(f"{flags} --out first")
    assert (first["helpers"], first["helpers_at_end"], first["stranded_helpers"]) == (2, 5, [3])
    assert pd.read_csv("first/helpers.csv")["helper"].tolist() == [1, 2, 3, 4, 5]
    assert pd.read_csv("first/turns.csv")["helpers_home"].iloc[-1] == 4
    words = noah("run first --out again").out
    assert "1 of 5: helper 3" in words
    assert "5 helpers (2 at the start)" in words
    assert Path("again/events.csv").read_text() == Path("first/events.csv").read_text()


def test_the_limits_on_helpers_hold():
    model = NoahModel(helpers=2, populations=[6000], rules=Rules(map_size=10, sight=20), seed=1)
    with pytest.raises(ValueError, match="count: 1,001 helpers would be over the limit of 1,000"):
        send_helpers(model, 999)
    with pytest.raises(ValueError, match="count: each turn would take about 5,412,000 sightings"):
        send_helpers(model, 900)
    assert len(model.helpers) == 2


@pytest.mark.parametrize(
    ("lines", "problem"),
    [
        (["move_pair(cell=[4, 1])"], r"\(4, 1\) is blocked"),
        (["move_pair(cell=[6, 1])"], "has no cell"),
        (["move_pair(cell=[1, 1], species=3)"], "species: must be a whole number from 0 to 2"),
        (["send_helpers(count=101)"], "count: must be a whole number from 0 to 100"),
        (["carry_home(agent=0)"], "is for a Helper, and agent 0 is a Noah"),
        (["agent 0 x=1"], "has no number that can be edited"),
        (["agent 1 x=4.5"], r"\(4, 1\) is blocked"),
        (["agent 1 x=5.5"], r"no way leads from \(5, 1\) to the Ark"),
        (["agent 1 x=6"], "x: must be a number from 0 to 5.999"),
        (["agent 1 x=2", "agent 2 x=2.5"], r"\(2, 1\) is occupied by another helper"),
        (["agent 3 x=4"], "is blocked"),
        (["agent 3 species=1"], "'species' is not a number of it"),
    ],
)
def test_what_cannot_be_done_is_refused(tmp_path, lines, problem):
    (tmp_path / "walled.map").write_text(WALLED)
    model = game(ark=(1, 1), terrain=load_map(tmp_path / "walled.map"), blocking=True)
    with pytest.raises(ValueError, match=problem):
        played(model, 1, *(f"0: {line}" for line in lines))


def test_nothing_is_put_into_the_water():
    model = game(rising_water=0.9)
    model.run_for(58)
    cell = tuple(np.argwhere(~model.terrain.open)[0].tolist())
    with pytest.raises(ValueError, match="is flooded"):
        move_pair(model, cell, 2)


def test_an_agent_of_ones_own_type_has_its_attributes_edited():
    model = game()
    (wolf := mesa.Agent(model)).hunger = 3
    played(model, 1, f"0: agent {wolf.unique_id} hunger=5")
    assert wolf.hunger == 5
