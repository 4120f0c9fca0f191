"""Predators, irrelevant animals, prey and mates."""

from collections import Counter
from math import dist
from statistics import fmean

import pytest

from noah_mesa.library.tyrrell import Action, Kind

SURE = {"spotting": 1, "feline_speed": 1, "avian_speed": 1}


@pytest.mark.parametrize("clock", [250, 0], ids=["noon", "midnight"])
@pytest.mark.parametrize(
    ("kind", "at", "chases"),
    [
        (Kind.FELINE, (2, 1), True),
        (Kind.FELINE, (2, 2), False),  # 2.8 cells away
        (Kind.AVIAN, (3, 0), True),
        (Kind.AVIAN, (3, 1), False),
        (Kind.IRRELEVANT, (2, 0), False),
    ],
)
def test_a_predator_chases_what_it_sees_by_night_as_by_day(stage, clock, kind, at, chases):
    world = stage(**SURE)
    world.model.sky.clock = clock
    other = world.put(kind, *at)
    world.do(Action.REST)
    assert (dist(other.cell.coordinate, (12, 12)) < dist(at, (0, 0))) == chases


def test_freezing_and_vegetation_hide_it_and_best_of_all_together(stage):
    def seen(place, action, is_chasing=False):
        world = stage(spotting=1, losing=1)
        world.put(place)
        world.do(action)
        cat = world.put(Kind.FELINE, 2, 0, is_chasing=is_chasing)
        return fmean(cat.sees(world.animal) for _ in range(2000))

    places = (Kind.WATER, Kind.FRUIT, Kind.SHADE, Kind.COVER)
    assert [seen(one, Action.REST) for one in places] == pytest.approx([1, 0.7, 0.6, 0.2], abs=0.03)
    for is_chasing in (False, True):
        frozen = [seen(place, Action.FREEZE, is_chasing) for place in (Kind.WATER, Kind.COVER)]
        assert frozen == pytest.approx([0.2, 0.04], abs=0.025)


def test_nothing_harms_it_in_its_den(stage):
    world = stage(**SURE, escape=0)
    world.set_down(-5, 0)
    for kind in (Kind.FELINE, Kind.AVIAN, Kind.IRRELEVANT):
        world.put(kind, -5, 0)
    world.do(*[Action.SLEEP] * 20)
    assert not world.body.wounds


@pytest.mark.parametrize("kind", [Kind.FELINE, Kind.AVIAN, Kind.IRRELEVANT])
@pytest.mark.parametrize("escape", [0, 1])
def test_it_is_hurt_on_the_same_cell_unless_it_escapes(stage, kind, escape):
    world = stage(**SURE, escape=escape)
    world.put(kind, 0 if kind is Kind.IRRELEVANT else 1, 0)
    world.do(Action.REST)
    assert list(world.body.wounds) == ([] if escape else [kind])


def test_a_predator_pauses_after_an_attack(stage):
    world, attacks = stage(**SURE, escape=0, predator_pause=4), []
    world.put(Kind.FELINE).attack = lambda animal: attacks.append(world.model.steps)
    world.do(*[Action.REST] * 10)
    assert attacks == [1, 5, 9]


def test_walking_into_a_herd_hurts_even_if_the_herd_moves_on(stage):
    world = stage(escape=0, pace=1)
    world.put(Kind.IRRELEVANT, 1, 0)
    world.do(Action.MOVE_E)
    assert list(world.body.wounds) == [Kind.IRRELEVANT]


@pytest.mark.parametrize(
    ("action", "place", "chance"),
    [
        (Action.REST, Kind.WATER, 0.5),
        (Action.MOVE_FAST_E, Kind.WATER, 0.8),
        (Action.SLEEP, Kind.WATER, 0),
        (Action.REST, Kind.COVER, 0.9),
    ],
)
def test_escape_depends_on_the_action_and_the_vegetation(stage, action, place, chance):
    world = stage()
    world.do(action)
    world.put(place, *world.at)
    assert fmean(world.animal.escapes() for _ in range(2000)) == pytest.approx(chance, abs=0.03)


def attacks_of(world, kind):
    other = world.put(kind)
    return world.harms(lambda: other.attack(world.animal))


def test_the_harm_of_a_feline_and_the_greater_harm_of_an_avian(stage):
    wounds, scars = attacks_of(stage(), Kind.FELINE)
    assert (fmean(one < 0.3 for one in wounds), max(wounds)) == pytest.approx((0.65, 1), abs=0.025)
    assert (fmean(map(bool, scars)), max(scars)) == pytest.approx((0.25, 0.5), abs=0.025)
    assert fmean(next(attacks_of(stage(), Kind.AVIAN))) > 1.15 * fmean(wounds)


def test_the_harm_of_an_irrelevant_animal(stage):
    for harms in attacks_of(stage(), Kind.IRRELEVANT):
        assert (min(harms), fmean(harms), max(harms)) == pytest.approx((0, 0.2, 0.4), abs=0.01)


def test_the_harm_of_an_angry_mate(stage):
    wounds, scars = attacks_of(stage(), Kind.MATE)
    assert (min(wounds), max(wounds)) == pytest.approx((0, 0.25), abs=0.01)
    assert (fmean(map(bool, scars)), max(scars)) == pytest.approx((0.05, 0.2), abs=0.012)


def test_courting_and_then_mating_counts_once(stage):
    world = stage(escape=0)
    world.put(Kind.MATE, is_receptive=True)
    assert world.do(Action.COURT).courted
    world.do(Action.MATE, Action.MATE, Action.COURT, Action.MATE)
    assert (world.model.matings, world.body.wounds) == (1, {})


@pytest.mark.parametrize(
    ("kind", "is_receptive", "actions"),
    [
        (Kind.MATE, True, []),
        (Kind.MATE, False, [Action.COURT]),
        (Kind.MATE, True, [Action.COURT, *[Action.REST] * 5]),  # she has lost patience
        (Kind.PREY, True, [Action.COURT]),
    ],
)
def test_any_other_mating_is_answered_by_an_attack(stage, kind, is_receptive, actions):
    world = stage(escape=0, heat_steps=100_000)
    world.put(kind, is_receptive=is_receptive)
    assert not world.do(*actions).courted
    world.do(Action.MATE)
    assert (world.model.matings, list(world.body.wounds)) == (0, [kind])


def test_a_mate_on_the_next_cell_cannot_be_courted(stage):
    world = stage()
    world.put(Kind.MATE, 1, 0, is_receptive=True)
    assert not world.do(Action.COURT, Action.MOVE_E).courted


def test_a_mate_is_receptive_half_of_the_time(stage):
    world = stage(heat_steps=5)
    mates = [world.put(Kind.MATE, 9, 9) for _ in range(600)]
    before = [one.is_receptive for one in mates]
    world.do(*[Action.REST] * 20)
    after = [one.is_receptive for one in mates]
    changed = [one != other for one, other in zip(before, after, strict=True)]
    assert [fmean(before), fmean(after), fmean(changed)] == pytest.approx([0.5] * 3, abs=0.06)


@pytest.mark.parametrize(
    ("kind", "sizes", "most"),
    [
        ("prey", {1}, 300),
        ("irrelevant", {8}, 200),
        ("feline", {1, 2, 3, 4}, 200),
        ("avian", {1}, 200),
    ],
)
def test_packs_come_in_at_the_edge_up_to_a_limit(stage, kind, sizes, most):
    model = stage(**{f"{kind}_arrivals": 100}).model
    for _ in range(2000):
        model.let_in()
    assert {one.kind for one in model.wildlife} == {kind}
    assert len(model.wildlife) == most
    assert set(Counter(one.leader or one for one in model.wildlife).values()) == sizes
    assert all({0, 24} & {*one.cell.coordinate} for one in model.wildlife)


def test_a_pack_travels_together_and_leaves_together(stage):
    world = stage(pace=1, leaving=1, turning=0)
    world.set_down(-5, 0)
    kind = type(world.put(Kind.IRRELEVANT, heading=(1, 0)))
    [leader] = world.model.wildlife
    pack = [kind(world.model, leader.cell, leader) for _ in range(7)]
    world.do(*[Action.SLEEP] * 12)
    assert leader.cell.coordinate == (24, 12)
    assert max(dist(one.cell.coordinate, (24, 12)) for one in pack) < 2
    world.do(Action.SLEEP)
    assert world.model.wildlife == []
