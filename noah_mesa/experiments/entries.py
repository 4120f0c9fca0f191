"""The entries of a tournament. A folder's are submissions, which play in seats."""

from collections.abc import Iterable
from contextlib import closing, suppress
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from noah_mesa.core.code import CodeParameter, code_file
from noah_mesa.core.errors import InputError, say
from noah_mesa.core.files.text import read_bytes, user_path
from noah_mesa.core.fingerprint import of_sources
from noah_mesa.core.snapshot import Copies, Snapshot, snapshot_of
from noah_mesa.core.spec import Values, spec_named
from noah_mesa.experiments.experiment import Experiment
from noah_mesa.experiments.imports import built_ins_imported
from noah_mesa.experiments.runner.pool import Pool, cores, in_threads
from noah_mesa.experiments.runner.worker import Result, described
from noah_mesa.experiments.runs import Player, player_of
from noah_mesa.experiments.submitted import Copy, examined, unplayable
from noah_mesa.seats.sandbox import BASIC, sandbox_with
from noah_mesa.submissions.intake import read_class
from noah_mesa.submissions.submission import Submission


def entrants(strategies: Any, parameter: CodeParameter) -> list[Any]:
    """A folder or a zip gives way to a `Submission` for each student. All are copied now."""
    is_one = isinstance(strategies, str) or not isinstance(strategies, Iterable)
    found: list[Any] = []
    for given in [strategies] if is_one else strategies:
        if not isinstance(given, str | PathLike) or str(given).lower() in parameter.built_in:
            found.append(given)
        elif str(given) and (user_path(given).is_dir() or str(given).lower().endswith(".zip")):
            found += submissions_in(user_path(given))
        elif (file := code_file(str(given))) and file.is_file():
            found.append(user_path(given).as_posix())
        else:
            parameter.load(given)  # it says what is wrong with the name
            found.append(given)
    if not found:
        raise InputError("strategies", "name at least one")
    return found


def submissions_in(path: Path) -> list[Submission]:
    submissions, strays = read_class(path)
    for stray in strays:
        say(stray)
    return submissions


def is_own_file(entrant: object, parameter: CodeParameter) -> bool:
    return isinstance(entrant, str) and entrant.lower() not in parameter.built_in


def players_of(named: list[Any], experiment: Experiment, sandbox: bool) -> list[Player]:
    """In the same order. A file may hang or crash as it loads, so another process loads each."""
    spec, options, strategy = experiment.spec, experiment.options, experiment.setup.strategy
    settings, workers = experiment.setup.settings, options.workers or cores()
    players: dict[int, Player] = {}
    elsewhere: dict[int, Any] = {}
    handed_in = {p: one for p, one in enumerate(named) if sandbox and isinstance(one, Submission)}
    paths = [*(Path(one.entry) for one in handed_in.values()), options.out or Path()]
    for path in paths if handed_in else ():
        sandbox_with(BASIC).require_out_of_reach(path)
    examine = partial(examined, strategy, settings, options.timeout)
    players |= zip(handed_in, in_threads(examine, handed_in.values(), workers), strict=True)
    for place, one in enumerate(named):
        if place in players:
            continue
        if isinstance(one, Submission) or is_own_file(one, strategy):
            elsewhere[place] = one
        else:
            players[place] = experiment.maker.player(strategy.load(one), settings)
    if elsewhere:
        size = min(workers, len(elsewhere))
        with closing(Pool(size, options.timeout, isolated=True, preload=spec.preload)) as pool:
            load = partial(pool.call, _loaded, spec.name, settings)
            futures = {place: load(one) for place, one in elsewhere.items()}
            for place, future in futures.items():
                if isinstance(answer := pool.result(future), Result):
                    answer = _unplayable(named[place], f"it could not be loaded: {answer.error}")
                players[place] = answer
    return [players[place] for place in range(len(named))]


def _loaded(spec: str, settings: Values, entrant: str | Submission) -> Player:
    """For code that the user trusts."""
    parameter: Any = spec_named(spec).parameters["strategy"]
    if isinstance(entrant, Submission) and entrant.problem:
        return _unplayable(entrant, entrant.problem)
    try:
        with Copies() as copies:
            if isinstance(entrant, Submission):
                snapshot: Snapshot = Copy.of(entrant, entrant.files[:1])
                strategy = snapshot.load(parameter, copies)
                snapshot = Copy.of(entrant, strategy.sources)
            else:
                snapshot = snapshot_of("strategy", strategy := parameter.load(entrant))
        player = player_of(snapshot, strategy, settings)
        return player._replace(imports=built_ins_imported(strategy, parameter))
    except BaseException as error:
        return _unplayable(entrant, described(error))


def _unplayable(entrant: str | Submission, problem: str) -> Player:
    if isinstance(entrant, Submission):
        return unplayable(entrant, problem)
    source = b""
    with suppress(InputError):  # the problem says what is wrong
        source = read_bytes(code_file(entrant) or Path(entrant))
    return Player(Snapshot(entrant, of_sources([source, problem.encode()])), {}, {}, problem)
