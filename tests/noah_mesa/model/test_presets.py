"""Each preset loads, and is what its description says."""

import re
from dataclasses import replace
from math import dist
from statistics import mean

import pytest

from noah_mesa import NoahModel, Scenario, load_scenario
from noah_mesa.model.presets import PRESETS


@pytest.mark.parametrize("name", PRESETS)
def test_the_numbers_in_a_description_are_those_of_the_preset(name):
    scenario = load_scenario(name.upper())
    facts = {
        "helpers": scenario.helpers,
        "species": len(scenario.populations),
        "animals": sum(scenario.populations),
    }
    claims = re.findall(r"([\d,]+) (helpers|species|animals)", PRESETS[name].about)
    assert claims
    assert all(f"{facts[what]:,}" == number for number, what in claims)


def test_the_default_preset_is_the_default_scenario_even_beside_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "default").mkdir()
    assert load_scenario("default") == Scenario()


def test_the_default_scenario_saves_some_species_but_not_all():
    model = NoahModel(seed=4)
    model.run_model()
    assert 0 < model.species_saved < len(model.populations)
    assert model.score > 0


def test_in_few_helpers_the_species_take_many_full_flocks():
    scenario = load_scenario("few-helpers")
    assert 2 * len(scenario.populations) / (scenario.helpers * scenario.rules.flock_size) > 10


def test_in_all_rare_each_species_is_one_pair():
    assert set(load_scenario("all-rare").populations) == {2}


def test_in_corner_the_far_side_is_beyond_the_rain_warning():
    scenario = load_scenario("corner")
    assert dist(scenario.ark, (200, 200)) > scenario.rules.rain_warning * scenario.rules.speed


def test_in_short_notice_no_game_could_be_shorter():
    scenario = load_scenario("short-notice")
    assert scenario.turns == 2 * scenario.rules.rain_warning


def test_in_talk_pays_a_muted_planner_saves_fewer_species():
    scenario = load_scenario("talk-pays")

    def share(seed, signals):
        model = NoahModel(
            scenario=scenario, rules=replace(scenario.rules, signals=signals), seed=seed
        )
        model.run_model()
        return model.score / (100 * len(scenario.populations))

    # Ten games can only show that there is a loss. benchmarks/talk.py measures it.
    assert mean(share(seed, True) - share(seed, False) for seed in range(10)) > 0.025


def test_talk_pays_is_also_a_scenario_for_marking():
    assert load_scenario("marking-rules/talk-pays") == load_scenario("talk-pays")
