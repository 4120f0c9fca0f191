import os
import re
import shutil
import subprocess
import sys
import time

import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright

from noah_mesa import NoahModel, Rules

NO_CHROMIUM = (
    "needs Chromium: install it (on Debian or Ubuntu, `apt install chromium`), "
    "or set CHROMIUM to the path of Chromium or Chrome"
)
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    # A stray request fails its test, and must not get out either.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
SMALL = "map_size=60&rain_warning=60&turns=120&helpers=3&species=4&commonest=20&seed=1"

expect.set_options(timeout=60_000)  # the first game of an installation compiles its loops


@pytest.fixture(scope="module")
def browser():
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_CHROMIUM)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="module")
def serve():
    """Runs a Python module that serves the page, and gives the address that it prints."""
    servers = []

    def start(*command, cwd):
        server = subprocess.Popen(
            [sys.executable, "-u", "-m", *command], stdout=subprocess.PIPE, text=True, cwd=cwd
        )
        servers.append(server)
        return re.search(r"http://[\w.]+:\d+", server.stdout.readline())[0]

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
        expect(self.get_by_text(text, exact=exact).first).to_be_visible()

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
def until():
    """Waits for a condition, however slow the machine is."""

    def wait(condition):
        for _ in range(3000):
            if found := condition():
                return found
            time.sleep(0.02)
        pytest.fail("it never happened")

    return wait


@pytest.fixture(scope="module")
def window(browser):
    """One for all the tests of a file, which then share its cache."""
    return browser.new_context(viewport={"width": 1366, "height": 768})


@pytest.fixture
def open_tab(window):
    """Opens tabs. Afterwards: no script failed, and all came from the server."""
    faults = []

    def open_(url, more="", query=SMALL):
        page, ours = window.new_page(), (f"{url}/", f"blob:{url}/")
        page.on("request", lambda sent: sent.url.startswith(ours) or faults.append(sent.url))
        page.on("response", lambda response: response.status < 400 or faults.append(response.url))
        page.on("pageerror", lambda error: faults.append(error.message))
        # Vue catches what a part throws, and logs it.
        page.on("console", lambda said: said.type == "error" and faults.append(said.text))
        page.goto(f"{url}/?{query}{more}")
        tab = Tab(page)
        tab.shows("Turn 0")
        return tab

    yield open_
    for page in window.pages:
        page.close()
    assert faults == []


@pytest.fixture(scope="module")
def url(browser, serve, tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    return serve("noah_mesa", "dashboard", "--port", "0", "--no-open", cwd=elsewhere)


@pytest.fixture
def small_game():
    """Plays in Python the game that `open_tab` opens."""

    def play(**changes):
        world = {"helpers": 3, "populations": [2, 4, 9, 20], "turns": 120, "seed": 1}
        model = NoahModel(**world | {"rules": Rules(map_size=60, rain_warning=60)} | changes)
        model.run_model()
        return model

    return play
