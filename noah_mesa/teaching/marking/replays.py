"""Plays marked games again, to film them for the pages."""

from collections.abc import Sequence
from contextlib import closing, suppress
from functools import partial

from noah_mesa.clips.clip import Clip
from noah_mesa.clips.film import Film
from noah_mesa.core.errors import CodeError
from noah_mesa.core.snapshot import Copies
from noah_mesa.experiments.experiment import Experiment
from noah_mesa.experiments.runner.pool import Pool, cores, in_threads
from noah_mesa.experiments.runner.runner import progress_bar
from noah_mesa.experiments.runner.worker import started
from noah_mesa.experiments.runs import Run
from noah_mesa.teaching.marking.folder import Folder

_FRAMES = 60


def replays_of(runs: Sequence[Run], experiment: Experiment, folder: Folder) -> dict[str, str]:
    """The HTML of each, by its name. That is empty for a game that could not begin."""
    options, distinct = experiment.options, {run.name: run for run in runs}
    size, timeout = options.workers or cores(), options.timeout and 2 * options.timeout
    with closing(Pool(size, timeout, isolated=True, preload=experiment.spec.preload)) as pool:

        def filmed(run: Run) -> str:
            clip = pool.result(pool.call(_filmed, run))
            return clip if isinstance(clip, str) else ""

        def replay(run: Run) -> str:
            return folder.kept(f"replay-{run.name}", str, partial(filmed, run))

        clips = in_threads(replay, distinct.values(), size)
        shown = progress_bar(options, clips, len(distinct), "replay")
        return dict(zip(distinct, shown, strict=True))


def _filmed(run: Run) -> str:
    with Copies() as copies:
        try:
            simulation = started(run, copies)
        except CodeError:
            return ""
        film = Film(simulation, _FRAMES)
        with suppress(CodeError):  # the clip ends where the strategy failed
            simulation.play(simulation.values.get("steps"), film.following)
        # The usual caption names the seed.
        caption = f"Scenario: {run.stored['labels']['scenario']}"
        return Clip(simulation, film, caption=caption)._repr_html_()
