"""Reads an uploaded file with the readers of the command line. It never loads code."""

from dataclasses import replace

from noah_mesa.core import shell
from noah_mesa.core.attachments import file_names
from noah_mesa.core.code import CodeParameter
from noah_mesa.core.errors import InputError, shown
from noah_mesa.core.files.scenario_file import read_setup
from noah_mesa.core.files.text import as_file
from noah_mesa.core.setup import Setup
from noah_mesa.core.spec import BoundSpec, Values
from noah_mesa.dashboard.choose.choices import Choices
from noah_mesa.dashboard.choose.menu import Menu
from noah_mesa.dashboard.choose.recipes import class_names, model_name
from noah_mesa.dashboard.choose.world import World
from noah_mesa.dashboard.limits import MAX_UPLOAD_BYTES

_SCENARIOS = (".json", ".toml")


def offer(world: World) -> Values:
    """For the button."""
    suffixes = [*_SCENARIOS, *(suffix for kind in world.files.values() for suffix in kind)]
    limit = max(MAX_UPLOAD_BYTES["world"], world.most_bytes)
    return {"files": ",".join(suffixes), "upload": f"Upload {_kinds(world)}", "limit": limit}


def scenario_in(name: str, data: bytes, spec: BoundSpec) -> Setup | None:
    """Unchecked. It is None for another kind of file."""
    if not (suffix := next((end for end in _SCENARIOS if name.lower().endswith(end)), "")):
        return None
    with as_file(name, data, MAX_UPLOAD_BYTES["world"], suffix) as path:
        setup = read_setup(path, spec, opens_files=False)
    return replace(setup, origins={n: o.replace(str(path), name) for n, o in setup.origins.items()})


def with_upload(choices: Choices, name: str, data: bytes, menu: Menu) -> tuple[Choices, str]:
    """With a word on what was taken."""
    world = choices.world
    if any(name.lower().endswith(suffixes) for suffixes in world.files.values()):
        world, word = world.with_file(name, data)
        return replace(choices, world=world), word
    if name.lower().endswith(".py"):
        command = shell.command(
            "noah", "dashboard", "--strategy" if menu.names else "--model", name
        )
        raise InputError(name, f"an upload never loads code. To play it, run: {command}")
    if (setup := scenario_in(name, data, menu.spec)) is None:
        raise InputError(name, f"must be {_kinds(world)}")
    # An upload opens no file on the server. It may name one that was uploaded before it.
    at_hand = file_names(menu.spec.parameters, now := world.values()).items()
    setup = setup.changed({one: now[one] for one, file in at_hand if setup.values.get(one) == file})
    return choices.taken_from(setup, menu), " ".join([f"Read {name}.", *_left_out(setup, menu)])


def _left_out(setup: Setup, menu: Menu) -> list[str]:
    given, spec = setup.values, menu.spec
    is_ours = {"model": given.get("model") in (spec.name, model_name(spec))}
    is_ours["strategy"] = given.get("strategy") in menu.names
    is_ours |= {name: given.get(name) == file for name, file in class_names(menu).items()}
    code = [name for name, one in spec.parameters.items() if isinstance(one, CodeParameter)]
    words = [
        f"Its {name} {shown(given[name])} was left out: an upload never loads code."
        for name in ("model", *code)
        if name in given and not (is_ours.get(name) or name in menu.lists)
    ]
    if "steps" in given and not menu.takes_steps:
        words.append("Its steps were left out: the page plays a whole game.")
    return words


def _kinds(world: World) -> str:
    kinds = {"a scenario": _SCENARIOS, **world.files}
    return " or ".join(f"{kind} ({', '.join(suffixes)})" for kind, suffixes in kinds.items())
