"""Strategies against each other: the same scenarios and the same seeds for all."""

from __future__ import annotations

from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING, Any

from noah_mesa.core.code import CodeParameter
from noah_mesa.core.declaration import Suite
from noah_mesa.core.errors import InputError
from noah_mesa.experiments.experiment import Experiment
from noah_mesa.experiments.runner.runner import Runner
from noah_mesa.experiments.runs import require_distinct_and_known, seed_by_seed
from noah_mesa.experiments.submissions import entrants, players_of
from noah_mesa.experiments.suites import scenarios_of, seeds_in, suite_label
from noah_mesa.experiments.values import listed, require_few_enough

if TYPE_CHECKING:
    import pandas as pd

SEEDS = 3


def tournament(
    strategies: Any,
    *,
    suite: str | PathLike[str] | None = None,
    seeds: int | None = None,
    outcome: str | None = None,
    **options: Any,
) -> pd.DataFrame:
    """Play each strategy in the same runs, and return the standings.

    Args:
        strategies: A list of built-in names, files, classes, and folders of submissions. For
            another model, they are values for its parameter `strategy`.
        suite: "quick", "marking", "marking-rules", "course20", "course720", or a folder of
            scenario files. The default is "quick", and for another model the one scenario that
            `options` give.
        seeds: How many runs each scenario gets. The default is 3.
        outcome: What the entries are ranked by, the highest first. The default is `share`, or the
            first that another model reports. A failed game gets a `score` or `share` of 0, and
            the worst value of any other outcome.
        options: As for `sweep`: the model, its parameters, and how the runs are played and kept.
            A parameter overrides every scenario of the suite.

    Returns:
        A row for each entry. `mean_rank` is its mean place in the scenarios, and `wins` counts its
        first places, shared ones too, with a share above 0. `strandings` and `failures` count
        games. `thinking_seconds` is the team's time in a game. `lead` is the difference from the
        next entry, and `error` is the first failure.
    """
    runs, imports = played(strategies, suite, seeds=seeds, **options)
    return marks(runs, imports, outcome)


def marks(runs: pd.DataFrame, imports: dict[str, str], outcome: str | None) -> pd.DataFrame:
    """The standings. If an entry imports a built-in strategy, the column `imports` names that."""
    from noah_mesa.experiments.reports.summaries import standings

    table = standings(runs, outcome)
    # The standings add words to the name of an entry whose games broke the rules.
    names = table["strategy"].str.replace(r" \([^()]*\)$", "", regex=True)
    return table.assign(imports=names.map(imports)) if imports else table


def played(strategies: Any, suite: object, **keywords: Any) -> tuple[pd.DataFrame, dict[str, str]]:
    """The runs, and for each entry that imports built-in strategies their names."""
    experiment = Experiment("tournament", SEEDS, **keywords)
    spec, strategy = experiment.spec, experiment.setup.strategy
    if strategy is None:
        problem = "has no strategies. Give its __init__ an argument called strategy, or use a sweep"
        raise spec.refusal(problem)
    if experiment.vary or "strategy" in experiment.setup.values:
        raise InputError("tournament", "takes a list of strategies, and varies nothing else")
    suite = next(iter(spec.suites), None) if suite is None else suite
    label = suite_label(suite, experiment.setup)
    experiment.setup = experiment.setup.loaded(but=["strategy"])
    scenarios = scenarios_of(suite, experiment.setup)
    timeout = spec.suites.get(str(suite).lower(), Suite(dict)).timeout
    experiment.options = replace(experiment.options, timeout=experiment.options.timeout or timeout)

    takes_code = isinstance(strategy, CodeParameter)
    named = entrants(strategies, strategy) if takes_code else listed("strategies", strategies)
    require_few_enough(len(named) * len(scenarios) * len(experiment.seeds))
    # A user's code can change even our modules, and so another entry's runs.
    isolated = takes_code and any(str(one).lower() not in strategy.built_in for one in named)
    with Runner(experiment, isolated) as runner:
        entries: list[tuple[Any, Any]] = [(value, None) for value in named]
        imports = {}
        if takes_code:
            players = players_of(list(named), experiment)
            require_distinct_and_known(players, experiment.setup.settings)
            entries = [(player.code.name, player) for player in players]
            imports = {one.code.name: ", ".join(one.imports) for one in players if one.imports}
        every = [
            experiment.maker.runs(
                setup.set("strategy", value, "strategies"),
                seeds_in(name, experiment.seeds),
                player,
                suite=label,
                scenario=name or "default",
            )
            for value, player in entries
            for name, setup in scenarios.items()
        ]
        return runner.table(seed_by_seed(every)), imports
