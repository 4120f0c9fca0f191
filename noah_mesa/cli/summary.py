"""How a game went: for a person, and for a program."""

from __future__ import annotations

import textwrap
from collections import Counter
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from agents.checks import counted
from agents.rules import POINTS_FOR_A_PAIR, SHARED_MIND_LABEL
from noah_mesa.rule_names import changed_rules, spelled_changes
from noah_mesa.what_ifs.rings import RINGS, ring_shares

if TYPE_CHECKING:
    from noah_mesa.model import NoahModel

_MOST_LISTED = 20


def outcome(model: NoahModel) -> dict[str, Any]:
    return {
        "score": model.score,
        "score_aboard": model.score_aboard,
        "species": len(model.populations),
        "species_saved": model.species_saved,
        "species_half_saved": model.species_half_saved,
        "stranded": len(model.stranded),
        "stranded_helpers": model.stranded,
        "helpers": model.scenario.helpers,
        "populations": model.populations,
        "names": model.names,
        "ark": model.ark.pos,
        "turns": model.turns,
        "seed": model.seed,
        "strategy": model.strategy.name,
        "rules": asdict(model.rules),
        "changed_rules": changed_rules(model.rules),
        **ring_shares(model),
    }


def summary(model: NoahModel) -> str:
    species = len(model.populations)
    score = f"{model.score:,} of {POINTS_FOR_A_PAIR * species:,}"
    if model.stranded:
        score += f", because not every helper got home. Aboard: {model.score_aboard:,} points"
    if model.rules.shared_mind:
        score += f" ({SHARED_MIND_LABEL})"

    genders = Counter(number for number, _ in model.ark.aboard)
    by_genders: dict[int, list[str]] = {2: [], 1: [], 0: []}
    for number, name in enumerate(model.names):
        by_genders[genders[number]].append(f"{name} ({model.populations[number]:,})")

    helpers = counted(model.scenario.helpers, "helper")
    rings = zip(RINGS, ring_shares(model).values(), strict=False)
    lines = {
        "Score": score,
        "Saved": _listed(by_genders[2], species),
        "Half saved": _listed(by_genders[1], species),
        "Missed": _listed(by_genders[0], species),
        "Stranded": _listed([f"helper {i}" for i in model.stranded], model.scenario.helpers),
        "Herd": ", ".join(f"{share:.0%} within {km} km" for km, share in rings),
        "World": f"{helpers}, {sum(model.populations):,} animals (populations in brackets), "
        f"Ark at {model.ark.pos}, {model.turns:,} turns",
        "Rules": spelled_changes(model.rules) or "standard",
        "Strategy": model.strategy.name,
        "Seed": str(model.seed),
    }
    return "\n".join(
        textwrap.fill(text, 100, initial_indent=f"{label:<12}", subsequent_indent=" " * 12)
        for label, text in lines.items()
        if text
    )


def _listed(items: list[str], total: int) -> str:
    if not items:
        return "none"
    more = f" and {len(items) - _MOST_LISTED:,} more" if len(items) > _MOST_LISTED else ""
    return f"{len(items):,} of {total:,}: {', '.join(items[:_MOST_LISTED])}{more}"
