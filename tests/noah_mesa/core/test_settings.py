"""Settings are checked against the strategy's own class."""

import re
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pytest

from noah_mesa import NoahModel, Rules, Strategy, parameter


class Tunable(Strategy):
    @dataclass(frozen=True)
    class Settings:
        count: int = parameter(3, 1, 9)
        share: "float" = 0.5
        bold: bool = False
        mode: Literal["near", "far"] = "near"
        label: str = ""
        stops: list[int] | None = None

        def __post_init__(self):
            if self.bold and self.mode == "far":
                raise ValueError("cannot be bold and far")


def settings_of(given, strategy=Tunable):
    rules = Rules(map_size=5, rain_warning=5)
    return NoahModel(populations=[2], rules=rules, strategy=strategy, settings=given).settings


@pytest.mark.parametrize(
    ("name", "given", "value"),
    [
        ("count", "9", 9),
        ("count", np.int64(4), 4),
        ("share", "1.500", 1.5),
        ("share", "0,25", 0.25),
        ("share", 1, 1.0),
        ("bold", "true", True),
        ("bold", "no", False),
        ("mode", "far", "far"),
        ("label", "007", "007"),
        ("stops", [1, "2"], (1, 2)),  # not a list, through which the team could talk
    ],
)
def test_a_value_takes_the_type_of_its_field_and_the_rest_keep_defaults(name, given, value):
    assert repr(settings_of({name: given})) == repr(Tunable.Settings(**{name: value}))


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"cuont": 1}, "Did you mean 'count'?"),
        ({"count": 10}, "count: must be a whole number from 1 to 9, not 10"),
        ({"share": float("nan")}, "share: must be a number"),
        ({"bold": "perhaps"}, "bold: "),
        ({"mode": "middle"}, "'near' or 'far'"),
        ({"bold": True, "mode": "far"}, "cannot be bold and far"),
        ([1], "must be names with values"),
    ],
)
def test_a_wrong_setting_is_refused(given, words):
    with pytest.raises(ValueError, match=f"^settings: .*{re.escape(words)}"):
        settings_of(given)


def test_a_strategy_without_settings_says_so():
    with pytest.raises(ValueError, match="There are none"):
        settings_of({"count": 1}, Strategy)


def test_settings_that_could_change_are_refused():
    class Loose(Strategy):
        @dataclass
        class Settings:
            count: int = 1

    with pytest.raises(ValueError, match=r"frozen=True"):
        settings_of(None, Loose)
