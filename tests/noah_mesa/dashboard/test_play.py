import io
import threading
import weakref
import zipfile
from base64 import b64decode
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from noah_mesa.agents.checks import InputError

from noah_mesa import NoahModel, Rules, Scenario, Strategy
from noah_mesa.dashboard.noah.help import help_for
from noah_mesa.dashboard.noah.play.frame import Camera
from noah_mesa.dashboard.noah.play.ground import Ground
from noah_mesa.dashboard.noah.play.inspection import Focus
from noah_mesa.dashboard.noah.play.orders import focus_orders, steering_orders
from noah_mesa.dashboard.play import history
from noah_mesa.dashboard.play.player import Player
from noah_mesa.dashboard.play.timeline import Timeline
from noah_mesa.dashboard.views.clock import clock_orders
from noah_mesa.model.what_ifs import WHAT_IFS
from tests.helpers_dashboard import choices_for, noah_kit

RULES = Rules(map_size=80, rain_warning=60)
SCENARIO = Scenario(helpers=3, turns=150, rules=RULES)
KIT = noah_kit()
SMALL = choices_for(KIT, SCENARIO)


def played(choices=SMALL, turns=150, kit=KIT):
    game, _ = kit.start(choices)
    for _ in range(turns):
        game.step()
    return game


def with_world(**changes):
    return choices_for(KIT, replace(SCENARIO, **changes))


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

    game = played(replace(SMALL, strategy="Witness"), kit=noah_kit(strategy=Witness))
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
    ground.look_from(np.array([position]), sight=5, turn=4)
    assert (ground.searched_before(4).sum(), ground.searched_before(5).sum()) == (0, cells)


def test_the_history_thins_out_to_stay_within_its_budget(monkeypatch):
    monkeypatch.setattr(history, "MOST_BYTES", 100_000)
    kept = played().history
    assert sum(moment.size for moment in kept.moments) <= 100_000
    assert kept.every > 1
    assert [moment.turn for moment in kept.moments] == list(range(0, 151, kept.every))


def test_looking_back_leaves_the_game_as_it_would_have_been():
    choices = with_world(rules=replace(RULES, miss_probability=0.3, shuffle=True))
    timeline = Timeline(choices, KIT, with_rival=False)
    timeline.cameras[0].focus = Focus("person", 2, eye=True)
    for _ in range(40):
        timeline.step()
    timeline.go_to(10)
    timeline.step()
    assert (timeline.turn, timeline.reached) == (11, 40)
    while not timeline.at_end:
        timeline.frames(new_scoreboard=True)
        timeline.advance()
    model = NoahModel(scenario=choices.world.scenario, seed=3)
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


def steered_away(turns=5):
    game = played(turns=0)
    game.steer(1)
    game.steered.head_for((70.5, 40.5))
    for _ in range(turns):
        game.step()
    return game, game.steered


@pytest.mark.parametrize("way", ["go_home", "click", "walk"])
def test_a_player_who_lands_stays_until_sent_off_wherever_the_mouse_goes(way):
    game, player = steered_away(turns=7)
    if way == "go_home":
        player.go_home()
        player.point_at((70, 70))
    elif way == "click":
        player.head_for((40.5, 40.5))
        player.point_at((70, 70))
    else:
        player.point_at((0, 40.5))  # beyond the Ark
    for _ in range(10):
        game.step()
    player.point_at((70, 70))
    game.step()
    assert (player.helper.home, player.course) == (True, "stay")
    player.head_for((0, 0))
    for _ in range(3):
        game.step()
    assert not player.helper.home


@pytest.mark.parametrize(("goal", "stays"), [((0, 40.5), False), ((40.5, 40.5), True)])
def test_after_a_few_steps_a_player_stays_only_if_the_mouse_rests_on_the_ark(goal, stays):
    game, player = steered_away(turns=2)
    player.point_at(goal)
    for _ in range(5):
        game.step()
    assert (player.helper.home, player.course == "stay") == (stays, stays)


def test_a_player_halts_on_stay_and_while_the_mouse_is_off_the_map():
    game, player = steered_away()
    start = player.helper.position
    player.point_at(None)
    game.step()
    assert player.helper.position == start
    player.point_at((start[0], 70))
    game.step()
    player.stay()
    player.point_at((0, 0))
    game.step()
    assert player.helper.position == (start[0], start[1] + 1)


@pytest.mark.parametrize(
    ("text", "byte"),
    [("0", 0), (" 255", 255), ("", None), *((bad, None) for bad in ("256", "-1", "1.5", "x"))],
)
def test_a_player_sends_a_byte_or_is_told_why_not(text, byte):
    game, player = steered_away(turns=0)
    player.send("7")
    player.send(text)
    game.step()
    assert {signal.sender: signal.byte for signal in game.people[0].hear()}.get(1) == byte
    assert bool(Camera(game).frame(1).steering["problem"]) == (byte is None and text != "")


@pytest.mark.parametrize(
    "words",
    [
        ("head_for", "nan", 1),
        ("point_at", 1, float("inf")),
        ("steer", 0),
        ("send", [1]),
        ("gather", None),
        ("speed", -1),
        ("go_to", None),
        ("confirm", "1"),
        ("focus", "ghost", 1),
        ("focus", "person", 1.5),
    ],
    ids=str,
)
def test_an_order_with_a_bad_value_never_reaches_the_player(words):
    player = Player(SMALL, KIT, print, with_rival=False)
    orders = clock_orders(player) | focus_orders(player, 0) | steering_orders(player)
    with pytest.raises(InputError):
        orders[words[0]](*words[1:])
    assert player.orders.empty()


def test_an_inspected_animal_has_a_place_when_free_led_and_aboard():
    camera = Camera(played())
    game = camera.game
    (kind, animal), *_ = game.model.ark.berths.items()
    boarded = game.model.ark.boarding_turns[kind]
    camera.pick(Focus("animal", animal.number))
    free, led, aboard = (camera.frame(turn).inspection for turn in (0, boarded, boarded + 1))
    keeper = int(dict(led["facts"])["Now"].removeprefix("led by helper "))
    assert free["at"] == list(game.at(0).animals[animal.number] + 0.5)
    assert led["at"] == list(game.at(boarded).positions[keeper])
    assert aboard["at"] == [40.5, 40.5]


def test_a_marked_species_leaves_the_focus_alone_and_shows_in_a_long_flock():
    rules = replace(RULES, flock_size=30)
    game = played(with_world(populations=[300] * 12, rules=rules), turns=0)
    game.steer(1)
    game.steered.head_for((79, 70))
    for _ in range(45):
        game.step()
    camera, flock = Camera(game), game.people[1].flock
    assert flock[-1].species not in [animal.species for animal in flock[:8]]
    camera.pick(Focus("person", 1, eye=True))
    camera.pick(Focus("species", flock[-1].species))
    frame = camera.frame(45)
    assert (frame.inspection["title"], frame.eye) == ("Helper 1", True)
    assert flock[-1].species in frame.scene["people"][0]["flock"]
    assert dict(frame.marked["facts"])["Led by"] == "helper 1"


def test_while_it_is_dry_an_eye_shows_the_same_whenever_the_flood_comes():
    def shown(turns, eye):
        timeline = Timeline(with_world(turns=turns), KIT, with_rival=False)
        timeline.cameras[0].pick(Focus("person", 1, eye))
        for _ in range(130):
            timeline.advance()
        return vars(timeline.frames(new_scoreboard=True)[0]), timeline.span

    assert shown(191, eye=True) == shown(400, eye=True)
    assert shown(191, eye=False) != shown(400, eye=False)
    assert shown(190, eye=True)[0]["dates"] == (130, 190, 190)


def test_an_eye_holds_its_own_deeds_and_learns_what_is_aboard_only_on_the_ark():
    game, player = steered_away(turns=0)
    seen = set()
    for _ in range(140):
        game.step()
        seen |= {animal.species for animal in player.helper.view.animals}
        if game.model.turn == 110:
            player.go_home()
    camera, truth = Camera(game), Camera(game).frame(139).scoreboard
    camera.frame(139)
    camera.pick(Focus("person", 1, eye=True))
    away = camera.frame(139, new_scoreboard=False).scoreboard
    assert (away["aboard"], away["progress"], away["searched"]) == (0, [[0, 0, 0]], None)
    assert truth["aboard"] > 0
    assert away["unseen"] == 16 - len(seen) > truth["unseen"]
    assert away["carried"] == len(game.at(139).flocks[1])
    assert {event["text"][:8] for event in away["feed"]} <= {"Helper 1", "The rain"}
    assert any(event["text"].startswith("Helper 2") for event in truth["feed"])
    game.step()
    assert player.helper.home
    assert camera.frame(141).scoreboard["aboard"] == game.model.score_aboard


def test_an_eye_in_a_shared_mind_knows_what_the_team_knows():
    camera = Camera(played(with_world(rules=replace(RULES, shared_mind=True)), turns=100))
    truth = camera.frame(100).scoreboard["manifest"]
    camera.pick(Focus("person", 1, eye=True))
    assert camera.frame(100).scoreboard["manifest"] == truth


def test_the_shares_agree_with_the_tables_and_are_hidden_from_a_helpers_eye():
    herding = SMALL.changed("herding.enabled", True, KIT.menu)
    camera = Camera(played(herding, turns=20))
    turns = camera.game.model.tables["turns"]
    inner = camera.frame(12).shares[0]
    recorded = 100 * turns[inner["label"].replace(" ", "_")][:12]
    assert dict(inner["curve"]) == pytest.approx(dict(recorded), abs=0.051)
    assert inner["percent"] == round(recorded[11])
    camera.focus = Focus("person", 1, eye=True)
    assert camera.frame(12).shares == []


def test_a_choice_applies_at_once_only_before_the_game_begins(until):
    shown = []
    player = Player(SMALL, KIT, shown.append, with_rival=False)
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

    choices, kit = replace(SMALL, strategy="Counted"), noah_kit(strategy=Counted)
    players = [
        Player(choices, kit, lambda showing, n=n: shown.update({n: showing.reached}), False)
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
    assert "What if" not in str(help_for(RULES))
    told = str(help_for(replace(RULES, sight=9, miss_probability=0.2, herding={"vision": 3})))
    assert "sees 9 km" in told
    assert told.count("What if") == 2
    for words in ("eyes were imperfect", "miss_probability = 0.2", "as a herd", "vision = 3"):
        assert words in told
    assert all(what_if.about for what_if in WHAT_IFS)


def test_an_earlier_moment_has_the_way_home_of_the_chart_as_it_then_was():
    camera = Camera(played(with_world(rules=replace(RULES, terrain="maze", chart=False)), turns=0))
    game, then = camera.game, []
    camera.pick(Focus("person", 2))  # who finds a short cut on the way home
    for turn in range(150):
        then.append(dict(camera.frame(turn).inspection["facts"])["At"])
        game.step()
    assert [dict(camera.frame(turn).inspection["facts"])["At"] for turn in range(150)] == then


def test_the_steering_panel_has_no_course_in_a_replay_and_no_facts_in_anothers_eye():
    game, _ = steered_away()
    camera = Camera(game)
    now, past = camera.frame(5), camera.frame(2)
    assert (now.steering["course"], now.scene["goal"]) == ("walk", [70.5, 40.5])
    assert (past.steering["course"], past.scene["goal"]) == (None, None)
    camera.pick(Focus("person", 1, eye=True))
    assert camera.frame(5).steering == now.steering
    camera.pick(Focus("person", 2, eye=True))
    assert not camera.frame(5).steering.keys() & {"at", "home", "flock", "heard"}


@pytest.mark.parametrize("world", [{}, {"terrain": "lakes", "blocking": True}])
def test_a_steered_game_is_played_again_on_the_timeline_and_from_its_folder(noah, world):
    def steered(kept_every):
        timeline = Timeline(with_world(rules=replace(RULES, **world)), KIT, with_rival=False)
        (game,) = timeline.games
        game.history.every = kept_every
        for turn in range(70):
            if turn in (5, 20, 21, 50):
                game.steer({5: 1, 20: None, 21: 2, 50: 1}[turn])
            if game.steered and turn % 7 == 0:
                game.steered.head_for((turn + 3.3, 75 - turn))
                game.steered.send(str(turn))
                game.steered.gathering = turn != 42
            timeline.advance()
        return timeline, game

    (timeline, game), (_, whole) = steered(32), steered(1)
    for turn in 40, 10, 55:
        timeline.go_to(turn - turn % 32)
        for _ in range(turn % 32):
            timeline.step()
        assert game.at(turn).turn == turn
        assert game.at(turn).fingerprint == whole.at(turn).fingerprint

    zipfile.ZipFile(io.BytesIO(game.archive()())).extractall()
    assert noah("run game --out again").status == 0
    again, answers = pd.read_csv("again/helpers.csv"), pd.read_csv("game/answers.csv")
    assert again["distance"].tolist() == pytest.approx(game.tables["helpers"]["distance"].tolist())
    assert len(pd.read_csv("again/events.csv")) == len(game.tables["events"])
    assert answers.groupby("helper")["player"].count().tolist()[:3] == [0, 35, 29]
