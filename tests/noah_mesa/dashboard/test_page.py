"""The page, driven in Chromium."""

import socket
import time
from pathlib import Path
from urllib.parse import urlsplit

import pandas as pd
import pytest
from playwright.sync_api import expect

from noah_mesa import NoahModel

ROOT = Path(__file__).parents[3]
PIXELS = "canvas => canvas.toDataURL()"


@pytest.fixture(scope="module")
def url(browser, serve, tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    return serve("noah_mesa", "dashboard", "--port", "0", "--no-open", cwd=elsewhere)


def click(tab, name):
    tab.get_by_role("button", name=name).click()


def slide(tab, name, key):
    tab.get_by_role("slider", name=name).press(key)


def shows(tab, text):
    expect(tab.get_by_text(text, exact=True)).to_be_visible()


def turn(tab):
    return int(tab.locator(".noah-turn").inner_text().split()[1])


def download(tab):
    with tab.expect_download() as started:
        click(tab, "Download CSV")
    return pd.read_csv(started.value.path())


def test_a_full_size_game_plays_to_the_score_that_python_gives(url, open_tab):
    tab = open_tab(url)
    canvas = tab.locator(".noah-map canvas")
    tab.get_by_label("Seed", exact=True).fill("7")
    slide(tab, "Helpers", "ArrowRight")
    slide(tab, "Turns to the flood", "Home")
    slide(tab, "Ark x", "End")
    tab.get_by_label("Strategy").click(force=True)
    tab.get_by_role("option", name="greedy").click()
    slide(tab, "Speed", "End")
    shows(tab, "flat out")
    before = canvas.evaluate(PIXELS)
    click(tab, "Play")

    model = NoahModel(helpers=9, ark=(999, 500), turns=2016, strategy="greedy", seed=7)
    model.run_model()
    assert model.score > 0
    shows(tab, "The flood has come. Everyone got home.")
    shows(tab, "Turn 2016")
    shows(tab, f"{model.score:,} of 1,600")
    expect(tab.get_by_role("button", name="Step")).to_be_disabled()
    expect(tab.locator(".noah-chart canvas")).to_be_visible()
    assert canvas.evaluate(PIXELS) != before
    pd.testing.assert_frame_equal(download(tab), model.tables["turns"])


def test_step_pause_and_reset_act_on_their_own_tab_only(url, open_tab):
    other, tab = open_tab(url), open_tab(url)
    click(tab, "Step")
    shows(tab, "Turn 1")
    assert len(download(tab)) == 1

    click(tab, "Play")
    expect(tab.get_by_text("Turn 1", exact=True)).to_be_hidden()
    click(tab, "Pause")
    expect(tab.get_by_role("button", name="Play")).to_be_enabled()
    assert len(download(tab)) == turn(tab) > 1
    assert turn(other) == 0

    slide(tab, "Species", "Home")
    shows(tab, "Your changes wait for the next game.")
    shows(tab, "0 of 16")
    click(tab, "Reset")
    shows(tab, "Turn 0")
    shows(tab, "0 of 1")
    shows(other, "0 of 16")


def test_a_bad_seed_gets_its_message_and_the_game_goes_on(url, open_tab):
    tab = open_tab(url)
    tab.get_by_label("Seed", exact=True).fill("<b>x</b>")
    shows(tab, "The seed must be a whole number of at least 0, not '<b>x</b>'")
    click(tab, "Step")
    shows(tab, "Turn 1")


def test_solara_run_serves_the_same_page(serve, open_tab):
    url = serve("solara", "run", "app.py", "--port=0", "--no-open", "--no-check-version", cwd=ROOT)
    for _ in range(600):  # it prints its address before it listens
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", urlsplit(url).port)) == 0:
                break
        time.sleep(0.1)
    tab = open_tab(url)
    click(tab, "Step")
    shows(tab, "Turn 1")
