"""Mesa's own examples in Chromium: one step in our dashboard, and in their SolaraViz pages."""

import argparse
import inspect
from pathlib import Path
from statistics import median

from mesa import examples
from playwright.sync_api import Page

from benchmarks.dashboard import new_pages, served
from benchmarks.measure import print_header, print_row

#: With the values that the example's own page starts from, where those are not the defaults.
MODELS = {
    "Schelling": ["minority_pc=0.2"],
    "WolfSheep": [],
    "BoidFlockers": [],
    "VirusOnNetwork": [],
}
STEPS = 7

# Until the picture of the space differs: our canvas, or the first of their figures.
_STEP_SECONDS = """() => new Promise(done => {
    const picture = () => document.querySelector(".noah-map canvas")?.dataset.turn
        ?? document.querySelector("img.widget-image, .jupyter-widgets img").src;
    const before = picture(), started = performance.now();
    const check = () => picture() !== before
        ? done((performance.now() - started) / 1000) : setTimeout(check, 2);
    [...document.querySelectorAll("button")].find(one => one.textContent.trim() === "Step").click();
    check();
    setTimeout(() => done(null), 5000);
})"""


def step_seconds(page: Page, url: str) -> float:
    """A step after which the picture is the same does not count."""
    page.goto(url)
    page.wait_for_selector(".noah-map canvas, img.widget-image", timeout=120_000)
    seconds = []
    for _ in range(STEPS):
        page.wait_for_timeout(1000)  # for all else to be drawn
        seconds.append(page.evaluate(_STEP_SECONDS))
    return float(median(filter(None, seconds[1:])))


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    print_header("From Step until it is drawn", "Ours", "SolaraViz", "Ratio")
    for page, (name, values) in zip(new_pages(), MODELS.items(), strict=False):
        flags = [f"--model=mesa.examples:{name}", *(f"--param={one}" for one in values)]
        with served("noah_mesa", "dashboard", *flags, "--seed=42") as url:
            ours = step_seconds(page, url)
        app = Path(inspect.getfile(getattr(examples, name))).with_name("app.py")
        with served("benchmarks.offline_solara", "run", str(app), "--production") as url:
            theirs = step_seconds(page, url)
        print_row(name, f"{ours:.3f} s", f"{theirs:.3f} s", f"{theirs / ours:.0f}x")


if __name__ == "__main__":
    main()
