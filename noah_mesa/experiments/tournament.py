"""Strategies against each other: the same scenarios and the same seeds for all."""

from __future__ import annotations

from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING, Any

from agents.checks import InputError
from agents.strategies import BUILT_IN
from noah_mesa.experiments.design import given_settings, require_distinct, require_known
from noah_mesa.experiments.entries import entry_for
from noah_mesa.experiments.request import Options, Request
from noah_mesa.experiments.runner import Runner
from noah_mesa.experiments.submissions import Player, entrants, examined
from noah_mesa.experiments.suites import load_suite, seed_in, suite_label
from noah_mesa.experiments.values import require_few_enough
from noah_mesa.experiments.variants import Run, Variant, settings_for
from noah_mesa.strategy_loader import load_strategy

if TYPE_CHECKING:
    import pandas as pd

SEEDS = 3
# So that one endless loop cannot hold up the marking of a class for ever.
_TIMEOUTS, _OTHER_TIMEOUT = {"quick": 60, "marking": 60}, 600


def tournament(
    strategies: Any,
    *,
    suite: str | PathLike[str] = "quick",
    seeds: int | None = None,
    **options: Any,
) -> pd.DataFrame:
    """Play each strategy on `seeds` seeds (3 by default) of each scenario; return the standings.

    `strategies` is a list of names, files, classes, and folders of submissions. `options` are
    as for `sweep`; a game's arguments override every scenario of the suite.
    """
    runs = played(strategies, suite, seeds=seeds, **options)

    from noah_mesa.experiments.summaries import standings

    return standings(runs)


def played(strategies: Any, suite: object, **keywords: Any) -> pd.DataFrame:
    """The runs."""
    request = Request(SEEDS, **keywords)
    if request.vary or "strategy" in request.setup.values:
        raise InputError("tournament", "takes a list of strategies, and varies nothing else")
    scenarios = load_suite(suite, request.setup)
    label = suite_label(suite, request.setup)
    named = entrants(strategies)
    require_few_enough(len(named) * len(scenarios) * request.seeds)
    timeout = request.options.timeout or _TIMEOUTS.get(str(suite).lower(), _OTHER_TIMEOUT)
    options = replace(request.options, timeout=timeout)

    # A user's code can change even our modules, and so another entry's games.
    isolated = any(str(entrant).lower() not in BUILT_IN for entrant in named)
    with Runner("tournament", options, isolated) as runner:
        variants = [
            Variant(scenario, entry, settings, {"suite": label, "scenario": name})
            for entry, settings in _players(named, request, options)
            for name, scenario in scenarios.items()
        ]
        seeds = range(request.first_seed, request.first_seed + request.seeds)
        runs = [Run(v, seed_in(v.labels["scenario"], seed)) for seed in seeds for v in variants]
        runner.finish(runs)
        return runner.table(runs)


def _players(named: list[Any], request: Request, options: Options) -> list[Player]:
    given = given_settings(request.setup)
    paths = [name for name in named if isinstance(name, str) and name.lower() not in BUILT_IN]
    at_hand = [load_strategy(entrant) for entrant in named if entrant not in paths]
    players = [(entry_for(strategy), settings_for(strategy, given)) for strategy in at_hand]
    players += examined(paths, given, options)
    require_distinct(entry for entry, _ in players)
    if not any(entry.problem for entry, _ in players):
        require_known(given, (name for _, settings in players for name in settings.every))
    return list({player[0].name: player for player in players}.values())
