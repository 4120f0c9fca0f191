"""The view that asks how a parameter changes the score."""

from collections.abc import Sequence

import pandas as pd
import solara

from noah_mesa.dashboard.explore.explorer import Findings
from noah_mesa.dashboard.explore.form import asked, suggestions
from noah_mesa.dashboard.explore.points import points
from noah_mesa.dashboard.limits import MAX_RUNS, MAX_UPLOAD_BYTES
from noah_mesa.dashboard.tab import Tab
from noah_mesa.dashboard.views.part import part
from noah_mesa.dashboard.views.share import Share
from noah_mesa.experiments.reports.summaries import sweep_table
from noah_mesa.model.outcomes import OUTCOMES

_form = part("form", ["offer", "draft", "progress", "problem"], ["upload"])
_findings = part("findings", ["points", "outcomes", "outcome"], ["chart", "sweep_chart"])


@solara.component
def Explore(tab: Tab) -> None:
    findings: Findings = tab.findings.value
    choices = tab.choices.value
    outcome, set_outcome = solara.use_state("score")

    def start(axes: Sequence[Sequence[str]], strategies: Sequence[str], seeds: str) -> None:
        tab.draft = {"axes": axes, "strategies": strategies, "seeds": seeds}
        with tab.reporting("experiment"):
            tab.explorer.start(asked(tab.choices.value, tab.menu, axes, strategies, seeds))

    def upload(name: str, data: bytes = b"") -> None:
        with tab.reporting("experiment"):
            tab.explorer.open(name, data)

    def table(name: str) -> pd.DataFrame:
        return findings.runs if name == "runs" else sweep_table(findings.runs, None, outcome)

    with solara.Div(classes=["noah-view", "noah-explore"]):
        _form(
            offer={
                "parameters": suggestions(choices, tab.menu),
                "strategies": tab.menu.names,
                "strategy": choices.strategy,
                "runs": MAX_RUNS,
                "limit": MAX_UPLOAD_BYTES["results"],
            },
            draft=tab.draft,
            progress={
                "done": len(findings.runs),
                "total": findings.total,
                "running": findings.running,
                "source": findings.source,
            },
            problem=tab.problems.value.get("experiment") or findings.problem,
            orders={"start": start, "cancel": tab.explorer.cancel, "upload": upload},
        )
        _findings(
            points=solara.use_memo(lambda: points(findings, outcome), [findings, outcome]),
            outcomes={name: one.label for name, one in OUTCOMES.items()},
            outcome=outcome,
            orders={"outcome": set_outcome, "watch": tab.watch_run},
        )
        if findings.recipe and len(findings.runs):
            Share(["runs", "means"], table, findings.recipe)
