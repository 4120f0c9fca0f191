"""Cleaning, food, water, temperature, hazards, and actions that fail."""

from statistics import fmean

import pytest

from noah_mesa.library.tyrrell import DIRECTIONS, MOVE, MOVE_FAST, Action, Kind

STORES = ("fat", "carbohydrate", "protein", "water")


def test_there_are_35_actions():
    assert len(Action) == 35
    assert len({*MOVE.values(), *MOVE_FAST.values()}) == 16


def test_a_move_goes_one_cell_and_a_fast_one_two(stage):
    world = stage()
    for dx, dy in DIRECTIONS:
        world.do(MOVE[dx, dy], MOVE_FAST[dx, dy])
        assert world.at == (3 * dx, 3 * dy)
        world.set_down(0, 0)
    assert (MOVE[0, -1], MOVE_FAST[1, 1]) == (Action.MOVE_N, Action.MOVE_FAST_SE)


def test_the_world_ends_at_its_edge(stage):
    world = stage()
    world.set_down(11, 0)
    view = world.do(Action.MOVE_FAST_E, Action.MOVE_E)
    assert (world.at, view.position) == ((12, 0), (17, 0))
    assert set(view.blocked) == {(1, -1), (1, 0), (1, 1)}


def test_dirt_gathers_and_costs_half_of_itself_in_health(stage):
    world = stage()
    feelings = world.do(*[Action.REST] * 200).feelings
    assert feelings.cleanliness == pytest.approx(0.8, abs=0.02)
    assert feelings.health == pytest.approx(1 - (1 - feelings.cleanliness) / 2)


def test_cleaning_takes_away_15_percent_of_the_dirt(stage):
    world = stage()
    world.body.cleanliness = 0.6
    assert world.do(Action.CLEAN).feelings.cleanliness == pytest.approx(0.659, abs=0.001)


@pytest.mark.parametrize(
    ("kind", "action", "shares"),
    [
        (Kind.CEREAL, Action.EAT_CEREAL, (0.27, 0.55, 0.18, 0)),
        (Kind.FRUIT, Action.EAT_FRUIT, (0.35, 0.47, 0.18, 0)),
        (Kind.PREY, Action.POUNCE, (0.4, 0.3, 0.3, 0)),
        (Kind.WATER, Action.DRINK, (0, 0, 0, 1)),
    ],
)
def test_each_meal_needs_its_own_action_on_its_own_cell(stage, kind, action, shares):
    world = stage(mouthful=0.1, prey_meal=0.1, pounce_success=1, leanest=1)
    meal = world.put(kind, 1, 0)
    others = {Action.EAT_CEREAL, Action.EAT_FRUIT, Action.POUNCE, Action.DRINK} - {action}
    assert world.do(action, Action.MOVE_E, *others).feelings[:4] == (0.5,) * 4
    assert world.do(action).feelings[:4] == pytest.approx([0.5 + share / 10 for share in shares])
    assert meal.cell is None if kind is Kind.PREY else meal.value == pytest.approx(0.9, abs=0.004)


def test_a_pounce_may_miss(stage):
    world = stage(pounce_success=0)
    prey = world.put(Kind.PREY)
    assert (world.do(Action.POUNCE).feelings.fat, prey.cell) == (0.5, world.animal.cell)


def test_too_much_makes_it_vomit_which_heals(stage):
    world = stage(vomit_harm=0.1, healing=10)
    world.put(Kind.CEREAL)
    world.body.stores["carbohydrate"] = 0.74
    feelings = world.do(Action.EAT_CEREAL).feelings
    assert (feelings.carbohydrate, feelings.fat) == (0.75, pytest.approx(0.5 + 0.08 * 0.27))
    assert feelings.health < 0.93
    assert world.do(*[Action.CLEAN] * 5).feelings.health > 0.99


@pytest.mark.parametrize("store", STORES)
def test_a_lack_costs_its_square_for_as_long_as_it_lasts_and_no_more(stage, store):
    world = stage()
    for level, health in ((0.125, 0.75), (0.05, 0.36), (0.25, 1)):
        world.body.stores[store] = level
        assert world.do(*[Action.CLEAN] * 5).feelings.health == pytest.approx(health, abs=0.005)


@pytest.mark.parametrize(("temperature", "health"), [(0.125, 0.75), (0.75, 1), (0.95, 0.36)])
def test_so_do_heat_and_cold(stage, temperature, health):
    world = stage()
    world.body.temperature = temperature
    assert world.do(*[Action.CLEAN] * 5).feelings.health == pytest.approx(health, abs=0.005)


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        ({"protein": 0}, "hunger"),
        ({"water": 0.04, "fat": 0.1}, "thirst"),
        ({"temperature": 0}, "cold"),
        ({"temperature": 1}, "heat"),
    ],
)
def test_it_dies_at_a_health_of_0_of_what_took_most(stage, state, cause):
    world = stage()
    world.body.temperature = state.get("temperature", 0.5)
    world.body.stores |= {name: state[name] for name in STORES if name in state}
    world.do(Action.REST, Action.REST)
    assert (world.model.cause_of_death, world.model.lifetime) == (cause, 1)


def test_wounds_heal_slowly_and_scars_never(stage):
    world = stage(healing=0.5)
    world.body.wound(Kind.FELINE, 0.2)
    world.body.maim(Kind.FELINE, 0.3)
    assert world.do(*[Action.CLEAN] * 100).feelings.health == pytest.approx(0.6, abs=0.01)
    assert world.do(*[Action.CLEAN] * 200).feelings.health == pytest.approx(0.7, abs=0.01)


def test_effort_uses_the_stores_and_warms_it_and_sleep_costs_least(stage):
    uses, heats = [], []
    for action in (Action.SLEEP, Action.REST, Action.MOVE_E, Action.MOVE_FAST_E, Action.MATE):
        world = stage(warming=1, **{f"{store}_use": 1 for store in STORES})
        feelings = world.do(action).feelings
        assert len(set(feelings[:4])) == 1
        uses.append(0.5 - feelings.water)
        heats.append(feelings.temperature)
    assert 0 < uses[0] < uses[1] < uses[2] < uses[3] == uses[4]
    assert uses[2] == pytest.approx(1 / 500)
    assert heats[1] < heats[2] < heats[3] == heats[4]


def test_shade_and_cover_soften_the_noon_and_the_den_keeps_it_out(stage):
    heat = {}
    for kind in (Kind.LANDMARK, Kind.SHADE, Kind.COVER, Kind.DEN):
        world = stage(warming=1, weather_swing=0)
        world.put(kind)
        heat[kind] = world.do(Action.CLEAN).feelings.temperature
    assert list(heat.values()) == pytest.approx([0.75, 0.575, 0.575, 0.5], abs=0.001)


def test_a_toxin_acts_some_time_later(stage):
    world = stage(toxin_delay=5, mouthful=0.01)
    world.put(Kind.WATER, is_toxic=True)
    world.do(Action.DRINK, *[Action.REST] * 4)
    assert not world.body.wounds
    world.do(Action.REST)
    assert list(world.body.wounds) == ["toxin"]


@pytest.mark.parametrize(("kind", "worst"), [(Kind.WATER, 0.2), (Kind.FRUIT, 0.5)])
def test_toxic_water_costs_up_to_a_fifth(stage, kind, worst):
    body = (world := stage(toxin_delay=1, food_toxin=0.5)).body

    def swallow():
        body.swallow(kind, 1e-9, is_toxic=True)
        body.live(1, 0.5)
        body.live(1, 0.5)

    wounds, _ = world.harms(swallow, 500)
    assert (min(wounds), max(wounds)) == pytest.approx((0, worst), abs=0.01)


def test_the_harm_of_a_dangerous_place(stage):
    world = stage()
    wounds, scars = world.harms(world.animal.fall)
    shares = [fmean(low < one < high for one in wounds) for low, high in ((0, 0.6), (0.6, 1))]
    assert shares == pytest.approx([0.4, 0.1], abs=0.025)
    shares = [fmean(low < one < high for one in scars) for low, high in ((0, 0.5), (0.5, 1))]
    assert [*shares, scars.count(1) / len(scars)] == pytest.approx([0.3, 0.05, 0.15], abs=0.025)


def test_a_dangerous_place_harms_whoever_enters_or_runs_through_but_not_who_stays(stage):
    world, falls = stage(), []
    world.put(Kind.DANGER, 1, 0)
    world.animal.fall = lambda: falls.append(world.model.steps)
    world.do(Action.MOVE_FAST_E, Action.MOVE_W, Action.REST, Action.MOVE_W)
    assert falls == [1, 2]


def test_an_action_that_fails_is_a_step_of_rest(stage):
    world = stage(failure=1)
    world.do(Action.MOVE_E)
    assert (world.at, world.animal.chosen, world.animal.done) == ((0, 0), "move_e", "rest")


@pytest.mark.parametrize(("health", "chance"), [(1, 0.1), (0.21, 0.1), (0.1, 0.3)])
def test_failure_is_as_likely_at_any_health_until_it_is_incapacitated(stage, health, chance):
    world = stage(failure=0.1, incapacitated=0.2, dying_failure=0.5)
    world.body.maim(Kind.DANGER, 1 - health)
    assert fmean(world.animal.fails() for _ in range(3000)) == pytest.approx(chance, abs=0.025)
