"""Packs the installed noah-mesa into a file that pip installs, for a student who has no clone."""

import io
import zipfile
from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path

from noah_mesa.core.ownership import AGENTS, ANALYSIS, PACKAGE, ROOT
from noah_mesa.core.versions import __version__

WHEEL = f"noah_mesa-{__version__}-py3-none-any.whl"

_INFO = f"noah_mesa-{__version__}.dist-info"
_KIND = b"Wheel-Version: 1.0\nGenerator: noah-mesa\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
_MANUAL = "noah_mesa/manual"  # where pyproject.toml puts docs/


def manual_files() -> dict[str, bytes]:
    return _files_in(PACKAGE / "manual") or _files_in(ROOT / "docs")


def wheel_bytes() -> bytes:
    folders = {"noah_mesa": _files_in(PACKAGE)}
    folders |= {f"noah_mesa/{one.name}": _files_in(one) for one in (AGENTS, ANALYSIS)}
    installed = distribution("noah-mesa")
    about = {n: str(installed.read_text(n)).encode() for n in ("METADATA", "entry_points.txt")}
    folders |= {_MANUAL: manual_files(), _INFO: about | {"WHEEL": _KIND}}
    files = {f"{at}/{name}": data for at, own in folders.items() for name, data in own.items()}
    rows = (f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in files.items())
    files[f"{_INFO}/RECORD"] = "".join([*rows, f"{_INFO}/RECORD,,\n"]).encode()

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)  # with no date, so that the same code gives the same file
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _files_in(folder: Path) -> dict[str, bytes]:
    paths = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    return {
        path.as_posix(): (folder / path).read_bytes()
        for path in paths
        if not any(part == "__pycache__" or part.startswith(".") for part in path.parts)
    }


def _digest(data: bytes) -> str:
    return urlsafe_b64encode(sha256(data).digest()).decode().rstrip("=")
