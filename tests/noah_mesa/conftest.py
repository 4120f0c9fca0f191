"""`noah` runs the command in this process, in an empty folder."""

import json
import os
import shlex
import shutil
import time
from typing import NamedTuple

import pytest
from playwright.sync_api import sync_playwright

from noah_mesa.cli import main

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
SMALL = "--rule map_size=30 --rule rain_warning=8"


class Result(NamedTuple):
    status: int
    out: str
    err: str


class Command:
    def __init__(self, capsys):
        self._capsys = capsys

    def __call__(self, line):
        try:
            status = main(shlex.split(line))
        except SystemExit as stop:
            status = stop.code
        return Result(status, *self._capsys.readouterr())

    def small(self, flags=""):
        """A game of a few dozen turns."""
        return self(f"run {SMALL} {flags}")

    def outcome(self, flags="", rules=SMALL):
        result = self(f"run --json {rules} {flags}")
        assert result.status == 0, result.err
        return json.loads(result.out)

    def refusal(self, line):
        """The message for bad input, which is always one line and all that is printed."""
        status, out, err = self(line)
        assert (status, out) == (2, "")
        assert err.startswith("noah: ")
        assert err.count("\n") == 1
        return err.removeprefix("noah: ").strip()


@pytest.fixture
def noah(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return Command(capsys)


@pytest.fixture(scope="module")
def chromium():
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_CHROMIUM)
    return path


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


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
