"""Notes, marks and the meanings of bytes: what is refused, and that none of it changes a game."""

import copy
import pickle
from itertools import count
from math import inf, nan

import numpy as np
import pytest

from noah_mesa import Byte, Mark, Note, StrategyError
from tests.helpers_model import Chaotic, history, lively, person, play, stage


@pytest.fixture
def strategy():
    return person(stage(), 1).strategy


def test_a_note_stands_until_the_next(strategy):
    assert strategy.published_note == Note("", ())
    strategy.publish_note("going home", (1, 2), Mark(np.array([[3, 4], [5, 6]]), "way", 2))
    marks = Mark(((1, 2),), "", 0), Mark(((3, 4), (5, 6)), "way", 2)
    assert strategy.published_note == Note("going home", marks)
    strategy.publish_note("going home")
    assert (first := strategy.published_note) == Note("going home", ())
    strategy.publish_note("going home")
    assert strategy.published_note is first


def test_a_note_is_a_copy(strategy):
    route = [[1, 2]]
    strategy.publish_note("route", Mark(route))
    route[0][0] = 9
    route.append([3, 4])
    assert strategy.published_note.marks[0].points == ((1, 2),)


def test_any_value_becomes_text_and_a_long_one_is_cut(strategy):
    strategy.publish_note(17, Mark([(1, 2)], "x" * 500))
    assert strategy.published_note.text == "17"
    assert strategy.published_note.marks[0].label == Byte(1, "x" * 500).meaning == "x" * 199 + "…"


@pytest.mark.parametrize(
    ("marks", "words"),
    [
        (["here"], "each must be a point"),
        ([None], "each must be a point"),
        ([(1, nan)], "each must be a point"),
        ([Mark([])], "each must be a point"),
        ([Mark((1, 2))], "a Mark with a list of points"),
        ([Mark([(1, 2)], radius=-1)], "radius must be"),
        ([Mark([(1, 2)], radius=inf)], "radius must be"),
        ([Mark([(1, 2)], radius="3")], "radius must be"),
        ([(1, 2)] * 201, "200 points in all"),
        ([Mark((x, 0) for x in count())], "200 points in all"),
    ],
)
def test_a_bad_mark_is_refused_and_the_last_note_stands(strategy, marks, words):
    strategy.publish_note("before")
    with pytest.raises(ValueError, match=words):
        strategy.publish_note("after", *marks)
    assert strategy.published_note.text == "before"


@pytest.mark.parametrize("value", [True, 1.0, "1", None])
def test_a_byte_needs_an_integer(value):
    with pytest.raises(ValueError, match="integer from 0 to 255"):
        Byte(value, "one")


def test_a_byte_out_of_range_is_the_fault_of_its_sender():
    model = stage()
    person(model, 1).strategy.byte = Byte(256, "too much")
    with pytest.raises(StrategyError, match=r"helper 1, turn 0: signal\(\).*255"):
        model.step()


def test_a_listener_gets_only_the_number():
    model = stage()
    person(model, 1).strategy.byte = Byte(np.uint8(4), "I have a lion")
    model.step()
    ((sender, byte),) = person(model, 0).strategy.heard
    assert (sender, byte, type(byte)) == (1, 4, int)


def test_a_byte_that_a_strategy_holds_is_copied_with_its_meaning():
    for twin in (copy.deepcopy(Byte(4, "lion")), pickle.loads(pickle.dumps(Byte(4, "lion")))):
        assert (twin, twin.meaning) == (4, "lion")


def test_notes_and_meanings_never_change_a_game():
    class Talkative(Chaotic):
        def signal(self, view):
            byte = super().signal(view)
            return None if byte is None else Byte(byte, f"in turn {view.turn}")

        def move(self, view, heard):
            self.publish_note(f"heard {len(heard)}", view.position, Mark([(0, 0)], "corner", 3))
            return super().move(view, heard)

    silent = play(lively(track_every=1))
    talkative = play(lively(track_every=1, strategy=Talkative))
    assert history(talkative) == history(silent)
    assert person(talkative, 1).strategy.told == person(silent, 1).strategy.told
