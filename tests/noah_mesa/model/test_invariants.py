"""What holds after every turn, whatever the world and however wild the strategy."""

from collections import Counter
from math import dist

from hypothesis import given, settings

from noah_mesa import NoahModel
from tests.helpers_model import Chaotic, animals, crowded_worlds


@settings(max_examples=40)
@given(crowded_worlds())
def test_no_animal_appears_or_vanishes(world):
    model = NoahModel(strategy=Chaotic, **world)
    born = set(animals(model))
    while model.running:
        model.step()
        alive = animals(model)
        free = [animal for animal in alive if animal.free]
        carried = [animal for helper in model.helpers for animal in helper.flock]
        assert Counter([*free, *carried, *model.ark.berths.values()]) == Counter(alive)
        assert set(alive) <= born
        assert len(alive) + sum(helper.duplicates for helper in model.helpers) == len(born)
    on_the_grid = [(agent, cell) for agents, cell in model.grid.coord_iter() for agent in agents]
    assert Counter(on_the_grid) == Counter((agent, agent.pos) for agent in model.agents)


@settings(max_examples=40)
@given(crowded_worlds())
def test_no_flock_is_too_large_and_no_move_too_long(world):
    model, rules = NoahModel(strategy=Chaotic, **world), world["rules"]
    while model.running:
        starts = {helper: helper.position for helper in model.helpers}
        cells = {animal: animal.pos for animal in animals(model) if animal.free}
        model.step()
        for helper, start in starts.items():
            assert len(helper.flock) <= rules.flock_size
            assert dist(start, helper.position) <= rules.speed + 1e-9
            assert all(0 <= at < rules.map_size for at in helper.position)
            assert helper.pos == tuple(map(int, helper.position))
        assert all(dist(cell, animal.pos) <= 1 for animal, cell in cells.items() if animal.free)
