"""One run, as a worker plays it."""

import json
import pickle
import random
import traceback
from dataclasses import dataclass, field
from pathlib import Path
from time import perf_counter
from typing import Any

from agents.checks import InputError
from agents.rules import POINTS_FOR_A_PAIR
from agents.strategy import StrategyError
from noah_mesa.experiments.entries import Entry
from noah_mesa.experiments.variants import plain
from noah_mesa.scenario import Scenario
from noah_mesa.versions import versions
from noah_mesa.what_ifs.rings import ring_shares

OUTCOMES = [
    "score",
    "share",
    "score_aboard",
    "species_saved",
    "species_half_saved",
    "stranded",
    "thinking_seconds",
    "seconds",
]
_LONGEST_ERROR = 1000


@dataclass(frozen=True)
class Job:
    scenario: Scenario
    entry: Entry
    settings: dict[str, Any]
    seed: int
    series_every: int | None
    instruments: bytes  # the user's model class and reporters, packed


@dataclass(frozen=True)
class Result:
    outcomes: dict[str, Any] = field(default_factory=dict)
    reported: dict[str, Any] = field(default_factory=dict)  # by the user's reporters
    series: dict[str, list[Any]] | None = None
    error: str | None = None
    timeout: float | None = None  # the limit that it ran into, if it did
    versions: dict[str, Any] = field(default_factory=versions)


def play(job: Job) -> Result:
    try:
        return _play(job)
    except BaseException as error:  # a strategy can raise anything, KeyboardInterrupt too
        return Result(error=described(error, job.entry))


def described(error: BaseException, entry: Entry | None = None) -> str:
    """One line that is the same on every machine, with the place in the user's file."""
    text = str(error)
    if not isinstance(error, StrategyError | InputError):
        text = f"{type(error).__name__}: {text}"
    files = {Path(name).name for name, _ in entry.sources} if entry else set()
    frames = traceback.extract_tb((error.__cause__ or error).__traceback__)
    places = [(Path(frame.filename).name, frame.lineno) for frame in frames]
    where = [f" ({file}, line {line})" for file, line in places if file in files]
    words = "".join(letter if letter.isprintable() else " " for letter in text[:_LONGEST_ERROR])
    return words + "".join(where[-1:])


def seed_shared_dice(seed: int) -> None:
    """A strategy should use `briefing.rng`. One that uses these must still repeat."""
    import numpy as np

    random.seed(seed)
    np.random.seed(seed % 2**32)


def _play(job: Job) -> Result:
    import mesa

    from noah_mesa.model import NoahModel

    started = perf_counter()
    model_class, reporters = pickle.loads(job.instruments)
    # Only a time series needs them measured in every turn.
    each_turn = {"model_reporters": reporters} if reporters and job.series_every else {}
    with job.entry.loaded() as strategy:
        seed_shared_dice(job.seed)
        make: Any = model_class or NoahModel
        model = make(
            scenario=job.scenario,
            strategy=strategy,
            settings=job.settings,
            seed=job.seed,
            **each_turn,
        )
        model.run_model()
    at_end = mesa.DataCollector(reporters)
    at_end.collect(model)
    reported = ring_shares(model) | {name: last for name, [last] in at_end.model_vars.items()}
    outcomes = {
        "turns": model.turns,
        "score": model.score,
        "share": model.score / (POINTS_FOR_A_PAIR * len(model.populations)),
        "score_aboard": model.score_aboard,
        "species_saved": model.species_saved,
        "species_half_saved": model.species_half_saved,
        "stranded": len(model.stranded),
        "thinking_seconds": sum(getattr(agent, "thinking_seconds", 0) for agent in model.agents),
        "seconds": perf_counter() - started,
    }
    series = _thinned(model.datacollector.model_vars, job.series_every)
    # Plain data only goes back, since unpacking anything else would run the user's code there.
    return Result(*json.loads(json.dumps([outcomes, reported, series], default=plain)))


def _thinned(columns: dict[str, list[Any]], every: int | None) -> dict[str, list[Any]] | None:
    if every is None:
        return None
    return {name: [*values[:-1:every], *values[-1:]] for name, values in columns.items()}
