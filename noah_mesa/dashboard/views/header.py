"""The top of the page: the views, what is unusual about this game, and the address bar."""

from functools import partial

import solara

from noah_mesa.core.changes import CHANGE_LIST
from noah_mesa.core.spec import NOT_LEGAL, Values, not_standard
from noah_mesa.dashboard.address import VIEWS
from noah_mesa.dashboard.tab import NOTICES, Tab
from noah_mesa.dashboard.views.part import part
from noah_mesa.experiments.reports.summaries import changed_rules

_header = part(
    "header", ["title", "about", "views", "view", "help", "changes", "illegal", "query", "notices"]
)


@solara.component
def Header(tab: Tab, owns_address: bool) -> None:
    view, choices, problems = tab.view.value, tab.shown, tab.problems.value
    now = tab.showing.changes.now if tab.showing else choices
    runs = tab.explorer.findings.runs if view == "explore" else None

    def heading_of_view() -> Values:
        heading_of = partial(tab.kit.panels.heading, tab.kit.spec)
        own = heading_of(now)
        if why := tab.kit.spec.illegal(
            choices.world.values() | {CHANGE_LIST.name: choices.change_list}
        ):
            own |= {"illegal": NOT_LEGAL.format(why)}  # at any time
        if view == "compare" and not own["illegal"]:  # the right side may have other rules
            return own | {"illegal": heading_of(tab.kit.sides(choices, True)[1])["illegal"]}
        return own

    heading = solara.use_memo(heading_of_view, [choices, now, view, tab.reloads.value])
    if runs is not None and len(runs):  # the chart is of these, whatever Set up now says
        heading = heading | {"changes": not_standard(changed_rules(runs)), "illegal": ""}
    query = solara.use_memo(tab.next_address, [choices, view, problems.keys() & NOTICES])
    _header(
        **heading,
        title=tab.kit.spec.model_title,
        about=tab.kit.spec.declared.about,
        views=list(VIEWS),
        view=view,
        query=query if owns_address else "",
        notices={name: text for name, text in problems.items() if name in NOTICES},
        orders={
            "show": tab.show,
            "dismiss": tab.forget,
            "accept": tab.accept_text,
            "addressed": tab.addressed,
        },
    )
