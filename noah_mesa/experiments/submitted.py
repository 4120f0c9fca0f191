"""A student's files, as a worker plays them: in seats, or else from a copy of their own."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from math import inf
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Self

from noah_mesa.core.code import Code, CodeParameter, Sources, with_class
from noah_mesa.core.data import plain
from noah_mesa.core.errors import RelayedError
from noah_mesa.core.files.output import write_files
from noah_mesa.core.fingerprint import of_sources
from noah_mesa.core.snapshot import Copies, Snapshot
from noah_mesa.core.spec import SUBMISSION, Values
from noah_mesa.experiments.imports import built_ins_imported
from noah_mesa.experiments.runs import Player
from noah_mesa.seats.examination import Examination, Findings
from noah_mesa.seats.sandbox import BASIC, FULL, sandbox_with
from noah_mesa.seats.seat import Team
from noah_mesa.seats.seating import Seating
from noah_mesa.seats.service import Source
from noah_mesa.submissions.source import NOT_PYTHON
from noah_mesa.submissions.submission import Submission


@dataclass(frozen=True)
class Copy(Snapshot):
    """It runs with the user's rights, in a new folder for each game."""

    files: Sources = ()
    member: str = ""
    imported: Sources = ()  # those of the files that it loads

    @classmethod
    def of(cls, submission: Submission, sources: Sources, **more: Any) -> Self:
        """Its hash is that of the `sources` that it imports, as for any other file."""
        code = of_sources(data for _, data in sources)
        more |= {"files": submission.files, "member": submission.member, "imported": sources}
        return cls(submission.entry, code, **more)

    @property
    def file(self) -> str:
        return with_class(self.files[0][0], self.member)

    @property
    def identity(self) -> dict[str, str]:
        """A data file counts too, and so does whether it had the chance to cheat."""
        return {SUBMISSION: digest_of(self.files, type(self).__name__, self.member)}

    def load(self, parameter: Any, copies: Copies, beside: Code | None = None) -> Code:
        folder = copies.of(Path(self.name).parent)
        write_files(folder, self.files)
        code: Code = parameter.load(self.file, folder)
        return replace(code, name=self.name)


@dataclass(frozen=True)
class Seated(Copy):
    seconds: float = inf  # of processor time, for all the seats of a game
    needs_libraries: bool = False

    def load(self, parameter: Any, copies: Copies, beside: Code | None = None) -> Code:
        raise TypeError("a submission is loaded only in its seats")

    def seating(self, parameter: Any, copies: Copies, values: Values) -> Seating:
        """Its seats last as long as the copies."""
        kind: type[Seating] = resolve_name(parameter.seating)
        source = Source(self.file, parameter.base, parameter.takes_functions)
        sandbox = sandbox_with(kind.modules(source, self.needs_libraries, values))
        team = copies.enter_context(Team(sandbox, self.files, self.seconds))
        return kind(team, source, values["settings"], values)


def examined(
    parameter: CodeParameter, settings: Values, seconds: float | None, submission: Submission
) -> Player:
    """It is loaded in the sandbox. What it says there can affect only its own games."""
    if submission.problem:
        return unplayable(submission, submission.problem)
    file = submission.file
    question = Source(file, parameter.base, parameter.takes_functions), plain(settings)
    for modules in BASIC, FULL:  # a large library may not even load in a confined process
        with Team(sandbox_with(modules), submission.files, inf) as team:
            try:
                seat = team.seat(f"{Examination.__module__}:Examination")
                found = seat.ask(Findings, "examine", *question) or Findings([], {}, False, [])
                break
            except RelayedError as error:
                if modules is FULL or team.excess:
                    is_worded = error.problem.startswith(("strategy", submission.files[0][0]))
                    subject = "" if is_worded else f"as it was loaded, {file} "
                    return unplayable(submission, subject + error.problem)
    files = dict(submission.files)
    own_files = dict.fromkeys([submission.files[0][0], *found.sources])
    sources = tuple((name, files[name]) for name in own_files if name in files)
    is_large = found.needs_libraries or modules is FULL
    code = Seated.of(submission, sources, seconds=seconds or inf, needs_libraries=is_large)
    given = {name: value for name, value in question[1].items() if name in found.settings}
    own = given | {n: one for n, one in found.settings.items() if n in given and one is not None}
    names = {kind.__module__: name for name, kind in parameter.built_in.items()}
    imports = dict.fromkeys([names[one] for one in found.bases if one in names][:1])
    for one in sources:
        with suppress(*NOT_PYTHON):  # it may name any file
            imports |= dict.fromkeys(built_ins_imported(Code(file, None, (one,)), parameter))
    return Player(code, own, own, imports=tuple(imports))


def unplayable(submission: Submission, problem: str) -> Player:
    code = Snapshot(submission.entry, digest_of(submission.files, problem))
    return Player(code, {}, {}, problem)


def digest_of(files: Iterable[tuple[str, bytes]], *more: str) -> str:
    parts = (one for name, data in files for one in (name.encode(), data))
    return of_sources([*parts, *(one.encode() for one in more)])
