"""A clip's page in Chromium. It is drawn by the dashboard's code, and needs its fixtures."""

import pytest
from playwright.sync_api import expect

from noah_mesa import NoahModel, Rules, animate


def test_it_plays_from_a_file_alone_and_has_a_timeline(window, tmp_path):
    rules = Rules(map_size=60, rain_warning=20, terrain="lakes")
    model = NoahModel(populations=[9], names=["<b>lion</b>"], rules=rules, turns=40, seed=1)
    animate(model).save(file := tmp_path / "game.html")

    page, faults = window.pages[0], []
    page.on(
        "request", lambda sent: sent.url.startswith(("data:", file.as_uri())) or faults.append(sent)
    )
    page.on("pageerror", faults.append)
    page.on("console", faults.append)
    page.goto(file.as_uri())
    expect(page.locator("#legend")).to_contain_text("<b>lion</b>")
    expect(page.locator("#clock")).not_to_contain_text("Turn 0 ")  # it starts by itself

    def picture_at(turn):
        page.get_by_label("Timeline").fill(str(turn))
        expect(page.locator("#clock")).to_contain_text(f"Turn {turn} of 40.")
        return page.locator("canvas").evaluate("canvas => canvas.toDataURL()")

    assert picture_at(0) != picture_at(38)
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#clock")).to_contain_text(f"The score is {model.score}.")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    assert faults == []


_BLUE_SHARE = """canvas => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return data.filter((red, i) => i % 4 === 0 && data[i + 2] > red + 60).length * 4 / data.length;
}"""


def test_it_shows_the_water_rise(window, tmp_path):
    rules = Rules(map_size=60, rain_warning=20, rising_water=0.6)
    animate(NoahModel(populations=[9], rules=rules, turns=40, seed=1)).save(tmp_path / "game.html")
    page, shares = window.pages[0], []
    page.goto((tmp_path / "game.html").as_uri())
    expect(page.locator("#legend")).to_contain_text("risen water")
    for turn in "20", "40":
        page.get_by_label("Timeline").fill(turn)
        shares.append(page.locator("canvas").evaluate(_BLUE_SHARE))
    assert shares == pytest.approx([0, 0.6], abs=0.05)
