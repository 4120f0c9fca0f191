"""The live curve in Chromium: how soon it is drawn beside Explore, and what it costs the game."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter

from playwright.sync_api import Page, expect

from benchmarks.dashboard import new_page, seconds_until, served
from benchmarks.measure import SIZES, in_new_process, print_header, print_row, whole_game
from noah_mesa.dashboard.curve.plan import SEEDS

PLAY_SECONDS = 4
STAGES = ("First curve", "With a band", "All values", "All seeds")

# Types a value beside a slider, and notes in the page when the curve reaches each stage.
_MOVE = """([name, value, untilBand]) => new Promise((done, fail) => {
    const slider = document.querySelector(`.noah-setup input[aria-label="${name}"]`);
    const field = slider.parentNode.querySelector("input[type=text]");
    const started = performance.now(), withPoints = [];
    let first, band;
    const check = () => {
        const curve = document.querySelector(".noah-curve");
        const problem = curve.querySelector(".noah-problem");
        if (problem) return fail(problem.textContent);
        const is_new = curve.querySelector("svg:not(.stale) text.here")?.textContent === value;
        const points = is_new ? curve.querySelectorAll("circle").length : 0;
        const is_over = is_new && curve.getAttribute("aria-busy") === "false";
        const has_band = points > 1 && curve.querySelector(".band").points.length > 0;
        const seconds = (performance.now() - started) / 1000;
        withPoints[points] ??= seconds;
        if (points > 1) first ??= seconds;
        if (has_band) band ??= seconds;
        if (untilBand && has_band) return done([first, band]);
        is_over ? done([first, band, withPoints[points], seconds]) : setTimeout(check, 20);
    };
    field.value = value;
    field.dispatchEvent(new Event("input"));
    field.dispatchEvent(new Event("change"));
    check();
})"""
# The same stages for the sweep in Explore's form, from its list of the runs that have ended.
_EXPLORE = """([values, seeds]) => new Promise((done, fail) => {
    const started = performance.now(), times = [];
    const check = () => {
        const problem = document.querySelector(".noah-explore .noah-problem");
        if (problem) return fail(problem.textContent);
        const runs = [...document.querySelectorAll(".noah-run span")];
        const groups = Object.values(Object.groupBy(runs, run => run.firstChild.textContent));
        const has_band = groups.filter(group => group.length > 1).length > 1;
        const is_over = runs.length === values * seeds;
        [groups.length > 1, has_band, groups.length === values, is_over].forEach((has, stage) => {
            if (has) times[stage] ??= (performance.now() - started) / 1000;
        });
        is_over ? done(times) : setTimeout(check, 20);
    };
    document.querySelector(".noah-form .noah-primary").click();
    check();
})"""
# The milliseconds from each frame of the map to the next, in rising order.
_GAPS = """seconds => new Promise(done => {
    const canvas = document.querySelector(".noah-map canvas"), drawn = new Map();
    const observer = new MutationObserver(() => {
        if (!drawn.has(canvas.dataset.turn)) drawn.set(canvas.dataset.turn, performance.now());
    });
    observer.observe(canvas, {attributeFilter: ["data-turn"]});
    setTimeout(() => {
        const times = [...drawn.values()];
        done(times.slice(1).map((time, i) => time - times[i]).sort((a, b) => a - b));
    }, 1000 * seconds);
})"""


@contextmanager
def dashboard(flags: list[str]) -> Iterator[Page]:
    """A new server, which has no workers yet and remembers no runs."""
    with new_page() as page, served("noah_mesa", "dashboard", *flags) as url:
        page.goto(url)
        expect(page.get_by_text("Turn 0", exact=True)).to_be_visible()
        yield page


def print_times(title: str, times: list[float | None]) -> None:
    print_row(title, *("never" if time is None else f"{time:.1f} s" for time in times))


def move(page: Page, title: str, slider: str, value: int) -> list[str]:
    """Gives the values of the finished curve."""
    page.wait_for_selector(".noah-curve")
    print_times(title, page.evaluate(_MOVE, [slider, str(value)]))
    points = page.locator(".noah-curve circle title").all_text_contents()
    return [words.removeprefix("At ").partition(":")[0] for words in points]


def first_band() -> tuple[float, float]:
    """For a slider that is moved as soon as a new page shows: the wait, and the time of its end."""
    with dashboard(["--seed=1", "--turns=4032"]) as page:
        page.wait_for_selector(".noah-curve")
        return float(page.evaluate(_MOVE, ["Helpers", "9", True])[1]), perf_counter()


def explore(page: Page, title: str, helpers: list[str]) -> None:
    page.get_by_text("Explore", exact=True).first.click()
    page.get_by_label("First parameter").select_option("helpers")
    page.get_by_label("First values").fill(", ".join(helpers))
    page.get_by_label("Number of seeds").fill(str(SEEDS))
    print_times(title, page.evaluate(_EXPLORE, [len(helpers), SEEDS]))


def measure_frames(page: Page) -> None:
    print_header("The watched game, at 50 turns a second", "Frames a second", "Longest gap")
    page.get_by_role("slider", name="Speed").fill("3")
    for title in ("With the curve at rest", "While the curve fills in"):
        if "fills" in title:
            page.get_by_role("button", name="New seed").click()
            expect(page.get_by_label("Live curve").first).to_have_attribute("aria-busy", "true")
        page.get_by_role("button", name="Play").click()
        gaps = page.evaluate(_GAPS, PLAY_SECONDS)
        if "fills" in title and page.locator(".noah-curve[aria-busy=false]").count():
            title += " (it ended early)"
        print_row(title, f"{1000 * len(gaps) / sum(gaps):.1f}", f"{gaps[-1]:.0f} ms")
        seconds_until(page, "Reset", "drawn() === 0")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--strategy", default="planner")
    parser.add_argument("-T", "--turns", type=int, default=4032)
    args = parser.parse_args()
    expect.set_options(timeout=120_000)
    in_new_process(whole_game, SIZES["small"], args.strategy)  # fills Numba's cache
    flags = ["--seed=1", f"--strategy={args.strategy}", f"--turns={args.turns}"]

    print_header("From", *STAGES)
    with dashboard(flags) as page:
        helpers = move(page, "Helpers to 9, as the workers start", "Helpers", 9)
        move(page, "Helpers to 8, a nudge", "Helpers", 8)
        move(page, "Helpers back to 9", "Helpers", 9)
        explore(page, "Explore, the runs of that curve", helpers)
    with dashboard(flags) as page:
        explore(page, "Baseline: the same runs in Explore, as its workers start", helpers)
        page.get_by_text("Watch", exact=True).first.click()
        move(page, "Helpers to 9, after that sweep", "Helpers", 9)
        move(page, "Species to 12, with warm workers", "Species", 12)
        print()
        measure_frames(page)


if __name__ == "__main__":
    main()
