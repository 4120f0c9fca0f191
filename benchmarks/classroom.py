"""One dashboard for a class: how long Step takes in one tab while others play."""

import argparse
import json
from contextlib import suppress
from statistics import median
from threading import Event, Thread
from time import perf_counter, sleep
from typing import Any, NamedTuple
from urllib.parse import urlsplit
from uuid import uuid4

import psutil
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from benchmarks.dashboard import served
from benchmarks.measure import STARTER, print_header, print_row

USUAL = "seed=1&turns=8000"
HEAVY = "seed=1&helpers=1000&populations=500x100&turns=8000"
HERD = "seed=1&helpers=20&populations=5000x10&turns=8000&map_size=200&herding.enabled=true"
FLAT_OUT, STEPS = 6, 20


class Tab:
    """Sends what the page sends. Thirty browsers would need more cores than the server has."""

    def __init__(self, url: str, query: str) -> None:
        link, path = urlsplit(url), f"jupyter/api/kernels/{uuid4()}/channels"
        address = f"ws://{link.netloc}/{path}?session_id={uuid4()}&{link.query}"
        cookie = {"Cookie": f"solara-session-id={uuid4()}"}
        opening = connect(address, additional_headers=cookie, proxy=None, max_size=None)
        self.socket = opening.__enter__()  # it ends with the server
        self.clock: dict[str, Any] = {}
        self._transport, self._moved = "", Event()
        self._send("comm_open", comm_id="c", target_name="solara.control", data={})
        run = {"method": "run", "args": {"path": f"/?{query}", "themes": {}}}
        self._send("comm_msg", comm_id="c", data=run)
        Thread(target=self._listen, daemon=True).start()
        self._moved.wait()

    def tell(self, *words: object) -> None:
        order = {"method": "custom", "content": {"event": "order", "data": words}}
        self._send("comm_msg", comm_id=self._transport, data=order)

    def step_seconds(self) -> float:
        turn, started = self.clock["turn"], perf_counter()
        self.tell("step")
        while self.clock["turn"] == turn:
            self._moved.wait()
            self._moved.clear()
        seconds = perf_counter() - started
        sleep(0.3)  # as a person would
        return seconds

    def _send(self, kind: str, **content: Any) -> None:
        header = {"msg_type": kind, "msg_id": "", "session": ""}
        message = {"header": header, "content": content, "channel": "shell", "buffers": []}
        self.socket.send(json.dumps(message))

    def _listen(self) -> None:
        with suppress(ConnectionClosed):
            for text in self.socket:
                if isinstance(text, str) and '"clock":' in text:
                    content = json.loads(text)["content"]
                    self._transport = content["comm_id"]
                    self.clock = content["data"]["state"]["clock"]
                    self.tell("confirm", self.clock["number"])
                    self._moved.set()


class Lesson(NamedTuple):
    step: float  # seconds, as the median
    slowest_step: float
    turns: float  # a second, in the slowest of the other tabs
    frames: float  # likewise
    megabytes: float


def measured(others: list[str], speed: int | None = None, *flags: str) -> Lesson:
    with served("noah_mesa", "dashboard", *flags) as url:
        own = Tab(url, USUAL)
        own.step_seconds()  # loads the compiled loops
        tabs = [Tab(url, query) for query in others]
        for tab in tabs:
            if speed is not None:
                tab.tell("speed", speed)
            tab.tell("play")
        sleep(3)
        before, started = [tab.clock for tab in tabs], perf_counter()
        steps = [own.step_seconds() for _ in range(STEPS)]
        seconds, pairs = perf_counter() - started, list(zip(tabs, before, strict=True))
        turns, frames = (
            min((tab.clock[name] - was[name] for tab, was in pairs), default=0) / seconds
            for name in ("turn", "number")
        )
        memory = sum(one.memory_info().rss for one in psutil.Process().children())
    return Lesson(median(steps), max(steps), turns, frames, memory / 1e6)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    rates = "Turns a second, in the slowest", "Frames a second"
    print_header("The other tabs", "Step", "Slowest Step", *rates, "Server")
    classes: dict[str, Any] = {
        "none": [[]],
        "1, with 1,000 helpers and 50,000 animals, flat out": [[HEAVY], FLAT_OUT],
        "1, with a herd of 50,000, flat out": [[HERD], FLAT_OUT],
        "29, each playing the default game": [[USUAL] * 29],
        "29, each playing it with the starter": [[USUAL] * 29, None, f"--strategy={STARTER}"],
    }
    forms = "{:.2f} s", "{:.2f} s", "{:.1f}", "{:.1f}", "{:,.0f} MB"
    for name, arguments in classes.items():
        print_row(name, *map(str.format, forms, measured(*arguments)))


if __name__ == "__main__":
    main()
