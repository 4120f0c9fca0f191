"""A change to the default game in Chromium: how soon it acts, forks, and has its first band."""

import argparse
from statistics import median
from time import perf_counter

from noah_mesa.agents.strategies import DEFAULT
from playwright.sync_api import Page, expect

from benchmarks.dashboard import seconds_until
from benchmarks.live_curve import dashboard
from benchmarks.measure import SIZES, in_new_process, print_header, print_row, whole_game
from noah_mesa import NoahModel

MOMENTS = (512, 1024, 1536, 2048, 2560)  # that the timeline keeps

# Each is timed in the page, from the click or the key until the words are there.
_UNTIL = """const started = performance.now(), until = (where, pattern) => new Promise(done => {
    const check = () => pattern.test(document.querySelector(where)?.textContent ?? "")
        ? done((performance.now() - started) / 1000) : setTimeout(check, 10);
    check();
});"""
_CHANGE = f"""([value, turn]) => {{
    {_UNTIL}
    const slider = document.querySelector('.noah-setup input[aria-label="sight"]');
    const field = slider.parentNode.querySelector("input[type=text]");
    field.value = value;
    for (const event of ["input", "change"]) field.dispatchEvent(new Event(event));
    return until(".noah-answer", new RegExp(`Changed at ${{turn.toLocaleString("en")}}`));
}}"""
_MEASURE = f"""async () => {{
    {_UNTIL}
    [...document.querySelectorAll("button")].find(one => /^What did/.test(one.textContent)).click();
    const band = await until(".noah-effect", /[0-9] to .*over/);
    return [band, await until(".noah-effect", /over 32 pairs/)];
}}"""


def game_seconds(seed: int) -> float:
    started = perf_counter()
    NoahModel(seed=seed).run_model()
    return perf_counter() - started


def fork(page: Page, turn: int, sight: int) -> list[float]:
    seconds_until(page, "Run to end", "button('Run to end').disabled")
    page.get_by_role("slider", name="Timeline").fill(str(turn))
    expect(page.get_by_text(f"Turn {turn}", exact=True)).to_be_visible()
    seconds = [page.evaluate(_CHANGE, [str(sight), turn]), *page.evaluate(_MEASURE)]
    page.get_by_label("Close the paired futures").click()
    page.get_by_role("button", name="Switch").click()  # back to the game with no change
    expect(page.get_by_role("button", name="What did this change do?")).to_be_hidden()
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    expect.set_options(timeout=120_000)
    in_new_process(whole_game, SIZES["small"], DEFAULT)  # fills Numba's cache
    game = min(game_seconds(args.seed) for _ in range(3))

    print_header("sight to 10, at turn", "The fork", "First band", "32 pairs")
    with dashboard([f"--seed={args.seed}"]) as page:
        page.locator("summary", has_text="Rules and what-ifs").click()
        fork(page, 256, 10)  # which warms the workers
        rows = [fork(page, turn, 10) for turn in MOMENTS]
    for turn, row in zip(MOMENTS, rows, strict=True):
        print_row(f"{turn:,}", *(f"{seconds:.1f} s" for seconds in row))
    middles = [median(column) for column in zip(*rows, strict=True)]
    print_row(f"The median, in plain games of {game:.2f} s", *(f"{s / game:.1f}" for s in middles))


if __name__ == "__main__":
    main()
