"""The explore and compare views, driven in Chromium."""

import psutil
from playwright.sync_api import expect

from noah_mesa import Rules, sweep


def ask(tab, values, seeds):
    tab.type("First values", values)
    tab.type("Number of seeds", seeds)
    tab.click("Run experiment")


def test_two_strategies_share_one_world_and_one_clock(url, open_tab, small_game):
    tab = open_tab(url)
    tab.click("Compare")
    tab.select("Against", "random")
    expect(tab.get_by_role("heading", name="random")).to_be_visible()
    tab.click("Run to end")
    tab.shows("Turn 120")
    both = tab.table("turns").groupby("strategy")["animals_free"]
    for strategy in ("planner", "random"):
        model = small_game(strategy=strategy)
        expect(tab.get_by_label(f"Score {strategy}")).to_contain_text(f"{model.score} of 400")
        assert list(both.get_group(strategy)) == list(model.tables["turns"]["animals_free"])


def test_a_sweep_fills_in_and_a_run_opens_on_the_map(url, open_tab, small_game):
    tab = open_tab(url)
    tab.click("Explore")
    ask(tab, "1:1000", "5")
    tab.shows("5,000 runs are over the dashboard's limit of 2,000", exact=False)
    ask(tab, "0, 1", "2")
    tab.shows("helpers: must be a whole number from 1", exact=False)
    ask(tab, "1, 2", "2")
    tab.shows("4 of 4 runs")
    expect(tab.button("Cancel")).to_be_disabled()
    runs = tab.table("runs")
    assert list(runs["score"]) == [
        small_game(helpers=h, seed=s).score for h in (1, 2) for s in (1, 2)
    ]
    assert list(tab.table("means")["score"]) == list(runs.groupby("helpers")["score"].mean())

    tab.get_by_role("button", name="helpers 2 seed 2").click()
    tab.click("Run to end")
    tab.shows("Turn 120")
    assert tab.table("events").equals(small_game(helpers=2, seed=2).tables["events"])


def test_a_results_file_opens_as_a_heat_map(url, open_tab, tmp_path):
    vary, file = {"helpers": [1, 2], "sight": [1, 5]}, tmp_path / "old.db"
    rules = Rules(map_size=30, rain_warning=20)
    runs = sweep(vary, seeds=1, populations=[9, 9], rules=rules, out=file, workers=1)
    tab = open_tab(url)
    tab.click("Explore")
    tab.upload("Open results", "notes.db", b"no database")
    expect(tab.get_by_role("alert")).to_contain_text("notes.db")
    tab.upload("Open results", "old.db", file.read_bytes())
    tab.shows("4 runs from old.db")
    tab.shows("Each cell is a mean over the seeds.")
    chart = tab.locator(".noah-chart canvas")
    box = chart.bounding_box()
    chart.click(position={"x": 0.7 * box["width"], "y": 0.25 * box["height"]})
    expect(tab.locator(".noah-run")).to_have_count(1)
    expect(tab.locator(".noah-run")).to_contain_text("helpers 2, sight 5")
    expect(tab.locator(".noah-run b")).to_have_text(str(runs["score"].iloc[-1]))


def test_cancelling_and_closing_the_tab_end_the_workers(url, open_tab, until):
    (server,) = [child for child in psutil.Process().children() if "dashboard" in child.cmdline()]

    def family():
        return set(server.children(recursive=True))

    tab = open_tab(url, "&turns=90000")
    tab.click("Explore")
    for end in (lambda: tab.click("Cancel"), lambda: tab.goto("about:blank")):
        before = family()
        ask(tab, "1:100", "5")
        tab.shows("0 of 500 runs")
        # Not the processes that start and watch the workers: those stay.
        workers = until(lambda old=before: [p for p in family() - old if p.ppid() != server.pid])
        end()
        until(lambda workers=workers: not any(worker.is_running() for worker in workers))
