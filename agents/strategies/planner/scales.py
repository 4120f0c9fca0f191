"""What the rules mean for a search: how wide a walker sweeps, and how fast animals stray."""

from math import pi

from noah_mesa.agents.observation import Briefing
from noah_mesa.agents.rules import StandardRules
from noah_mesa.agents.strategies.jumps import teleports


def planned_by(rules: StandardRules) -> tuple[object, ...]:
    """The rules that can change in mid-game, and on which a plan depends."""
    what_ifs = (getattr(rules, name, 0) for name in ("stumble_probability", "shared_mind"))
    walking = rules.speed, rules.rain_warning, teleports(rules), *what_ifs
    return *walking, rules.sight, rules.flock_size, rules.animal_move_probability


def swath(rules: StandardRules) -> float:
    """The km that a walker sweeps from side to side. Whole cells and wandering animals add two."""
    return 2 * rules.sight + 2


def glance(rules: StandardRules) -> float:
    """The km² that one look covers. Whole cells add to it."""
    return pi * (rules.sight + 0.6) ** 2


def pace(rules: StandardRules) -> float:
    """The km of swath that a helper sweeps in a turn."""
    return glance(rules) / swath(rules) if teleports(rules) else rules.speed


def wandering(rules: StandardRules) -> float:
    """The variance that a turn adds to a free animal's place, in km² along each axis."""
    return rules.animal_move_probability / 2


def area(briefing: Briefing) -> int:
    """The km² over which the animals are spread, as far as is known at the start."""
    chart = briefing.chart
    return chart.way_home.area if chart and chart.is_complete else briefing.rules.map_size**2


def team_cover(briefing: Briefing) -> float:
    """How many maps' worth of ground the team sweeps in a game of middling length."""
    rules = briefing.rules
    return briefing.helpers * swath(rules) * pace(rules) * 4 * rules.rain_warning / area(briefing)
