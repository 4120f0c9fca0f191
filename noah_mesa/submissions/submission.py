"""One student's work, and that of a class."""

from dataclasses import dataclass
from typing import NamedTuple

from noah_mesa.core.code import with_class


@dataclass(frozen=True)
class Submission:
    #: Unique in the class: the platform's name for them, their folder's, or a loose file's stem.
    student: str
    #: Its name in a tournament: the path of the played file, or of the folder, zip or notebook.
    entry: str
    #: The file to play comes first, and the others keep their places relative to it.
    files: tuple[tuple[str, bytes], ...] = ()
    #: The class to play, if the first file needs it named.
    member: str = ""
    #: The platform's identifiers of the student, for the gradebook.
    ids: tuple[str, ...] = ()
    #: What was played and what was not. The student reads these, so none names a classmate.
    notes: tuple[str, ...] = ()
    #: Why nothing can be played. There are then no files.
    problem: str = ""

    @property
    def file(self) -> str:
        """What is played, as "mine.py" or "mine.py:Mine"."""
        return with_class(self.files[0][0], self.member) if self.files else ""


class Intake(NamedTuple):
    #: Sorted by student.
    submissions: list[Submission]
    #: A sentence for each file that belongs to no student.
    strays: list[str]
