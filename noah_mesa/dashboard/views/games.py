"""The two views that play: one game to watch, or two to compare."""

import solara

from noah_mesa.dashboard.play.player import Showing
from noah_mesa.dashboard.tab import Tab


@solara.component
def Games(tab: Tab) -> None:
    showing: Showing | None = tab.showings[tab.view.value].value
    with solara.Div(classes=["noah-view", f"noah-{tab.view.value}"]):
        if showing is None:
            solara.Text("Making the world…", classes=["noah-waiting"])
        else:
            tab.kit.draw(tab, showing)
