"""The examples of the README and the manual run as they are written."""

import re
import shlex
import sys
from pathlib import Path
from types import ModuleType

import matplotlib.pyplot as plt
import pytest

import noah_mesa
from noah_mesa import NoahModel
from noah_mesa.cli import main

ROOT = Path(__file__).parent.parent
PAGES = {page: page.read_text("utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
# A block that follows "`name.ext`:" is a file to save.
BLOCK = re.compile(r"(?:`([\w.-]+\.\w+)`:\n+)?^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
RUNNABLE = re.compile(r"noah (?!dashboard|host)")


def pages(wanted):
    chosen = sorted(page for page, text in PAGES.items() if wanted(text))
    return pytest.mark.parametrize("page", chosen, ids=lambda page: page.name)


def has_examples(text):
    blocks = [(language, code) for file, language, code in BLOCK.findall(text) if not file]
    return any(one == "python" or (one == "sh" and RUNNABLE.match(code)) for one, code in blocks)


@pages(has_examples)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "manual", script := ModuleType("manual"))
    plt.switch_backend("agg")
    ran = 0
    for file, language, code in BLOCK.findall(PAGES[page]):
        if file:
            Path(file).write_text(code, "utf-8")
        elif language == "python":
            exec(compile(code, page.name, "exec"), vars(script))
            ran += 1
        elif language == "sh":
            for line in filter(RUNNABLE.match, code.replace("\\\n", " ").splitlines()):
                assert main(shlex.split(line, comments=True)[1:]) == 0, line
                ran += 1
    plt.close("all")
    assert ran


@pages(lambda text: "](" in text)
def test_the_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (page.parent / path).resolve() if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_every_public_name_is_in_the_manual():
    manual = "\n".join(PAGES.values())
    assert [name for name in noah_mesa.__all__ if not re.search(rf"\b{name}\b", manual)] == []


def test_the_columns_are_those_that_the_manual_lists():
    model = NoahModel(keep_tables=["notes", "signals"])
    model.step()
    sections = dict(re.findall(r"^## (\w+)\n([^#]*)", PAGES[ROOT / "docs/tables.md"], re.MULTILINE))
    for name, table in model.tables.items():
        first_cells = " ".join(re.findall(r"^\| (`.*?) \|", sections[name], re.MULTILINE))
        assert re.findall(r"`(\w+)`", first_cells) == list(table.columns)
