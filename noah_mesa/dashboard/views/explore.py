"""The view that asks how a parameter changes the score."""

from collections.abc import Sequence

import pandas as pd
import solara

from noah_mesa.dashboard.choose.setup_panel import suggestions
from noah_mesa.dashboard.explore.points import outcomes, points
from noah_mesa.dashboard.limits import MAX_RUNS, MAX_UPLOAD_BYTES
from noah_mesa.dashboard.tab import Tab
from noah_mesa.dashboard.views.part import part
from noah_mesa.dashboard.views.share import Share
from noah_mesa.experiments.reports.summaries import standings, sweep_table

_form = part("form", ["offer", "draft", "progress", "problem"])
_findings = part("findings", ["points", "outcomes", "outcome", "kept", "number"])


@solara.component
def Explore(tab: Tab) -> None:
    explorer, choices = tab.explorer, tab.choices.value
    findings = explorer.findings
    chosen, set_outcome = solara.use_state("")
    labels = solara.use_memo(lambda: outcomes(findings, tab.kit.spec), [findings])
    usual = (findings.is_tournament and tab.kit.spec.declared.goal) or next(iter(labels), "outcome")
    outcome = chosen if chosen in labels else usual
    shown = solara.use_memo(
        lambda: points(findings, outcome, labels.get(outcome, "")), [findings, outcome]
    )

    def keep(axes: Sequence[Sequence[str]], strategies: Sequence[str], seeds: str) -> None:
        tab.draft = {"axes": axes, "strategies": strategies, "seeds": seeds}

    def start(
        axes: Sequence[Sequence[str]],
        strategies: Sequence[str],
        seeds: str,
        precision: str | None = None,
    ) -> None:
        keep(axes, strategies, seeds)
        tab.explore(axes, strategies, seeds, precision, outcome if outcome in labels else None)

    def upload(name: str, data: bytes = b"") -> None:
        tab.forget_experiment_problem()
        with tab.reporting("experiment"):
            explorer.open(name, data)

    def show(number: int) -> None:
        tab.forget_experiment_problem()
        explorer.show(number)

    def table(name: str) -> pd.DataFrame:
        if name == "runs":
            return findings.runs
        if findings.is_tournament:
            return standings(findings.runs, outcome)
        return sweep_table(findings.runs, None, outcome)

    with solara.Div(classes=["noah-view", "noah-explore"]):
        _form(
            offer={
                "parameters": suggestions(choices, tab.kit.menu),
                "strategies": tab.kit.menu.names,
                "strategy": choices.strategy,
                "runs": MAX_RUNS,
                "limit": MAX_UPLOAD_BYTES["results"],
            },
            draft=tab.draft,
            progress={
                "done": len(findings.runs),
                "total": findings.total,
                "activity": explorer.activity.value,
                "source": findings.source,
                "outcome": shown["outcome"],
                "precision": shown.get("precision", ""),
            },
            problem=tab.problems.value.get("experiment") or explorer.problem.value,
            orders={"start": start, "keep": keep, "cancel": explorer.cancel, "upload": upload},
        )
        _findings(
            points=shown,
            outcomes=labels,
            outcome=outcome,
            kept=list(map(list, explorer.titles.items())),
            number=explorer.number.value,
            orders={"outcome": set_outcome, "watch": tab.watch_run, "show": show},
        )
        if findings.recipe and len(findings.runs):
            means = "standings" if findings.is_tournament else "means"
            results = None if findings.source else explorer.results_file
            Share(["runs", means], table, findings.recipe, results=results)
