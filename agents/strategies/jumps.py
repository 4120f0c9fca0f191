"""What the rule `teleport` means for a strategy: one move goes anywhere."""

from math import inf

from noah_mesa.agents.rules import StandardRules

ANYWHERE = 1e12  # km: farther than any walk, but less than no way at all


def teleports(rules: StandardRules) -> bool:
    return getattr(rules, "teleport", False)


def longest_chase(rules: StandardRules) -> float:
    """For `Chart.is_near`. A walker would lose an animal from sight on a long way round."""
    return inf if teleports(rules) else rules.sight
