"""The panel that says which game to play."""

import solara

from noah_mesa.dashboard.tab import Tab
from noah_mesa.dashboard.views.part import part

_panel = part(
    "setup",
    ["offer", "game", "controls", "folds", "problems", "remark", "changes", "models", "model"],
)


@solara.component
def SetupPanel(tab: Tab, models: dict[str, str]) -> None:
    tab.reloads.get()  # code that was edited may have other parameters
    _panel(
        **tab.kit.panel(tab.choices.value, compares=tab.view.value == "compare"),
        problems=tab.problems.value,
        remark=tab.remark.value,
        changes=tab.changes.value,
        models=models,
        model=tab.model,
        orders={
            "change": tab.change,
            "new_seed": tab.new_seed,
            "restore": tab.restore,
            "preset": tab.load_preset,
            "upload": tab.upload,
        },
    )
