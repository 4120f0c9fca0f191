"""Observed data on the charts."""

from noah_mesa.dashboard.observed import Points
from noah_mesa.dashboard.play.player import Showing
from noah_mesa.dashboard.tab import Tab
from noah_mesa.dashboard.views.part import Orders, part

_line = part("observed", ["words", "problem"])


def dots_of(tab: Tab, showing: Showing) -> dict[str, Points]:
    """A final value would tell a helper's eye when the flood comes."""
    return {} if showing.hides_end else tab.observed.value.points(showing.span)


def dropping(tab: Tab) -> Orders:
    """For a chart."""
    return {"observe": tab.observe}


def observed_line(tab: Tab) -> None:
    if (observed := tab.observed.value).words or observed.problem:
        orders: Orders = {"remove": tab.remove_observed}
        _line(words=observed.words, problem=observed.problem, orders=orders)
