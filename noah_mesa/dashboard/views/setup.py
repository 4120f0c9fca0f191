"""The panel that says which game to play."""

import solara

from noah_mesa.core.spec import Values
from noah_mesa.dashboard.choose.setup_panel import panel
from noah_mesa.dashboard.curve.live import LiveCurve
from noah_mesa.dashboard.tab import Tab
from noah_mesa.dashboard.views.part import part

_OF_THE_KIT = ["offer", "game", "controls", "folds"]
_OF_THE_TAB = ["problems", "refused", "remark", "changes", "models", "model", "curve", "mid_run"]
_panel = part("setup", _OF_THE_KIT + _OF_THE_TAB)


@solara.component
def SetupPanel(tab: Tab, models: dict[str, str]) -> None:
    tab.reloads.get()  # code that was edited may have other parameters
    live, answer = tab.mid_run.value
    _panel(
        **panel(tab.choices.value, tab.kit.menu, compares=tab.view.value == "compare"),
        problems=tab.problems.value,
        refused=tab.refused.value,
        remark=tab.remark.value,
        changes=tab.changes.value,
        models=models,
        model=tab.model,
        curve=_shown(tab.curve) if tab.view.value == "watch" else None,
        mid_run=None if live is None else {"live": sorted(live), "answer": answer._asdict()},
        orders={
            "change": tab.change,
            "new_seed": tab.new_seed,
            "restore": tab.restore,
            "preset": tab.load_preset,
            "upload": tab.upload,
            "curve": tab.curve.switch,
            "outcome": tab.curve.show_outcome,
            "warm_up": tab.curve.warm_up,
        },
    )


def _shown(curve: LiveCurve) -> Values:
    on, hidden = curve.is_on.value, curve.is_hidden.value
    return {"on": on, "hidden": hidden, "picture": curve.picture.value if on and not hidden else {}}
