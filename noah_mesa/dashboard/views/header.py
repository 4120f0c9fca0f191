"""The top of the page: the views, what is unusual about this game, and the address bar."""

import solara

from noah_mesa.core.spec import NOT_LEGAL
from noah_mesa.dashboard.choose.link import query_of
from noah_mesa.dashboard.play.help import help_for
from noah_mesa.dashboard.tab import NOTICES, VIEWS, Tab
from noah_mesa.dashboard.views.part import part
from noah_mesa.model.rules import changed_rules, illegal

_header = part(
    "header", ["views", "view", "rules", "changed", "illegal", "query", "notices"], ["help"]
)


@solara.component
def Header(tab: Tab, owns_address: bool) -> None:
    view = tab.view.value
    showing = tab.showings[view].value if view in tab.showings else None
    choices = showing.choices if showing else tab.choices.value
    notices = {name: text for name, text in tab.problems.value.items() if name in NOTICES}
    rules = choices.scenario.rules
    why_illegal = illegal(rules)
    linked_view = None if view == VIEWS[0] else view
    query = solara.use_memo(lambda: query_of(choices, linked_view), [choices, view])
    _header(
        views=list(VIEWS),
        view=view,
        rules=solara.use_memo(lambda: help_for(rules), [rules]),
        changed=solara.use_memo(lambda: changed_rules(rules), [rules]),
        illegal=why_illegal and NOT_LEGAL.format(why_illegal),
        # A faulty link stays in the address bar, to be mended there.
        query=query if owns_address and "link" not in notices else "",
        notices=notices,
        orders={"show": tab.show, "dismiss": tab.forget},
    )
