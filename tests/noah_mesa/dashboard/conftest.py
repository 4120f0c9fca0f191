import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

NO_CHROMIUM = (
    "needs Chromium: install it (on Debian or Ubuntu, `apt install chromium`), "
    "or set CHROMIUM to the path of Chromium or Chrome"
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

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


@pytest.fixture
def open_tab(browser):
    """Opens tabs of one window. Afterwards: no script failed, and all came from the server."""
    window = browser.new_context(viewport={"width": 1366, "height": 768})
    faults = []

    def open_(url):
        def only_the_server(route):
            if route.request.url.startswith(url):
                route.continue_()
            else:
                faults.append(route.request.url)
                route.abort()

        tab = window.new_page()
        tab.route("**/*", only_the_server)
        tab.on("pageerror", lambda error: faults.append(error.message))
        tab.on("response", lambda response: response.status < 400 or faults.append(response.url))
        tab.goto(url)
        expect(tab.get_by_text("Turn 0", exact=True)).to_be_visible()
        return tab

    yield open_
    window.close()
    assert faults == []
