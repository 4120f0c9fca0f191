from random import Random

import pytest

from noah_mesa.library.organisms import DIRECTIONS, STAY, Briefing, Neighbour, View, move, reproduce
from noah_mesa.library.organisms.brains import BRAINS

STILL = {"nascent": 0, "conservative": 0, "optimism": 0, "pessimism": 0, "shyness": 0}


def brain(name, inheritance=None, seed=1, **settings):
    """With v = 10, u = 100 and M = 500."""
    kind = BRAINS[name]
    return kind(Briefing(10, 100, 500, 80, inheritance, kind.Settings(**settings), Random(seed)))


def view(energy, food=0, fed=(), **others):
    neighbours = tuple(Neighbour(one, one in fed, others.get(one)) for one in DIRECTIONS)
    vacant = tuple(one for one in DIRECTIONS if one not in others)
    return View(energy, food, neighbours, vacant, tuple(one for one in fed if one in vacant))


def answers(make, seen):
    """Of many such brains, without the numbers that they bequeath."""
    return {make(seed).act(seen)._replace(inheritance=0) for seed in range(40)}


@pytest.mark.parametrize(
    ("seen", "expected"),
    [
        (view(301, fed=["east", "west"]), {reproduce("east"), reproduce("west")}),
        (view(301, food=3, north=0, east=0), {reproduce("south"), reproduce("west")}),
        (view(300, fed=["east", "west"]), {move("east"), move("west")}),
        (view(300, food=1, fed=["east"]), {STAY}),
        (view(300, fed=["east"], east=0), {STAY}),
        (view(500, north=0, east=0, south=0, west=0), {STAY}),
    ],
)
def test_the_grazer_is_the_reference_brain(seen, expected):
    assert answers(lambda seed: brain("grazer", seed=seed), seen) == expected


def test_random_tries_everything():
    everything = {STAY, *map(move, DIRECTIONS), *map(reproduce, DIRECTIONS)}
    one = brain("random", reproducing=0.3)
    assert {one.act(view(100)) for _ in range(200)} == everything


def test_black_plague_divides_sooner_and_wanders_more_with_age():
    one = brain("black_plague")
    verbs = [one.act(view(350)).verb for _ in range(200)]
    assert (set(verbs[:90]), set(verbs[110:])) == ({"stay"}, {"reproduce"})

    one = brain("black_plague", maturity=1000)
    moves = [one.act(view(100 + age % 2)).verb == "move" for age in range(1000)]
    assert sum(moves[-200:]) > 3 * sum(moves[:200]) > 0


def test_a_farmer_lets_a_field_ripen_unless_it_starves():
    one = brain("farmer", ripening=5)
    assert [one.act(view(200, fed=["east"])) for _ in range(5)] == [STAY] * 4 + [move("east")]
    assert brain("farmer").act(view(30, fed=["east"])) == move("east")


def test_a_farmer_leaves_seed_corn():
    around = {"fed": ["north"], "east": 0, "south": 0}
    assert brain("farmer").act(view(300, food=5, **around)) == STAY
    assert brain("farmer").act(view(450, food=5, **around)) == reproduce("west")
    assert brain("farmer").act(view(450, food=4, **around)) == move("west")


# Purple Pestilence


def purple(seed=1, badge=7, crowding=0, food=4, distance=0, **settings):
    inheritance = int.from_bytes([badge, 63 * crowding, 63 * food, 4 * distance])
    return brain("purple_pestilence", inheritance, seed, **STILL | settings)


def test_it_moves_to_food_before_all_else_and_never_leaves_any():
    one = purple(optimism=1)
    assert one.act(view(150, food=1, north=7)) == STAY
    assert one.act(view(490, fed=["east"])) == move("east")


@pytest.mark.parametrize(
    ("seen", "divides"),
    [
        (view(200, food=1), False),
        (view(201, food=1), True),  # with what lies under it, it has over 3/5
        (view(50, food=1, fed=["east"]), True),
        (view(301), True),
    ],
)
def test_when_one_that_has_eaten_reproduces(seen, divides):
    one = purple()
    one.act(view(100, food=1))
    assert (one.act(seen).verb == "reproduce") == divides


def test_a_surplus_forces_it_to_reproduce():
    one = purple(fertile=1)
    assert [one.act(view(energy, food=1)).verb for energy in (400, 401)] == ["stay", "reproduce"]


def test_it_does_not_reproduce_before_its_first_meal_or_long_after_its_last():
    assert purple().act(view(500)) == STAY
    for energy, verb in ((350, "reproduce"), (349, "stay")):
        one = purple()
        one.act(view(450, food=1, north=0, east=0, south=0, west=0))
        assert one.act(view(energy)).verb == verb


def test_a_child_inherits_the_badge_and_the_estimates():
    parent = purple(badge=99, distance=8, learning=0.5)
    answer = parent.act(view(450, food=1, fed=["east"], north=1, south=2))
    child = brain("purple_pestilence", answer.inheritance)
    assert (answer.direction, child.byte) == ("east", 99)
    assert (child.crowding, child.food, child.distance) == pytest.approx((1, 2.5, 4), abs=0.01)


def test_founders_draw_their_badges():
    assert len({brain("purple_pestilence", seed=seed).byte for seed in range(10)}) > 5


@pytest.mark.parametrize(("distance", "verb"), [(9, "move"), (10, "stay")])
def test_it_wanders_while_food_is_nearer_than_u_over_v(distance, verb):
    assert purple(distance=distance, optimism=1).act(view(200)).verb == verb


def test_it_wanders_less_where_it_has_seen_no_food():
    assert answers(lambda seed: purple(seed, food=0, optimism=1), view(200)) == {STAY}


def test_it_does_not_backtrack():
    one = purple(optimism=1)
    assert one.act(view(200, north=0, south=0, west=0)) == move("east")
    assert one.act(view(190, north=0, south=0, east=0)) == STAY


def test_a_nascent_child_searches_until_it_has_sixteen_moves_left_or_eats():
    assert [purple(nascent=1).act(view(energy)).verb for energy in (161, 160)] == ["move", "stay"]
    one = purple(nascent=1)
    one.act(view(180, food=1))
    assert one.act(view(179)) == STAY


def test_a_conservative_child_moves_only_onto_food():
    one = purple(conservative=1, optimism=1)
    assert [one.act(view(200)), one.act(view(199, fed=["west"]))] == [STAY, move("west")]


def test_it_moves_away_from_friends_in_a_crowd_but_stays_beside_enemies():
    def shy(crowding):
        return lambda seed: purple(seed, shyness=1, crowding=crowding)

    assert answers(shy(0), view(200, west=7)) == {move("east")}
    assert answers(shy(0), view(200, west=8)) == {STAY}
    assert answers(shy(2), view(200, west=7)) == {STAY}
