"""The top of the page: the views, what is unusual about this game, and the address bar."""

import solara

from agents.rules import SHARED_MIND_LABEL
from noah_mesa.dashboard.choose.link import query_of
from noah_mesa.dashboard.tab import VIEWS, Tab
from noah_mesa.dashboard.views.part import part
from noah_mesa.rule_names import changed_rules

_header = part("header", ["views", "view", "rules", "changed", "illegal", "query", "problem"])


@solara.component
def Header(tab: Tab, owns_address: bool) -> None:
    view = tab.view.value
    showing = tab.showings[view].value if view in tab.showings else None
    choices = showing.choices if showing else tab.choices.value
    problem = tab.problems.value.get("link", "")
    rules = choices.scenario.rules
    query = solara.use_memo(lambda: query_of(choices), [choices])
    _header(
        views=list(VIEWS),
        view=view,
        rules={"sight": rules.sight, "flock": rules.flock_size, "warning": rules.rain_warning},
        changed=solara.use_memo(lambda: changed_rules(rules), [rules]),
        illegal=SHARED_MIND_LABEL if rules.shared_mind else "",
        # A faulty link stays in the address bar, to be mended there.
        query=query if owns_address and not problem else "",
        problem=problem,
        orders=solara.use_memo(
            lambda: {"show": tab.show, "dismiss": lambda: tab.forget("link")}, []
        ),
    )
