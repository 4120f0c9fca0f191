import json
import shlex
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from functools import partial

import pandas as pd
import pytest
import urllib3
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

NOAH = [sys.executable, "-m", "noah_mesa"]
SECONDS = 120  # for anything, on the slowest machine


class Page:
    """Says what a page says, and keeps all that it has been told."""

    def __init__(self, link, greeting, until):
        self.state, self.states, self.text, self._until = {}, [], "", until
        self.is_awake, self._orders = True, 0
        self.socket = connect(f"ws{link[4:].partition('#')[0]}", proxy=None, max_size=None)
        self.socket.__enter__()
        self.send(greeting)
        threading.Thread(target=self._listen, daemon=True).start()
        self.shows(lambda state: state)

    def send(self, message):
        self.socket.send(json.dumps(message))

    def order(self, verb, **more):
        """It waits until the room has obeyed."""
        self._orders += 1
        self.send({"number": self._orders, "do": verb, **more})
        return self.shows(lambda state: state.get("obeyed") == self._orders)

    def command(self, verb, value=None):
        self.send({"do": verb, "value": value})

    def shows(self, condition):
        return self._until(lambda: condition(state := self.state) and state)

    def reaches(self, phase):
        return self.shows(lambda state: state["phase"] == phase)

    def sees(self, condition=bool):
        return self.shows(lambda state: state.get("sight") and condition(state["sight"]))["sight"]

    def _listen(self):
        with suppress(ConnectionClosed):
            while True:
                try:
                    self.text += (text := self.socket.recv(0.3))
                except TimeoutError:
                    text = "{}"
                if changes := json.loads(text):
                    self.state = self.state | changes
                    self.states.append(self.state)
                if self.is_awake and len(self.states) % 5 * bool(changes) == 0:
                    self.send({})


class Hosted:
    """A running `noah host`."""

    def __init__(self, flags, folder, until):
        self._until, self.folder, self.errors = until, folder, folder / "errors.txt"
        words = [*NOAH, "host", "--port", "0", "--no-open", "--out", "round", *shlex.split(flags)]
        with self.errors.open("w") as errors:
            self.process = subprocess.Popen(words, stdout=subprocess.PIPE, stderr=errors, text=True)
        self.started, self.pages = [self.process], []
        first, second = self.process.stdout.readline(), self.process.stdout.readline()
        assert first.startswith("Join: "), self.errors.read_text()
        self.link, self.projector_link = first.split()[1], second.split()[1]
        self._pool = urllib3.PoolManager(retries=False)

    def page(self, **greeting):
        self.pages.append(Page(self.link, greeting, self._until))
        return self.pages[-1]

    def teacher(self):
        return self.page(teacher=self.projector_link.partition("#")[2])

    def program(self, flags):
        words = [*NOAH, "join", self.link, *shlex.split(flags)]
        # A shell's background job would hand down that it ignores Ctrl-C.
        heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
        self.started.append(
            subprocess.Popen(words, stderr=subprocess.PIPE, text=True, preexec_fn=heed)
        )
        return self.started[-1]

    def post(self, **body):
        return self.request("POST", self.link, json=body).json()

    def request(self, *words, **more):
        return self._pool.request(*words, timeout=SECONDS, **more)

    def ends(self):
        """What it has printed."""
        out = self.process.communicate(timeout=SECONDS)[0]
        assert self.process.returncode == 0, self.errors.read_text()
        assert "Traceback" not in self.errors.read_text()
        return out

    def table(self, name, round_="round"):
        self._until((self.folder / round_ / "scenario.json").exists)
        return pd.read_csv(self.folder / round_ / f"{name}.csv")


@pytest.fixture
def host(noah, tmp_path, until):
    rooms = []

    def start(flags):
        rooms.append(Hosted(flags, tmp_path, until))
        return rooms[-1]

    yield start
    for room in rooms:
        for process in room.started:
            with process:
                process.kill()
        for page in room.pages:
            page.socket.close()


@pytest.fixture
def same_tables():
    def check(one, other):
        """Of two run folders. Only the time of thinking, and the names of columns, may differ."""
        files = [file for file in other.glob("*.csv") if not file.name.startswith("answers")]
        assert files
        for file in files:
            tables = (pd.read_csv(folder / file.name) for folder in (one, other))
            ours, theirs = (t.drop(columns="thinking_seconds", errors="ignore") for t in tables)
            pd.testing.assert_frame_equal(
                ours.set_axis(theirs.columns, axis=1), theirs, obj=file.name
            )

    return check
