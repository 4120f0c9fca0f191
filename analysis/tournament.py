"""The tables of a tournament, by the column `share`. A game that failed counts as a share of 0."""

from collections.abc import Sequence
from itertools import combinations
from math import comb, inf, nan

import pandas as pd
from matplotlib.axes import Axes
from noah_mesa.analysis import style
from noah_mesa.analysis.columns import illegal, parameters
from noah_mesa.analysis.intervals import (
    CONFIDENCE,
    UNBOUNDED,
    Bounds,
    Interval,
    paired_interval,
    seeds_to_settle,
    suite_interval,
)

_DIGITS = 12  # equal shares must tie, in whatever order they were added up


def ranked_games(runs: pd.DataFrame) -> pd.DataFrame:
    """The runs that count: those of the games that every entry has played.

    Every table starts from here, so this alone decides who is ranked with whom, and on what.
    Games that break the rules are ranked only where all do, and the names then say so.
    """
    why = illegal(runs)
    runs = runs.assign(
        strategy=runs["strategy"].astype(str) + (" (" + why + ")").where(why != "", "")
    )
    runs = runs if (why != "").all() else runs[why == ""]
    asked = parameters(runs)
    own = [name for name in ("settings", "model") if name in runs]
    entry = _told_apart(runs["strategy"], runs[own])
    # What differs only between entries, as their settings do, is no part of the world.
    is_world = asked.groupby(entry.rename("entry")).nunique(dropna=False).max() > 1
    games = runs.assign(
        strategy=entry,
        scenario=_told_apart(runs["scenario"], asked.loc[:, is_world]),
        share=runs["share"].fillna(0),
    ).drop_duplicates(["strategy", "scenario", "seed"])
    players = games.groupby(["scenario", "seed"])["strategy"].transform("size")
    return games[players == entry.nunique()]


def standings(
    runs: pd.DataFrame, bounds: Bounds = UNBOUNDED, beside: Sequence[str] = ()
) -> pd.DataFrame:
    """One row for each entry, the best first. `beside` names more outcomes to give the mean of."""
    games = ranked_games(runs)
    shares, ranks = _shares(games), by_scenario(runs).groupby("strategy")
    rows = []
    for name, below in zip(shares, [*shares.columns[1:], None], strict=True):
        own, places = games[games["strategy"] == name], ranks.get_group(name)
        share = suite_interval(shares[name], bounds)
        if own["error"].notna().all():  # it never played, so no other seed would do better
            share = Interval(share.mean, nan, nan)
        lead = None if below is None else _lead(shares, str(name), below, bounds)
        rows.append(
            {
                "strategy": name,
                "share": share.mean,
                "low": share.low,
                "high": share.high,
                **{outcome: own[outcome].astype(float).fillna(0).mean() for outcome in beside},
                "mean_rank": places["rank"].mean(),
                "wins": int(((places["rank"] == 1) & (places["share"] != 0)).sum()),
                "games": len(own),
                "strandings": int((own["stranded"] > 0).sum()) if "stranded" in own else None,
                "failures": int(own["error"].notna().sum()),
                "thinking_seconds": own["thinking_seconds"].mean() if "stranded" in own else None,
                "lead": lead and lead.mean,
                "within_noise": lead and lead.within_noise,
                "error": next(iter(own["error"].dropna()), None),
            }
        )
    table = pd.DataFrame(rows).astype({"lead": float, "within_noise": "boolean"})
    if "stranded" not in games:
        table = table.drop(columns=["strandings", "thinking_seconds"])
    table.insert(0, "rank", ranks_of(table["share"]))
    return table


def by_scenario(runs: pd.DataFrame) -> pd.DataFrame:
    """Each entry's mean share and rank in each scenario."""
    table = ranked_games(runs).groupby(["scenario", "strategy"], as_index=False)[["share"]].mean()
    table["rank"] = table.groupby("scenario")["share"].transform(ranks_of)
    return table.sort_values(["scenario", "rank", "strategy"], ignore_index=True)


def differences(runs: pd.DataFrame, bounds: Bounds = UNBOUNDED) -> pd.DataFrame:
    """Each entry against each below it, game by game, so that the luck of a seed cancels."""
    shares, rows = _shares(ranked_games(runs)), []
    for better, worse in combinations(shares.columns, 2):
        difference = _lead(shares, better, worse, bounds)
        leads, among = shares[better] - shares[worse], comb(len(shares.columns), 2)
        more = seeds_to_settle(leads, among) if difference.within_noise else None
        rows.append((better, worse, *difference, more))
    columns = ["strategy", "against", "difference", "low", "high", "within_noise", "more_seeds"]
    return pd.DataFrame(rows, columns=columns).astype({"more_seeds": "Int64"})


def plot_standings(table: pd.DataFrame, y: str = "share", ax: Axes | None = None) -> Axes:
    ax, places = style.axes(ax, style.bars_size(len(table))), range(len(table))
    table = table.replace([-inf, inf], nan)
    ax.barh(places, table[y], 0.6, color=style.SKY)
    ax.errorbar(table[y], places, xerr=style.reach(table, y), ls="", color="black")
    names = [
        style.shortened(name) + (f" ({failed} failed)" if failed else "")
        for name, failed in zip(table["strategy"], table["failures"], strict=True)
    ]
    ax.set_yticks(places, names, parse_math=False)
    ax.set(xlim=(0, 1) if y == "share" else None, ylim=(len(table) - 0.5, -0.5))
    ax.set_xlabel(f"mean {y}, with its {CONFIDENCE:.0%} confidence interval", parse_math=False)
    ax.grid(axis="x", alpha=0.3)
    return ax


def _lead(shares: pd.DataFrame, better: str, worse: str, bounds: Bounds) -> Interval:
    """The results have chosen which entries are neighbours, so every pair counts as compared."""
    return paired_interval(shares[better] - shares[worse], bounds, comb(len(shares.columns), 2))


def _shares(games: pd.DataFrame) -> pd.DataFrame:
    """A row for each game and a column for each entry, the best first."""
    shares = games.pivot(index=["scenario", "seed"], columns="strategy", values="share")
    means = shares.groupby(level="scenario").mean().mean().round(_DIGITS)
    return shares[means.sort_values(ascending=False, kind="stable").index]


def ranks_of(shares: pd.Series) -> pd.Series:
    return shares.round(_DIGITS).rank(method="min", ascending=False).astype(int)


def _told_apart(names: pd.Series, details: pd.DataFrame) -> pd.Series:
    """Where one name stands for several things, they become "name #1" and "name #2"."""
    kinds = details.groupby([names, *(details[name] for name in details)], dropna=False).ngroup()
    number = kinds.groupby(names).rank(method="dense").astype(int)
    return names.where(
        number.groupby(names).transform("max") == 1, names + " #" + number.astype(str)
    )
