"""Writes a finished game to a folder: its tables, its figures, and all that repeats it."""

import re
import tempfile
from pathlib import Path
from typing import Any

from noah_mesa.core.code import Code
from noah_mesa.core.errors import InputError
from noah_mesa.core.files.scenario_file import scenario_json
from noah_mesa.core.files.sheets import csv_bytes
from noah_mesa.core.parameters import checked_settings, settings_of
from noah_mesa.core.spec import Spec, Values
from noah_mesa.core.versions import versions


def require_free(folder: Path) -> None:
    """Refuse a folder that holds anything or cannot be written, before a game is spent on it."""
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise InputError("--out", f"{folder} already exists; name a new or an empty folder")
        existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        tempfile.TemporaryFile(dir=existing).close()
    except OSError as error:
        raise InputError("--out", f"cannot write to {folder}: {error.strerror}") from None


def write_run(folder: Path, spec: Spec, model: Any, values: Values, seed: int) -> None:
    """With a copy of the user's code, which later edits will not change."""
    code = [one for one in (spec.model, *values.values()) if isinstance(one, Code)]
    files = {name: source for one in code for name, source in one.sources}
    values = spec.defaults | values | spec.played(model)
    if "settings" in values:  # defaults are written too, since a later release may change them
        settings = checked_settings(values["strategy"], values["settings"])
        every = {name: getattr(settings, name) for name in settings_of(values["strategy"])}
        simple = {name: one for name, one in every.items() if type(one) in (int, float, bool, str)}
        values["settings"] = values["settings"] | simple
    files["scenario.json"] = scenario_json(
        spec,
        {name: value for name, value in values.items() if name in (*spec.parameters, "settings")},
        seed=seed,
        track_every=getattr(getattr(model, "datacollector", None), "track_every", None),
        versions=versions(spec.rules_version),
    )
    for name, table in spec.tables(model).items():
        files[re.sub(r"[^\w -]", "_", name) + ".csv"] = csv_bytes(table)
    files |= {f"{name}.png": picture for name, picture in spec.pictures(model).items()}
    try:
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("xb") as file:  # not even over what came during the game
                file.write(data)
    except OSError as error:
        raise InputError(
            "--out", f"cannot write {error.filename or folder}: {error.strerror}"
        ) from None
