"""The dashboard as the output of a Jupyter cell."""

from typing import Any

from noah_mesa.core.setup import EXTRAS
from noah_mesa.experiments.experiment import setup_of_call


def show_dashboard(
    scenario: Any = None,
    *,
    strategy: Any = None,
    settings: Any = None,
    seed: int | None = None,
    model_class: Any = None,
    **parameters: Any,
) -> Any:
    """Return the dashboard. End a notebook's cell with this call.

    Args:
        scenario: The game to start from: a `Scenario`, a preset or a file.
        strategy: A built-in name, "file.py[:Class]", or a subclass of `Strategy`.
        settings: Values for the strategy's settings, by name.
        seed: A whole number. By default one is drawn.
        model_class: A subclass of `NoahModel`, any Mesa model, or "file.py[:Class]".
        parameters: The model's values to start from, and `trust`, as for `sweep`.
    """
    # Or `from noah_mesa import *` would load Solara, which is slow, and fails in a sandbox.
    from noah_mesa.dashboard.launch import launch_of
    from noah_mesa.dashboard.page import Dashboard

    given = {"strategy": strategy, "settings": settings, "seed": seed} | parameters
    setup, given = setup_of_call(scenario, model_class, given)
    setup = setup.changed(
        {name: value for name, value in given.items() if value is not None}, extras=EXTRAS
    )
    return Dashboard(launch_of(setup), query=None)
