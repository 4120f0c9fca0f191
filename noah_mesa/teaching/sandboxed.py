"""Plays a trial of a student's work. It holds no secret, so the whole game goes in the sandbox."""

from dataclasses import replace

from noah_mesa.core.code import split_file_and_class, with_class
from noah_mesa.core.errors import InputError, RelayedError
from noah_mesa.core.spec import BoundSpec, spec_of
from noah_mesa.experiments.submitted import digest_of
from noah_mesa.seats.sandbox import FULL, sandbox_with
from noah_mesa.seats.seat import Team
from noah_mesa.seats.service import legible
from noah_mesa.submissions.submission import Submission
from noah_mesa.teaching import faults
from noah_mesa.teaching.faults import Fault
from noah_mesa.teaching.game import TIMEOUT, Record, play
from noah_mesa.teaching.trials import Trial, trials_of

_MOST_FAULTS, _MOST_LINES = 20, 10


class Trials:
    """The far side."""

    def play(self, file: str, model: str, name: str, attempt: int, rests: bool) -> Record | str:
        """Its record, or why the file holds nothing to play."""
        try:
            return play(file, trials_of(spec_of(model), model)[name], attempt, rests)
        except InputError as error:
            return error.problem


def played_in_sandbox(
    submission: Submission, spec: BoundSpec, trial: Trial, attempt: int, rests: bool
) -> Record:
    model, files = trial.model, submission.files
    if spec.model and spec.model.sources:
        folder = f".{digest_of(files)}"  # no file of the student's can have this name
        own = [(f"{folder}/{name}", data) for name, data in spec.model.sources]
        model, files = with_class(own[0][0], split_file_and_class(model)[1]), (*files, *own)
    modules = *FULL, spec.preload, trial.game.partition(":")[0], __name__
    sandbox = sandbox_with(modules, hash_seed=attempt)
    with Team(sandbox, files, TIMEOUT, TIMEOUT) as team:
        try:
            seat = team.seat(f"{__name__}:{Trials.__name__}")
            found = seat.ask(
                Record | str, "play", submission.file, model, trial.name, attempt, rests
            )
        except RelayedError as error:
            return Record([faults.endless(error.timeout, f"it {error.problem}")])
    if not isinstance(found, Record):
        raise InputError(submission.entry, legible(found))
    return replace(
        found,
        faults=[_legible(fault) for fault in found.faults[:_MOST_FAULTS]],
        result=legible(found.result),
        idleness=legible(found.idleness),
        imports=tuple(map(legible, found.imports[:_MOST_FAULTS])),
    )


def _legible(fault: Fault) -> Fault:
    """The student's code may have written any of it."""
    what = "\n".join(map(legible, fault.what.splitlines()[:_MOST_LINES]))
    return replace(fault, title=legible(fault.title), what=what, advice=legible(fault.advice))
