"""Strategies against each other: the same scenarios and the same seeds for all."""

from __future__ import annotations

from dataclasses import replace
from os import PathLike
from random import Random
from typing import TYPE_CHECKING, Any

from noah_mesa.core.code import CodeParameter
from noah_mesa.core.declaration import Suite
from noah_mesa.core.errors import InputError, say
from noah_mesa.experiments.entries import entrants, players_of
from noah_mesa.experiments.experiment import Experiment
from noah_mesa.experiments.runner.runner import Runner
from noah_mesa.experiments.runs import Player, Run, require_distinct_and_known, seed_by_seed
from noah_mesa.experiments.suites import scenarios_of, seeds_in, suite_label
from noah_mesa.experiments.values import listed, require_few_enough
from noah_mesa.submissions.submission import Submission

if TYPE_CHECKING:
    import pandas as pd

SEEDS = 3
_ANY = Suite(dict)


def tournament(
    strategies: Any,
    *,
    suite: str | PathLike[str] | None = None,
    seeds: int | None = None,
    outcome: str | None = None,
    sandbox: bool = True,
    **options: Any,
) -> pd.DataFrame:
    """Play each strategy in the same runs, and return the standings.

    Args:
        strategies: A list of built-in names, files, classes, and folders or zips of submissions.
            For another model, they are values for its parameter `strategy`.
        suite: "quick", "marking", "marking-rules", "course20", "course720", or a folder of
            scenario files. The default is "quick", and for another model the one scenario that
            `options` give.
        seeds: How many runs each scenario gets. The default is 3.
        outcome: What the entries are ranked by, the highest first. The default is `share`, or the
            first that another model reports. A failed game gets a `score` or `share` of 0, and
            the worst value of any other outcome.
        sandbox: False plays a folder's submissions with your rights, and not in seats. That is
            for code that you trust, on a computer that has no sandbox.
        options: As for `sweep`: the model, its parameters, and how the runs are played and kept.
            A parameter overrides every scenario of the suite.

    Returns:
        A row for each entry. `mean_rank` is its mean place in the scenarios, and `wins` counts its
        first places, shared ones too, with a share above 0. `strandings` and `failures` count
        games. `thinking_seconds` is the team's time in a game. `lead` is the difference from the
        next entry, and `error` is the first failure.
    """
    contest = Contest(strategies, suite, sandbox, seeds=seeds, **options)
    return marks(contest.played(), contest.imports, outcome)


def marks(runs: pd.DataFrame, imports: dict[str, str], outcome: str | None) -> pd.DataFrame:
    """The standings. If an entry imports a built-in strategy, the column `imports` names that."""
    from noah_mesa.experiments.reports.summaries import standings

    table = standings(runs, outcome)
    # The standings add words to the name of an entry whose games broke the rules.
    names = table["strategy"].str.replace(r" \([^()]*\)$", "", regex=True)
    return table.assign(imports=names.map(imports)) if imports else table


class Contest:
    """The entries of a tournament, and the games that each plays."""

    def __init__(self, strategies: Any, suite: object, sandbox: bool, **keywords: Any) -> None:
        self.experiment = experiment = Experiment("tournament", SEEDS, **keywords)
        spec, strategy = experiment.spec, experiment.setup.strategy
        if strategy is None:
            advice = "Give its __init__ an argument called strategy, or use a sweep"
            raise spec.refusal(f"has no strategies. {advice}")
        if experiment.vary or "strategy" in experiment.setup.values:
            raise InputError("tournament", "takes a list of strategies, and varies nothing else")
        suite = next(iter(spec.suites), None) if suite is None else suite
        self.label = suite_label(suite, experiment.setup)
        experiment.setup = experiment.setup.loaded(but=["strategy"])
        self.scenarios = scenarios_of(suite, experiment.setup)
        self._suite = spec.suites.get(str(suite).lower(), _ANY)
        timeout = experiment.options.timeout or self._suite.timeout
        experiment.options = replace(experiment.options, timeout=timeout)

        self._sandbox, self._takes_code = sandbox, isinstance(strategy, CodeParameter)
        self._named: list[Any] = []
        #: One for each entry. With a model that takes no code, none.
        self.players: list[Player] = []
        self.enter(strategies)

    def enter(self, strategies: Any) -> None:
        experiment, strategy = self.experiment, self.experiment.setup.strategy
        named = entrants if self._takes_code else lambda given, _: listed("strategies", given)
        self._named += (new := list(named(strategies, strategy)))
        require_few_enough(len(self._named) * len(self.scenarios) * len(experiment.seeds))
        if self._takes_code:
            self.players += players_of(new, experiment, self._sandbox)

    def draw_secrets(self) -> None:
        """From the first seed, for all that the suite would give away and the user has left."""
        if (draw := self._suite.secrets) is None:
            return
        given = self.experiment.setup.values
        for name, world in self._suite.scenarios().items():
            drawn = draw(world, Random(f"{self.experiment.seeds[0]} {name}"))
            drawn = {key: value for key, value in drawn.items() if key not in given}
            self.scenarios[name] = self.scenarios[name].changed(drawn, f"scenario {name}")

    @property
    def imports(self) -> dict[str, str]:
        """For each entry that imports built-in strategies, their names."""
        return {one.code.name: ", ".join(one.imports) for one in self.players if one.imports}

    def played(self) -> pd.DataFrame:
        """The runs."""
        experiment, named = self.experiment, self._named
        seated = [one for one in named if self._sandbox and isinstance(one, Submission)]
        if seated and "seed" not in experiment.setup.values:
            say("anybody can know these seeds. To mark a class on secret ones, use noah mark")
        # A user's code can change even our modules, and so another entry's runs.
        isolated = self._takes_code and any(
            one not in seated and str(one).lower() not in experiment.setup.strategy.built_in
            for one in named
        )
        with Runner(experiment, isolated) as runner:
            if not self._takes_code:
                return runner.table(seed_by_seed([r for one in named for r in self.runs(one)]))
            require_distinct_and_known(self.players, experiment.setup.settings)
            every = [runs for one in self.players for runs in self.runs(one.code.name, one)]
            return runner.table(seed_by_seed(every))

    def runs(self, value: object, player: Player | None = None) -> list[list[Run]]:
        """Those of one entry, by scenario."""
        return [
            self.experiment.maker.runs(
                setup.set("strategy", value, "strategies"),
                seeds_in(name, self.experiment.seeds),
                player,
                suite=self.label,
                scenario=name or "default",
            )
            for name, setup in self.scenarios.items()
        ]
