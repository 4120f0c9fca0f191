"""The panel that says which game to play."""

import solara

from noah_mesa.dashboard.choose.controls import rule_controls, setting_controls, world_controls
from noah_mesa.dashboard.choose.link import names_in_link
from noah_mesa.dashboard.choose.uploads import SCENARIOS, TABLES
from noah_mesa.dashboard.limits import MAX_UPLOAD_BYTES
from noah_mesa.dashboard.tab import Tab
from noah_mesa.dashboard.views.part import part
from noah_mesa.model.presets import PRESETS

_panel = part(
    "setup", ["offer", "game", "controls", "problems", "remark", "changes"], ["control", "upload"]
)


@solara.component
def SetupPanel(tab: Tab) -> None:
    choices, scenario = tab.choices.value, tab.choices.value.scenario
    tab.reloads.get()  # a strategy that was edited may have other settings
    compares = tab.view.value == "compare"
    _panel(
        offer={
            "presets": {name: preset.about for name, preset in PRESETS.items()},
            "strategies": tab.menu.names,
            "files": ",".join(SCENARIOS + TABLES),
            "limit": MAX_UPLOAD_BYTES["world"],
        },
        game={
            "strategy": choices.strategy,
            "rival": choices.rival if compares else None,
            "seed": str(choices.seed),  # too long for a JavaScript number
            "populations": list(scenario.populations),
            "names": list(scenario.names or ()),
            "names_in_link": not scenario.names or bool(names_in_link(scenario.names)),
        },
        controls={
            "world": world_controls(choices),
            "rules": rule_controls(choices),
            "settings": setting_controls(choices, tab.menu),
        }
        | ({"rival": setting_controls(choices, tab.menu, "rival")} if compares else {}),
        problems=tab.problems.value,
        remark=tab.remark.value,
        changes=tab.changes.value,
        orders={
            "change": tab.change,
            "new_seed": tab.new_seed,
            "restore": tab.restore,
            "preset": tab.load_preset,
            "upload": tab.upload,
        },
    )
