"""The two views that play: one game to watch, or two to compare."""

import solara

from noah_mesa.dashboard.play.player import Showing
from noah_mesa.dashboard.tab import Tab


@solara.component
def Games(tab: Tab) -> None:
    view = tab.view.value  # it is Explore's if a frame comes just as that opens
    showing: Showing | None = tab.showings[view].value if view in tab.showings else None
    layout = "compare" if showing and len(showing.frames) > 1 else view
    with solara.Div(classes=["noah-view", f"noah-{layout}"]):
        if showing is None:
            solara.Text("Making the world…", classes=["noah-waiting"])
        else:
            tab.kit.panels.draw(tab, showing)
