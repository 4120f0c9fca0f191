"""Mesa's own examples in Chromium: one step in our dashboard, and in SolaraViz."""

import argparse
import os
from pathlib import Path
from statistics import median

from benchmarks.dashboard import new_page, served
from benchmarks.measure import print_header, print_row

MODELS = ("Schelling", "WolfSheep", "BoidFlockers", "VirusOnNetwork")
STEPS = 4

# Until our canvas has been drawn, or any of their figures.
_STEP_SECONDS = """() => new Promise(done => {
    const picture = () => document.querySelector(".noah-map canvas")?.dataset.turn
        ?? [...document.querySelectorAll("img.widget-image")].map(one => one.src).join();
    const before = picture(), started = performance.now();
    const check = () => picture() !== before
        ? done((performance.now() - started) / 1000) : setTimeout(check, 2);
    [...document.querySelectorAll("button")].find(one => one.textContent.trim() === "Step").click();
    check();
})"""


def step_seconds(url: str) -> float:
    seconds = []
    with new_page() as page:
        page.goto(url)
        page.wait_for_selector(".noah-map canvas, img.widget-image", timeout=60_000)
        for _ in range(STEPS):
            page.wait_for_timeout(700)  # for all else to be drawn
            seconds.append(page.evaluate(_STEP_SECONDS))
    return float(median(seconds[1:]))


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    print_header("From Step until it is drawn", "Ours", "SolaraViz", "Ratio")
    app = str(Path(__file__).with_name("solaraviz_example.py"))
    for name in MODELS:
        os.environ["EXAMPLE"] = name
        with served("noah_mesa", "dashboard", f"--model=mesa.examples:{name}", "--seed=42") as url:
            ours = step_seconds(url)
        with served("solara", "run", app, "--production", "--no-check-version") as url:
            theirs = step_seconds(url)
        print_row(name, f"{ours:.3f} s", f"{theirs:.3f} s", f"{theirs / ours:.0f}x")


if __name__ == "__main__":
    main()
