"""Noah's game in the dashboard, without a page."""

from dataclasses import replace

from noah_mesa.core.setup import Setup
from noah_mesa.core.spec import spec_of
from noah_mesa.dashboard.choose.setup_panel import panel
from noah_mesa.dashboard.launch import launch_of
from noah_mesa.dashboard.noah.choose.world import NoahWorld


def noah_kit(**values):
    return launch_of(Setup(spec_of()).changed(values))


def choices_for(kit, scenario, seed=3):
    return replace(kit.first, world=NoahWorld(scenario), seed=seed)


def fields_of(kit, choices, compares=False):
    """The controls of Set up, by their names."""
    folds = panel(choices, kit.menu, compares)["controls"].values()
    return {one["name"]: one for fold in folds for one in fold}
