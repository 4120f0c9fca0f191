"""Reads an uploaded file with the readers of the command line."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from agents.checks import InputError, shown
from noah_mesa.core import shell
from noah_mesa.core.files.scenario_file import read_setup
from noah_mesa.core.spec import spec_of
from noah_mesa.dashboard.choose.choices import Choices
from noah_mesa.dashboard.choose.menu import StrategyMenu
from noah_mesa.dashboard.limits import MAX_UPLOAD_BYTES, beyond_the_page
from noah_mesa.model.species_table import read_species

SCENARIOS = (".json", ".toml")
TABLES = (".csv", ".tsv", ".txt", ".xlsx")


def with_upload(
    choices: Choices, name: str, data: bytes, menu: StrategyMenu
) -> tuple[Choices, str]:
    """The choices after a scenario file or a species table, and a word on what was taken."""
    if name.lower().endswith(".py"):
        command = shell.command("noah", "dashboard", "--strategy", name)
        raise InputError(name, f"an upload never loads code. To play a strategy, run: {command}")
    suffix = next((end for end in SCENARIOS + TABLES if name.lower().endswith(end)), None)
    if suffix is None:
        kinds = f"a scenario ({', '.join(SCENARIOS)}) or a species table ({', '.join(TABLES)})"
        raise InputError(name, f"must be {kinds}")
    with as_file(name, data, "world", suffix) as path:
        if suffix in TABLES:
            notices: list[str] = []
            names, populations = read_species(path, notices.append)
            scenario = replace(choices.scenario, names=names, populations=populations)
            word = "; ".join([f"Read {len(names):,} species from {name}", *notices])
            return replace(choices, scenario=scenario), f"{word}."
        setup = read_setup(path, spec_of())
        word = f"Read {name}."
        if (strategy := setup.values.get("strategy", choices.strategy)) not in menu.names:
            word += f" Its strategy {shown(strategy)} was left out: an upload never loads code."
        if others := beyond_the_page(setup):
            word += f" Its {others} was left out: the page shows only the unchanged game."
        return choices.taken_from(setup, menu), word


@contextmanager
def as_file(name: str, data: bytes, kind: str, suffix: str) -> Iterator[Path]:
    """Under a name of our own. The user's name for it is only for messages."""
    if len(data) > MAX_UPLOAD_BYTES[kind]:
        raise InputError(name, f"is over the limit of {MAX_UPLOAD_BYTES[kind] / 1e6:g} MB")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"upload{suffix}")
        path.write_bytes(data)
        try:
            yield path
        except InputError as error:
            field, problem = (text.replace(str(path), name) for text in error.args)
            raise InputError(field, problem) from None
