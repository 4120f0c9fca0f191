from collections import defaultdict

import pytest

from noah_mesa import NoahModel, Rules


def starts(**rules):
    """The species on each cell."""
    model = NoahModel(populations=[5] * 12, rules=Rules(map_size=90, **rules), seed=1)
    cells = defaultdict(set)
    for animal in model.grid.animals:
        cells[animal.pos].add(animal.species)
    return model, cells


def test_the_species_are_dealt_out_among_the_patches():
    _, cells = starts(patches=3)
    assert list(cells.values()) == [set(range(first, 12, 3)) for first in range(3)]
    assert len(starts(patches=50)[1]) == 12


@pytest.mark.parametrize("habitats", [False, True])
def test_on_terrain_a_patch_lies_where_its_animals_may_live(habitats):
    model, cells = starts(patches=1, terrain="islands", habitats=habitats)
    chart = model.helpers[0].strategy.briefing.chart
    assert len(cells) == (len(set(model.species_habitats)) if habitats else 1)
    for cell, species in cells.items():
        assert chart.km_home(cell) < float("inf")
        if habitats:
            assert {model.species_habitats[one] for one in species} == {chart.habitat(cell)}
