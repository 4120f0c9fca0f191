"""A strategy may say how long its answer stands. That saves asking, and changes no game."""

import copy
import pickle
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from noah_mesa import (
    Checklist,
    Greedy,
    Helper,
    Homing,
    NoahModel,
    Rules,
    Strategy,
    StrategyError,
    Until,
)
from tests.helpers_model import ARK, animals, history, person, play, put, stage

RESTFUL = ["random", "greedy", "sectors", "planner"]


def walker(goal=(5.5, 30.5), **until):
    """A strategy that heads for `goal`, and lists the turns in which it is asked."""

    class Walker(Strategy):
        def __init__(self, briefing):
            super().__init__(briefing)
            self.asked, self.heard = [], []

        def move(self, view, heard):
            self.asked.append(view.turn)
            self.heard += heard
            return goal

        def stands_until(self, view):
            return Until(**until)

    return Walker


def staged(strategy, helpers=1, at=(25.5, 30.5), **more):
    """Helper 1 stands out of Noah's sight. The rain begins in turn 80."""
    model = stage(helpers, strategy=strategy, turns=100, sight=3, **more)
    return model, person(model, 1, at=at).strategy


def both_ways(change=lambda model: None, when=30, **game):
    """The histories of one game with and without rests, if `change` is made after `when` turns."""
    game = {
        "helpers": 3,
        "populations": [4, 10, 20],
        "rules": Rules(map_size=120, rain_warning=100),
        "turns": 220,
        "strategy": "greedy",
        "seed": 2,
    } | game
    histories = []
    for fast in (True, False):
        model = NoahModel(**game, fast=fast, track_every=1, keep_tables=["notes", "signals"])
        change(play(model, when))
        histories.append(history(play(model)))
    return histories


@st.composite
def roomy_worlds(draw):
    size = draw(st.sampled_from([25, 60, 110]))
    warning = draw(st.sampled_from([20, 45, 70]))
    return {
        "helpers": draw(st.sampled_from([1, 3, 8])),
        "populations": draw(st.lists(st.integers(2, 9), min_size=1, max_size=6)),
        "ark": draw(st.tuples(*[st.sampled_from([0, size // 3, size - 1])] * 2)),
        "turns": draw(st.integers(2 * warning, 3 * warning)),
        "rules": Rules(
            map_size=size,
            rain_warning=warning,
            sight=draw(st.sampled_from([5, 0, 2.5, 12])),
            speed=draw(st.sampled_from([1, 0.4, 3])),
            flock_size=draw(st.sampled_from([4, 1])),
        ),
        "seed": draw(st.integers(0, 2**32)),
    }


@pytest.mark.parametrize("strategy", RESTFUL)
@settings(max_examples=25)
@given(world=roomy_worlds())
def test_the_built_in_strategies_keep_their_promises(strategy, world):
    rested, asked = both_ways(when=0, strategy=strategy, **world)
    assert rested == asked


@pytest.mark.parametrize("strategy", RESTFUL)
def test_the_built_in_strategies_rest_for_most_of_the_standard_game(strategy):
    model, states = NoahModel(turns=2016, strategy=strategy, seed=1), Counter()
    while model.running:
        model.step()
        states.update(model.helpers.get("is_resting"))
    assert states[True] > 0.85 * states.total()


def test_it_is_asked_when_it_arrives_and_when_the_rain_begins():
    model, strategy = staged(walker())
    play(model)
    assert strategy.asked == [0, 20, 80]
    assert person(model, 1).distance == 20


def test_it_is_asked_in_the_turn_that_it_names():
    model, strategy = staged(walker(turn=7))
    play(model, 9)
    assert strategy.asked == [0, 7, 8]


@pytest.mark.parametrize(("species", "first"), [({1}, [7]), (True, [7]), ([0, 2], []), (False, [])])
def test_it_is_asked_while_an_animal_that_it_minds_is_in_sight(species, first):
    model, strategy = staged(walker(species=species))
    put(model, (15, 32), species=1)
    play(model, 15)
    assert strategy.asked[1:2] == first


def test_it_takes_what_it_steps_on():
    model, _ = staged(walker())
    animal = put(model, (15, 30))
    assert play(model, 12).tables["events"]["turn"].tolist() == [9]
    assert animal.pos == (13, 30)


@pytest.mark.parametrize(("people", "turns"), [(True, [0, 8, 14]), (False, [0])])
def test_it_is_asked_when_a_person_comes_or_goes(people, turns):
    model, strategy = staged(lambda b: (walker(people=people) if b.id == 1 else Strategy)(b), 2)
    person(model, 2, at=(15, 31))
    play(model, 18)
    assert strategy.asked == turns


@pytest.mark.parametrize(("signals", "heard"), [(True, [(2, 10)]), (False, [])])
def test_it_is_asked_when_it_hears_a_signal(signals, heard):
    class Caller(Strategy):
        def signal(self, view):
            return view.turn if view.turn in (3, 10) else None

    model, strategy = staged(lambda b: (walker(signals=signals) if b.id == 1 else Caller)(b), 2)
    person(model, 2, at=(15, 31))
    play(model, 18)
    assert strategy.heard == heard


def test_a_walk_into_a_wall_ends_as_it_does_when_asked():
    games = [staged(walker(goal=(-70, 41)), fast=fast)[0] for fast in (True, False)]
    rested, asked = (person(play(model, 60), 1) for model in games)
    assert (rested.position, rested.distance) == (asked.position, asked.distance)


@pytest.mark.parametrize("strategy", RESTFUL)
def test_a_view_is_right_whenever_it_is_read(strategy):
    game = {"rules": Rules(map_size=60, rain_warning=60), "turns": 150, "strategy": strategy}
    rested, asked = (NoahModel(**game, seed=1, fast=fast) for fast in (True, False))
    while asked.running:
        rested.step()
        asked.step()
        for one, other in zip(rested.scheduler.people, asked.scheduler.people, strict=True):
            assert (one.view, one.position, one.pos) == (other.view, other.position, other.pos)
            assert len(rested.grid.get_cell_list_contents([one.pos])) == len(
                asked.grid.get_cell_list_contents([other.pos])
            )


def test_a_subclass_that_overrides_move_is_asked_in_every_turn():
    answers = []

    class Curious(Greedy):
        def move(self, view, heard):
            answers.append(super().move(view, heard))
            return answers[-1]

    play(stage(strategy=Curious, turns=50))
    assert len(answers) == 2 * 50
    assert all(len(point) == 2 for point in answers)


def test_a_subclass_of_helper_steps_in_every_turn():
    class Counting(Helper):
        steps = 0

        def step(self):
            self.steps += 1
            super().step()

    model = play(NoahModel(helpers=2, helper_class=Counting, seed=1), 40)
    assert model.helpers.get("steps") == [40, 40]


class Timid(Homing):
    def must_return(self, view):
        return view.turn % 50 > 30


class Fussy(Checklist):
    def wanted(self, view):
        return super().wanted(view) if view.turn % 9 else []


def with_tool(name, kind):
    def make(briefing):
        strategy = Greedy(briefing)
        setattr(strategy, name, kind(briefing))
        return strategy

    return make


@pytest.mark.parametrize("tool", [("homing", Timid), ("checklist", Fussy)])
def test_a_tool_of_the_users_own_is_asked_in_every_turn(tool):
    rested, asked = both_ways(strategy=with_tool(*tool))
    assert rested == asked


def first(model):
    return person(model, 1)


CHANGES = {
    "position": lambda model: setattr(first(model), "position", (3.25, 100.0)),
    "move_agent": lambda model: model.grid.move_agent(first(model), (100, 7)),
    "distance": lambda model: setattr(first(model), "distance", 0.0),
    "goal": lambda model: setattr(first(model).strategy, "goal", (1.0, 1.0)),
    "strategy": lambda model: setattr(
        first(model), "strategy", Strategy(first(model).strategy.briefing)
    ),
    "speed": lambda model: setattr(model, "rules", replace(model.rules, speed=2)),
    "what-if": lambda model: setattr(model, "rules", replace(model.rules, stumble_probability=0.3)),
    "flood": lambda model: setattr(model, "turns", 200),
    "animal": lambda model: put(model, first(model).pos),
    "add": lambda model: model.add_helper(),
    "remove": lambda model: first(model).remove(),
    "cull": lambda model: [animal.remove() for animal in animals(model)[::2]],
    "step": lambda model: first(model).step(),
    "order": lambda model: model.helpers.sort("id", inplace=True),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_in_mid_game_reaches_those_who_rest(change):
    def checked(model):
        assert first(model).is_resting == model.scheduler.fast
        CHANGES[change](model)

    rested, asked = both_ways(checked, populations=[4, 4])
    assert rested == asked


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda model: pickle.loads(pickle.dumps(model))])
def test_a_copy_made_during_a_rest_plays_the_same_game(copied):
    model = play(NoahModel(rules=Rules(map_size=200, rain_warning=150), turns=300, seed=1), 40)
    assert any(model.helpers.get("is_resting"))
    assert history(play(copied(model))) == history(play(model))


@pytest.mark.parametrize(
    ("answer", "problem"),
    [
        (50, "must return an Until"),
        (Until(turn=7.5), "a turn is a whole number"),
        (Until(species=3), "such as {3, 4}"),
        (Until(species=["lion"]), "such as {3, 4}"),
        (Until(homing=ARK), "not a Homing"),
    ],
)
def test_a_wrong_promise_is_named(answer, problem):
    class Wrong(Strategy):
        def stands_until(self, view):
            return answer

    with pytest.raises(StrategyError, match="stands_until") as raised:
        stage(strategy=Wrong).step()
    assert problem in str(raised.value)
