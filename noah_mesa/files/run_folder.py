"""Writes a finished game to a folder: its tables, its figures, and all that repeats it."""

from __future__ import annotations

import dataclasses
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

from agents.checks import InputError
from noah_mesa.files.scenario_file import scenario_json
from noah_mesa.files.sheets import csv_bytes
from noah_mesa.strategy_loader import split_file_and_class, with_class
from noah_mesa.versions import versions

if TYPE_CHECKING:
    from noah_mesa.model import NoahModel


def require_free(folder: Path) -> None:
    """Refuse a folder that holds anything or cannot be written, before a game is spent on it."""
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise InputError("--out", f"{folder} already exists; name a new or an empty folder")
        existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        tempfile.TemporaryFile(dir=existing).close()
    except OSError as error:
        raise InputError("--out", f"cannot write to {folder}: {error.strerror}") from None


def write_run(model: NoahModel, folder: Path, settings: dict[str, Any]) -> None:
    """`settings` are as the user gave them."""
    from noah_mesa.figures import png_bytes  # matplotlib is slow to import

    files = dict(model.strategy.sources)
    files["scenario.json"] = _game_json(model, settings)
    files |= {f"{name}.csv": csv_bytes(table) for name, table in model.tables.items()}
    files |= {f"{name}.png": picture for name, picture in png_bytes(model).items()}
    try:
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("xb") as file:  # not even over what came during the game
                file.write(data)
    except OSError as error:
        raise InputError(
            "--out", f"cannot write {error.filename or folder}: {error.strerror}"
        ) from None


def _game_json(model: NoahModel, given_settings: dict[str, Any]) -> bytes:
    strategy = model.strategy.name
    if model.strategy.sources:  # point at the copy, which later edits will not change
        _, member = split_file_and_class(strategy)
        strategy = with_class(model.strategy.sources[0][0], member)
    # Defaults are written too, since a later release may change them.
    settings = {
        field.name: value
        for field in dataclasses.fields(model.settings)
        if field.init
        and type(value := getattr(model.settings, field.name)) in (int, float, bool, str)
    }
    return scenario_json(
        model.scenario,
        strategy=strategy,
        settings=given_settings | settings,
        seed=model.seed,
        track_every=model.datacollector.track_every,
        versions=versions(),
    )
