"""A room at 10 turns a second: how long a tap takes to be answered, while the class taps on.

A tap is answered when its phone gets a turn that was played with it. The phones run in this one
process, on the same computer, and a projector shows the revealed map.
"""

import argparse
import asyncio
import json
import subprocess
import sys
import tempfile
from contextlib import suppress
from multiprocessing import get_context
from random import Random
from time import perf_counter
from typing import Any

import numpy as np
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect as connect_now

from benchmarks.measure import print_header, print_row

PACE = 10


async def phone(address: str, number: int, waits: list[float], turns: list[float]) -> None:
    """It taps about twice a second, near to the Ark, where it sees and hears the most."""
    dice, taps, tapped_at, obeyed_in = Random(number), 0, 0.0, None
    async with connect(address, proxy=None) as socket:
        await socket.send(json.dumps({"name": f"player {number}"}))

        async def tap() -> None:
            nonlocal taps, tapped_at
            await socket.send(json.dumps({"number": 0, "do": "send", "byte": number}))
            while True:
                await asyncio.sleep(dice.uniform(0.2, 0.8))
                if tapped_at or "sight" not in state:
                    await socket.send("{}")
                    continue
                taps, tapped_at = taps + 1, perf_counter()
                goal = [km + dice.uniform(-8, 8) for km in state["world"]["ark"]]
                await socket.send(json.dumps({"number": taps, "do": "go", "to": goal}))

        state: dict[str, Any] = {}
        tapping = asyncio.create_task(tap())
        try:
            async for text in socket:
                state |= (changes := json.loads(text))
                if not state.get("sight"):
                    continue
                if not number and "sight" in changes and state["sight"]["turn"] >= len(turns):
                    turns += [perf_counter()] * (state["sight"]["turn"] + 1 - len(turns))
                if tapped_at and state.get("obeyed") == taps:
                    obeyed_in = state["sight"]["turn"] if obeyed_in is None else obeyed_in
                    if state["sight"]["turn"] > obeyed_in:
                        waits += [perf_counter() - tapped_at] * (obeyed_in > 0)
                        tapped_at, obeyed_in = 0.0, None
        finally:
            tapping.cancel()


def flood(address: str) -> None:
    with connect_now(address, proxy=None, max_queue=None) as socket, suppress(ConnectionClosed):
        socket.send('{"name": "flood"}')
        while True:
            socket.send('{"number": 1, "do": "stay"}')


async def lecture(link: str, key: str, players: int, seconds: float) -> tuple[list[float], float]:
    """The wait for each tap, and the turns in a second."""
    address, waits, turns = f"ws{link[4:]}", list[float](), list[float]()
    phones = [asyncio.create_task(phone(address, i, waits, turns)) for i in range(players)]
    async with connect(address, proxy=None, max_size=None, max_queue=None) as projector:
        await projector.send(json.dumps({"teacher": key}))
        await asyncio.sleep(4)
        await projector.send('{"do": "start"}')
        await asyncio.sleep(4)
        await projector.send('{"do": "reveal", "value": true}')
        await asyncio.sleep(seconds)
    for one in phones:
        one.cancel()
    return waits, (len(turns) - 2) / (turns[-1] - turns[1])


def measured(
    game: str, players: int, is_flooded: bool, seconds: float
) -> tuple[list[float], float]:
    flags = f"host {game} --pace {PACE} --seed 1 --port 0 --no-open".split()
    with tempfile.TemporaryDirectory() as folder:
        words = [sys.executable, "-m", "noah_mesa", *flags, "--out", folder]
        room = subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        assert room.stdout
        link, key = room.stdout.readline().split()[1], room.stdout.readline().split("#")[1].strip()
        flooder = get_context("spawn").Process(target=flood, args=[f"ws{link[4:]}"], daemon=True)
        try:
            if is_flooded:
                flooder.start()
            return asyncio.run(lecture(link, key, players, seconds))
        finally:
            if flooder.pid:
                flooder.kill()
            room.kill()
            room.communicate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=30, help="of play, for each row")
    seconds, alone = parser.parse_args().seconds, 0.0
    print_header("Room", "Turns a second", "Median (ms)", "95% of taps (ms)", "Against one player")
    for label, game, players, is_flooded in (
        ("1 player", "lecture", 1, False),
        ("60 players", "lecture", 60, False),
        ("60 players, and one who floods it", "lecture", 60, True),
        ("60 dogs", "lecture-dogs", 60, False),
    ):
        waits, pace = measured(game, players, is_flooded, seconds)
        median, most = 1000 * np.percentile(waits, [50, 95])
        alone = alone or most
        print_row(label, f"{pace:.1f}", f"{median:.0f}", f"{most:.0f}", f"{most / alone:.1f}x")


if __name__ == "__main__":
    main()
