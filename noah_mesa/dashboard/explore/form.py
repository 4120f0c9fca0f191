"""What the explore form asks, checked and turned into runs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import prod
from pathlib import Path
from typing import Any

from noah_mesa.core.errors import InputError, counted, unknown
from noah_mesa.core.parameters import Parameter, count
from noah_mesa.dashboard.choose.choices import Choices
from noah_mesa.dashboard.choose.controls import as_text
from noah_mesa.dashboard.choose.link import query_of
from noah_mesa.dashboard.choose.recipes import Recipe
from noah_mesa.dashboard.choose.setup_panel import suggestions
from noah_mesa.dashboard.kit import Kit
from noah_mesa.dashboard.limits import MAX_RUN_SECONDS, MAX_RUNS
from noah_mesa.experiments.experiment import Experiment
from noah_mesa.experiments.plan import Plan
from noah_mesa.experiments.precision import MAX_SEEDS, Precision, Target, checked_precision
from noah_mesa.experiments.runs import Run
from noah_mesa.experiments.values import listed


@dataclass(frozen=True)
class SweepForm:
    kit: Kit
    choices: Choices
    vary: dict[str, list[Any]]
    strategies: list[str]
    seeds: int
    target: Target | None = None

    @property
    def columns(self) -> list[str]:
        """Where a table of runs has the varied parameters."""
        settings = {name: name.removeprefix("settings.") for name in self.vary}
        return [name if self.kit.spec.is_taken(own) else own for name, own in settings.items()]

    @property
    def title(self) -> str:
        target, seeds = self.target, counted(self.seeds, "seed")
        enough = target and f"{target.outcome or 'outcome'} within ± {target.precision:g}"
        about = ", ".join([*self.strategies, enough or seeds])
        return f"{' and '.join(self.columns) or 'strategy'}: {about}"

    @property
    def values(self) -> dict[str, str]:
        """All that the title leaves out."""
        fixed = query_of(replace(self.choices, right={}), self.kit.menu)
        texts = {n: as_text(v) for n, v in fixed.items() if n not in ("strategy", "rival")}
        return texts | {name: ",".join(map(as_text, one)) for name, one in self.vary.items()}

    def recipe(self) -> Recipe:
        vary = self.vary | ({"strategy": self.strategies} if self.strategies else {})
        more = self.target._asdict() if self.target else {}
        return self.kit.sweep_recipe(self._fixed, vary, self.seeds, more)

    def planned(self, out: Path | None = None) -> tuple[list[Run], Experiment]:
        """With a target, they are the runs that it begins with."""
        [setup] = self.kit.setups([replace(self._fixed, strategy="")])
        own = self.kit.reporters(setup)
        if self.strategies:
            strategies = list(map(self.kit.menu.load, self.strategies))
            own |= {"vary": self.vary | {"strategy": strategies}, "settings": self._fixed.settings}
        keywords = {"vary": self.vary, "seed": self.choices.seed, "out": out, "retry": True}
        keywords |= {"timeout": MAX_RUN_SECONDS, "progress": False}
        experiment = Experiment("sweep", self.seeds, setup, **keywords | own)
        runs = Plan(experiment).first_runs()
        for run in runs:
            self.kit.require_playable(run.values)
        return runs, experiment

    def precision(self, experiment: Experiment) -> Precision | None:
        advice = ", as the dashboard plays no more. The command under the chart can"
        return self.target and Precision(Plan(experiment), self.target, advice)

    @property
    def _fixed(self) -> Choices:
        """What all its runs share."""
        choices = self.choices.without(self.vary)
        return choices if choices.strategy in self.strategies else choices.with_strategy("", {})


def asked(
    choices: Choices,
    kit: Kit,
    axes: Sequence[Sequence[str]],
    strategies: Sequence[str],
    seeds: str,
    precision: str | None = None,
    outcome: str | None = None,
) -> SweepForm:
    """Only names from our own lists get through, since the runner loads any file it is given."""
    allowed, vary, readers = suggestions(choices, kit.menu), {}, {}
    for name, text in axes:
        if name not in allowed:
            raise InputError("parameter", unknown("a parameter", name, allowed))
        if name in vary:
            raise InputError(name, "is chosen twice; choose two different parameters")
        own = [one for one in kit.users_parameters(name) if one.is_text]
        readers[name] = Parameter(name, str if own else Any)
        vary[name] = listed(name, str(text), readers[name])
    names = list(map(kit.menu.checked, dict.fromkeys(strategies)))
    if kit.menu.names and not names:
        raise InputError("strategies", "choose at least one")
    games = count("seeds", seeds)
    if (runs := games * max(1, len(names)) * prod(map(len, vary.values()))) > MAX_RUNS:
        problem = f"{runs:,} runs are over the dashboard's limit of {MAX_RUNS:,}"
        raise InputError("experiment", f"{problem}; ask for fewer, or use noah sweep")
    values = {name: [readers[name].read(value) for value in given] for name, given in vary.items()}
    if precision is None:
        return SweepForm(kit, choices, values, names, games)
    most = max(games, min(MAX_SEEDS, MAX_RUNS // (runs // games)))
    target = Target(checked_precision(precision), outcome, most)
    return SweepForm(kit, choices, values, names, games, target)
