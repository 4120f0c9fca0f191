import gc
import re
import socket
import subprocess
import sys
import time
from urllib.parse import urlsplit

import pandas as pd
import pytest
from playwright.sync_api import expect

from noah_mesa import NoahModel, Rules
from noah_mesa.core.setup import Setup
from noah_mesa.core.spec import spec_of
from noah_mesa.dashboard.launch import launch_of
from noah_mesa.dashboard.tab import Tab as ServersTab

SMALL = (
    "map_size=60&rain_warning=60&turns=120&helpers=3&species=4&commonest=20&seed=1&strategy=planner"
)
PATIENCE = 60_000  # ms; the first game of an installation compiles its loops

expect.set_options(timeout=PATIENCE)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Address(str):
    """Of a server, with the `token` that it has printed and its `process`."""


@pytest.fixture(scope="module")
def serve():
    """Runs a Python module that serves the page, and gives the address that it prints."""
    servers = []

    def start(*command, cwd, stderr=None):
        words = [sys.executable, "-u", "-m", *command]
        server = subprocess.Popen(words, stdout=subprocess.PIPE, stderr=stderr, text=True, cwd=cwd)
        servers.append(server)
        line = next(line for line in server.stdout if line.startswith("The dashboard is at"))
        url, _, token = re.search(r"http://\S+", line)[0].partition("/?token=")
        address = Address(url)
        address.token, address.process = token, server
        while "solara" in command and not is_listening(urlsplit(url).port):
            time.sleep(0.02)
        return address

    yield start
    for server in servers:
        server.kill()
        server.communicate()


class Tab:
    """A Playwright page, with the words that these tests use most."""

    def __init__(self, page):
        self.page = page

    def __getattr__(self, name):
        return getattr(self.page, name)

    def button(self, name):
        return self.get_by_role("button", name=name, exact=True)

    def click(self, name):
        self.button(name).click()

    def field(self, name):
        return self.get_by_role("textbox", name=name, exact=True)

    def type(self, name, text):
        self.field(name).fill(text)
        self.field(name).press("Tab")

    def select(self, name, option):
        self.get_by_role("combobox", name=name, exact=True).select_option(option)

    def shows(self, text, exact=True):
        # `expect` would look again only once a second.
        self.get_by_text(text, exact=exact).first.wait_for(state="visible", timeout=PATIENCE)

    def turn(self):
        return int(self.locator(".noah-turn").inner_text().split()[1])

    def download(self, button):
        with self.expect_download() as started:
            self.click(button)
        return started.value.path()

    def table(self, name):
        self.select("Table", name)
        return pd.read_csv(self.download("Download CSV"))

    def upload(self, button, name, data):
        with self.expect_file_chooser() as chooser:
            self.click(button)
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})

    def picture(self):
        return self.locator(".noah-map canvas").first.evaluate("canvas => canvas.toDataURL()")


@pytest.fixture
def quick_collections():
    """A player collects garbage as it closes. Spare it the search of all that pytest holds."""
    gc.freeze()
    yield
    gc.unfreeze()


@pytest.fixture(scope="module")
def window(browser):
    """Its first tab serves one test after another: a used tab loads the page twice as fast."""
    window = browser.new_context()
    window.new_page()
    return window


@pytest.fixture
def open_tab(window):
    """Opens the page afresh. Afterwards: no script failed, and all came from the server."""
    faults, opened = [], []
    window.clear_cookies()  # or it would find the experiments of another test

    def open_(url, more="", query=SMALL, showing="Turn 0", new_tab=False):
        tab = Tab(window.new_page() if new_tab else window.pages[0])
        ours = f"{url}/", f"blob:{url}/"
        listeners = {
            "request": lambda sent: sent.url.startswith(ours) or faults.append(sent.url),
            "response": lambda response: response.status < 400 or faults.append(response.url),
            "pageerror": lambda error: faults.append(error.message),
            # Vue catches what a part throws, and logs it.
            "console": lambda said: said.type == "error" and faults.append(said.text),
        }
        for event, listener in listeners.items():
            tab.on(event, listener)
        opened.append((tab, listeners))
        tab.set_viewport_size({"width": 1366, "height": 768})
        token = f"&token={url.token}" if getattr(url, "token", "") else ""
        tab.goto(f"{url}/?{query}{more}{token}")
        tab.shows(showing)
        return tab

    yield open_
    for tab, listeners in opened:
        for event, listener in listeners.items():
            tab.remove_listener(event, listener)
    for page in window.pages[1:]:
        page.close()
    window.pages[0].goto("about:blank")  # which ends its games
    window.pages[0].bring_to_front()  # one that is behind draws once a second
    assert faults == []


@pytest.fixture
def small_game():
    """Plays in Python the game that `open_tab` opens."""

    def play(**changes):
        world = {"helpers": 3, "populations": [2, 4, 9, 20], "turns": 120, "seed": 1}
        model = NoahModel(**world | {"rules": Rules(map_size=60, rain_warning=60)} | changes)
        model.run_model()
        return model

    return play


@pytest.fixture
def open_model(until):
    """Opens a tab on the server alone, with no browser."""
    tabs = []

    def open_(model, query="seed=1&steps=6", view="watch"):
        tabs.append(tab := ServersTab(launch_of(Setup(spec_of(model))), query))
        tab.show(view)
        until(lambda: tab.showings[view].value)
        return tab

    yield open_
    for tab in tabs:
        tab.close()


@pytest.fixture
def played(until):
    def play(tab):
        showing = tab.showings[tab.view.value]
        tab.player.run_to_end()
        until(lambda: showing.value.at_end)
        assert {frame.failure for frame in showing.value.frames} == {""}
        return showing.value.frames

    return play
