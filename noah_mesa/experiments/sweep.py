"""Every combination of some parameters' values, each on the same seeds."""

from __future__ import annotations

from collections.abc import Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any

from noah_mesa.core.errors import InputError, say
from noah_mesa.experiments.experiment import OF_A_SWEEP, Experiment
from noah_mesa.experiments.plan import Plan
from noah_mesa.experiments.points import is_table
from noah_mesa.experiments.precision import Precision, target_of
from noah_mesa.experiments.runner.runner import Runner

if TYPE_CHECKING:
    import pandas as pd

SEEDS = 10


def sweep(
    vary: Mapping[str, Any] | str | PathLike[str] | pd.DataFrame | None = None,
    *,
    seeds: int | None = None,
    **options: Any,
) -> pd.DataFrame:
    """Play every combination of some values, and return one row for each run.

        sweep({"helpers": [2, 8, 24]}, strategy="greedy", turns=2016)
        sweep({"density": [0.5, 0.8]}, model_class=MyModel, steps=100, width=30)
        sweep({"sight": [2, 10]}, change_at=500, series_every=10)
        sweep(fit, model_class=Sir, steps=120, series_every=1, out="forecast.db")
        sweep({"sight": (1, 9), "speed": (0.5, 2.0)}, samples=100)
        sweep({"helpers": [2, 8]}, outcome="score", precision=20)

    Args:
        vary: Parameters with their values, each a list or a range such as "2:24:2". It may also
            name an experiment file, or be a DataFrame of `points`.
        seeds: How many runs each combination gets. The default is 10, and fewer for each of
            many points.
        options: Any parameter of the model, which is then the same in every run, and those below.

    Keyword Args:
        model_class: A subclass of `NoahModel`, any Mesa model, or "file.py[:Class]".
        scenario: A `Scenario`, a file, a preset, or a suite's scenario to start from.
        trust: True runs the Python code that a scenario or experiment file names.
        parameters: Values for those of the model's parameters whose names are taken here.
        steps: End a run after so many steps at the latest.
        points: A DataFrame, or a CSV or Excel file, with a column for each of some parameters
            and perhaps `weight`. Each combination is played from each row, on seeds of the row's
            own. Summaries and figures pool the rows by their weights.
        samples: So many points of a Latin hypercube, from each (low, high) in `vary`.
        precision: Add seeds to each combination until the interval of its mean is within so much
            on either side. With `change_at` it is that of the difference from the unchanged run.
        outcome: What `precision` is of. The default is `score`, or the first that is reported.
        max_seeds: The most that `precision` gives a combination. The default is 1,000.
        sweep_points: If the model has a parameter called `points`, that keyword is the model's,
            and this is the sweep's. The four above have such a name too.
        change_at: The varied values take effect after this step, or after each of a list or a
            range. Beside `score`, a row then has `score_unchanged`: that of the same seed, left
            as it was. Each other outcome has such a column too.
        press: A button to press at that step, as "release" or "release(count=5)". To vary an
            argument, put "release.count" in `vary`.
        change_list: Changes that are made in every run, as ["500: sight=10"].
        seed: The first seed. The default is 1.
        out: The results file. Runs that it already holds are not played again. Without one,
            they are kept in your cache in the same way. With False, none is kept or reused.
        tables: The names of the model's tables to keep in that file, such as ["species"].
        series_every: Also keep every so many steps of each run, as a time series.
        model_reporters: More outcomes, as for `mesa.DataCollector`.
        agent_reporters: Columns for the table "agents", which is then kept.
        agenttype_reporters: Likewise, for a table that is named after each class of agent.
        timeout: The seconds of processor time after which a run fails.
        retry: True plays the runs that failed again, once their cause is mended.
        workers: How many processes play. The default is one for each core.
        scheduler: A Dask scheduler's address or a `Client`, to play on a cluster.
        progress: False hides the progress bar.
    """
    if isinstance(vary, str | PathLike):
        options, vary = options | {"scenario": vary}, None
    elif is_table(vary):
        if is_table(options.get("points")) or OF_A_SWEEP["points"] in options:
            raise InputError("points", "is given twice; the first argument is a table already")
        options, vary = options | {OF_A_SWEEP["points"]: vary}, None
    experiment = Experiment("sweep", SEEDS, vary=vary, seeds=seeds, **options)
    target, plan = target_of(experiment), Plan(experiment)
    if target:
        table = _within(Precision(plan, target), experiment)
    else:
        runs = plan.first_runs()
        with Runner(experiment) as runner:
            table = runner.table(runs)
    if experiment.moments:
        from noah_mesa.analysis.twins import findings  # pandas would hold up the workers

        for finding in findings(table):
            say(finding)
    return table


def _within(precision: Precision, experiment: Experiment) -> pd.DataFrame:
    with Runner(experiment) as runner:
        # What the cache happens to hold must not decide the result.
        for _ in precision.play(runner, counts_stored=not experiment.is_cached):
            pass
        table = runner.table([], precision.runs)
    table.attrs["outcome"] = experiment.asked("outcome")  # for summaries and figures
    for notice in precision.shortfalls(table):
        say(notice)
    return table
