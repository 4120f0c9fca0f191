"""The stock-Mesa model is the oracle: given one seed, both must play the very same game."""

from functools import partial

import pytest
from hypothesis import given, settings
from noah_mesa.agents.strategies import BUILT_IN

from examples.stock_mesa import Animal as StockAnimal
from examples.stock_mesa import StockModel
from noah_mesa import NoahModel, Rules
from tests.helpers_model import Chaotic, animals, crowded_worlds, lively, person, play


def state(model, people, free, aboard):
    return {
        "people": [(p.position, p.pos, p.view, getattr(p.strategy, "told", 0)) for p in people],
        # The stock model numbers its agents from 1.
        "flocks": [sorted(a.unique_id - people[0].unique_id for a in p.flock) for p in people],
        "free": [(a.unique_id - people[0].unique_id, a.species, a.gender, a.pos) for a in free],
        "aboard": aboard,
        "totals": (model.turn, model.running, model.species_saved, model.score),
    }


def assert_same_game(ours, stock):
    people = [person(ours, i) for i in range(len(ours.helpers) + 1)]
    while stock.running:
        ours.step()
        stock.step()
        our_free = [animal for animal in animals(ours) if animal.free]
        stock_free = [animal for animal in stock.agents_by_type[StockAnimal] if animal.pos]
        assert state(ours, people, our_free, ours.ark.aboard) == state(
            stock, list(stock.people), stock_free, stock.aboard
        )


@pytest.mark.parametrize("fast", [True, False])
@settings(max_examples=30)
@given(world=crowded_worlds())
def test_they_agree_on_crowded_small_maps(fast, world):
    world |= {"strategy": Chaotic}
    assert_same_game(NoahModel(fast=fast, **world), StockModel(**world))


def test_they_agree_in_a_game_with_every_kind_of_event():
    ours = lively()
    assert_same_game(ours, lively(StockModel))
    assert set(ours.tables["events"]["event"]) == {"obtained", "released", "boarded", "duplicate"}


@pytest.mark.parametrize("name", BUILT_IN)
def test_they_agree_under_each_built_in_strategy(name):
    rules = Rules(map_size=30, rain_warning=40)
    make = partial(lively, rules=rules, turns=120, ark=None, strategy=BUILT_IN[name])
    ours = make()
    assert_same_game(ours, make(StockModel))
    assert ours.score > 0


def test_the_stock_model_stops_at_the_flood():
    # SolaraViz steps on when it draws only every few turns.
    assert play(lively(StockModel, turns=40), 45).turn == 40
