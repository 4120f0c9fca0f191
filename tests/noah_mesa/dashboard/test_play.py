import threading
import weakref
from base64 import b64decode
from dataclasses import replace

import numpy as np
import pytest

from noah_mesa import NoahModel, Rules, Scenario, Strategy
from noah_mesa.dashboard.choose.choices import Choices
from noah_mesa.dashboard.choose.menu import StrategyMenu
from noah_mesa.dashboard.play import history
from noah_mesa.dashboard.play.frame import Camera
from noah_mesa.dashboard.play.game import Game
from noah_mesa.dashboard.play.ground import Ground
from noah_mesa.dashboard.play.help import help_for
from noah_mesa.dashboard.play.inspection import Focus
from noah_mesa.dashboard.play.player import Player
from noah_mesa.dashboard.play.timeline import Timeline
from noah_mesa.model.what_ifs import WHAT_IFS

RULES = Rules(map_size=80, rain_warning=60)
SMALL = Choices(scenario=Scenario(helpers=3, turns=150, rules=RULES), seed=3)


def played(choices=SMALL, turns=150, menu=None):
    game = Game(choices, menu or StrategyMenu({}))
    for _ in range(turns):
        game.step()
    return game


def with_world(**changes):
    return replace(SMALL, scenario=replace(SMALL.scenario, **changes))


def test_the_scoreboard_of_every_turn_agrees_with_the_tables():
    camera = Camera(played())
    turns = camera.game.model.tables["turns"]
    assert turns["species_saved"].max() > 0
    for row in turns.itertuples():
        frame = camera.frame(row.turn + 1)
        scoreboard, cells = (
            frame.scoreboard,
            np.frombuffer(b64decode(frame.scene["animals"]), "<i2"),
        )
        assert (scoreboard["saved"], scoreboard["half"]) == (
            row.species_saved,
            row.species_half_saved,
        )
        assert (scoreboard["aboard"], scoreboard["carried"]) == (
            row.score_aboard,
            row.animals_carried,
        )
        assert scoreboard["manifest"].count("a") == 2 * row.species_saved + row.species_half_saved
        assert (cells[::2] >= 0).sum() == row.animals_free
        assert all(event["turn"] <= row.turn + 1 for event in scoreboard["feed"])


def test_never_seen_means_that_no_strategy_was_shown_one():
    seen = set()

    class Witness(Strategy):
        def signal(self, view):
            seen.update(animal.species for animal in view.animals)

    game = played(replace(SMALL, strategy="witness"), menu=StrategyMenu({"witness": Witness}))
    assert 0 < Camera(game).frame(150).scoreboard["unseen"] == 16 - len(seen) < 16


def test_a_helpers_eye_holds_only_what_it_was_told():
    camera = Camera(played(with_world(populations=[900]), turns=30))
    camera.focus = Focus("person", 1, eye=True)
    scene, view = camera.frame(30).scene, camera.game.people[1].view
    assert "animals" not in scene
    assert [tuple(one[:2]) for one in scene["sightings"]] == [a.cell for a in view.animals] != []
    assert [person["id"] for person in scene["people"]] == [1, *(p.id for p in view.people)]


@pytest.mark.parametrize(("position", "cells"), [((40.5, 40.5), 101), ((40.0, 40.0), 104)])
def test_the_searched_ground_is_what_the_rules_let_a_person_see(position, cells):
    ground = Ground(RULES)
    ground.look_from(np.array([position]), turn=4)
    assert (ground.searched_before(4).sum(), ground.searched_before(5).sum()) == (0, cells)


def test_the_history_thins_out_to_stay_within_its_budget(monkeypatch):
    monkeypatch.setattr(history, "MOST_BYTES", 100_000)
    kept = played().history
    assert sum(moment.size for moment in kept.moments) <= 100_000
    assert kept.every > 1
    assert [moment.turn for moment in kept.moments] == list(range(0, 151, kept.every))


def test_looking_back_leaves_the_game_as_it_would_have_been():
    choices = with_world(rules=replace(RULES, miss_probability=0.3, shuffle=True))
    timeline = Timeline(choices, StrategyMenu({}), with_rival=False)
    timeline.cameras[0].focus = Focus("person", 2, eye=True)
    for _ in range(40):
        timeline.step()
    timeline.go_to(10)
    timeline.step()
    assert (timeline.turn, timeline.reached) == (11, 40)
    while not timeline.at_end:
        timeline.frames(new_scoreboard=True)
        timeline.advance()
    model = NoahModel(scenario=choices.scenario, seed=3)
    model.run_model()
    assert timeline.games[0].model.tables["events"].equals(model.tables["events"])


def test_a_steered_helper_keeps_to_the_rules_and_can_be_handed_back():
    game = played(turns=0)
    helper, own = game.people[1], game.people[1].strategy
    game.steer(1)
    game.steered.goal = (4000, 40)
    game.step()
    game.steer(None)
    assert (helper.position, helper.strategy, game.repeats) == ((41, 40), own, False)


def test_a_player_is_told_the_way_home_and_of_the_flood_only_in_the_rain():
    camera = Camera(played(turns=0))
    game = camera.game
    game.steer(1)
    first = camera.frame(0)
    assert (first.steering["home"], first.repeats) == (None, True)
    game.steered.goal = (70.5, 10.5)
    for _ in range(90):
        game.step()
    dry, wet = camera.frame(89).steering, camera.frame(90).steering
    assert wet["home"] == {"km": pytest.approx(30 * 2**0.5), "way": "north-west"}
    assert (dry["turns_left"], wet["turns_left"]) == (None, 60)
    assert wet["flock"].startswith(f"{len(game.people[1].flock)} of 4")


def test_the_shares_agree_with_the_tables_and_are_hidden_from_a_helpers_eye():
    herding = SMALL.changed("herding.enabled", True, StrategyMenu({}))
    camera = Camera(played(herding, turns=20))
    turns = camera.game.model.tables["turns"]
    inner = camera.frame(12).shares[0]
    recorded = 100 * turns[inner["label"].replace(" ", "_")][:12]
    assert [percent for _, percent in inner["curve"][1:]] == pytest.approx(recorded, abs=0.051)
    assert inner["percent"] == round(recorded[11])
    camera.focus = Focus("person", 1, eye=True)
    assert camera.frame(12).shares == []


def test_a_choice_applies_at_once_only_before_the_game_begins(until):
    shown = []
    player = Player(SMALL, StrategyMenu({}), shown.append, with_rival=False)
    player.start()

    def helpers_in(turn):
        until(lambda: shown and shown[-1].reached == turn)
        return shown[-1].frames[0].world["helpers"]

    player.choose(with_world(helpers=2))
    player.step()
    assert helpers_in(1) == 2
    player.choose(with_world(helpers=5))
    player.step()
    assert helpers_in(2) == 2
    player.reset()
    assert helpers_in(0) == 5
    player.close()


@pytest.mark.usefixtures("quick_collections")
def test_ten_players_are_independent_and_closing_frees_them(until):
    minds, before, shown = weakref.WeakSet(), set(threading.enumerate()), {}

    class Counted(Strategy):
        def signal(self, view):
            minds.add(self)

    choices, menu = replace(SMALL, strategy="counted"), StrategyMenu({"counted": Counted})
    players = [
        Player(choices, menu, lambda showing, n=n: shown.update({n: showing.reached}), False)
        for n in range(10)
    ]
    for n, player in enumerate(players):
        player.start()
        for _ in range(n + 1):
            player.step()
    until(lambda: shown == {n: n + 1 for n in range(10)})
    assert len(minds) == 40
    for player in players:
        player.close()
    until(lambda: set(threading.enumerate()) <= before)
    assert len(minds) == 0


def test_the_help_explains_the_what_ifs_that_are_on_and_no_others():
    assert help_for(RULES)["what_ifs"] == []
    told = help_for(replace(RULES, sight=9, miss_probability=0.2, herding={"vision": 3}))
    assert told["sight"] == 9
    assert [(one["about"].split("?")[0], one["values"]) for one in told["what_ifs"]] == [
        ("What if eyes were imperfect", {"miss_probability": 0.2}),
        (
            "What if animals fled from helpers, as a herd",
            {"herding.enabled": True, "herding.vision": 3},
        ),
    ]
    assert all(what_if.about for what_if in WHAT_IFS)
