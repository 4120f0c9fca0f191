"""A clip's page in Chromium. It is drawn by the dashboard's code, and needs its fixtures."""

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
