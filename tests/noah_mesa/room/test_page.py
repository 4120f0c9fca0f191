"""A whole round in browsers."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

WORLD = (
    "--rule map_size=40 --rule rain_warning=40 -T 3000 --animals 60 60 --strategy greedy --seed 4"
)
STILL = "--rule animal_move_probability=0"
TAG = "<img src=x onerror=f()>"

expect.set_options(timeout=60_000)


@pytest.fixture
def open_page(browser):
    """Afterwards: no script has failed."""
    faults, windows = [], []

    def open_(link, width, height, **device):
        windows.append(browser.new_context(viewport={"width": width, "height": height}, **device))
        page = windows[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda said: said.type == "error" and faults.append(said.text))
        page.goto(link)
        return page

    yield open_
    for window in windows:
        window.close()
    assert faults == []


def test_phones_and_a_program_play_a_round_that_replays(host, noah, open_page):
    room = host(f"{WORLD} {STILL} --helpers 5 --pace 5")
    projector, phones = open_page(room.projector_link, 1280, 720), []
    assert "#" not in projector.url
    projector.reload()  # it is still the teacher's
    for name, size in {"Ada": (390, 844), TAG: (320, 568), "Cy": (844, 390)}.items():
        phones.append(phone := open_page(room.link, *size, has_touch=True, is_mobile=True))
        phone.get_by_label("Your name").fill(name)
        phone.get_by_role("button", name="Join").tap()
        expect(phone.get_by_text(f"You are in, {name}")).to_be_visible()
    ada, bo, cy = phones
    program = room.program("--strategy planner")
    expect(projector.locator("#players li")).to_have_count(4)
    expect(projector.locator("#players")).to_contain_text(TAG)
    projector.get_by_role("button", name="Start").click()

    for phone in phones:
        for button in "Stay", "Home", "Map", "Byte", "Species":
            expect(phone.get_by_role("button", name=button, exact=True)).to_be_in_viewport(ratio=1)
    for button in "Byte", "4", "7", "Send":
        bo.get_by_role("button", name=button, exact=True).tap()
    expect(ada.locator("#heard")).to_contain_text(f"47 from {TAG}")
    expect(projector.locator("#facts")).to_contain_text(f"47 from {TAG}")

    watcher = room.page(key=ada.evaluate("Object.values(localStorage)[0]"))
    sight, box = watcher.sees(), ada.locator("#map").bounding_box()
    species, (x, y), _ = sight["animals"][0]
    scale = box["width"] / (2 * (1.08 * 5 + 1))
    place = {
        "x": box["width"] / 2 + (x + 0.5 - 20) * scale,
        "y": box["height"] / 2 - (y + 0.5 - 20) * scale,
    }
    ada.locator("#map").tap(position=place)
    expect(ada.get_by_role("button", name=f"Let go of species {species}")).to_be_visible()
    watcher.socket.close()
    ada.reload()
    expect(ada.locator("#flock")).to_contain_text("Flock 1 of 4")
    ada.get_by_role("button", name="Home").tap()
    expect(ada.locator("#home")).to_contain_text("on the Ark")

    cy.close()
    expect(projector.locator("#players .away")).to_have_text("Cy")
    projector.get_by_role("button", name="Reveal the map").click()
    expect(projector.locator("#facts")).to_contain_text("Helpers home")
    projector.get_by_role("button", name="End the round").click()
    expect(projector.locator("#scores")).to_contain_text("planner")
    expect(projector.locator("#tallies")).to_contain_text(TAG)
    expect(projector.frame_locator("#clip").locator("#clock")).to_contain_text("of 3,000")
    expect(ada.locator("#own")).to_be_visible()
    score = int(projector.locator("#scores tr").nth(1).locator("td").nth(1).inner_text())
    assert score == noah.outcome("round", rules="")["score"] > 0
    players = room.table("players").set_index("player")
    assert players.loc["Ada", ["deliveries", "duplicates"]].sum() >= 1
    assert 0 < players.loc["Cy", "turns"] <= players.loc[TAG, "turns"]
    for page in *phones, projector:
        page.close()
    room.process.terminate()
    assert program.wait(60) == 0
    assert Path("round/map.png").exists()
