"""Which of a student's files is played."""

import re
from collections.abc import Collection, Iterable, Mapping

from noah_mesa.submissions.listing import Place
from noah_mesa.submissions.source import Outline

# As Canvas, a browser or Notepad renames a file: mine-2.py, mine (1).py, mine.py.txt.
_RENAMED = re.compile(
    r"(?P<stem>.+?)(?P<numbers>(?:-\d{1,4}|[ _+]?\(\d{1,4}\)){0,4})"
    r"(?:(?P<python>\.py)(?:\.txt|\.py)?|(?P<suffix>\.\w+))",
    re.I,
)


class NoChoiceError(Exception):
    """Its text says what the student should do."""


def original(name: str) -> tuple[str, list[int]]:
    """What a file was called before it was renamed, and the numbers that it was given."""
    if not (found := _RENAMED.fullmatch(name)):
        return name, []
    numbers = [int(number) for number in re.findall(r"\d+", found["numbers"])]
    return found["stem"] + (found["suffix"] or ".py"), numbers


def is_python(place: Place) -> bool:
    return original(place[-1])[0].endswith(".py")


def is_notebook(place: Place) -> bool:
    return place[-1].lower().endswith(".ipynb")


def called_mine(places: Iterable[Place]) -> list[Place]:
    """Those of the very name, or else the latest renamings of it."""
    ranks = {}
    for place in places:
        name, numbers = original(place[-1].lower())
        if name in ("mine.py", "mine.ipynb"):
            ranks[place] = (name == place[-1].lower(), numbers)
    best = max(ranks.values(), default=None)
    found = [place for place, rank in ranks.items() if rank == best]
    # mine.py wins over old/mine.py, but new/mine.py does not.
    above = [p for p in found if all(other[: len(p) - 1] == p[:-1] for other in found)]
    return above or found


def imported_by(place: Place, outline: Outline, places: Collection[Place]) -> set[Place]:
    """An import may start from the file's own folder, or from any above it."""
    found = set()
    for name in outline.imports:
        *packages, module = name.split(".")
        for folder in ((*place[:depth], *packages) for depth in range(len(place))):
            files = (*folder, f"{module}.py"), (*folder, module, "__init__.py")
            found |= {file for file in files if file in places}
    return found - {place}


def reached_from(start: Place, outlines: Mapping[Place, Outline]) -> set[Place]:
    """The file, what it imports, what those import, and so on."""
    found, waiting = {start}, [start]
    while waiting:
        place = waiting.pop()
        new = imported_by(place, outlines[place], outlines) - found
        found |= new
        waiting += new
    return found


def candidates(outlines: Mapping[Place, Outline]) -> list[Place]:
    """The files with the best claim to be played. Several are a tie."""
    imported = {one for p, outline in outlines.items() for one in imported_by(p, outline, outlines)}
    scripts = [place for place in outlines if not is_notebook(place)]
    notebooks = [place for place in outlines if is_notebook(place) and outlines[place].has_class]
    with_class = [place for place in scripts if outlines[place].has_class]
    mains = [place for place in with_class if place not in imported]
    return (
        called_mine(scripts)
        or [place for place in mains if outlines[place].has_strategy or outlines[place].is_broken]
        or mains
        or called_mine(notebooks)
        or notebooks
        or with_class  # imported by a script that tries it out
    )


def only(places: list[Place], contents: Mapping[Place, bytes]) -> Place:
    """Copies of one file are no tie."""
    if len({contents.get(place, place) for place in places}) > 1:
        names = listed(["/".join(place) for place in places])
        advice = "Call one of them mine.py, and no other"
        raise NoChoiceError(f"Any of {names} could be the strategy. {advice}.")
    return places[0]


def listed(names: list[str], most: int = 20) -> str:
    *first, last = names if len(names) <= most else [*names[:most], f"{len(names) - most:,} more"]
    return f"{', '.join(first)} and {last}" if first else last
