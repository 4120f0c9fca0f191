"""What the explore form asks, checked and turned into runs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import prod
from pathlib import Path
from typing import Any

from agents.checks import InputError, counted, unknown
from noah_mesa.core.parameters import Parameter, count
from noah_mesa.core.spec import spec_of
from noah_mesa.dashboard.choose.choices import Choices
from noah_mesa.dashboard.choose.controls import Control, rule_controls, setting_controls
from noah_mesa.dashboard.choose.menu import StrategyMenu
from noah_mesa.dashboard.choose.recipes import Recipe, sweep_recipe
from noah_mesa.dashboard.limits import MAX_RUN_SECONDS, MAX_RUNS, require_watchable
from noah_mesa.experiments import sweep
from noah_mesa.experiments.experiment import Experiment
from noah_mesa.experiments.runs import Run
from noah_mesa.experiments.values import listed
from noah_mesa.model.parameters import scenario_of


@dataclass(frozen=True)
class SweepForm:
    choices: Choices
    vary: dict[str, list[Any]]
    strategies: list[str]
    seeds: int

    @property
    def columns(self) -> list[str]:
        """Where a table of runs has the varied parameters."""
        settings = {name: name.removeprefix("settings.") for name in self.vary}
        return [name if spec_of().is_taken(own) else own for name, own in settings.items()]

    @property
    def title(self) -> str:
        varied = " and ".join(self.columns) or "strategy"
        return f"{varied}: {', '.join(self.strategies)}, {counted(self.seeds, 'seed')}"

    def recipe(self) -> Recipe:
        return sweep_recipe(self.choices, self.vary | {"strategy": self.strategies}, self.seeds)

    def planned(self, menu: StrategyMenu, out: Path | None = None) -> tuple[list[Run], Experiment]:
        experiment = Experiment(
            "sweep",
            self.seeds,
            self.choices.scenario,
            vary=self.vary | {"strategy": [menu.load(name) for name in self.strategies]},
            settings=self.choices.settings,
            seed=self.choices.seed,
            timeout=MAX_RUN_SECONDS,
            progress=False,
            out=out,
            retry=True,
        )
        runs = sweep.planned(experiment)
        for run in runs:
            require_watchable(scenario_of(run.values))
        return runs, experiment


def suggestions(choices: Choices, menu: StrategyMenu) -> dict[str, str]:
    """Every parameter that the form may vary, with values to start from."""
    rules = choices.scenario.rules
    world = {
        "helpers": "1, 2, 4, 8, 16",
        "species": "4, 8, 16, 32",
        "population": "2, 6, 20, 100",
        "turns": f"{rules.shortest_game}:{rules.longest_drawn_game}:{rules.shortest_game}",
    }
    controls = rule_controls(choices) + setting_controls(choices, menu)
    return world | {control["name"]: _around(control) for control in controls}


def asked(
    choices: Choices,
    menu: StrategyMenu,
    axes: Sequence[Sequence[str]],
    strategies: Sequence[str],
    seeds: str,
) -> SweepForm:
    """Only names from our own lists get through, since the runner loads any file it is given."""
    allowed, vary = suggestions(choices, menu), {}
    for name, text in axes:
        if name not in allowed:
            raise InputError("parameter", unknown("a parameter", name, allowed))
        if name in vary:
            raise InputError(name, "is chosen twice; choose two different parameters")
        vary[name] = listed(name, str(text))
    names = [menu.checked(name) for name in dict.fromkeys(strategies)]
    if not names:
        raise InputError("strategies", "choose at least one")
    games = count("seeds", seeds)
    if (runs := games * len(names) * prod(map(len, vary.values()))) > MAX_RUNS:
        problem = f"{runs:,} runs are over the dashboard's limit of {MAX_RUNS:,}"
        raise InputError("experiment", f"{problem}; ask for fewer, or use noah sweep")
    if choices.strategy not in names:
        choices = replace(choices, settings={})
    values = {
        name: [Parameter(name).read(value) for value in given] for name, given in vary.items()
    }
    return SweepForm(choices, values, names, games)


def _around(control: Control) -> str:
    if control["kind"] != "slider":
        return "false, true" if control["kind"] == "switch" else str(control["value"])
    low, high, value = control["low"], control["high"], control["value"]
    near = [value * factor for factor in (0.25, 0.5, 1, 2)]
    if not value:
        near = [share * high for share in (0, 0.1, 0.2, 0.4)]
    within = (min(high, max(low, round(v) if control["whole"] else round(v, 4))) for v in near)
    return ", ".join(f"{v:g}" for v in dict.fromkeys(within))
