"""Makes the copy that is played from all that one student handed in."""

import re
from collections import defaultdict
from dataclasses import replace

from noah_mesa.core.files.text import MAX_FILE_BYTES
from noah_mesa.submissions.archives import Allowance, unpacked
from noah_mesa.submissions.choice import (
    NoChoiceError,
    called_mine,
    candidates,
    is_notebook,
    is_python,
    listed,
    only,
    original,
    reached_from,
)
from noah_mesa.submissions.listing import File, Place, UnreadableError, hazard
from noah_mesa.submissions.notebook import Notebook, read_notebook
from noah_mesa.submissions.source import Outline, as_source, outline_of
from noah_mesa.submissions.submission import Submission

MAX_BYTES, MAX_FILES = 10_000_000, 500
_MAX_NOTEBOOK_BYTES, _MAX_NOTEBOOKS = 50_000_000, 20  # most of a notebook is its pictures

OTHER_ARCHIVE = re.compile(r"\.(rar|7z|tar|tgz|(tar\.)?(gz|bz2|xz))$", re.I)
_DOCUMENT = re.compile(
    r"\.(pdf|docx?|odt|rtf|pages|pptx?|html?|md|jpe?g|gif|mp4|mov|avi|mkv|webm)$", re.I
)


def with_work(blank: Submission, files: list[File], numbered: bool = False) -> Submission:
    """`numbered` says that the platform adds numbers to the names of files."""
    if fault := hazard(files):
        return replace(blank, problem=f"Nothing was read, because {fault}.")
    work = _Work(unpacked(files), numbered)
    try:
        made = work.played(blank)
    except NoChoiceError as error:
        made = replace(blank, problem=str(error))
    return replace(made, notes=(*blank.notes, *work.notes, *work.notes_on_files()))


def source_of(file: File, allowance: Allowance | None = None) -> bytes:
    if file.size > MAX_FILE_BYTES:
        raise UnreadableError(f"a Python file may be at most {MAX_FILE_BYTES / 1e6:g} MB")
    return as_source(allowance.read(file) if allowance else file.read())


class _Work:
    def __init__(self, files: list[File], numbered: bool) -> None:
        self.files = {file.place: file for file in files}
        self.notes: list[str] = []
        #: What became of each file that is not played.
        self.fates = dict.fromkeys(self.files, "Not played")
        self.faults: dict[Place, str] = {}
        self.contents: dict[Place, bytes] = {}
        self.outlines: dict[Place, Outline] = {}
        self.notebooks: dict[Place, Notebook] = {}
        limit = f"a student's copy may have at most {MAX_FILES} files and {MAX_BYTES // 10**6} MB"
        self.allowance = Allowance(MAX_BYTES, MAX_FILES, limit)
        self._read_code()
        self._restore_names(numbered)

    def played(self, blank: Submission) -> Submission:
        chosen = self._chosen()
        file, member, main = self.files[chosen], "", chosen
        if chosen in self.notebooks:
            main, member = self._from_notebook(chosen)
        elif len(self.outlines) > len(reached_from(chosen, self.outlines)):
            self.notes.append(f"{file.name} was played.")
        del self.fates[chosen]
        entry = file.origin or blank.entry
        return replace(blank, entry=entry, files=self._copy(main), member=member)

    def notes_on_files(self) -> list[str]:
        names = defaultdict(list)
        for place, fate in sorted(self.fates.items()):
            fate = f"Left out, because {self.faults[place]}" if place in self.faults else fate
            names[fate].append(self.files[place].name)
        return [f"{fate}: {listed(those)}." for fate, those in names.items()]

    def _read_code(self) -> None:
        limit = f"notebooks may be at most {_MAX_NOTEBOOKS}, of {_MAX_NOTEBOOK_BYTES // 10**6} MB"
        for_notebooks = Allowance(_MAX_NOTEBOOK_BYTES, _MAX_NOTEBOOKS, limit)
        first = set(called_mine(self.files))  # while the allowance lasts
        for place in sorted(self.files, key=lambda place: (place not in first, len(place), place)):
            file = self.files[place]
            try:
                if is_python(place):
                    self.outlines[place] = Outline()  # if mine.py is unreadable, no other is played
                    self._add(place, source_of(file, self.allowance))
                elif is_notebook(place):
                    self._add_notebook(place, read_notebook(for_notebooks.read(file)))
                elif file.fault:
                    self.faults[place] = file.fault
                elif OTHER_ARCHIVE.search(file.name):
                    self.faults[place] = "the only kind of archive that is opened is .zip"
            except UnreadableError as error:
                self.faults[place] = str(error)

    def _add(self, place: Place, source: bytes) -> None:
        self.contents[place], self.outlines[place] = source, outline_of(source)

    def _add_notebook(self, place: Place, notebook: Notebook) -> None:
        parts = [outline_of(source) for source in (notebook.script, *notebook.written.values())]
        has_class = any(part.has_class for part in parts) or bool(called_mine(notebook.written))
        self.outlines[place] = Outline(frozenset().union(*(p.imports for p in parts)), has_class)
        self.notebooks[place] = notebook

    def _restore_names(self, numbered: bool) -> None:
        """helper-1.py becomes helper.py again, so that it can be imported. So does named data."""
        imports = {name.split(".")[-1] for one in self.outlines.values() for name in one.imports}
        code = b"".join([*self.contents.values(), *(n.script for n in self.notebooks.values())])
        renamed = [place for place in self.files if original(place[-1])[0] != place[-1]]
        renamed.sort(key=lambda place: original(place[-1])[1], reverse=True)
        for old in renamed[:MAX_FILES]:
            name = original(old[-1])[0]
            if is_python(old):
                is_wanted = numbered or name.removesuffix(".py") in imports
            else:
                is_wanted = name.encode() in code and old[-1].encode() not in code
            new = (*old[:-1], name)
            if is_wanted and new not in self.files and old not in {*self.faults, *self.notebooks}:
                self.files[new], self.fates[new] = self.files.pop(old), self.fates.pop(old)
                if old in self.contents:
                    self.contents[new] = self.contents.pop(old)
                    self.outlines[new] = self.outlines.pop(old)

    def _chosen(self) -> Place:
        scripts = [place for place in self.outlines if place not in self.notebooks]
        # Loading a file that stands alone will show its student what is wrong with it.
        alone = scripts if len(self.outlines) == 1 else []
        if found := candidates(self.outlines) or alone:
            chosen = only(found, self.contents)
            if chosen in self.faults:
                raise NoChoiceError(self._refusal(chosen))
            return chosen
        for notebook in self.notebooks.values():
            self.notes += notebook.notes
        if not self.files:
            raise NoChoiceError("No file was handed in.")
        lack = "No file defines a strategy." if self.outlines else "There is no Python to play."
        causes = [self._refusal(place) for place in list(self.faults)[:3]]
        raise NoChoiceError(" ".join([*causes, lack, "Hand in mine.py."]))

    def _refusal(self, place: Place) -> str:
        return f"{self.files[place].name} was not read, because {self.faults[place]}."

    def _from_notebook(self, place: Place) -> tuple[Place, str]:
        notebook, folder, name = self.notebooks[place], place[:-1], self.files[place].name
        written = {folder + own: source for own, source in notebook.written.items()}
        for own, source in list(written.items())[:MAX_FILES]:
            if own not in self.files:  # a file that was handed in wins
                self._add(own, source)
        outlines = {own: self.outlines[own] for own in written if own in self.contents}
        if notebook.script:
            outlines[place] = outline_of(notebook.script)
        self.notes += notebook.notes
        if not (found := candidates(outlines)):
            raise NoChoiceError(f"{name} defines no strategy. Hand in mine.py.")
        if (main := only(found, self.contents)) != place:
            self.notes.append(f"{main[-1]} was played, as {name} writes it.")
            return main, ""
        self._add(main := (*folder, "mine.py"), notebook.script)
        self.notes.append(f"{name} was played, as a mine.py of the code that its strategy needs.")
        if notebook.member:
            self.notes.append(f"Of its strategies, {notebook.member} was played.")
        return main, notebook.member

    def _copy(self, main: Place) -> tuple[tuple[str, bytes], ...]:
        folder, used = main[:-1], reached_from(main, self.outlines)
        first = re.sub(r"(?i)\.py(\.txt)?$", ".py", main[-1])
        copy, size = {first: self.contents[main]}, len(self.contents[main])
        taken, folders = {first.casefold()}, set[str]()
        others = {*self.files, *self.contents} - {main, *self.notebooks, *self.faults}
        for place in sorted(others, key=lambda p: (p not in used, self._size(p), p)):
            name = "/".join(place[len(folder) :])
            key = name.casefold()  # some file systems ignore case
            above = {key[: slash.start()] for slash in re.finditer("/", key)}
            if place[: len(folder)] != folder or _DOCUMENT.search(name):
                continue
            try:
                if key in taken or key in folders or above & taken:
                    raise UnreadableError("another file has the same name")
                if len(copy) == MAX_FILES or size + self._size(place) > MAX_BYTES:
                    raise UnreadableError(self.allowance.refusal)
                if place not in self.contents:
                    self.contents[place] = self.allowance.read(self.files[place])
            except UnreadableError as error:
                self.faults[place] = str(error)
                continue
            copy[name], size = self.contents[place], size + self._size(place)
            taken.add(key)
            folders |= above
            if place in used:
                self.fates.pop(place, None)
            elif not is_python(place):
                self.fates[place] = "Kept for the strategy to read"
        return tuple(copy.items())

    def _size(self, place: Place) -> int:
        return len(self.contents[place]) if place in self.contents else self.files[place].size
