import copy
import pickle
import re
from dataclasses import fields
from pathlib import Path

import pytest

from noah_mesa import StrategyError, TyrrellModel
from noah_mesa.library.tyrrell import Action, Kind, Mind

THINKERS = ["drives", "free_flow", "priorities"]


def choice(world):
    world.animal.done, world.animal.last_scan = Action.REST, world.model.steps
    world.animal.sense()
    return world.animal.mind.act(world.animal.view)


def test_random_tries_all_35(stage):
    world = stage("random")
    assert {choice(world) for _ in range(400)} == set(Action)


@pytest.mark.parametrize("mind", THINKERS)
@pytest.mark.parametrize(
    ("thing", "state", "expected"),
    [
        ((Kind.WATER, 0, 0), {"water": 0.2}, {"drink"}),
        ((Kind.FRUIT, 0, 2), {"protein": 0.2}, {"move_s", "move_se", "move_sw"}),
        ((Kind.FELINE, 1, 0), {}, {"move_fast_w"}),
        ((Kind.MATE, 0, 0), {}, {"court"}),
    ],
)
def test_each_that_thinks_meets_a_plain_need(stage, mind, thing, state, expected):
    world = stage(mind)
    world.put(*thing)
    world.body.stores |= state
    assert choice(world) in expected


@pytest.mark.parametrize("mind", THINKERS)
def test_each_courts_and_mates_and_is_asleep_at_home_by_night(stage, mind):
    world = stage(mind)
    world.put(Kind.MATE, 2, 0, is_receptive=True)
    world.model.run_for(190)
    assert (world.model.matings, world.at, world.animal.chosen) == (1, (-5, 0), Action.SLEEP)


def test_votes_find_a_compromise_where_the_strongest_drive_alone_does_not(stage):
    chosen = {}
    for mind in ("drives", "free_flow"):
        world = stage(mind, settings={"mating": 0, "cover": 0})
        world.put(Kind.WATER, 2, 0)
        world.put(Kind.CEREAL, 0, 2)
        world.body.stores |= {"water": 0.25, "fat": 0.3}
        chosen[mind] = choice(world)
    assert chosen == {"drives": Action.MOVE_E, "free_flow": Action.MOVE_SE}


def test_priorities_finish_a_drink_and_put_it_before_a_greater_hunger(stage):
    world = stage("priorities", mouthful=0.1, leanest=1)
    world.put(Kind.WATER)
    world.put(Kind.CEREAL, 1, 0)
    world.body.stores |= {"water": 0.39, "fat": 0.2}
    world.model.run_for(5)
    actions = world.model.datacollector.model_vars["action"]
    assert actions[-4:] == ["drink", "drink", "drink", "move_e"]


@pytest.mark.parametrize("mind", THINKERS)
def test_each_beats_random_on_the_same_seeds(mind):
    """A first day. benchmarks/tyrrell.py compares whole lives."""

    def matings(strategy):
        models = [TyrrellModel(strategy, seed=seed, mates=40) for seed in range(4)]
        for model in models:
            model.run_for(300)
        return sum(model.matings for model in models)

    assert matings(mind) >= matings("random") + 8


@pytest.mark.parametrize("answer", [None, "fly", 3, ["rest"], Kind.WATER, Action])
def test_a_wrong_answer_names_the_mind_and_the_step(stage, answer):
    with pytest.raises(StrategyError, match=r"Puppet, step 2: act\(\) returned .* an Action"):
        stage().do("move_n", answer)


def test_an_exception_is_laid_at_the_minds_door():
    class Broken(Mind):
        def act(self, view):
            view.feelings.water = 1

    with pytest.raises(StrategyError, match=r"Broken, step 1: act\(\) raised AttributeError"):
        TyrrellModel(Broken).step()


@pytest.mark.parametrize("arguments", [{"days": 0}, {"failure": 2}, {"sight": "far"}])
def test_bad_input_is_named(arguments):
    with pytest.raises(ValueError, match=next(iter(arguments))):
        TyrrellModel(**arguments)


def played(model):
    model.run_until(200)
    return model.datacollector.model_vars


@pytest.mark.parametrize("mind", ["random", *THINKERS])
def test_a_seed_repeats_a_life(mind):
    first, again, other = (played(TyrrellModel(mind, seed=seed)) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda model: pickle.loads(pickle.dumps(model))])
def test_a_copy_plays_on_as_the_original_does(copied):
    model = TyrrellModel(seed=1)
    model.run_for(150)
    twin = copied(model)
    assert played(twin) == played(model) == played(TyrrellModel(seed=1))


def test_a_life_ends_after_its_days(stage):
    world = stage(days=1)
    world.do(*[Action.CLEAN] * 501)
    assert (world.model.lifetime, world.model.cause_of_death) == (500, "old age")


def test_the_manual_gives_every_parameter_with_its_default():
    page = (Path(__file__).parents[4] / "docs" / "tyrrell.md").read_text("utf-8")
    rows = re.findall(r"`(\w+)` \| ([\d.]+) \|", page.split("### Our own numbers")[1])
    listed = {name: float(value) for name, value in rows}
    assert listed == {one.name: one.default for one in fields(TyrrellModel.Parameters)}
