"""Turns the scripts in lessons/ into notebooks, for the student and for the teacher.

They are in jupytext's percent format. A cell with the tag "answer" is for the teacher alone. One
with the tag "check" is for neither: it asserts what the text claims, for `benchmarks/lessons.py`.
"""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

import jupytext
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from noah_mesa.teaching.wheel import WHEEL

LESSONS = sorted(Path(__file__).with_name("lessons").glob("[0-9]*.py"))

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_ABOUT_INSTALLING = (
    "The first cell installs noah-mesa if that is missing. In Colab, first open Files in the left "
    f"margin, and upload `{WHEEL}` from the folder of the lessons."
)
_INSTALL = f"""\
from importlib.util import find_spec

if not find_spec("noah_mesa"):
    %pip install --quiet ./{WHEEL}"""


def notebook_of(lesson: Path, tags: Collection[str] = ()) -> Any:
    """With the cells that have these tags. Where an answer is left out, an empty cell stands."""
    title, *others = jupytext.reads(lesson.read_text("utf-8"), fmt="py:percent").cells
    cells = [title, new_markdown_cell(_ABOUT_INSTALLING), new_code_cell(_INSTALL)]
    for cell in others:
        missing = {"answer", "check"}.intersection(cell.metadata.get("tags", ())).difference(tags)
        if not missing:
            cells.append(cell)
        elif "answer" in missing and cell.cell_type == "code":
            cells.append(new_code_cell("# Your answer"))
    for number, cell in enumerate(cells):
        cell.id = str(number)  # or each writing would give another file
        cell.source = re.sub(r"  # type: ignore\S*", "", cell.source)
        cell.metadata.pop("lines_to_next_cell", None)
    return new_notebook(cells=cells, metadata={"kernelspec": _KERNEL})
