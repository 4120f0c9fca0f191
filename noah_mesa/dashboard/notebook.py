"""The dashboard as the output of a Jupyter cell."""

from typing import Any

from noah_mesa.dashboard.launch import launch_of
from noah_mesa.dashboard.page import Dashboard
from noah_mesa.experiments.request import Request


def show_dashboard(
    scenario: Any = None, *, strategy: Any = None, settings: Any = None, seed: int | None = None
) -> Any:
    """End a cell with this. `scenario` is a `Scenario`, a preset or a file.

    The other arguments are as for `NoahModel`.
    """
    setup = Request(1, scenario, strategy=strategy, settings=settings, seed=seed).setup
    return Dashboard(launch_of(setup), query=None)
