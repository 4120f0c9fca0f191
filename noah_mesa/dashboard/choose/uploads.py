"""Hands an uploaded file to the readers of the command line."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from noah_mesa.core.errors import InputError
from noah_mesa.core.files.scenario_file import read_setup
from noah_mesa.core.spec import BoundSpec, Values
from noah_mesa.dashboard.limits import MAX_UPLOAD_BYTES

SCENARIOS = (".json", ".toml")


@contextmanager
def as_file(name: str, data: bytes, most: int, suffix: str) -> Iterator[Path]:
    """Under a name of our own. The user's name for it is only for messages."""
    if len(data) > most:
        raise InputError(name, f"is over the limit of {most / 1e6:g} MB")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"upload{suffix}")
        path.write_bytes(data)
        try:
            yield path
        except InputError as error:
            field, problem = (text.replace(str(path), name) for text in error.args)
            raise InputError(field, problem) from None


def values_in(name: str, data: bytes, spec: BoundSpec) -> Values:
    """Those of a scenario, unchecked. Another kind of file has none."""
    if not (suffix := next((end for end in SCENARIOS if name.lower().endswith(end)), "")):
        return {}
    with as_file(name, data, MAX_UPLOAD_BYTES["world"], suffix) as path:
        return read_setup(path, spec, opens_files=False).values
