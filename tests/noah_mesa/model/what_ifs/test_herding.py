from collections import Counter
from dataclasses import replace
from math import dist

import numpy as np
import pytest
from hypothesis import given, settings
from matplotlib.figure import Figure

from noah_mesa import Animal, Herding, NoahModel, Rules, Terrain, load_scenario, plot_map
from tests.helpers_model import (
    MALE,
    Chaotic,
    animals,
    crowded_worlds,
    give,
    history,
    person,
    play,
    put,
    stage,
)

# A flight takes an animal 9 km, so it always shows as a change of cell.
BOLTING = {"speed": 0.9, "flight": 180, "separation": 0, "alignment": 0, "cohesion": 0}


def field(speed=10, **herding):
    """Animals stand still here unless they flee. The helper is at (100.5, 100.5)."""
    model = stage(map_size=300, speed=speed, herding=BOLTING | herding)
    return model, person(model, 1, (100.5, 100.5))


def movers(model, herd):
    before = [animal.pos for animal in herd]
    model.step()
    return [animal.pos != cell for animal, cell in zip(herd, before, strict=True)]


def test_an_animal_flees_from_a_helper_within_its_vision_but_not_from_noah():
    model, _ = field(vision=6)
    near, far, by_noah = put(model, (105, 100)), put(model, (93, 100)), put(model, (31, 30))
    assert movers(model, [near, far, by_noah]) == [True, False, False]
    assert dist(near.pos, (114, 100)) < 2


def test_it_runs_at_its_share_of_a_helpers_speed_for_memory_turns():
    model, _ = field(speed=20, vision=6, memory=4)
    animal = put(model, (105, 100))
    assert [movers(model, [animal]) for _ in range(6)] == [[True]] * 4 + [[False]] * 2
    assert dist(animal.pos, (105, 100)) == pytest.approx(4 * 0.9 * 20, abs=1.5)


def test_the_alarm_spreads_a_hop_a_turn_and_the_herd_settles_together():
    model, helper = field(speed=1, vision=10, memory=6)
    herd = [put(model, (x, 100)) for x in (108, 116, 124, 132, 160)]
    alarmed = []
    for _ in range(7):
        model.step()
        helper.position = 0.0, 0.0
        alarmed.append([animal.number in model.what_ifs[0].herd.alarmed for animal in herd])
    assert np.sum(alarmed, axis=1).tolist() == [2, 3, 4, 4, 4, 4, 0]


def panicked(**herding):
    """How 60 animals stand 20 turns after a fright: their spread, and how far the middle went."""
    model, helper = field(speed=2, vision=30, memory=100, flight=0, **herding)
    herd = [put(model, (105 + i % 8, 97 + i // 8)) for i in range(60)]
    start = np.mean([animal.pos for animal in herd], axis=0)
    model.step()
    helper.remove()
    play(model, 20)
    cells = np.array([animal.pos for animal in herd])
    return cells.std(axis=0).mean(), dist(cells.mean(axis=0), start)


def test_cohesion_gathers_alignment_marches_and_separation_spaces_out():
    loose, drift = panicked(minimum_distance=0)
    tight, _ = panicked(minimum_distance=0, cohesion=90)
    assert tight < loose / 5
    assert panicked(minimum_distance=0, alignment=90)[1] > 30 > 3 * drift
    assert panicked(minimum_distance=3, cohesion=90, separation=90)[0] > 2 * tight


def test_a_turn_is_no_sharper_than_its_limit():
    model, _ = field(speed=20, vision=50, flight=20)
    herd = [put(model, (105, 100)) for _ in range(30)]
    path = [[complex(*animal.pos) for animal in play(model, n) and herd] for n in (0, 1, 1)]
    first, second = np.diff(path, axis=0)
    assert 15 < np.degrees(abs(np.angle(second / first))).max() < 28  # cells blur it a little


def test_a_fleeing_animal_runs_along_a_wall_and_through_a_gap():
    ground = np.ones((60, 60), bool)
    ground[36] = False
    ground[36, 31] = True
    model = stage(map_size=60, terrain=Terrain(ground), herding=BOLTING | {"speed": 0.5})
    person(model, 1, (32.5, 29.5))
    herd = [put(model, (34, 29)) for _ in range(10)]
    play(model, 15)
    assert sum(animal.pos[0] > 36 for animal in herd) > len(herd) / 2


def test_a_caught_animal_forgets_its_fright():
    model, helper = field(speed=1, memory=30)
    animal = put(model, (102, 100))
    model.step()
    model.grid.move_agent(animal, helper.pos)
    give(helper)
    assert animal.keeper is helper
    model.grid.move_agent(animal, (200, 200))
    play(model, 5)
    assert animal.pos == (200, 200)


def test_a_subclass_still_steps_while_it_flees():
    class Ageing(Animal):
        age = 0

        def step(self):
            self.age += 1
            super().step()

    model = stage(animal_move_probability=1, herding={"speed": 0})
    model.grid.place_agent(animal := Ageing(model, 0, MALE), (32, 30))
    play(model, 3)
    assert (animal.age, animal.pos) == (3, (32, 30))


@settings(max_examples=10)
@given(world=crowded_worlds())
def test_the_grid_stays_true_and_a_blind_herd_only_grazes(world):
    def played(herding):
        rules = replace(world["rules"], herding=herding)
        return play(NoahModel(**world | {"rules": rules}, strategy=Chaotic))

    model = played(Herding(speed=0.95))
    free = Counter(animal.pos for animal in animals(model) if animal.free)
    assert not any(map(model.grid.out_of_bounds, free))
    assert free == {cell: len(model.grid.free_animals_in(cell)) for cell in free}
    assert history(played(Herding(vision=0)))["animals"] == history(played(False))["animals"]


def test_the_rings_count_free_carried_and_boarded_animals_and_are_drawn():
    model = stage(map_size=120, herding={"vision": 0})
    helper = person(model, 1)
    give(helper, (0, MALE))
    give(person(model, 1, (50, 30)), (1, MALE))
    for x in (45, 90, 91):
        put(model, (x, 30))
    row = play(model, 1).tables["turns"].iloc[-1]
    assert (row.within_15_km, row.within_30_km, row.within_60_km) == (0.4, 0.6, 0.8)
    assert [ring.radius for ring in plot_map(model, Figure().subplots()).patches] == [15, 30, 60]


def test_the_sheepdog_drives_the_herd_to_the_ark():
    model = play(NoahModel(scenario=load_scenario("sheepdog"), strategy="sheepdog", seed=1))
    turns = model.tables["turns"]
    assert turns.within_30_km[0] < 0.25 < 0.75 < turns.within_30_km.iloc[-1]
    assert turns.within_15_km.iloc[-1] > 0.6
    assert model.stranded == []


def test_the_group_is_given_in_any_of_three_ways():
    assert Rules(herding=True) == Rules(herding={}) == Rules(herding=Herding()) != Rules()
    assert Rules(herding={"vision": 3}).herding == Herding(vision=3)
    assert Rules(herding={"enabled": False, "vision": 3}) == Rules()


@pytest.mark.parametrize(
    ("herding", "message"),
    [
        ({"speed": 1}, "herding.speed: must be a number from 0 to 0.95"),
        ({"visoin": 1}, "Did you mean 'herding.vision'"),
        ("sheep", "herding: must be true or false"),
    ],
)
def test_a_bad_group_is_refused_by_name(herding, message):
    with pytest.raises(ValueError, match=message):
        Rules(herding=herding)
