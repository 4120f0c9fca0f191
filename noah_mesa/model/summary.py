"""How a game went: for a person, and for a program."""

from collections import Counter
from dataclasses import asdict
from typing import Any

from noah_mesa.agents.checks import counted
from noah_mesa.agents.rules import POINTS_FOR_A_PAIR
from noah_mesa.core.spec import NOT_LEGAL, spelled
from noah_mesa.model.rules import Rules, changed_rules, illegal

_MOST_LISTED = 20


def shares(model: Any) -> dict[str, float]:
    """What the what-ifs measure now."""
    return {name: one.share(name) for one in model.what_ifs for name in one.shares}


def details(model: Any) -> dict[str, Any]:
    return {
        "species": len(model.populations),
        "stranded_helpers": model.stranded,
        "helpers": model.scenario.helpers,
        **({"helpers_at_end": len(model.helpers)} if _has_other_team(model) else {}),
        "populations": model.populations,
        "names": model.names,
        "ark": model.ark.pos,
        "turns": model.turns,
        "strategy": model.strategy.name,
        "rules": asdict(model.rules),
        "changed_rules": changed_rules(model.rules),
        **shares(model),
    }


def summary(model: Any) -> dict[str, str]:
    species = len(model.populations)
    score = f"{model.score:,} of {POINTS_FOR_A_PAIR * species:,}"
    if model.stranded:
        score += f", because not every helper got home. Aboard: {model.score_aboard:,} points"
    if why := illegal(model.rules):
        score += f" ({NOT_LEGAL.format(why)})"

    genders = Counter(number for number, _ in model.ark.aboard)
    by_genders: dict[int, list[str]] = {2: [], 1: [], 0: []}
    for number, name in enumerate(model.names):
        by_genders[genders[number]].append(f"{name} ({model.populations[number]:,})")

    helpers = counted(len(model.helpers), "helper")
    if _has_other_team(model):
        helpers += f" ({model.scenario.helpers:,} at the start)"
    return {
        "Score": score,
        "Saved": _listed(by_genders[2], species),
        "Half saved": _listed(by_genders[1], species),
        "Missed": _listed(by_genders[0], species),
        "Stranded": _listed([f"helper {i}" for i in model.stranded], len(model.helpers)),
        **{
            one.title or type(one).__name__: ", ".join(
                f"{one.share(name):.0%} {words}" for name, words in one.shares.items()
            )
            for one in model.what_ifs
        },
        "World": f"{helpers}, {sum(model.populations):,} animals (populations in brackets), "
        f"Ark at {model.ark.pos}, {model.turns:,} turns",
        "Stopped": ""
        if model.flooded
        else f"after {counted(model.turn, 'turn')}, before the flood",
        "Rules": spelled(changed_rules(model.rules)) or "standard",
        "Strategy": model.strategy.name,
    }


def caption(model: Any, rules: Rules) -> str:
    played = {"strategy": model.strategy.name, "seed": model.seed} | changed_rules(rules)
    why = illegal(rules)
    return f"{NOT_LEGAL.format(why)}; " * bool(why) + spelled(played)


def _has_other_team(model: Any) -> bool:
    return bool(len(model.helpers) != model.scenario.helpers)


def _listed(items: list[str], total: int) -> str:
    if not items:
        return "none"
    more = f" and {len(items) - _MOST_LISTED:,} more" if len(items) > _MOST_LISTED else ""
    return f"{len(items):,} of {total:,}: {', '.join(items[:_MOST_LISTED])}{more}"
