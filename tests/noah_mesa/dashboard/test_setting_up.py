"""The set-up panel, links and a user's own strategy, driven in Chromium."""

import json
import shlex
import socket
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from noah_mesa import load_scenario
from noah_mesa.cli import main

ROOT = Path(__file__).parents[3]
MINE = """from noah_mesa import Strategy

class Mine(Strategy):
    def move(self, view, heard):
        return 1 / (2 - view.turn), 0
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mine")
    (folder / "mine.py").write_text(MINE)
    (folder / "other.py").write_text("open('ran', 'w').close()")
    (folder / "world.toml").write_text("helpers = 2\nrules = {map_size = 40, rain_warning = 5}")
    return folder


@pytest.fixture(scope="module")
def url(browser, serve, folder):
    words = ["world.toml", "--strategy", "mine.py", "--port", "0", "--no-open"]
    return serve("noah_mesa", "dashboard", *words, cwd=folder)


def test_a_strategy_shows_its_fault_and_reset_reloads_it(url, open_tab, folder):
    tab = open_tab(url, query="")
    expect(tab.field("Helpers")).to_have_value("2")
    tab.click("Run to end")
    expect(tab.get_by_role("alert")).to_contain_text("ZeroDivisionError")
    expect(tab.get_by_role("alert")).to_contain_text('"mine.py", line 5')
    (folder / "mine.py").write_text(MINE.replace("heard):", "heard)"))
    tab.click("Reset")
    expect(tab.get_by_role("alert")).to_contain_text("(mine.py, line 4)")
    (folder / "mine.py").write_text(MINE.replace("2 - view", "2 + view"))
    tab.click("Reset")
    tab.click("Run to end")
    tab.shows("Stranded: helpers 1, 2.", exact=False)


def test_presets_and_uploads_set_the_world_and_load_no_code(url, open_tab, folder):
    tab = open_tab(url, "&strategy=other.py")
    tab.shows("lacks 'other.py', so your link's world is played by mine.py", exact=False)
    tab.shows("0 of 400")
    tab.select("Preset", "all-rare")
    tab.shows("0 of 3,200")

    tab.upload("Upload", "map.json", b'{"animals": [5, 6], "strategy": "other.py"}')
    tab.shows("0 of 200")
    tab.shows("an upload never loads code", exact=False)
    tab.upload("Upload", "map.json", b'{"animals": [1]}')
    tab.shows("map.json: animals: the first entry must be", exact=False)
    tab.upload("Upload", "big.csv", b"x" * 1_100_000)
    tab.shows("big.csv: is over the limit of 1 MB")
    assert not (folder / "ran").exists()

    name = "<img src=x>{{7*7}}"
    rows = "".join(f"kind {i};3\n" for i in range(639))
    tab.upload("Upload", "zoo.csv", f"species;population\n{rows}{name};5\n".encode())
    tab.shows("0 of 64,000")
    assert tab.locator("button.noah-berths").count() < 50
    tab.get_by_label("Find a species").fill("img")
    tab.get_by_text(name).click()
    expect(tab.get_by_role("heading", name=name)).to_be_visible()


def test_the_link_the_code_and_the_scenario_repeat_the_game(url, open_tab, small_game, capsys):
    tab = open_tab(url, "&strategy=planner")
    for fold in ("Populations", "Rules and what-ifs", "Strategy's settings"):
        tab.locator("summary", has_text=fold).click()
    tab.type("Population of species 1", "11")
    tab.type("sight", "2.5")
    tab.type("hope", "0.5")
    tab.wait_for_url("**hope=0.5**")
    rules = {"map_size": 60, "rain_warning": 60, "sight": 2.5}
    model = small_game(populations=[2, 11, 9, 20], rules=rules, settings={"hope": 0.5})

    twin = open_tab(url, query=urlsplit(tab.url).query)
    twin.click("Run to end")
    twin.shows("Turn 120")
    assert twin.table("events").equals(model.tables["events"])
    twin.click("Code, figures")
    made = {}
    exec(twin.get_by_label("Python", exact=True).inner_text(), made)
    assert made["model"].tables["events"].equals(model.tables["events"])
    capsys.readouterr()
    command = shlex.split(twin.get_by_label("Command line", exact=True).inner_text())
    assert main([*command[1:], "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["score"] == model.score > 0
    assert load_scenario(twin.download("scenario.json")).rules == model.rules
    for figure in ("map.png", "chart.png"):
        assert twin.download(figure).read_bytes().startswith(b"\x89PNG")


def test_solara_run_serves_the_same_page(serve, open_tab, until):
    url = serve("solara", "run", "app.py", "--port=0", "--no-open", "--no-check-version", cwd=ROOT)

    def is_listening():  # it prints its address before it listens
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", urlsplit(url).port)) == 0

    until(is_listening)
    tab = open_tab(url)
    tab.click("Step")
    tab.shows("Turn 1")

    from_another_site = {
        "Origin": "http://other.test",
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "A" * 22 + "==",
    }
    with closing(HTTPConnection("127.0.0.1", urlsplit(url).port)) as server:
        server.request(
            "GET", "/jupyter/api/kernels/a/channels?session_id=a", None, from_another_site
        )
        assert server.getresponse().status == 403
