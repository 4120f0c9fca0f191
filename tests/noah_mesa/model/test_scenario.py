"""A Scenario is checked, frozen, and within the limits."""

import dataclasses
import itertools
import re

import numpy as np
import pandas as pd
import pytest

from noah_mesa import NoahModel, Rules, Scenario
from noah_mesa.model.scenario import spread


def test_numpy_and_pandas_values_become_plain_ones():
    scenario = Scenario(
        helpers=np.int8(3),
        populations=pd.Series([2.0, 6.0], index=[7, 9]),
        ark=np.array([1, 2], dtype=np.uint16),
        turns=np.int64(2016),
        names=np.array(["lion", "zebra"]),
    )
    plain = Scenario(helpers=3, populations=[2, 6], ark=[1, 2], turns=2016, names=["lion", "zebra"])
    assert repr(scenario) == repr(plain)


def test_the_model_takes_numpy_values():
    model = NoahModel(
        populations=np.array([200, 200], dtype=np.uint8),
        rules=Rules(map_size=np.int32(30), rain_warning=np.int16(20)),
        seed=np.uint64(7),
    )
    assert (sum(model.populations), repr(model.seed)) == (400, "7")


def test_a_scenario_cannot_change():
    populations = [2, 6]
    scenario = Scenario(populations=populations)
    populations.append(1)
    assert scenario.populations == (2, 6)
    with pytest.raises(dataclasses.FrozenInstanceError):
        scenario.helpers = 0


@pytest.mark.parametrize(
    ("field", "last", "beyond", "words"),
    [
        ("helpers", 1, 0, "from 1 to 1,000"),
        ("helpers", 1000, 1001, "from 1 to 1,000"),
        ("populations", (2,), (), "from 1 to 10,000 species"),
        ("populations", (2,) * 10_000, (2,) * 10_001, "from 1 to 10,000 species"),
        ("populations", (2, 999_998), (2, 999_999), "limit of 1,000,000 animals"),
        ("populations", (2,) * 10, (2,) * 9 + (1,), "entry 10 must be"),
        ("turns", 2016, 2015, "from 2,016 to 1,000,000"),
        ("turns", 1_000_000, 1_000_001, "from 2,016 to 1,000,000"),
        ("ark", (0, 0), (0, -1), "from 0 to 999"),
        ("ark", (999, 999), (1000, 999), "from 0 to 999"),
    ],
)
def test_a_limit_is_allowed_and_one_beyond_is_not(field, last, beyond, words):
    assert getattr(Scenario(**{field: last}), field) == last
    with pytest.raises(ValueError, match=f"^{field}: .*{words}"):
        Scenario(**{field: beyond})


@pytest.mark.parametrize(
    ("field", "value", "words"),
    [
        ("helpers", True, "whole number"),
        ("helpers", float("nan"), "whole number"),
        pytest.param("helpers", 10**5000, "more than 30 digits", id="huge"),
        ("populations", [2, 2.5], "the second entry"),
        ("populations", [2, float("inf")], "the second entry"),
        ("populations", np.full((2, 2), 2), "the first entry"),
        ("populations", "26", "must be a list"),
        ("populations", {2, 6}, "must be a list"),
        ("populations", itertools.repeat(2), "10,000 species"),
        ("populations", 20, "mesa.batch_run splits a list"),
        ("ark", np.int64(500), "mesa.batch_run splits a list"),
        ("ark", (1, 2, 3), "two numbers"),
        ("rules", {"sigt": 3}, "Did you mean 'sight'?"),
        ("rules", 5, "must be Rules"),
    ],
)
def test_a_wrong_value_is_refused(field, value, words):
    with pytest.raises(ValueError, match=f"^{field}: .*{re.escape(words)}"):
        Scenario(**{field: value})


@pytest.mark.parametrize(
    ("names", "words"),
    [
        (["lion"], "1 names for 2 species"),
        (["lion", "lion"], "'lion' stands 2 times"),
        *((["lion", name], "the second entry") for name in [" ", 7, "a\nb", "\ud800", "x" * 201]),
    ],
)
def test_names_are_one_different_line_for_each_species(names, words):
    with pytest.raises(ValueError, match=f"^names: .*{words}"):
        Scenario(populations=[2, 2], names=names)


def test_names_that_would_not_fit_in_a_saved_scenario_are_refused():
    with pytest.raises(ValueError, match="limit of 800,000 bytes"):
        Scenario(populations=[2] * 5000, names=[f"{i:200}" for i in range(5000)])


def test_the_rules_set_the_range_of_the_ark_and_of_turns():
    rules = Rules(map_size=30, rain_warning=20)
    assert Scenario(rules=rules, turns=40).turns == 40
    with pytest.raises(ValueError, match="from 0 to 29"):
        Scenario(rules=rules, ark=(30, 0))


@pytest.mark.parametrize("seed", [-1, 1.5, 1e20, 2**128, "7"])
def test_a_seed_is_an_exact_whole_number(seed):
    with pytest.raises(ValueError, match=r"^seed: must be"):
        NoahModel(seed=seed)


def test_spread_rises_by_a_constant_factor():
    assert spread(4, 2, 54) == (2, 6, 18, 54)
    assert spread(1, 5, 100) == (5,)
