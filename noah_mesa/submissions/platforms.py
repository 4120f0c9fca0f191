"""Whose a file is, by the name that Moodle or Canvas gave it.

The platform's part of a name comes first, and each pattern takes the shortest such part. So what a
student calls a file cannot change whose it is.
"""

import re
from typing import NamedTuple

from noah_mesa.submissions.listing import Place

# Ada Sample_12_assignsubmission_file/mine.py, or _file_/mine.py, or _file_mine.py. Moodle takes
# the underscores out of a person's or a group's name. The default group has no number.
_MOODLE = re.compile(
    r"(?P<name>[^_]+)(_(?P<id>\d+))?_assignsubmission_(?P<kind>[a-z0-9]+)(_(?P<file>.*))?"
)
# sampleada_LATE_12_3456_mine-1.py, or sampleada_12_text.html, or anon_Xy3Zq_3456_mine.py.
_CANVAS_FILE = r"_(\d+_(?=.)|(?=(text|link)\.html$))(?P<file>.+)"
_CANVAS_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[^\W_]{{5}}){_CANVAS_FILE}")
_CANVAS = re.compile(rf"(?P<name>[^ .]*?)(?P<late>_LATE|_late)?_(?P<id>\d+){_CANVAS_FILE}")


class Label(NamedTuple):
    name: str
    id: str
    #: What the student called it. That is nothing for a folder which the platform made.
    place: Place
    late: bool = False


def moodle_label(name: str) -> Label | None:
    if not (found := _MOODLE.fullmatch(name)):
        return None
    folder = "" if found["kind"] == "file" else found["kind"]  # such as onlinetext
    return Label(found["name"], found["id"] or "", tuple(filter(None, [folder, found["file"]])))


def canvas_label(name: str) -> Label | None:
    found = _CANVAS_ANONYMOUS.fullmatch(name) or _CANVAS.fullmatch(name)
    if not found or _MOODLE.fullmatch(name):
        return None
    return Label(found["name"], found["id"], (found["file"],), bool(found["late"]))


def is_anonymous(name: str) -> bool:
    return name in ("Participant", "anon", "")
