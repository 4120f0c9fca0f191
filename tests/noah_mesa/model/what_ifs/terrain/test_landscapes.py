import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import ndimage

from noah_mesa import NoahModel, Rules, Strategy

pytestmark = pytest.mark.parametrize("name", ["lakes", "islands", "mountains", "maze"])


def ground(name, seed=1, ark=None, size=200, **rules):
    rules = Rules(map_size=size, **rules)
    return NoahModel(terrain=name, seed=seed, ark=ark, rules=rules, strategy=Strategy).terrain.open


def test_it_follows_from_the_seed(name):
    assert (ground(name) == ground(name, habitats=True)).all()
    assert (ground(name) != ground(name, seed=2)).any()


def test_more_roughness_blocks_more(name):
    shares = [ground(name, roughness=roughness).mean() for roughness in (0, 0.5, 1)]
    assert shares[0] > shares[1] > shares[2] > 0.35


@settings(max_examples=25)
@given(
    size=st.integers(2, 120),
    place=st.tuples(*[st.floats(0, 0.999)] * 2),
    roughness=st.sampled_from([1, 0.5, 0]),
    seed=st.integers(0, 999),
)
def test_the_ark_always_stands_on_the_largest_area(name, size, place, roughness, seed):
    ark = int(place[0] * size), int(place[1] * size)
    areas, _ = ndimage.label(ground(name, seed, ark, size, roughness=roughness))
    sizes = np.bincount(areas.ravel())[1:]
    assert areas[ark]
    assert sizes[areas[ark] - 1] == sizes.max() >= size**2 / 12
    if name != "lakes" and size > 30:  # bridges, passes and doors join nearly all
        assert sizes.max() > 0.9 * sizes.sum()
