"""The page: a header, the set-up panel, and one of three views."""

from collections.abc import Callable
from functools import partial

import solara
import solara.lab

from noah_mesa.dashboard import server
from noah_mesa.dashboard.hosting.access import is_proxied
from noah_mesa.dashboard.kit import Kit
from noah_mesa.dashboard.launch import kit_for, models_beside
from noah_mesa.dashboard.state import connection
from noah_mesa.dashboard.tab import Tab
from noah_mesa.dashboard.tabs import Tabs
from noah_mesa.dashboard.views.explore import Explore
from noah_mesa.dashboard.views.games import Games
from noah_mesa.dashboard.views.header import Header
from noah_mesa.dashboard.views.part import STYLE
from noah_mesa.dashboard.views.setup import SetupPanel

server.guard_solara_run()  # also for an app.py of the user's own

_TABS = Tabs()


@solara.component
def Page() -> None:
    """What Solara serves."""
    Dashboard(server.launch, solara.use_router().search or "")


@solara.component
def Dashboard(launch: Kit | None, query: str | None) -> None:
    """`query` is None in a notebook, whose address is not ours."""
    tab: Tab = solara.use_memo(lambda: _opened(launch, query), [])
    models = {} if query is None else models_beside(kit_for(launch, "")[1])

    def play_while_open() -> Callable[[], None]:
        tab.show(tab.view.value)
        return partial(_TABS.leave, tab, connection())

    solara.use_effect(play_while_open, [])
    frame = "noah-in-notebook" if query is None else "noah-alone"
    with solara.Div(classes=[frame]), solara.Div(classes=["noah"]):
        solara.Style(STYLE)
        if query is not None:
            solara.Title(tab.kit.spec.model_title)
        Header(tab, owns_address=query is not None)
        SetupPanel(tab, models)
        (Explore if tab.view.value == "explore" else Games)(tab).key(tab.view.value)


def _opened(launch: Kit | None, query: str | None) -> Tab:
    is_visitor = server.is_hosted or (
        query is not None and is_proxied(solara.lab.headers.value or ())
    )
    allowed = server.allowed_text if is_visitor else None
    return _TABS.open(*kit_for(launch, query or ""), query, allowed)
