"""How an experiment treats the runs that its results file already holds."""

from collections.abc import Iterable
from dataclasses import replace

from noah_mesa.experiments.request import Options
from noah_mesa.experiments.store import Store, Stored
from noah_mesa.experiments.variants import Run
from noah_mesa.notices import say
from noah_mesa.versions import versions


def will_do(stored: Stored, options: Options) -> bool:
    """A stored run is not played again, unless more time is allowed or more is to be recorded."""
    result = stored.result
    if result.timeout is not None:
        return options.timeout is not None and options.timeout <= result.timeout
    return result.error is not None or (
        options.series_every in (None, stored.series_every)
        and options.model_reporters.keys() <= result.reported.keys()
    )


def merged(again: Stored, earlier: Stored) -> Stored:
    """A run that was played again loses nothing that it had."""
    if again.result.error and not earlier.result.error:
        say(f"run {again.run} failed when played again to record more; its row is unchanged")
        return earlier
    with_series = earlier if again.result.series is None else again
    reported = earlier.result.reported | again.result.reported
    result = replace(again.result, reported=reported, series=with_series.result.series)
    return again._replace(result=result, series_every=with_series.series_every)


def warn_of_older_runs(store: Store, runs: Iterable[Run]) -> None:
    hashes = {run.variant.entry.name: run.variant.entry.hash for run in runs}
    edited, releases = set(), set()
    for row in store.rows():
        if hashes.get(row["strategy"], row["strategy_hash"]) != row["strategy_hash"]:
            edited.add(row["strategy"])
        releases.add(row["noah_mesa_version"])
    for name in sorted(edited):
        say(f"{name} differs from its older runs in {store.path}; those are kept apart")
    for release in sorted(map(str, releases - {versions()["noah_mesa"]})):
        say(f"{store.path} also holds runs by noah-mesa {release}")
