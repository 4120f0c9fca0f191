"""The page: a header, the set-up panel, and one of three views."""

from collections.abc import Callable
from functools import partial

import solara

from noah_mesa.dashboard import server
from noah_mesa.dashboard.launch import Launch
from noah_mesa.dashboard.state import connection
from noah_mesa.dashboard.tab import Tab
from noah_mesa.dashboard.tabs import Tabs
from noah_mesa.dashboard.views.explore import Explore
from noah_mesa.dashboard.views.games import Compare, Watch
from noah_mesa.dashboard.views.header import Header
from noah_mesa.dashboard.views.part import STYLE
from noah_mesa.dashboard.views.setup import SetupPanel

server.guard_solara_run()  # also for an app.py of the user's own

_TABS = Tabs()
_VIEWS = {"watch": Watch, "compare": Compare, "explore": Explore}


@solara.component
def Page() -> None:
    """What Solara serves."""
    solara.Title(server.TITLE)
    Dashboard(server.launch or Launch(), solara.use_router().search or "")


@solara.component
def Dashboard(launch: Launch, query: str | None) -> None:
    """`query` is None in a notebook, whose address is not ours."""
    tab: Tab = solara.use_memo(lambda: _TABS.open(launch, query), [])

    def play_while_open() -> Callable[[], None]:
        tab.show(tab.view.value)
        return partial(_TABS.leave, tab, connection())

    solara.use_effect(play_while_open, [])
    frame = "noah-in-notebook" if query is None else "noah-alone"
    with solara.Div(classes=[frame]), solara.Div(classes=["noah"]):
        solara.Style(STYLE)
        Header(tab, owns_address=query is not None)
        SetupPanel(tab)
        _VIEWS[tab.view.value](tab)
