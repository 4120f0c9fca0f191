"""Maps for tests: drawn in text, or made at random."""

import numpy as np
from hypothesis import strategies as st

from noah_mesa import NoahModel, Rules, Terrain
from tests.helpers_model import Puppet, animals

LANDSCAPES = ["lakes", "islands", "mountains", "maze"]
# A wall with one gap at its far end, and a closed room.
WALLED = """
    ............
    .....@......
    .....@..@@@.
    .....@..@.@.
    .....@..@@@.
    .....@......
    .....@......
    .....@......
"""


def drawn(picture, name="drawn.map"):
    return Terrain(np.array([[letter == "." for letter in row] for row in picture.split()]).T, name)


def map_text(picture):
    rows = picture.split()
    return f"type octile\nheight {len(rows)}\nwidth {len(rows[0])}\nmap\n" + "\n".join(rows) + "\n"


def scattered(width, height, blocked, seed):
    """With single blocked cells anywhere, and a few long walls."""
    rng = np.random.default_rng(seed)
    cells = rng.random((width, height)) >= blocked
    for _ in range(rng.integers(4)):
        x, y = rng.integers(width), rng.integers(height)
        cells[np.s_[x, y:] if rng.random() < 0.5 else np.s_[:x, y]] = False
    cells[rng.integers(width), rng.integers(height)] = True
    return Terrain(cells)


def terrains(longest=40):
    side = st.integers(1, longest) | st.just(longest)
    return st.builds(
        scattered, side, side, st.sampled_from([0.25, 0, 0.1, 0.4]), st.integers(0, 999)
    )


def open_cells(terrain):
    return [tuple(cell) for cell in np.argwhere(terrain.open).tolist()]


@st.composite
def worlds(draw):
    terrain = draw(terrains(30) | st.sampled_from(LANDSCAPES))
    size, warning = draw(st.sampled_from([40, 2, 9, 90])), draw(st.integers(1, 60))
    is_drawn = isinstance(terrain, str)
    anywhere = st.tuples(*[st.integers(0, size - 1)] * 2)
    return {
        "terrain": terrain,
        "ark": draw(anywhere if is_drawn else st.sampled_from(open_cells(terrain))),
        "rules": Rules(
            map_size=size,
            rain_warning=warning,
            speed=draw(st.sampled_from([1, 1, 0.3, 2.5, 7, 100]) | st.floats(0.01, 5)),
            sight=draw(st.sampled_from([5, 0, 1.2])),
            roughness=draw(st.sampled_from([0.5, 0, 1])),
            chart=draw(st.booleans()),
            habitats=draw(st.booleans()),
            shared_mind=draw(st.booleans()),
        ),
        "turns": 2 * warning + draw(st.integers(0, 40)),
        "helpers": draw(st.integers(1, 3)),
        "populations": draw(st.lists(st.integers(2, 20), min_size=1, max_size=5)),
        "seed": draw(st.integers(0, 2**32)),
    }


def staged(picture=WALLED, ark=(2, 6), helpers=1, strategy=Puppet, **rules):
    """A game with no animals. Those put there stand still."""
    rules = Rules(**{"rain_warning": 60, "animal_move_probability": 0} | rules)
    model = NoahModel(
        terrain=drawn(picture),
        ark=ark,
        helpers=helpers,
        populations=[2] * 3,
        rules=rules,
        strategy=strategy,
        turns=2 * rules.rain_warning,
        seed=1,
    )
    for animal in animals(model):
        animal.remove()
    return model
