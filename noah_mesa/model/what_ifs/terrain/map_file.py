"""HOG2's .map files: four lines of header, and then a row of letters for each y."""

import re
from functools import lru_cache
from os import PathLike

import numpy as np

from noah_mesa.agents.checks import InputError, counted, shown
from noah_mesa.agents.geometry import Cell
from noah_mesa.agents.terrain.terrain import Terrain
from noah_mesa.core.errors import say
from noah_mesa.model.what_ifs.terrain import MAX_SIDE, TERRAIN

_OPEN, _BLOCKED = ".GS", "@OTW"
_STRAY = re.compile(f"[^{_OPEN}{_BLOCKED}]", re.IGNORECASE | re.ASCII)
_HEADER = "A map begins with four lines: type octile, height H, width W, and map"


def load_map(path: str | PathLike[str]) -> Terrain:
    """Read a .map file of HOG2, for `find_path` or `NoahModel(terrain=...)`.

    Args:
        path: The file. Its map may have up to 2,048 cells a side.
    """
    terrain: Terrain = TERRAIN.read_file(path)
    return terrain


def parsed(text: str, name: str) -> Terrain:
    """Its errors name no file, which the caller knows better."""
    lines = [(n, line.strip()) for n, line in enumerate(text.splitlines(), 1) if line.strip()]
    width, height = _size(lines[:4])
    rows = lines[4:]
    for number, row in rows:
        if stray := _STRAY.search(row):
            allowed = f"Open cells are {' '.join(_OPEN)} and blocked ones {' '.join(_BLOCKED)}"
            place = f"line {number:,} has {shown(stray[0])} as its letter {stray.start() + 1:,}"
            raise InputError("", f"{place}. {allowed}")
        if len(row) != width:
            problem = f"line {number:,} has {counted(len(row), 'cell')}"
            raise InputError("", f"{problem}, but the header gives a width of {width:,}")
    if len(rows) != height:
        problem = f"has {counted(len(rows), 'row')}, but the header gives a height of {height:,}"
        raise InputError("", problem + (". It may have been cut short" * (len(rows) < height)))
    letters = np.frombuffer("".join(row for _, row in rows).encode().upper(), np.uint8)
    if lines[0][1].lower().endswith("corner"):
        _say_corners_are_kept(name)
    return Terrain(np.isin(letters, list(_OPEN.encode())).reshape(height, width).T, name)


@lru_cache(maxsize=2)  # a scenario is checked many times on its way to a game
def ark_on(terrain: Terrain, given: Cell | None) -> Cell:
    """By default, the cell of the largest open area that is nearest to the centre."""
    if given and terrain.is_open(terrain.checked_cell("ark", given)):
        return given
    nearest = terrain.on_mainland(given or (terrain.width // 2, terrain.height // 2))
    if given:
        advice = f"Take an open one, such as {nearest}, or leave the Ark's cell out"
        raise InputError("ark", f"{given} is a blocked cell of {terrain.name}. {advice}")
    return nearest


@lru_cache(8)  # a file is read more than once on its way to a game
def _say_corners_are_kept(name: str) -> None:
    say(f"{name} is read as a map of type octile, on which no move cuts a blocked corner")


def _size(header: list[tuple[int, str]]) -> tuple[int, int]:
    if header and header[0][1].lower().startswith("version"):
        raise InputError("", "is a .scen file, with problems for a map. Give the .map file itself")
    sides: dict[str, int] = {}
    wanted = [r"type\s+octile(?:-corner)?", *[r"(height|width)\s+(\d{1,30})"] * 2, "map"]
    for (number, line), pattern in zip(header, wanted, strict=False):
        match = re.fullmatch(pattern, line.lower())
        if not match or (match.groups() and match[1] in sides):
            raise InputError("", f"line {number:,} is {shown(line)}. {_HEADER}")
        sides |= {match[1]: int(match[2])} if match.groups() else {}
    if len(header) < len(wanted):
        raise InputError("", f"ends within its header. {_HEADER}")
    for name, cells in sides.items():
        if not 1 <= cells <= MAX_SIDE:
            raise InputError("", f"has a {name} of {cells:,}; it must be from 1 to {MAX_SIDE:,}")
    return sides["width"], sides["height"]
