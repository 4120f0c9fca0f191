"""What the inspector and the map are told of a strategy's notes, goal, marks and bytes."""

import json
from dataclasses import replace

import pytest

from noah_mesa import Byte, Greedy, Mark, Rules, Scenario, Strategy
from noah_mesa.dashboard.noah.play import game
from noah_mesa.dashboard.noah.play.inspection import Focus
from noah_mesa.dashboard.noah.play.orders import focus_orders
from noah_mesa.dashboard.play import history
from noah_mesa.dashboard.play.player import Player
from tests.helpers_dashboard import choices_for, noah_kit

WORLD = Scenario(helpers=3, turns=150, populations=[2], rules=Rules(map_size=80, rain_warning=60))


class Diarist(Strategy):
    """The team walks east together. A note lasts three turns, and its mark one."""

    def signal(self, view):
        return Byte(self.briefing.id, f"secret of {self.briefing.id} in {view.turn}")

    def move(self, view, heard):
        mark = Mark([(1, 2), (view.turn, 4)], f"mark of {self.briefing.id}", 5)
        self.publish_note(f"note {view.turn // 3} of {self.briefing.id}", mark)
        return 70, 40


def camera_on(strategy, turns, person=2, eye=False, world=WORLD):
    kit = noah_kit(strategy=strategy)
    _, camera = kit.start(replace(choices_for(kit, world), label="mine"))
    camera.pick(Focus("person", person, eye))
    for _ in range(turns):
        camera.game.step()
    assert not camera.game.failure
    return camera


def notes_in(frame):
    return [(note["turn"], note["text"]) for note in frame.inspection["notes"]]


def test_the_inspector_tells_the_goal_the_people_in_sight_and_what_bytes_mean():
    frame = camera_on(Diarist, turns=10).frame(10)
    facts = dict(frame.inspection["facts"])
    assert facts["Goal"] == "70.0, 40.0: 20 km east"
    assert facts["People"] == "#1, #3 in sight"
    assert facts["Sends"] == "2: secret of 2 in 9"
    assert frame.inspection["heard"] == [[1, 1, "secret of 1 in 9"], [3, 3, "secret of 3 in 9"]]
    assert frame.inspection["notes"][0] == {"turn": 9, "text": "note 3 of 2", "at": (49, 40)}


def test_every_moment_of_a_thinned_history_has_its_own_thoughts(monkeypatch):
    monkeypatch.setattr(history, "MOST_BYTES", 50_000)
    camera = camera_on(Diarist, turns=150)
    assert camera.game.history.every > 3  # so some notes came and went between two moments
    for turn in range(0, 150, 7):
        frame = camera.frame(turn)
        played = frame.scene["turn"] - 1
        latest = [(3 * n, f"note {n} of 2") for n in range(played // 3, -1, -1)]
        assert notes_in(frame) == latest[:6]
        if played >= 0:
            marks = [[[[1, 2], [played, 4]], "mark of 2", 5]]
            assert frame.scene["thought"] == {"goal": [70, 40], "path": [], "marks": marks}
            assert dict(frame.inspection["facts"])["Sends"].endswith(f" in {played}")


def test_marks_count_against_the_budget_of_the_history(monkeypatch):
    class Scribbler(Diarist):
        def move(self, view, heard):
            self.publish_note("", Mark([(view.turn, y) for y in range(200)]))

    monkeypatch.setattr(history, "MOST_BYTES", 1_000_000)
    plain, scribbled = (camera_on(one, 150).game.history for one in (Diarist, Scribbler))
    assert plain.every == 1 < scribbled.every


def test_an_eye_holds_no_words_but_its_own():
    frame = camera_on(Diarist, turns=2, eye=True).frame(2)
    sent = json.dumps(vars(frame))
    assert [heard[:2] for heard in frame.inspection["heard"]] == [[0, 0], [1, 1], [3, 3]]
    for words in ("secret of", "note 0 of", "mark of"):
        assert [person for person in range(4) if f"{words} {person}" in sent] == [2]


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        (None, "to stay"),
        ((40.5, 40.5), "the Ark: reached"),
        ((40, 44), "40.0, 44.0: 3.0 km north"),
        ((-1e300, 1e300), "north-west, off the map"),
    ],
)
def test_any_goal_is_put_in_words_and_can_be_drawn(goal, words):
    class Fixed(Strategy):
        def move(self, view, heard):
            return goal

    frame = camera_on(Fixed, turns=1).frame(1)
    assert dict(frame.inspection["facts"])["Goal"] == words
    assert all(abs(km) <= 1e8 for km in frame.scene["thought"]["goal"] or ())
    assert frame.inspection["notes"] == []


def test_noah_has_notes_but_no_goal_and_a_note_may_come_before_the_first_turn():
    class Early(Strategy):
        def __init__(self, briefing):
            super().__init__(briefing)
            self.publish_note("ready")

    frame = camera_on(Early, turns=2, person=0).frame(2)
    assert notes_in(frame) == [(-1, "ready")]
    assert "Goal" not in dict(frame.inspection["facts"])


def test_the_notes_tell_when_a_player_steered():
    camera = camera_on(Diarist, turns=1)
    for helper in (2, None):
        camera.game.steer(helper)
        camera.game.step()
    assert notes_in(camera.frame(3)) == [
        (2, "note 0 of 2"),
        (1, "steered by a player"),
        (0, "note 0 of 2"),
    ]


def test_a_full_table_is_closed_with_a_notice_and_the_game_goes_on(monkeypatch):
    monkeypatch.setattr(game, "MOST_ROWS", 40)
    camera = camera_on(Diarist, turns=20)
    assert camera.frame(20).notices == [
        "The table of signals is full, so its download ends with turn 3."
    ]
    assert [camera.game.tables[name].turn.max() for name in ("signals", "notes")] == [3, 18]


@pytest.mark.parametrize("eye", [False, True])
def test_those_who_rest_are_shown_as_if_they_had_been_asked(eye):
    class Restless(Greedy):
        def move(self, view, heard):
            return super().move(view, heard)

    world = replace(WORLD, populations=[2, 6, 20, 40])
    resting, asked = (camera_on(one, 99, eye=eye, world=world) for one in (Greedy, Restless))
    assert any(helper.is_resting for helper in resting.game.model.helpers)
    assert not any(helper.is_resting for helper in asked.game.model.helpers)
    for turn in range(100):
        assert vars(resting.frame(turn)) == vars(asked.frame(turn))


@pytest.mark.parametrize(("turn", "shown"), [(-1, 0), (3, 4), (4, 8), (9, 10)])
def test_a_note_leads_to_the_first_moment_that_is_kept_after_it(until, turn, shown):
    showings, kit = [], noah_kit(strategy=Diarist)
    player = Player(choices_for(kit, replace(WORLD, turns=3000)), kit, showings.append, False)
    for _ in range(10):
        player.step()
    player.go_to(4 if shown == 0 else 0)
    focus_orders(player, 0)["go_past"](turn)
    player.start()
    until(lambda: showings)
    player.close()
    assert showings[-1].frames[0].scene["turn"] == shown
