"""Writes a finished game to a folder: its tables, its figures, and all that repeats it."""

import re
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from noah_mesa.core.attachments import file_names
from noah_mesa.core.code import Code
from noah_mesa.core.data import is_data
from noah_mesa.core.errors import InputError, say
from noah_mesa.core.files.frames import csv_bytes
from noah_mesa.core.files.scenario_file import scenario_json
from noah_mesa.core.parameters import checked_settings, settings_of
from noah_mesa.core.versions import versions

if TYPE_CHECKING:
    from noah_mesa.core.simulation import Simulation

_DRAFT = ".unfinished-"


def require_free(folder: Path) -> None:
    """Refuse a folder that holds anything or cannot be written, before a game is spent on it."""
    try:
        inside = (one for one in folder.glob("*") if not one.name.startswith(_DRAFT))
        if folder.exists() and (not folder.is_dir() or any(inside)):
            raise InputError("--out", f"{folder} already exists; name a new or an empty folder")
        existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        tempfile.TemporaryFile(dir=existing).close()
    except OSError as error:
        raise InputError("--out", f"cannot write to {folder}: {error.strerror}") from None


def write_run(folder: Path, simulation: "Simulation", more: Mapping[str, bytes]) -> None:
    _write_whole(folder, files_of(simulation) | dict(more))


def files_of(simulation: "Simulation") -> dict[str, bytes]:
    """With a copy of the user's code and data files, which later edits will not change."""
    spec, values = simulation.spec, simulation.values
    code = [one for one in (spec.model, *values.values()) if isinstance(one, Code)]
    files: dict[str, bytes] = {}
    for name, source in (pair for one in code for pair in one.sources):
        if files.setdefault(name, source) != source:
            raise InputError("--out", f"two of your files are called {name}; rename one")
    values = spec.defaults | values | simulation.settled()
    left_out = {*simulation.passed_on()}  # to give those again would be to give them twice
    left_out |= {"settings"} if "strategy" in left_out and spec.has_strategies else set()
    values = {name: value for name, value in values.items() if name not in left_out}
    objects = {n: one for n, one in spec.given_defaults.items() if not is_data(one)}
    values = {
        n: v for n, v in values.items() if n not in objects or v is not objects[n]
    }  # the page has them
    files |= {file: bytes(values[n]) for n, file in file_names(spec.parameters, values).items()}
    if "settings" in values:  # defaults are written too, since a later release may change them
        settings = checked_settings(values["strategy"], values["settings"])
        every = {name: getattr(settings, name) for name in settings_of(values["strategy"])}
        simple = {name: one for name, one in every.items() if type(one) in (int, float, bool, str)}
        values["settings"] = values["settings"] | simple
    collector = getattr(simulation.model, "game_collector", None)
    files["scenario.json"] = scenario_json(
        spec,
        {name: value for name, value in values.items() if name in (*spec.parameters, "settings")},
        seed=simulation.seed,
        track_every=getattr(collector, "track_every", None),
        keep_tables=list(getattr(collector, "transcripts", ())) or None,
        versions=versions(spec.rules_version),
    )
    for name, table in simulation.tables().items():
        files[_file_of(name)] = csv_bytes(table)
    return files


def warn_if_cut(folder: Path, tables: Iterable[str]) -> None:
    """An older release could leave half a folder behind, on a full disk."""
    files = [folder / _file_of(name) for name in tables]
    if cut := [f.name for f in files if not (f.is_file() and f.read_bytes().endswith(b"\n"))]:
        say(f"{folder} lacks all or part of {', '.join(cut)}; --out saves the game anew")


def _file_of(table: str) -> str:
    return re.sub(r"[^\w -]", "_", table) + ".csv"


def _write_whole(folder: Path, files: dict[str, bytes]) -> None:
    """All of them or none, and never over what has come during the game."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=_DRAFT, dir=folder) as draft:
            for name, data in files.items():
                Path(draft, name).parent.mkdir(parents=True, exist_ok=True)
                Path(draft, name).write_bytes(data)
            # Without scenario.json it is no run folder, so that comes last.
            entries = sorted(Path(draft).iterdir(), key=lambda one: one.name == "scenario.json")
            for entry in entries:
                if (folder / entry.name).exists():
                    raise InputError("--out", f"{folder / entry.name} already exists")
            for entry in entries:
                entry.rename(folder / entry.name)
    except OSError as error:
        raise InputError("--out", f"cannot write {folder}: {error.strerror}") from None
