"""Packs the installed noah-mesa into a file that pip installs, for a student who has no clone."""

import os
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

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
    with TemporaryDirectory() as scratch:
        for folder, files in folders.items():
            for name, data in files.items():
                path = Path(scratch, "tree", folder, name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
        # `wheel` has no public functions. With one date, the same code gives the same file.
        pack = [sys.executable, "-m", "wheel", "pack", f"{scratch}/tree", "--dest-dir", scratch]
        environment = os.environ | {"SOURCE_DATE_EPOCH": "0", "PYTHONSAFEPATH": "1"}
        subprocess.run(pack, env=environment, stdout=subprocess.DEVNULL, check=True)
        return Path(scratch, WHEEL).read_bytes()


def _files_in(folder: Path) -> dict[str, bytes]:
    paths = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    return {
        path.as_posix(): (folder / path).read_bytes()
        for path in paths
        if not any(part == "__pycache__" or part.startswith(".") for part in path.parts)
    }
