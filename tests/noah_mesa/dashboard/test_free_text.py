"""Text from a link waits for a click, and a visitor sets none unless the host allows it."""

import json
import socket
import threading
from pathlib import Path
from urllib.parse import urlencode

import pytest

from noah_mesa.cli import main
from noah_mesa.core.files.scenario_file import read_setup
from noah_mesa.core.spec import spec_of
from noah_mesa.dashboard.launch import launch_of
from noah_mesa.dashboard.tab import Tab

CODE = """
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
import mesa, noah_mesa
from noah_mesa.library.organisms import Brain

def write(*names):
    for name in filter(None, names):
        Path(FOLDER, name).write_text("written")

class Town(mesa.Model):
    def __init__(self, log="", more=(), other=None, mode: Literal["a", "b"] = "a", rng=None):
        super().__init__(rng=rng)
        write(log, *more, isinstance(other, str) and other)
        self.datacollector = mesa.DataCollector({"n": "steps"})

class Game(noah_mesa.NoahModel):
    def __init__(self, log="", **game):
        write(log)
        super().__init__(**game)

@dataclass(frozen=True)
class Settings:
    log: str = ""
    def __post_init__(self):
        write(self.log)

class Mine(noah_mesa.Strategy):
    Settings = Settings

class Mind(Brain):
    Settings = Settings
"""
#: The model, the strategy, a control, and text for it.
CASES = [
    ("mine.py:Town", None, "log", "victim"),
    ("mine.py:Town", None, "rival.log", "victim"),
    ("mine.py:Town", None, "more", '["victim"]'),
    ("mine.py:Town", None, "other", "victim"),
    ("mine.py:Game", None, "log", "victim"),
    ("noah", "mine.py:Mine", "settings.log", "victim"),
    ("organisms", "mine.py:Mind", "settings.log", "victim"),
]
VICTIM = Path("victim")


@pytest.fixture
def opened(tmp_path, monkeypatch, until, quick_collections):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(f"FOLDER = {str(tmp_path)!r}{CODE}")
    tabs, others = [], set(threading.enumerate())

    def open_(model, strategy, given, allowed=None):
        setup = read_setup(None, spec_of(model)).changed({"strategy": strategy} if strategy else {})
        view = "compare" if "rival.log" in given else "watch"
        tabs.append(tab := Tab(launch_of(setup), urlencode(given), allowed=allowed))
        tab.show(view)
        until(lambda: tab.showings[view].value)
        return tab

    yield open_
    for tab in tabs:
        tab.close()
    # A player that ended late would load the next test's mine.py, with text accepted in this one.
    until(lambda: all(one.name != "player" for one in set(threading.enumerate()) - others))


@pytest.mark.parametrize(("model", "strategy", "control", "text"), CASES)
def test_text_from_a_link_waits_for_a_click(opened, until, model, strategy, control, text):
    tab = opened(model, strategy, {control: text, "seed": 7})
    assert (VICTIM.exists(), tab.choices.value.seed) == (False, 7)
    assert "victim" in tab.problems.value["text"]
    tab.accept_text()
    until(VICTIM.exists)
    assert tab.problems.value == {}


def test_numbers_choices_and_defaults_need_no_click(opened):
    given = {"other": "3", "more": "[]", "mode": "b"}
    tab = opened("mine.py:Town", None, given, allowed=())
    assert (tab.problems.value, tab.choices.value.values) == ({}, {"other": 3, "mode": "b"})


@pytest.mark.parametrize(("model", "strategy", "control", "text"), CASES)
def test_a_visitor_cannot_set_text_in_any_way(opened, model, strategy, control, text):
    tab, name = opened(model, strategy, {control: text}, ()), control.removeprefix("rival.")
    assert "--allow-text" in tab.problems.value["link"]
    tab.accept_text()
    tab.change(control, text)
    tab.upload("world.json", json.dumps({name: text}).encode())
    tab.explore([[name, f"{text},{text}"]], [strategy or "greedy"][: len(tab.kit.menu.names)], "1")
    assert all(
        "--allow-text" in tab.problems.value[one] for one in (control, "upload", "experiment")
    )
    assert not VICTIM.exists()


def test_nor_by_a_results_file_unless_the_host_allows_it(opened, until):
    host = opened("mine.py:Town", None, {"steps": 1}, allowed=["log"])
    host.explore([["log", "victim,007"]], [], "1")
    until(lambda: not host.explorer.activity.value)
    assert list(host.explorer.findings.runs["log"]) == ["007", "victim"]
    VICTIM.unlink()

    visitor = opened("mine.py:Town", None, {}, allowed=())
    visitor.explorer.open("r.db", host.explorer.results_file())
    visitor.watch_run(visitor.explorer.findings.runs["run"].iloc[1])
    assert "--allow-text log" in visitor.problems.value["experiment"]
    assert not VICTIM.exists()


def test_the_page_offers_the_text_and_a_hosted_one_refuses_it(
    opened, serve, open_tab, until, capsys
):
    words = "noah_mesa", "dashboard", "--model=mine.py:Town", "--port=0", "--no-open"
    tab = open_tab(serve(*words, cwd=Path.cwd()), query="log=victim", showing="Step 0")
    assert not VICTIM.exists()
    tab.click("Use this text")
    until(VICTIM.exists)

    with socket.create_server(("127.0.0.1", 0)) as free:
        proxy = f"http://127.0.0.1:{(port := free.getsockname()[1])}"
    url = serve(*words, f"--port={port}", f"--url={proxy}", "--allow-text=other", cwd=Path.cwd())
    tab = open_tab(url, query="log=second&other=third", showing="Step 0", new_tab=True)
    tab.shows("--allow-text log", exact=False)
    tab.click("Use this text")
    until(Path("third").exists)
    assert not Path("second").exists()

    assert main([*words[1:], "--allow-text=lgo"]) == 2
    assert "Did you mean 'log'?" in capsys.readouterr().err
