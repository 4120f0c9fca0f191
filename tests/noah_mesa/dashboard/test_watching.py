"""The watch view, driven in Chromium."""

import pandas as pd
from playwright.sync_api import expect

from noah_mesa import NoahModel


def test_a_full_size_game_plays_to_the_score_that_python_gives(url, open_tab):
    tab = open_tab(url, query="")
    before = tab.picture()
    tab.type("Seed", "7")
    tab.get_by_role("slider", name="Helpers").press("ArrowRight")
    tab.get_by_role("slider", name="Turns to the flood").press("Home")
    tab.get_by_role("slider", name="Ark x").press("End")
    tab.select("Strategy", "greedy")
    tab.get_by_role("slider", name="Speed").press("End")
    tab.shows("flat out")
    tab.click("Play")

    model = NoahModel(helpers=9, ark=(999, 500), turns=2016, strategy="greedy", seed=7)
    model.run_model()
    assert model.score > 0
    tab.shows("Turn 2016")
    tab.shows("Everyone got home.", exact=False)
    tab.shows(f"{model.score:,} of 1,600")
    tab.shows(f"{model.species_saved} species saved")
    tab.shows(f"{model.species_half_saved} half saved")
    expect(tab.button("Step")).to_be_disabled()
    expect(tab.locator(".noah-chart canvas")).to_be_in_viewport(ratio=0.99)
    expect(tab.locator(".noah-map canvas")).to_be_in_viewport(ratio=0.99)
    expect(tab.button("Download CSV")).to_be_in_viewport(ratio=0.99)
    assert tab.picture() != before
    pd.testing.assert_frame_equal(tab.table("turns"), model.tables["turns"])


def test_the_clock_and_a_pending_change_act_on_their_own_tab_only(url, open_tab):
    other, tab = open_tab(url), open_tab(url, "&turns=9000")
    tab.click("Step")
    tab.shows("Turn 1")
    tab.button("Play").press("Enter")
    expect(tab.get_by_text("Turn 1", exact=True)).to_be_hidden()
    tab.type("Helpers", "<b>x</b>")
    tab.shows("helpers: must be a whole number from 1 to 1,000, not '<b>x</b>'")
    tab.click("Pause")  # which can only be clicked while the game goes on
    expect(tab.button("Play")).to_be_enabled()
    assert len(tab.table("turns")) == tab.turn() > 1
    assert other.turn() == 0

    tab.type("Species", "2")
    tab.shows("Your changes wait for the next game. Press Reset to start it.")
    assert "species=4" in tab.url
    tab.click("Reset")
    tab.shows("Turn 0")
    tab.shows("0 of 200")
    other.shows("0 of 400")


def test_looking_back_inspecting_and_zooming(url, open_tab, small_game, until):
    tab, model = open_tab(url), small_game()
    canvas, inspector = tab.locator(".noah-map canvas"), tab.get_by_role("region", name="Inspector")
    box = canvas.bounding_box()
    km = (min(box["width"], box["height"]) - 2) / 60

    def click_cell(x, y):
        canvas.click(
            position={
                "x": box["width"] / 2 + (x - 29.5) * km,
                "y": box["height"] / 2 - (y - 29.5) * km,
            }
        )

    animal = NoahModel(scenario=model.scenario, seed=1).grid.animals[0]
    click_cell(*animal.pos)
    expect(inspector).to_contain_text("A male of species 0")
    canvas.press("Escape")
    click_cell(30, 30)
    expect(inspector).to_contain_text("3 of 3 helpers")

    tab.click("Run to end")
    tab.shows("Turn 120")
    expect(tab.get_by_text("● aboard")).to_have_count(len(model.ark.berths))
    tab.click("Events")
    tab.shows("The flood came", exact=False)
    tab.get_by_role("slider", name="Timeline").fill("11")
    tab.shows("Turn 11")
    tab.select("Inspect", "Helper 2")
    track = small_game(track_every=10).tables["tracks"].query("turn == 10 and helper == 2").iloc[0]
    expect(inspector).to_contain_text(f"{track.x:.1f}, {track.y:.1f}")

    for change in (
        tab.get_by_label("searched").uncheck,
        lambda: tab.select("Colour the animals", "species"),
        lambda: canvas.press("+"),
        lambda: canvas.press("ArrowLeft"),
        tab.get_by_label("Follow").check,
        tab.get_by_label("Helper's eye").check,
    ):
        before = tab.picture()
        change()
        until(lambda before=before: tab.picture() != before)

    again = NoahModel(scenario=model.scenario, seed=1)
    while again.running and not (heard := list(again.helpers)[1].hear()):
        again.step()
    tab.get_by_role("slider", name="Timeline").fill(str(again.turn))
    expect(inspector).to_contain_text(f"{heard[0].byte} {heard[0].byte:08b} from")


def test_the_mouse_steers_a_helper_among_a_herd(url, open_tab):
    tab = open_tab(url, "&herding.enabled=true&shared_mind=true")
    tab.shows("shared mind: not a legal game")
    tab.shows(
        "Not the standard rules: shared_mind = true, herding.enabled = true, map_size = 60",
        exact=False,
    )
    tab.click("Be a helper")
    tab.shows("does not repeat from its seed", exact=False)
    canvas = tab.locator(".noah-map canvas")
    box = canvas.bounding_box()
    canvas.hover(position={"x": box["width"] - 30, "y": box["height"] / 2})
    tab.button("Play").press("Enter")
    expect(tab.get_by_text("Turn 0", exact=True)).to_be_hidden()
    tab.wait_for_function("() => +document.querySelector('.noah-map canvas').dataset.turn > 9")
    tab.button("Run to end").press("Enter")
    tab.shows("Stranded: helper 1.", exact=False)
    tab.shows("0 of 400")
    steered = tab.table("helpers").iloc[0]
    assert steered.x > 50
    assert abs(steered.y - 30) < 1
