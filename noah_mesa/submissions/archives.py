"""Opens the zips among a student's files, within one allowance for all of them."""

import io
from collections.abc import Iterator
from dataclasses import dataclass

from noah_mesa.submissions.listing import File, UnreadableError, hazard, in_zip

_MAX_NESTING, _MAX_ZIPS = 3, 20
# Wide, since a student may have zipped a video or a venv by accident. Those are never unpacked.
_MAX_ZIP_BYTES, _MAX_ENTRIES = 300_000_000, 100_000
_ENTRY = b"PK\x01\x02"


@dataclass
class Allowance:
    """Bytes and files that may still be read."""

    size: int
    files: int
    refusal: str

    def read(self, file: File) -> bytes:
        if not file.fault:
            if file.size > self.size or not self.files:
                raise UnreadableError(self.refusal)
            self.size -= file.size
            self.files -= 1
        return file.read()


def unpacked(files: list[File]) -> list[File]:
    """Each zip becomes a folder of the same name, or gets a fault."""
    refusal = f"a student's zips may be at most {_MAX_ZIPS}, of {_MAX_ZIP_BYTES // 10**6} MB in all"
    allowance, entries = Allowance(_MAX_ZIP_BYTES, _MAX_ZIPS, refusal), 0

    def members(archive: File, nesting: int) -> list[File]:
        nonlocal entries
        if nesting == _MAX_NESTING:
            raise UnreadableError(f"zips may be nested at most {_MAX_NESTING} deep")
        data = allowance.read(archive)
        entries += data.count(_ENTRY)  # before zipfile makes an object of each
        if entries > _MAX_ENTRIES:
            raise UnreadableError(f"it holds more than {_MAX_ENTRIES:,} files")
        inside = in_zip(io.BytesIO(data))
        if fault := hazard(inside) or ("" if inside else "it is empty"):
            raise UnreadableError(fault)
        return [f._replace(place=archive.place + f.place, origin=archive.origin) for f in inside]

    def opened(files: list[File], nesting: int) -> Iterator[File]:
        for file in files:
            if file.is_folder or not file.name.lower().endswith(".zip"):
                yield file
                continue
            try:
                yield from opened(members(file, nesting), nesting + 1)
            except UnreadableError as error:
                yield file._replace(fault=str(error))

    return [file for file in opened(files, 0) if file.fault or not file.is_folder]
