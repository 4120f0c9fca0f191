"""Sorts the files of a class by student."""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from noah_mesa.core.errors import InputError
from noah_mesa.submissions.choice import called_mine, is_python, reached_from
from noah_mesa.submissions.listing import File, Place, UnreadableError, in_folder, in_zip, readable
from noah_mesa.submissions.platforms import canvas_label, is_anonymous, moodle_label
from noah_mesa.submissions.source import Outline, outline_of
from noah_mesa.submissions.submission import Intake, Submission
from noah_mesa.submissions.work import OTHER_ARCHIVE, source_of, with_work

_WORK = re.compile(rf"\.(py|py\.txt|ipynb|zip)$|{OTHER_ARCHIVE.pattern}", re.I)

#: The files under each name at the top of the class.
Tops = dict[str, list[File]]


@dataclass
class _Student:
    name: str
    entry: str
    id: str = ""
    files: list[File] = field(default_factory=list)
    is_on_canvas: bool = False
    is_late: bool = False


def read_class(path: Path) -> Intake:
    """From a folder or a zip. No student's code is run, and nothing is written."""
    try:
        if path.is_dir():
            intake = _sorted_out(list(in_folder(path)), path, is_zip=False)
        else:
            with path.open("rb") as file:
                intake = _sorted_out(in_zip(file), path, is_zip=True)
    except OSError as error:
        raise InputError(str(path), f"cannot be read: {error.strerror}") from None
    except UnreadableError as error:
        raise InputError(str(path), f"{error}; name the class's folder or zip") from None
    if not intake.submissions:
        raise InputError(str(path), "holds no student's folder, .py file, zip or notebook")
    return intake


def _sorted_out(files: list[File], path: Path, is_zip: bool) -> Intake:
    root = path.as_posix().encode(errors="replace").decode()
    tops, strays = _by_top(files), list[File]()
    works = [top for top in tops if _is_work(top, tops[top])]
    if len(works) == 1 and _is_wrapper(works[0], tops[works[0]], path, is_zip):
        root, inside = f"{root}/{works[0]}", _by_top(_within(tops.pop(works[0])))
        strays, tops = [file for files in tops.values() for file in files], inside
    students = _on_platforms(tops, root)
    students += _by_own_names(tops, root)
    strays += [file for files in tops.values() for file in files]

    namesakes = Counter(student.name for student in students)
    submissions = []
    for one in students:
        needs_id = one.id and (namesakes[one.name] > 1 or is_anonymous(one.name))
        name = f"{one.name} ({one.id})".strip() if needs_id else one.name
        notes = ("Handed in late.",) if one.is_late else ()
        blank = Submission(name, one.entry, ids=(one.id,) if one.id else (), notes=notes)
        submissions.append(with_work(blank, one.files, numbered=one.is_on_canvas))
    submissions.sort(key=lambda submission: submission.student)
    return Intake(submissions, [f"{file.name} belongs to no student." for file in strays])


def _by_top(files: list[File]) -> Tops:
    tops = defaultdict(list)
    for file in sorted(files, key=lambda file: file.place):
        tops[file.place[0]].append(file)
    return dict(tops)


def _within(files: list[File]) -> list[File]:
    """As seen from inside their folder. A folder that could not be entered stays, for its fault."""
    inside = (file for file in files if file.place[1:] or file.fault or not file.is_folder)
    return [file._replace(place=file.place[1:] or file.place) for file in inside]


def _is_folder(files: list[File]) -> bool:
    return any(file.is_folder or file.place[1:] for file in files)


def _is_work(top: str, files: list[File]) -> bool:
    if top.startswith((".", "__")) or top in ("venv", "site-packages", "node_modules"):
        return False
    is_outside = all(file.leads_out and ".." not in file.place[1:] for file in files)
    return bool(_is_folder(files) or _WORK.search(top) or canvas_label(top)) and not is_outside


def _is_wrapper(top: str, files: list[File], path: Path, is_zip: bool) -> bool:
    """Is the only folder that of the class, and not that of its only student?"""
    inside = _by_top(_within(files))
    if not _is_folder(files) or moodle_label(top) or called_mine((name,) for name in inside):
        return False
    if top.lower() in (readable(path.stem).lower(), "submissions"):
        return True
    labelled = any(moodle_label(name) or canvas_label(name) for name in inside)
    works = sum(any(map(_may_be_strategy, own)) for own in inside.values())
    return is_zip and (labelled or works > 1)


def _may_be_strategy(file: File) -> bool:
    if is_python(file.place):
        return bool(called_mine([file.place])) or _outline(file).has_strategy
    return bool(_WORK.search(file.name))


def _on_platforms(tops: Tops, root: str) -> list[_Student]:
    """It takes their files out of `tops`."""
    # In a plain folder, ada_2024_01_final.py only happens to look like one of Canvas's names.
    works = [top for top in tops if _is_work(top, tops[top])]
    alike = [top for top in works if canvas_label(top)]
    is_canvas = 2 * len(alike) >= len(works) and not all(_is_folder(tops[top]) for top in alike)
    students: dict[str, _Student] = {}
    for top in list(tops):
        on_canvas = canvas_label(top) if is_canvas else None
        if label := on_canvas or moodle_label(top):
            key = f"{label.name}_{label.id}"  # the rest changes when the work is handed in again
            student = students.setdefault(key, _Student(label.name, f"{root}/{key}", label.id))
            student.is_on_canvas = bool(on_canvas)
            student.is_late |= label.late
            for file in tops.pop(top):
                if (place := label.place + file.place[1:]) or file.fault:
                    student.files.append(file._replace(place=place or file.place))
                if {".", ".."} & set(place):
                    student.files[-1] = student.files[-1]._replace(leads_out=True)
    return list(students.values())


def _by_own_names(tops: Tops, root: str) -> list[_Student]:
    """It takes their files out of `tops`. ada/, ada.zip and ada.pdf are one student's."""
    owned: dict[str, list[str]] = defaultdict(list)
    for top in [top for top in tops if _is_work(top, tops[top])]:
        if _is_folder(tops[top]) or _WORK.search(top):
            owned[top if _is_folder(tops[top]) else _WORK.sub("", top)].append(top)
    for top in sorted(tops.keys() - {top for own in owned.values() for top in own}):
        if not _is_folder(tops[top]) and (stem := top.rpartition(".")[0]) in owned:
            owned[stem].append(top)
    students = []
    for name, own in owned.items():
        files = [f._replace(origin=f"{root}/{f.name}") for top in own for f in tops.pop(top)]
        if own == [name]:
            files = _within(files)
        students.append(_Student(name, f"{root}/{own[0]}", files=files))
    return _with_modules_lent(students, root)


def _with_modules_lent(students: list[_Student], root: str) -> list[_Student]:
    """A loose module that holds no strategy is no student, if a student's loose file imports it."""
    loose: dict[Place, tuple[_Student, File]] = {}
    for student in students:
        for file in student.files:
            if is_python(file.place) and file.origin == f"{root}/{file.place[0]}":
                loose[file.place] = student, file
    outlines = {place: _outline(file) for place, (_, file) in loose.items()}
    # A strategy may get its base class through such a module, and a broken file may hold anything.
    sources = {"noah_mesa", *(student.name for student, _ in loose.values())}
    modules = {
        place: one
        for place, one in outlines.items()
        if not (one.is_broken or (one.has_class and one.imports & sources))
        and len(loose[place][0].files) == 1
    }
    lent = set()
    for place in sorted(loose.keys() - modules.keys()):
        for module in sorted(reached_from(place, modules | {place: outlines[place]}) - {place}):
            owner, file = loose[module]
            if all(own.place != module for own in loose[place][0].files):
                loose[place][0].files.append(file)
            lent.add(owner.name)
    return [student for student in students if student.name not in lent]


def _outline(file: File) -> Outline:
    with suppress(UnreadableError):
        return outline_of(source_of(file))
    return Outline(is_broken=True)
