"""The places, the day and the weather."""

from collections import Counter
from itertools import groupby
from statistics import fmean

import networkx as nx
import pytest

from noah_mesa import TyrrellModel
from noah_mesa.library.tyrrell import Action, Kind


@pytest.fixture(scope="module")
def worlds():
    return [TyrrellModel(seed=seed) for seed in range(60)]


def cells_of(model, kind):
    return {at for at, place in model.places.items() if place.kind == kind}


def clusters(model, kind):
    graph = nx.grid_2d_graph(25, 25).subgraph(cells_of(model, kind))
    return list(nx.connected_components(graph))


def is_beside_water(model, at):
    return any(max(abs(at[0] - x), abs(at[1] - y)) == 1 for x, y in cells_of(model, Kind.WATER))


@pytest.mark.parametrize(
    ("kind", "least", "most"),
    [
        *[("water", 20, 36), ("cereal", 45, 71), ("fruit", 50, 81), ("cover", 25, 51)],
        *[("shade", 20, 41), ("danger", 5, 21), ("den", 1, 1), ("landmark", 15, 15)],
        *[("prey", 25, 36), ("irrelevant", 5, 21), ("feline", 1, 1), ("avian", 1, 3)],
    ],
)
def test_how_many_there_are_at_first(worlds, kind, least, most):
    counts = [sum(getattr(one, "kind", "") == kind for one in model.agents) for model in worlds]
    assert least <= min(counts) <= least + (most - least) / 4
    assert most >= max(counts) >= most - (most - least) / 3


def test_a_cell_has_one_place_at_most_and_the_animal_starts_in_its_den(worlds):
    for model in worlds:
        places = [one for one in model.agents if hasattr(one, "protection")]
        assert len({one.cell for one in places}) == len(places)
        assert model.grid.dimensions == (25, 25)
        assert {model.animal.cell.coordinate} == cells_of(model, Kind.DEN)
        assert (model.state.health, model.animal.view.variance) == (1, 0)


@pytest.mark.parametrize(("kind", "size"), [("fruit", 5), ("shade", 5), ("danger", 3)])
def test_clusters_are_of_adjacent_cells(worlds, kind, size):
    sizes = Counter(len(one) for model in worlds for one in clusters(model, kind))
    assert sizes.most_common(1)[0][0] == size
    assert not any(found % size for found in sizes)  # two may touch


def test_cover_comes_in_clusters_of_up_to_twelve_mostly_beside_water(worlds):
    found = [(model, one) for model in worlds for one in clusters(model, Kind.COVER)]
    sizes = Counter(len(one) for _, one in found)
    assert min(sizes[size] for size in range(1, 13)) > max(sizes[size] for size in range(16, 52))
    assert 0.8 < fmean(any(is_beside_water(m, at) for at in one) for m, one in found) < 0.97


def test_a_fifth_of_the_cereal_is_beside_water(worlds):
    beside = [is_beside_water(m, at) for m in worlds for at in cells_of(m, Kind.CEREAL)]
    assert fmean(beside) == pytest.approx(0.2, abs=0.02)


@pytest.mark.parametrize(("kind", "share"), [("water", 0.05), ("cereal", 0.05), ("fruit", 0.1)])
def test_the_share_that_is_toxic(worlds, kind, share):
    toxic = [one.is_toxic for model in worlds for one in model.sources if one.kind == kind]
    assert fmean(toxic) == pytest.approx(share, abs=0.015)


@pytest.mark.parametrize(("kind", "chance"), [("water", 5e-5), ("cereal", 5e-5), ("fruit", 2e-5)])
def test_toxicity_changes_with_a_chance_that_the_source_gives_in_percent(stage, kind, chance):
    world = stage()
    source, states = world.put(Kind(kind)), []
    throws = iter([1.01 * chance, 0.99 * chance, 0.99 * chance])
    world.model.random.random = lambda: next(throws)
    for _ in range(3):
        source.step()
        states.append(source.is_toxic)
    assert states == [False, True, False]


@pytest.mark.parametrize(("shows", "seen"), [(1, Kind.TOXIC), (0, Kind.WATER)])
def test_a_toxic_source_may_or_may_not_look_so(stage, shows, seen):
    world = stage(toxin_shows=shows)
    world.put(Kind.WATER, is_toxic=True)
    assert [one.kind for one in world.do(Action.REST).sightings] == [seen]


@pytest.mark.parametrize(("kind", "a_day"), [("fruit", 0.3), ("cereal", 0.2), ("water", 1.5)])
def test_a_source_recovers_at_its_rate_to_its_normal_value(stage, kind, a_day):
    source = stage(leanest=1).put(Kind(kind))
    assert (source.take(0.75), source.take(0.75), source.value) == (0.75, 0.25, 0)
    for _ in range(100):
        source.step()
    assert source.value == pytest.approx(a_day / 5)
    for _ in range(3000):
        source.step()
    assert source.value == 1


def test_cereal_follows_the_rain_of_the_last_days_and_fruit_a_cycle(stage):
    world = stage(leanest=0, rain_days=3, fruit_days=4)
    cereal, fruit, sky = world.put(Kind.CEREAL), world.put(Kind.FRUIT, 1, 1), world.model.sky
    rained, fruits = list(sky.rain), []
    for _ in range(20):
        for _ in range(500):
            sky.step()
        rained.append(sky.rain[-1])
        fruits.append(fruit.value)
        assert cereal.value == pytest.approx(fmean(rained[-3:]))
    assert 3 < sum(rained) < 20
    assert fruits[4:] == pytest.approx(fruits[:-4])
    assert max(fruits) - min(fruits) > 0.7


def test_the_parts_of_a_day_of_500_steps():
    sky, day = TyrrellModel(seed=1).sky, []
    for _ in range(501):
        day.append((sky.part_of_day, sky.light, sky.proximity_of_night, sky.temperature))
        sky.step()
    parts, light, night, heat = zip(*day, strict=True)
    lengths = [(part, round(len(list(steps)) / 500 * 12)) for part, steps in groupby(parts)]
    assert lengths == [
        *[("night", 2), ("sunrise", 1), ("morning", 2), ("midday", 2)],
        *[("afternoon", 2), ("sunset", 1), ("night", 2)],
    ]
    assert [light[step] for step in (0, 83, 125, 375, 417)] == [0, 0, 1, 1, 0]
    assert 1 > light[380] > light[400] > light[416] > 0
    assert [night[step] for step in (0, 100, 250, 375, 417)] == [1, 0, 0, 0.75, 1]
    assert heat[250] - heat[0] == pytest.approx(0.5)
    assert heat[500] != heat[0]  # another day has other weather
