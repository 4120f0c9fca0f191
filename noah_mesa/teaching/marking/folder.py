"""The folder of one marking. Its secret seed, and all that was played on that, lie in private/."""

import re
import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from msgspec import DecodeError, json

from noah_mesa.core.errors import InputError, say
from noah_mesa.core.files.output import write_whole
from noah_mesa.core.files.text import read_text
from noah_mesa.experiments.marks import older_marks

_Kept = TypeVar("_Kept")
_OURS = b'<meta name="generator" content="noah mark">'
_SEEDS = range(10**14, 9 * 10**14)  # too many to try out, and each fits a spreadsheet's cell
_LONGEST_NAME = 50  # letters, each of which may take four bytes


class Folder:
    def __init__(self, path: Path) -> None:
        """It refuses one in which a file of the user's would be lost."""
        self.path, self._private = path, path / "private"
        self.marks, self.index = path / "marks.csv", path / "index.html"
        self.results, self.feedback = self._private / "results.db", path / "feedback"
        self.gradebook = path / "upload.csv"
        if path.exists() and not path.is_dir():
            raise InputError("--out", f"{path} is a file; name a folder")
        is_new = not self._private.exists()
        for file in self.marks, self.index, self.gradebook, self.feedback:
            if is_new and file.exists():
                raise InputError("--out", f"{file} exists, and is left as it is; name a new folder")
        older_marks(self.marks, "student", "--out")

    def seed(self, given: int | None) -> int:
        """That of the earlier marking, if there was one."""
        file = self._private / "seed.txt"
        if not file.exists():
            try:
                self._private.mkdir(0o700, parents=True, exist_ok=True)
            except OSError as error:
                raise InputError("--out", f"cannot make {self.path}: {error.strerror}") from None
            write_whole(file, b"%d\n" % (secrets.choice(_SEEDS) if given is None else given))
        if not re.fullmatch("[0-9]{1,16}", text := read_text(file).strip()):
            raise InputError(str(file), "must hold the seed of these marks, and nothing else")
        if given not in (None, int(text)):
            raise InputError("--seed", f"{self.path} was marked on another; name a new folder")
        return int(text)

    def kept(self, name: str, kind: type[_Kept], make: Callable[[], _Kept]) -> _Kept:
        """It is made only once. The name must change with all that it depends on."""
        file = self._private / "kept" / f"{name}.json"
        with suppress(OSError, DecodeError):
            return json.decode(file.read_bytes(), type=kind)
        write_whole(file, json.encode(made := make()))
        return made

    def pages_for(self, students: list[str]) -> dict[str, Path]:
        """With names that every system allows, and tells apart."""
        pages: dict[str, Path] = {}
        for student in students:
            name = re.sub(r'[\\/:*?"<>|\x00-\x1f]|^[.\s]|^$', "_", student)[:_LONGEST_NAME]
            while any(one.stem.casefold() == name.casefold() for one in pages.values()):
                name += "_"
            pages[student] = self.feedback / f"{name}.html"
        return pages

    def write(self, pages: Mapping[Path, str]) -> None:
        """An older page of ours goes, or it might be handed to a namesake."""
        for file in sorted({*self.feedback.glob("*.html")} - pages.keys()):
            if _OURS in file.read_bytes():
                say(f"{file.stem} is not among these submissions, so {file} is removed")
                file.unlink()
        for file, page in pages.items():
            write_whole(file, page.encode(errors="replace"))
