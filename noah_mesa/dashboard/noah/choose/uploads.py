"""Reads an uploaded file with the readers of the command line."""

from dataclasses import replace

from noah_mesa.agents.checks import InputError, shown
from noah_mesa.core import shell
from noah_mesa.core.attachments import file_names
from noah_mesa.core.files.scenario_file import read_setup
from noah_mesa.core.setup import Setup
from noah_mesa.dashboard.choose.uploads import SCENARIOS, as_file
from noah_mesa.dashboard.limits import MAX_UPLOAD_BYTES
from noah_mesa.dashboard.noah.choose.choices import Choices
from noah_mesa.dashboard.noah.choose.menu import StrategyMenu
from noah_mesa.model.parameters import values_in
from noah_mesa.model.rules import WITH_FILES
from noah_mesa.model.spec import CLASSES
from noah_mesa.model.species_table import read_species

TABLES = (".csv", ".tsv", ".txt", ".xlsx")


def with_upload(
    choices: Choices, name: str, data: bytes, menu: StrategyMenu
) -> tuple[Choices, str]:
    """The choices after a scenario file or a species table, and a word on what was taken."""
    if name.lower().endswith(".py"):
        command = shell.command("noah", "dashboard", "--strategy", name)
        raise InputError(name, f"an upload never loads code. To play a strategy, run: {command}")
    for rule in WITH_FILES.values():
        if name.lower().endswith(rule.suffix):
            with as_file(name, data, rule.most_bytes, rule.suffix) as path:
                return choices.changed(rule.name, rule.read_file(path, name), menu), f"Read {name}."
    suffix = next((end for end in SCENARIOS + TABLES if name.lower().endswith(end)), None)
    if suffix is None:
        kinds = f"a scenario ({', '.join(SCENARIOS)}) or a species table ({', '.join(TABLES)})"
        kinds += "".join(f", or a {rule.name} ({rule.suffix})" for rule in WITH_FILES.values())
        raise InputError(name, f"must be {kinds}")
    with as_file(name, data, MAX_UPLOAD_BYTES["world"], suffix) as path:
        if suffix in TABLES:
            notices: list[str] = []
            names, populations = read_species(path, notices.append)
            scenario = replace(choices.scenario, names=names, populations=populations)
            word = "; ".join([f"Read {len(names):,} species from {name}", *notices])
            return replace(choices, scenario=scenario), f"{word}."
        setup = _with_files_at_hand(read_setup(path, menu.model.spec, opens_files=False), choices)
        word = f"Read {name}."
        if (strategy := setup.values.get("strategy", choices.strategy)) not in menu.names:
            word += f" Its strategy {shown(strategy)} was left out: an upload never loads code."
        if others := " and ".join(
            name for name in ("model", *CLASSES, "steps") if name in setup.values
        ):
            word += (
                f" Its {others} was left out: an upload never loads code, and plays a whole game."
            )
        return choices.taken_from(setup, menu), word


def _with_files_at_hand(setup: Setup, choices: Choices) -> Setup:
    """An upload opens no file on the server. It may name one that was uploaded before it."""
    now = values_in(choices.scenario)
    files = file_names(WITH_FILES, now).items()
    return setup.changed(
        {name: now[name] for name, file in files if setup.values.get(name) == file}
    )
