"""What the help says of the game on the screen."""

from dataclasses import fields
from typing import Any

from agents.rules import StandardRules
from noah_mesa.model.rules import Rules, changed_rules
from noah_mesa.model.what_ifs import WHAT_IFS


def help_for(rules: Rules) -> dict[str, Any]:
    """The standard rules by name, and each what-if that is on, with the rules that make it so."""
    changed, what_ifs = changed_rules(rules), []
    for what_if in WHAT_IFS:
        if what_if.is_on(rules):
            own = {rule.name for rule in fields(what_if.Rules)}
            values = {name: now for name, now in changed.items() if name.split(".")[0] in own}
            what_ifs.append({"about": what_if.about, "values": values})
    standard = {rule.name: getattr(rules, rule.name) for rule in fields(StandardRules)}
    return standard | {"what_ifs": what_ifs}
