"""What a report says of a calibration, and the same for a notebook."""

from __future__ import annotations

import json
from collections.abc import Iterator
from functools import partial
from math import ceil, isclose
from typing import TYPE_CHECKING, Any

import pandas as pd

from noah_mesa.analysis.fitting import figures, findings
from noah_mesa.analysis.fitting.data import quantiles
from noah_mesa.analysis.fitting.kinds import CHOICE, HIGH, LOW, MEDIAN, WEIGHT
from noah_mesa.core.errors import InputError
from noah_mesa.core.spec import not_standard
from noah_mesa.experiments.reports import summaries
from noah_mesa.experiments.reports.section import Plot, Section
from noah_mesa.experiments.reports.summaries import Tables
from noah_mesa.experiments.store.results import Results

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_PAIRS = 6


def fit_intervals(fit: Results) -> pd.DataFrame:
    """Return a row for each fitted parameter, with its `median` and its 90% interval.

    Args:
        fit: What `calibrate` has returned, or its results file.

    Returns:
        The index names the parameters. The interval goes from `low` to `high`, and the range from
        `range_low` to `range_high`. For a list of words, `median` is the likeliest of them.
    """
    noted = tables_of(fit)
    table = noted["calibrate"].set_index("parameter")
    if isinstance(fit, pd.DataFrame) and _is_edited(fit, noted):
        noted["calibrate draws"] = fit
        for name in table.index[table["kind"] != CHOICE]:
            marks = quantiles(
                fit[name].to_numpy(float), fit[WEIGHT].to_numpy(), [MEDIAN, LOW, HIGH]
            )
            table[["median", "low", "high"]] = table[["median", "low", "high"]].astype(float)
            table.loc[name, ["median", "low", "high"]] = marks
    for name in table.index[table["kind"] == CHOICE]:
        table["median"] = table["median"].astype(object)
        table.loc[name, "median"] = findings.chances(noted["calibrate draws"], name).index[0]
    return table[["median", "low", "high", "range_low", "range_high"]]


def plot_fit(fit: Results) -> Figure:
    """Draw the data over the fitted band, the intervals and the pairs, and return the figure.

    Args:
        fit: What `calibrate` has returned, or its results file.
    """
    from matplotlib import pyplot as plt  # picks a GUI back end, which a server must not

    noted = tables_of(fit)
    if isinstance(fit, pd.DataFrame) and _is_edited(fit, noted):
        raise InputError("fit", "has other rows than calibrate gave. To see their runs, sweep them")
    plots = [*_band_plots(noted, "step"), _intervals_plot(noted), *_pair_plots(noted)]
    columns = 3 if len(plots) in (3, 5, 6) or len(plots) > 8 else 2
    rows = ceil(len(plots) / columns)
    figure = plt.figure(figsize=(5 * columns, 4 * rows), layout="constrained")
    for place, plot in enumerate(plots, 1):
        plot.draw(ax=figure.add_subplot(rows, columns, place))
    return figure


def tables_of(fit: Results) -> Tables:
    if isinstance(fit, pd.DataFrame):
        notes = json.loads(fit.attrs.get("calibrate", "{}"))
        noted = {name: pd.DataFrame(rows) for name, rows in notes.items() if rows}
    else:
        noted = summaries.noted_tables(fit)
    if "calibrate" not in noted:
        raise InputError("fit", "must be what calibrate has returned, or the results file of that")
    return noted


def _is_edited(fit: pd.DataFrame, noted: Tables) -> bool:
    """pandas carries the notes along to any selection of the rows."""
    first, kinds = noted["calibrate draws"], noted["calibrate"].set_index("parameter")["kind"]
    for name in (name for name in first if name not in fit):
        raise InputError("fit", f"has lost its column {name}")
    if fit.empty:
        raise InputError("fit", "has no rows")
    names = [*kinds.index[kinds != CHOICE], WEIGHT]
    sums = (one[names].astype(float).sum() for one in (fit, first))
    return len(fit) != len(first) or not all(map(isclose, *sums))


def summary(fit: pd.DataFrame) -> Iterator[str]:
    """What the function prints."""
    noted = tables_of(fit)
    table = _spelled(noted).assign(kind=noted["calibrate"]["kind"])
    for name, estimate, interval, _, kind in table.itertuples(index=False):
        if kind == CHOICE:
            yield f"{name} is most likely {estimate} ({interval})"
        else:
            yield f"{name} is about {estimate} (90% interval: {interval})"
    yield from _findings(noted)


def sections(noted: Tables, runs: pd.DataFrame) -> Iterator[Section]:
    if "calibrate" not in noted:
        return
    runs, band = summaries.of_experiment(runs, "calibrate"), noted["calibrate band"]
    rules, counts = not_standard(summaries.changed_rules(runs)), noted["calibrate runs"].iloc[0]
    usual = ["The data narrow each parameter, and the model can make such data."]
    about = [
        *(_findings(noted) or usual),
        f"The fit took {counts['runs']:,} runs. If the model is right, each interval holds the "
        "true value about 9 times in 10.",
        rules,
    ]
    plots = [_intervals_plot(noted)]
    yield Section("Fitted parameters", " ".join(about).strip(), _spelled(noted), plots, rules)

    is_inside = band["observed"].between(band["low_with_noise"], band["high_with_noise"])
    table = (
        band.assign(in_band=is_inside, miss=(band["observed"] - band["median"]).abs())
        .groupby("reporter", sort=False, as_index=False)
        .agg(values=("miss", "size"), in_band=("in_band", "sum"), mean_miss=("miss", "mean"))
    )
    table["mean_miss"] = table["mean_miss"].map(findings.number)
    words = (
        f"The band holds 90% of {counts['fresh']:,} new runs with the fitted values, so most of "
        "the data should lie in it. The miss is measured from the median of those runs."
    )
    time = summaries.spec_in(runs).series.removesuffix("s")
    yield Section("The data and the fit", words, table, _band_plots(noted, time), rules)

    if len(pairs := findings.pairs(noted["calibrate"], noted["calibrate draws"])):
        words = (
            "A round cloud means that the data tell of each parameter by itself, and a thin one "
            "that they tell of the two together. Once one of a pair is known, spread_left is the "
            "share of the other's spread that remains."
        )
        yield Section("Pairs of parameters", words, pairs.round(2), _pair_plots(noted), rules)


def _findings(noted: Tables) -> list[str]:
    return list(noted["calibrate findings"]["finding"]) if "calibrate findings" in noted else []


def _spelled(noted: Tables) -> pd.DataFrame:
    """As text, since each parameter needs its own number of digits."""
    rows = []
    one: Any
    for one in noted["calibrate"].itertuples():
        if one.kind == CHOICE:
            weights = findings.chances(noted["calibrate draws"], one.parameter)
            likely = weights[weights.cumsum() - weights < 0.9]
            interval = ", ".join(f"{value} {weight:.0%}" for value, weight in likely.items())
            rows.append((one.parameter, weights.index[0], interval, "a list"))
        else:
            median = findings.number(one.median, one.high - one.low)
            ends = f"{one.range_low:,.8g} to {one.range_high:,.8g}"
            rows.append((one.parameter, median, findings.span(one), ends))
    return pd.DataFrame(rows, columns=["parameter", "estimate", "interval", "range"])


def _band_plots(noted: Tables, time: str) -> list[Plot]:
    return [
        Plot(f"fit-{name}", figures.SIZE, partial(figures.plot_band, own, time))
        for name, own in noted["calibrate band"].groupby("reporter", sort=False)
    ]


def _intervals_plot(noted: Tables) -> Plot:
    tables = noted["calibrate"], noted["calibrate draws"]
    size = figures.intervals_size(len(tables[0]))
    return Plot("fit-intervals", size, partial(figures.plot_intervals, *tables))


def _pair_plots(noted: Tables) -> list[Plot]:
    tables = noted["calibrate"], noted["calibrate draws"]
    closest = findings.pairs(*tables).head(_MOST_PAIRS)
    return [
        Plot(f"fit-{x}-and-{y}", figures.PAIR_SIZE, partial(figures.plot_pair, *tables, x, y))
        for x, y in zip(closest["parameter"], closest["other"], strict=True)
    ]
