"""The dashboard in Chromium: on the large size, a herd and the library, and beside SolaraViz."""

import argparse
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.measure import SIZES, in_new_process, print_header, print_row, whole_game

PLAY_SECONDS = 3
STEPS = 3
SPEEDS = {"50 turns/s": "3", "flat out": "6"}  # notches of the slider
HERD = ["sheepdog", "--animals", "250", "250", "250", "250"]
LIBRARY = [["organisms", "crowd"], ["tyrrell", "--strategy=free_flow"]]

# The map notes on its canvas which turn it has drawn. This gives frames and turns a second,
# from the first frame to the last, since the flood may come before the time is up.
_RATES = """seconds => new Promise(done => {
    const canvas = document.querySelector(".noah-map canvas"), drawn = new Map();
    const observer = new MutationObserver(() => {
        const turn = Number(canvas.dataset.turn);
        if (turn && !drawn.has(turn)) drawn.set(turn, performance.now());
    });
    observer.observe(canvas, {attributeFilter: ["data-turn"]});
    setTimeout(() => {
        observer.disconnect();
        const [[firstTurn, from], [lastTurn, to]] = [[...drawn][0], [...drawn].at(-1)];
        done([drawn.size - 1, lastTurn - firstTurn].map(count => 1000 * count / (to - from)));
    }, 1000 * seconds);
})"""
# Timed in the page, so that Playwright's own delays do not count.
_CLICK_AND_WAIT = """([name, until]) => new Promise(done => {
    const button = name => [...document.querySelectorAll("button")]
        .find(one => one.textContent.trim() === name);
    const drawn = () => Number(document.querySelector(".noah-map canvas").dataset.turn);
    const started = performance.now(), has_come = () => eval(until);
    const check = () => has_come() ? done((performance.now() - started) / 1000)
        : setTimeout(check, 10);
    button(name).click();
    check();
})"""


@contextmanager
def served(*command: str) -> Iterator[str]:
    """The link that it prints, with any token."""
    words = [sys.executable, "-u", "-m", *command, "--port=0", "--no-open"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            port, query = re.findall(r"http://[\w.]+:(\d+)/?(\?\S+)?", server.stdout.readline())[0]
            while server.poll() is None and not _is_listening(int(port)):
                sleep(0.1)
            yield f"http://127.0.0.1:{port}/{query}"
        finally:
            server.send_signal(signal.SIGINT)  # as Ctrl-C, so that it ends its workers
            with suppress(subprocess.TimeoutExpired):
                server.wait(10)
            server.kill()


@contextmanager
def new_page() -> Iterator[Page]:
    chromium = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    if chromium is None:
        sys.exit("This needs Chromium, on the PATH or in CHROMIUM.")
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=[offline])
        yield browser.new_page(viewport={"width": 1366, "height": 768})


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def seconds_until(page: Page, button: str, condition: str) -> float:
    return float(page.evaluate(_CLICK_AND_WAIT, [button, condition]))


def measure_ours(page: Page, strategy: str) -> None:
    with served("noah_mesa", "dashboard", "large", "--seed=1", f"--strategy={strategy}") as url:
        page.goto(url)
        expect(page.get_by_text("Turn 0", exact=True)).to_be_visible()
        seconds_until(page, "Step", "drawn() === 1")  # loads the compiled loops
        steps = [seconds_until(page, "Step", f"drawn() === {n + 2}") for n in range(STEPS)]
        print_row("Step, until it is drawn", f"{median(steps):.3f} s", "")
        for speed, notch in SPEEDS.items():
            page.get_by_role("slider", name="Speed").fill(notch)
            page.get_by_role("button", name="Play").click()
            frames, pace = page.evaluate(_RATES, PLAY_SECONDS)
            pause = seconds_until(page, "Pause", "!button('Play').disabled")
            print_row(f"Frames a second, {speed}", f"{frames:.1f}", "20 or more")
            print_row(f"Turns a second, {speed}", f"{pace:.0f}", "")
            print_row(f"Pause, {speed}", f"{pause:.2f} s", "0.5 s or less")
    page.goto("about:blank")  # or it would keep calling the server, beside the next game
    watched, alone = run_to_end_in(page, strategy)
    ratio = f"{watched:.1f} s / {alone:.1f} s = {watched / alone:.2f}"
    print_row("Run to end / with no browser", ratio, "1.3 or less")


def run_to_end_in(page: Page, strategy: str) -> tuple[float, float]:
    """The seconds that the large game takes in the page, and with no dashboard."""
    with served("noah_mesa", "dashboard", "large", "--seed=1", f"--strategy={strategy}") as url:
        page.goto(url)
        expect(page.get_by_text("Turn 0", exact=True)).to_be_visible(timeout=120_000)
        seconds_until(page, "Step", "drawn() === 1")  # loads the compiled loops
        seconds_until(page, "Reset", "drawn() === 0")
        watched = seconds_until(page, "Run to end", f"drawn() === {SIZES['large']['turns']}")
    page.goto("about:blank")
    return watched, in_new_process(whole_game, SIZES["large"], strategy).seconds


def measure_herd(page: Page) -> None:
    with served("noah_mesa", "dashboard", *HERD, "--seed=1") as url:
        page.goto(url)
        expect(page.get_by_text("1,000 animals", exact=True)).to_be_visible()
        expect(page.get_by_text("Turn 0", exact=True)).to_be_visible()
        seconds_until(page, "Step", "drawn() === 1")  # loads the compiled loops
        for speed, notch in SPEEDS.items():
            seconds_until(page, "Reset", "drawn() === 0")
            page.get_by_role("slider", name="Speed").fill(notch)
            page.get_by_role("button", name="Play").click()
            frames, turns = page.evaluate(_RATES, PLAY_SECONDS)
            print_row(f"Herd of 1,000: frames a second, {speed}", f"{frames:.1f}", "20 or more")
            print_row(f"Herd of 1,000: turns a second, {speed}", f"{turns:.0f}", "")


def measure_library(page: Page) -> None:
    for words in LIBRARY:
        with served("noah_mesa", "dashboard", "--model", *words, "--seed=1") as url:
            page.goto(url)
            expect(page.get_by_text("Step 0", exact=True)).to_be_visible()
            for speed, notch in SPEEDS.items():
                page.get_by_role("slider", name="Speed").fill(notch)
                page.get_by_role("button", name="Play").click()
                frames, steps = page.evaluate(_RATES, PLAY_SECONDS)
                seconds_until(page, "Pause", "!button('Play').disabled")
                print_row(f"{words[0]}: frames a second, {speed}", f"{frames:.1f}", "20 or more")
                print_row(f"{words[0]}: steps a second, {speed}", f"{steps:.0f}", "")
        page.goto("about:blank")


def measure_solaraviz(page: Page) -> None:
    app = Path(__file__).with_name("solaraviz_page.py")
    with served("solara", "run", str(app), "--production", "--no-check-version") as url:
        page.goto(url)
        expect(page.get_by_text("Turn 0: dry")).to_be_visible()
        steps = []
        for turn in range(1, STEPS + 1):
            started = perf_counter()
            page.get_by_role("button", name="Step").click()
            page.wait_for_function(f"() => document.body.textContent.includes('Turn {turn}: dry')")
            steps.append(perf_counter() - started)
    print_row("SolaraViz: Step, until it is drawn", f"{median(steps):.3f} s", "")


def main() -> None:
    names = ["large", "herd", "library", "solaraviz"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--strategy", default="planner")
    parser.add_argument("--parts", nargs="+", choices=names, default=names)
    args = parser.parse_args()
    measures: list[Callable[[Page], None]]
    large = partial(measure_ours, strategy=args.strategy)
    measures = [large, measure_herd, measure_library, measure_solaraviz]
    expect.set_options(timeout=120_000)
    print_header("Measure", "Result", "Target")
    for name, measure in zip(names, measures, strict=True):
        if name in args.parts:
            with new_page() as page:
                measure(page)


if __name__ == "__main__":
    main()
