"""Values that are allowed one by one, but not together."""

from dataclasses import replace

import pytest

from noah_mesa import NoahModel, Rules, Scenario
from noah_mesa.dashboard.noah.limits import require_watchable
from noah_mesa.model.rules import loads


@pytest.mark.parametrize(
    ("helpers", "animals", "rules", "words"),
    [
        (1000, 200_000, {"map_size": 100, "sight": 100}, "200,000,000 sightings.* 5,000,000"),
        (1000, 1_000_000, {"map_size": 2, "sight": 0}, "sightings"),
        (1000, 10_000, {"map_size": 30, "shared_mind": True}, "shared sightings"),
        (1, 100_000, {"map_size": 10, "herding": True}, "10,000,000,000 pairs of neighbours"),
    ],
)
def test_too_much_work_is_refused_before_anything_is_built(helpers, animals, rules, words):
    with pytest.raises(ValueError, match=f"each turn would take about .*{words}.*Take fewer"):
        Scenario(helpers=helpers, populations=[animals], rules=rules)


def test_the_most_helpers_and_animals_fit_on_the_standard_map_with_every_what_if():
    rules = Rules(herding=True, shared_mind=True)
    assert Scenario(helpers=1000, populations=[1_000_000], rules=rules).rules == rules


def test_the_estimate_is_about_what_the_helpers_see():
    rules = Rules(map_size=200, speed=20)
    model = NoahModel(helpers=40, populations=[20_000], rules=rules, strategy="random", seed=1)
    model.run_for(3)
    seen = sum(len(helper.view.animals) for helper in model.helpers)
    assert seen == pytest.approx(loads(40, 20_000, rules)[0].amount, rel=0.15)


def test_the_dashboard_and_rules_that_are_replaced_are_held_to_limits_too():
    scenario = Scenario(helpers=1000, populations=[6000], rules=Rules(map_size=60, sight=20))
    with pytest.raises(ValueError, match="over the dashboard's limit of 1,000,000"):
        require_watchable(scenario)
    model = NoahModel(scenario=scenario, strategy="random")
    with pytest.raises(ValueError, match="sightings"):
        model.rules = replace(model.rules, sight=100)


@pytest.mark.parametrize("more", [{"track_every": 1}, {"agent_reporters": {"x": "pos"}}])
def test_a_game_that_would_record_too_many_rows_is_refused_before_its_first_turn(more):
    model = NoahModel(helpers=300, turns=1_000_000, strategy="random", **more)
    with pytest.raises(ValueError, match=f"{next(iter(more))}: .*limit of 200,000,000"):
        model.run_model()
    assert model.turn == 0
