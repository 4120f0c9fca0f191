"""The files of a folder or a zip. None is read until it is asked for, and no link is followed."""

import io
import os
import re
import stat
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple
from urllib.parse import quote

Place = tuple[str, ...]

_MAX_DEPTH, _MAX_NAME_BYTES, _MAX_PATH_BYTES = 20, 255, 700
_LITTER = re.compile(
    r"__MACOSX|\.DS_Store|\._.*|Thumbs\.db|desktop\.ini|__pycache__|\.ipynb_checkpoints", re.I
)
_NOT_WORK = re.compile(r"\..+|venv|site-packages|node_modules", re.I)
_ODD_SIGN = re.compile(r"[\x00-\x1f\x7f-\x9f\\:\u2028\u2029\udc80-\udcff]")
_LEADS_OUT = re.compile(r"^/|(^|/)([A-Za-z]:|\.\.(/|$))|\x00")
_LINK = "links and special files are not followed"


class UnreadableError(Exception):
    """Its text is the cause, in words for the student."""


class File(NamedTuple):
    place: Place
    #: What reading it costs, in bytes. No more than this is read, whatever a zip's entry holds.
    size: int = 0
    opener: Callable[[], IO[bytes]] | None = None
    #: Why it is not read.
    fault: str = ""
    #: Its name in a zip would have put it outside the zip's folder.
    leads_out: bool = False
    #: One that may be empty, or that is not entered.
    is_folder: bool = False
    #: The path of the teacher's file that it is, or that it came out of.
    origin: str = ""

    @property
    def name(self) -> str:
        return "/".join(self.place)

    def read(self) -> bytes:
        if self.fault or not self.opener:
            raise UnreadableError(self.fault)
        try:
            with self.opener() as file:
                return file.read(self.size + 1)
        except OSError as error:
            raise UnreadableError(f"it cannot be read ({error.strerror or 'damaged'})") from None
        except Exception:  # zipfile has no one exception for a damaged entry
            raise UnreadableError("it is damaged in the zip") from None


def in_folder(folder: Path, above: Place = ()) -> Iterator[File]:
    for path in sorted(folder.iterdir()):
        if _LITTER.fullmatch(path.name):
            continue
        place = (*above, readable(path.name))
        try:
            status = path.lstat()
            if stat.S_ISREG(status.st_mode):
                yield _screened(File(place, status.st_size, partial(io.FileIO, path)))
            elif stat.S_ISDIR(status.st_mode) and not getattr(status, "st_reparse_tag", 0):
                yield (found := _screened(File(place, is_folder=True)))
                yield from () if found.fault else in_folder(path, place)
            else:
                yield _screened(File(place, fault=_LINK, is_folder=not path.suffix))
        except OSError as error:
            yield File(place, fault=f"it cannot be read ({error.strerror})", is_folder=True)


def in_zip(source: IO[bytes]) -> list[File]:
    try:
        archive = zipfile.ZipFile(source)
    except Exception:  # zipfile has no one exception for a damaged archive
        raise UnreadableError("it is no zip, or is damaged or cut short") from None
    files = (_member(archive, entry) for entry in archive.infolist())
    kept = (f for f in files if f.place and not any(map(_LITTER.fullmatch, f.place)))
    return list(dict.fromkeys(map(_screened, kept)))  # a venv's thousands of files are one by now


def hazard(files: list[File]) -> str:
    """Why these cannot be laid out in a folder of their own."""
    seen: set[Place] = set()
    folders = {file.place[:end] for file in files for end in range(len(file.place))}
    for file in files:
        if file.leads_out:
            return f"the name {file.name} leads out of its folder"
        if not file.is_folder:
            if file.place in seen:
                return f"two files are called {file.name}"
            if file.place in folders:
                return f"{file.name} is both a file and a folder"
            seen.add(file.place)
    return ""


def readable(name: str) -> str:
    """Bytes that are no UTF-8, and signs with a meaning in a path, are spelt as in a URL."""
    name = _ODD_SIGN.sub(lambda sign: quote(os.fsencode(sign[0])), name)
    return unicodedata.normalize("NFC", name)


def _member(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> File:
    name = entry.orig_filename.replace("\\", "/")  # PowerShell writes backslashes
    if not entry.flag_bits & 0x800:  # many programs write UTF-8 without saying so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    place = tuple(readable(part) for part in name.split("/") if part not in ("", "."))
    fault = ""
    if stat.S_IFMT(entry.external_attr >> 16) not in (0, stat.S_IFREG, stat.S_IFDIR):
        fault = _LINK
    elif entry.flag_bits & 1:
        fault = "it is encrypted"
    elif entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # zipfile would unpack bzip2 and LZMA without any limit.
        fault = "its kind of compression is not read; make an ordinary zip"
    size, opener = max(entry.file_size, entry.compress_size), partial(archive.open, entry)
    return File(place, size, opener, fault, bool(_LEADS_OUT.search(name)), name.endswith("/"))


def _screened(file: File) -> File:
    """What is not to be read stands for all that lies in it."""
    length = 0
    for depth, part in enumerate(file.place, 1):
        length += len(part.encode()) + 1
        if len(part.encode()) > _MAX_NAME_BYTES or length > _MAX_PATH_BYTES or depth > _MAX_DEPTH:
            part, fault = part[:100], "its name is too long"
        elif _NOT_WORK.fullmatch(part):
            fault = "hidden files and installed libraries are not read"
        else:
            continue
        is_folder = file.is_folder or depth < len(file.place)
        return File((*file.place[: depth - 1], part), 0, None, fault, file.leads_out, is_folder)
    return file
