import dataclasses
from math import nan

import numpy as np
import pytest

from noah_mesa import Rules


def test_the_defaults_are_the_standard_game():
    standard = dataclasses.asdict(Rules())
    assert standard.pop("herding")["enabled"] is False
    assert standard == {
        "map_size": 1000,
        "sight": 5,
        "speed": 1,
        "flock_size": 4,
        "animal_move_probability": 0.5,
        "rain_warning": 1008,
        "signals": True,
        "shuffle": False,
        "miss_probability": 0,
        "mistake_probability": 0,
        "stumble_probability": 0,
        "shared_mind": False,
        "teleport": False,
        "terrain": "plain",
        "roughness": 0.5,
        "habitats": False,
        "chart": True,
        "blocking": False,
        "patches": 0,
        "rising_water": 0,
    }


@pytest.mark.parametrize(
    ("rule", "value"),
    [
        ("map_size", 1),
        ("map_size", 10**6),
        ("map_size", 10.5),
        ("sight", nan),
        ("speed", 0),
        ("flock_size", True),
        ("animal_move_probability", 1.5),
        ("rain_warning", "10"),
        ("stumble_probability", -0.1),
    ],
)
def test_an_absurd_value_is_refused_with_its_range(rule, value):
    with pytest.raises(ValueError, match=rf"{rule}: must be a .*number from .* to "):
        Rules(**{rule: value})


def test_numpy_numbers_become_plain_ones():
    rules = Rules(map_size=np.int16(300), sight=np.int64(2))
    assert (type(rules.map_size), type(rules.sight)) == (int, float)


@pytest.mark.parametrize("spelling", [False, "false", " No", "OFF", 0, np.False_])
def test_a_switch_is_read_as_people_spell_it(spelling):
    assert Rules(signals=spelling).signals is False


@pytest.mark.parametrize("value", ["maybe", 2, None, [False]])
def test_a_switch_is_on_or_off(value):
    with pytest.raises(ValueError, match="signals: must be true or false"):
        Rules(signals=value)
