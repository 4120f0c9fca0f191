import numpy as np
import pandas as pd
import pytest
from noah_mesa.analysis.tournament import by_scenario, differences, standings
from scipy import stats


def runs_of(shares):
    """From {strategy: {scenario: a share for each seed}}, where None is a failure."""
    return pd.DataFrame(
        {"scenario": scenario, "strategy": strategy, "seed": seed, "share": share}
        | {"stranded": 0, "thinking_seconds": 1, "error": "boom" if share is None else None}
        for strategy, scenarios in shares.items()
        for scenario, games in scenarios.items()
        for seed, share in enumerate(games)
    )


def test_in_one_scenario_the_difference_is_a_paired_t_interval():
    a, b = [0.2, 0.5, 0.9, 0.4], [0.15, 0.46, 0.83, 0.36]
    row = differences(runs_of({"b": {"s": b}, "a": {"s": a}})).iloc[0]
    assert (row.strategy, row.against, row.within_noise) == ("a", "b", False)
    assert (row.low, row.high) == pytest.approx(tuple(stats.ttest_rel(a, b).confidence_interval()))


def test_over_two_scenarios_the_interval_is_welchs():
    easy, hard = np.array([0.8, 0.9, 0.95]), np.array([0.1, 0.3, 0.12])
    row = standings(runs_of({"a": {"easy": easy, "hard": hard}})).iloc[0]
    welch = stats.ttest_ind(easy / 2, -hard / 2, equal_var=False).confidence_interval()
    assert (row.low, row.high) == pytest.approx(tuple(welch))


@pytest.mark.parametrize(("a", "b"), [([0.5, 0.7], [0.6, 0.5]), ([0.9], [0.1])])
def test_a_doubtful_lead_is_within_the_noise(a, b):
    assert standings(runs_of({"a": {"s": a}, "b": {"s": b}})).within_noise[0]


@pytest.mark.parametrize(("games", "is_noise"), [(2, True), (5, True), (6, False)])
def test_equal_leads_count_only_when_chance_would_hardly_give_their_signs(games, is_noise):
    b = [0.1 * game for game in range(games)]
    runs = runs_of({"a": {"s": [share + 0.1 for share in b]}, "b": {"s": b}})
    assert standings(runs).within_noise[0] == differences(runs).within_noise[0] == is_noise


def test_equal_leads_have_no_interval_and_others_stay_within_what_a_lead_can_be():
    equal = differences(runs_of({"a": {"s": [0.5, 0.7]}, "b": {"s": [0.4, 0.6]}}), (0, 1))
    assert equal[["low", "high"]].isna().all(axis=None)
    wide = differences(runs_of({"a": {"s": [0.1, 1.0]}, "b": {"s": [0.4, 0.2]}}), (0, 1))
    assert (wide.low[0], wide.high[0]) == (-1, 1)


def test_a_failure_counts_as_nothing_saved():
    runs = runs_of(
        {"a": {"s": [0.9, None], "t": [0.3, 0.3]}, "b": {"s": [0.5] * 2, "t": [0.3] * 2}}
    )
    table = standings(runs)
    assert list(table.strategy) == ["b", "a"]
    assert list(table.share) == pytest.approx([0.4, 0.375])
    assert (list(table.failures), list(table.wins)) == ([0, 1], [2, 1])
    assert list(by_scenario(runs)["rank"]) == [1, 2, 1, 1]


def test_only_games_that_all_have_played_count():
    table = standings(runs_of({"a": {"s": [0.2, 1.0]}, "b": {"s": [0.3]}}))
    assert list(zip(table.strategy, table.share, strict=True)) == [("b", 0.3), ("a", 0.2)]


def test_a_shared_mind_is_never_ranked_with_a_legal_strategy():
    runs = runs_of({"legal": {"s": [0.2]}, "telepath": {"s": [0.9]}})
    runs["not_legal"] = [None, "shared mind"]
    assert list(standings(runs).strategy) == ["legal"]
    assert list(standings(runs[1:]).strategy) == ["telepath (shared mind)"]
