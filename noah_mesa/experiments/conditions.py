"""Sentences on the conditions that some runs were played under. Each is empty if all is usual."""

import pandas as pd

from agents.rules import SHARED_MIND_LABEL
from analysis import sweeps
from noah_mesa.experiments.spelling import spelled
from noah_mesa.rule_names import STANDARD_RULES, is_rule, not_standard


def changed_in(runs: pd.DataFrame) -> str:
    """The rules that are not standard, as "sight=10, speed varies"."""
    words = []
    for name, standard in STANDARD_RULES.items():
        if name in runs and (runs[name] != standard).any():
            values = spelled(runs[[name]].drop_duplicates())[name]
            words.append(f"{name}={values[0]}" if len(values) == 1 else f"{name} varies")
    return ", ".join(words)


def rules(runs: pd.DataFrame) -> str:
    return not_standard(changed_in(runs))


def shared_mind(runs: pd.DataFrame) -> str:
    shared = sweeps.has_shared_mind(runs).sum()
    return f"In {shared:,} of {len(runs):,} runs, {SHARED_MIND_LABEL}." if shared else ""


def held_fixed(runs: pd.DataFrame) -> str:
    """What else all the runs have in common."""
    table = sweeps.parameters(runs).drop(columns="populations", errors="ignore")
    fixed = spelled(table.loc[:, table.nunique(dropna=False) == 1].iloc[:1].dropna(axis="columns"))
    words = [f"{name}={fixed[name][0]}" for name in fixed.columns if not is_rule(name)]
    return f"In every run: {', '.join(words)}." if words else ""
