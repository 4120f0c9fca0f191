"""Perception, the memory map, and the estimate of its position."""

from collections import Counter
from math import inf
from statistics import fmean, pvariance

import pytest

from noah_mesa.library.tyrrell import Action, Kind


def cells_seen(view):
    return {(one.dx, one.dy) for one in view.sightings}


def sightings(world, action, times=800):
    """How often it sees each kind on each cell, after this action."""
    world.do(action)
    counts = Counter()
    for _ in range(times):
        world.animal.sense()
        counts.update((one.kind, one.dx, one.dy) for one in world.animal.view.sightings)
    return Counter({seen: count / times for seen, count in counts.items()})


def test_looking_reaches_further_but_never_beyond_three_cells(stage):
    world, near = stage(), {(0, 0), (2, 1)}
    for at in (*near, (3, 0), (2, 2), (0, -3), (3, 1), (4, 0)):
        world.put(Kind.PREY, *at)
    assert cells_seen(world.do(Action.REST)) == near
    assert cells_seen(world.do(Action.LOOK_AROUND)) == near | {(3, 0), (2, 2), (0, -3)}
    assert cells_seen(world.do(Action.LOOK_E)) == near | {(3, 0), (2, 2)}
    assert cells_seen(world.do(Action.LOOK_N)) == near | {(0, -3)}
    assert cells_seen(world.do(Action.SLEEP)) == {(0, 0)}


@pytest.mark.parametrize(
    ("action", "distance", "chance"),
    [
        (Action.REST, 1, 0.85),
        (Action.REST, 2, 0.7),
        (Action.CLEAN, 2, 0.4),
        (Action.LOOK_AROUND, 2, 0.85),
        (Action.LOOK_E, 2, 0.94),
        (Action.LOOK_W, 2, 0.7),
    ],
)
def test_errors_grow_with_distance_and_depend_on_the_action(stage, action, distance, chance):
    world = stage(misperception=0.15)
    world.put(Kind.MATE, distance, 0)
    assert sightings(world, action)[Kind.MATE, distance, 0] == pytest.approx(chance, abs=0.04)


def test_bad_health_adds_to_them(stage):
    world = stage(misperception=0.2)
    world.put(Kind.MATE, 1, 0)
    world.body.maim(Kind.DANGER, 0.5)
    assert sightings(world, Action.REST)[Kind.MATE, 1, 0] == pytest.approx(0.6, abs=0.04)


def test_vegetation_hides_what_is_behind_it_and_not_what_is_beside_it(stage):
    world = stage(obscuring=1)
    world.put(Kind.COVER, 1, 0)
    world.put(Kind.MATE, 2, 0)
    world.put(Kind.MATE, 0, 2)
    seen = sightings(world, Action.REST)
    assert (seen[Kind.COVER, 1, 0], seen[Kind.MATE, 0, 2]) == (1, 1)
    assert seen[Kind.MATE, 2, 0] == pytest.approx(0.2, abs=0.04)


@pytest.mark.parametrize(("clock", "chance"), [(374, 1), (395, 0.5), (416, 0)])
def test_sight_fades_with_the_light_until_only_its_own_cell_is_left(stage, clock, chance):
    world = stage()
    world.model.sky.clock = clock
    world.put(Kind.WATER)
    world.put(Kind.MATE, 1, 0)
    seen = sightings(world, Action.LOOK_AROUND)
    assert (seen[Kind.WATER, 0, 0], seen[Kind.MATE, 1, 0]) == pytest.approx((1, chance), abs=0.04)


def test_an_error_is_to_see_nothing_or_another_kind_or_what_is_not_there(stage):
    world = stage(misperception=1, confusion=0.3, phantoms=0.1)
    world.put(Kind.MATE, 1, 0)
    seen = sightings(world, Action.REST)
    mistaken = {kind: share for (kind, *at), share in seen.items() if at == [1, 0]}
    assert set(mistaken) == {"prey", "irrelevant", "feline", "avian"}
    assert sum(mistaken.values()) == pytest.approx(0.3, abs=0.04)
    phantoms = [share for (_, *at), share in seen.items() if at == [0, 1]]
    assert sum(phantoms) == pytest.approx(0.1, abs=0.03)


def test_its_feelings_are_noisy(stage):
    world = stage(feeling_noise=0.05)
    felt = [world.do(Action.CLEAN).feelings.water for _ in range(300)]
    assert (fmean(felt), pvariance(felt) ** 0.5) == pytest.approx((0.5, 0.05), abs=0.007)


def test_the_stimuli_of_vigilance_go_by_what_it_saw(stage):
    world = stage(spotting=0)
    cat = world.put(Kind.FELINE, 3, 0)
    assert world.do(Action.REST).time_since_predator == inf
    view = world.do(Action.LOOK_E, Action.REST, Action.REST)
    assert (view.time_since_scan, view.time_since_predator, cat.cell.coordinate) == (2, 2, (15, 12))
    assert world.do(Action.LOOK_AROUND).time_since_scan == 0


@pytest.mark.parametrize("kind", [Kind.COVER, Kind.SHADE, Kind.FRUIT])
def test_the_distance_from_cover_counts_any_protection_that_it_knows(stage, kind):
    world = stage()
    world.put(kind, 0, 2)
    world.put(Kind.CEREAL, 0, 1)
    assert world.do(Action.REST).distance_from_cover == 2
    view = world.do(Action.MOVE_FAST_N)
    assert (view.distance_from_cover, view.distance_from_den) == pytest.approx((4, 29**0.5))


def test_a_view_is_immutable_all_through(stage):
    world = stage()
    world.put(Kind.WATER)
    view = world.do(Action.REST)
    assert view.sightings
    assert view.memories
    assert hash(view) == hash(tuple(view))


# Navigation


def test_the_estimate_drifts_with_each_move_as_far_as_its_variance_says(stage):
    world, errors = stage(drift=0.2), []
    for _ in range(150):
        world.set_down(0, 0)
        world.way.variance = 0
        view = world.do(Action.MOVE_FAST_E, Action.CLEAN, Action.MOVE_S)
        errors += [view.position[0] - 7, view.position[1] - 1]
    assert view.variance == pytest.approx(3 * 0.2**2)
    assert pvariance(errors, 0) == pytest.approx(view.variance, rel=0.2)


def test_in_its_den_it_knows_where_it_is_even_in_the_dark(stage):
    world = stage(drift=0.5)
    world.model.sky.clock = 0
    assert world.do(*[Action.MOVE_W] * 4).variance == 1
    view = world.do(Action.MOVE_W)
    assert (view.position, view.variance) == ((0, 0), 0)


@pytest.mark.parametrize(("kind", "corrects"), [(Kind.LANDMARK, True), (Kind.SHADE, False)])
def test_a_known_landmark_corrects_the_estimate(stage, kind, corrects):
    world = stage()
    world.put(kind, 1, 0)
    world.way.variance = 1
    world.do(Action.REST)
    world.way.x, world.way.variance = 9, 3  # it has roamed, and is 4 cells out
    view = world.do(Action.REST)
    assert (view.position[0], view.variance) == ((6, 0.75) if corrects else (9, 3))


def test_looking_at_a_landmark_for_long_does_not_make_it_surer(stage):
    world = stage()
    world.put(Kind.LANDMARK, 1, 0)
    world.way.variance = 1
    assert world.do(*[Action.CLEAN] * 15).variance == 1


def test_a_place_is_remembered_where_it_seemed_to_be_and_better_with_each_visit(stage):
    world = stage(visit_gap=3)
    world.put(Kind.WATER, 0, 2)
    world.put(Kind.PREY, 1, 0)
    world.way.x, world.way.variance = 7, 1  # it is at 5
    [memory] = world.do(Action.REST, Action.REST).memories
    assert (memory.kind, memory.x, memory.y, memory.variance, memory.visits) == (
        "water",
        7,
        2,
        1,
        1,
    )
    world.way.x = 5
    [memory] = world.do(Action.REST, Action.REST).memories
    assert (memory.x, memory.variance, memory.visits) == (6, 0.5, 2)


def remembering(stage, **parameters):
    """It has seen water, and walked out of its sight."""
    world = stage(**parameters)
    world.put(Kind.WATER, 0, 1, richness=0.9)
    world.do(Action.REST, Action.MOVE_FAST_N)
    return world


def test_a_memory_blurs(stage):
    [memory] = remembering(stage, blur=1).do(*[Action.CLEAN] * 250).memories
    assert memory.variance == pytest.approx(0.5, abs=0.03)
    assert 0 < abs(memory.x - 5) < 3


def test_a_memory_fades_away(stage):
    world = remembering(stage, memory_days=0.1, leanest=1)
    assert world.do(*[Action.CLEAN] * 130).memories
    assert not world.do(*[Action.CLEAN] * 50).memories


def test_a_full_map_gives_up_its_weakest_memory_for_a_stronger(stage):
    world = remembering(stage, memory_size=1, leanest=1)
    world.put(Kind.CEREAL, 1, -2, richness=0.5)
    assert [one.kind for one in world.do(Action.REST).memories] == [Kind.WATER]
    world.put(Kind.FRUIT, -1, -2, richness=1)
    assert [one.kind for one in world.do(Action.REST).memories] == [Kind.FRUIT]


def test_more_visits_make_a_stronger_memory(stage):
    world = stage(memory_size=1, leanest=1, visit_gap=1)
    world.put(Kind.WATER, 0, 1, richness=0.9)
    world.do(*[Action.REST] * 4, Action.MOVE_FAST_N)
    world.put(Kind.FRUIT, -1, -2, richness=1)
    assert [one.kind for one in world.do(Action.REST).memories] == [Kind.WATER]


def test_a_false_memory_lasts_until_it_stands_there(stage):
    world = stage()
    water = world.put(Kind.WATER, 1, 0)
    world.do(Action.REST)
    water.kind = Kind.CEREAL
    assert {one.kind for one in world.do(Action.REST).memories} == {Kind.WATER, Kind.CEREAL}
    assert {one.kind for one in world.do(Action.MOVE_E).memories} == {Kind.CEREAL}
