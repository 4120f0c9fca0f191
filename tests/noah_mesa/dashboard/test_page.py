"""The page, driven in Chromium.

These tests are in one file so that they share one browser and one server, which take as long to
start as several tests take to run.
"""

import json
import shlex
import zipfile
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pandas as pd
import psutil
import pytest
from playwright.sync_api import expect

from noah_mesa import NoahModel, Rules, load_scenario, sweep
from noah_mesa.cli import main
from tests.helpers_terrain import WALLED, map_text
from tests.noah_mesa.dashboard.test_tab import HUNTED

ROOT = Path(__file__).parents[3]
PROJECTOR = {"width": 1024, "height": 768}
MINE = """from noah_mesa import Strategy

class Mine(Strategy):
    def move(self, view, heard):
        return 1 / (2 - view.turn), 0
"""
TALKER = """from noah_mesa import Byte, Mark, Strategy

class Talker(Strategy):
    def signal(self, view):
        return Byte(7, "<i>seven</i>")

    def move(self, view, heard):
        line, ring = Mark([(9, 9), (-1e300, 9)], "<u>far</u>"), Mark([(20, 20)], radius=1e300)
        self.publish_note(f"<b>leg {view.turn // 50}</b>", line, ring, (40, 10))
        return 1e200, 30
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mine")
    (folder / "mine.py").write_text(MINE)
    (folder / "other.py").write_text("open('ran', 'w').close()")
    (folder / "world.toml").write_text("helpers = 2\nrules = {map_size = 40, rain_warning = 5}")
    return folder


@pytest.fixture(scope="module")
def url(chromium, serve, folder):
    words = ["world.toml", "--strategy", "mine.py", "--port", "0", "--no-open"]
    return serve("noah_mesa", "dashboard", *words, cwd=folder)


@pytest.fixture(scope="module")
def talker_url(chromium, serve, folder):
    (folder / "talker.py").write_text(TALKER)
    words = ["--strategy", "talker.py", "--port", "0", "--no-open"]
    return serve("noah_mesa", "dashboard", *words, cwd=folder)


# Watch


def test_a_full_size_game_plays_to_the_score_that_python_gives(url, open_tab):
    tab = open_tab(url, query="strategy=planner")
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
    other, tab = open_tab(url), open_tab(url, "&turns=9000", new_tab=True)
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
    expect(inspector).to_be_hidden()
    until(lambda: canvas.bounding_box() == box)  # the inspector had narrowed the map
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


@pytest.mark.parametrize("view", ["watch", "compare"])
def test_a_helpers_thoughts_are_shown_as_text_and_drawn(talker_url, open_tab, until, view):
    tab = open_tab(talker_url, query=f"map_size=60&rain_warning=60&turns=120&view={view}")
    inspector = tab.get_by_role("region", name="Inspector")
    tab.click("Run to end")
    tab.shows("Turn 120")
    tab.get_by_role("combobox", name="Inspect").first.select_option("Helper 2")
    expect(inspector).to_contain_text("east, off the map")
    expect(inspector).to_contain_text("7 00000111 from #1: <i>seven</i>")
    notes = inspector.get_by_role("group", name="Notes").get_by_role("button")
    expect(notes).to_have_text([f"<b>leg {n}</b>turn {50 * n}" for n in (2, 1, 0)])

    for change in (notes.last.hover, tab.get_by_label("thoughts").first.uncheck):
        before = tab.picture()
        change()
        until(lambda before=before: tab.picture() != before)
    notes.nth(1).click()
    tab.shows("Turn 51")
    expect(notes).to_have_count(2)
    tab.get_by_label("Helper's eye").check()
    expect(inspector).not_to_contain_text("from #1:")
    expect(inspector).to_contain_text("7: <i>seven</i>")
    assert set(tab.table("signals").meaning.dropna()) == {"<i>seven</i>"}
    assert "<b>leg 2</b>" in set(tab.table("notes").note)


def test_a_click_in_a_ring_opens_that_animal_and_reset_leaves_no_bare_view(url, open_tab):
    tab = open_tab(url, query="map_size=60&rain_warning=60&populations=2,5000&seed=1")
    canvas, inspector = tab.locator(".noah-map canvas"), tab.get_by_role("region", name="Inspector")
    tab.locator("button.noah-berths").first.click()
    expect(tab.get_by_role("region", name="Marked species")).to_be_visible()
    box, rules = canvas.bounding_box(), Rules(map_size=60, rain_warning=60)
    km = (min(box["width"], box["height"]) - 2) / 60
    x, y = NoahModel(populations=[2, 5000], rules=rules, seed=1).grid.animals[0].pos
    beside = {"x": box["width"] / 2 + (x - 29.5) * km + 7, "y": box["height"] / 2 - (y - 29.5) * km}
    canvas.click(position=beside)
    expect(inspector).to_contain_text("A male of species 0")

    for key in ["Escape"] + ["+"] * 6 + ["ArrowLeft"] * 8:
        canvas.press(key)
    tab.click("Reset")
    expect(inspector).to_be_hidden()
    canvas.press("Enter")  # which inspects what is in the middle
    expect(inspector).to_contain_text("on the Ark")


def test_thousands_of_animals_are_drawn_anew_in_each_frame(url, open_tab, until):
    tab = open_tab(url, query="strategy=random&populations=1000x3&seed=1")
    first = tab.picture()
    tab.click("Step")
    tab.shows("Turn 1")
    until(lambda: tab.picture() != first)
    tab.get_by_role("slider", name="Timeline").fill("0")
    until(lambda: tab.picture() == first)
    tab.get_by_label("animals", exact=True).uncheck()
    until(lambda: len(tab.picture()) < len(first) / 2)


def test_the_mouse_steers_a_helper_among_a_herd(url, open_tab):
    tab = open_tab(url, "&herding.enabled=true&shared_mind=true")
    tab.shows("shared mind: not a legal game")
    tab.shows(
        "Not the standard rules: shared_mind = true, herding.enabled = true, map_size = 60",
        exact=False,
    )
    tab.click("Be a helper")
    helper = tab.get_by_role("region", name="Your helper")
    expect(helper).to_contain_text("You are on the Ark")
    expect(helper).to_contain_text("Play, and you walk")
    canvas = tab.locator(".noah-map canvas")
    canvas.scroll_into_view_if_needed()  # which waits until it has made room for that panel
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
    expect(helper).to_contain_text("km to the west")
    expect(helper).not_to_contain_text("Play, and you walk")
    share = tab.table("turns")["within_15_km"].iloc[-1]
    tab.shows(f"{round(100 * share)}% within 15 km")
    tab.click("Code, figures")
    with zipfile.ZipFile(tab.download("game.zip")) as archive:
        assert pd.read_csv(archive.open("game/helpers.csv")).iloc[0].x == steered.x


def test_the_timelines_thumb_follows_the_game_after_a_drag_and_a_click(url, open_tab):
    tab = open_tab(url)
    timeline = tab.get_by_role("slider", name="Timeline")
    for _ in range(9):
        tab.click("Step")
    tab.shows("Turn 9")
    box = timeline.bounding_box()
    left, unplayed, y = box["x"] + 2, box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for turn, way in ((10, [unplayed, left, unplayed]), (11, [unplayed])):
        tab.mouse.move(way[0], y)
        tab.mouse.down()
        for x in way[1:]:
            tab.mouse.move(x, y, steps=3)
        tab.mouse.up()
        tab.click("Step")
        tab.shows(f"Turn {turn}")
        assert timeline.input_value() == str(turn)


def test_a_player_under_follow_lands_on_the_ark_and_wins(url, open_tab, until):
    tab = open_tab(url, "&turns=500")
    canvas, helper = tab.locator(".noah-map canvas"), tab.get_by_role("region", name="Your helper")
    tab.click("Be a helper")
    tab.shows("You are on the Ark")

    def sets_off():  # the map takes the keys, and may hear of the steering after the panel
        tab.keyboard.press("ArrowRight")
        tab.click("Step")
        return "The Ark is" in helper.inner_text()

    until(sets_off)
    for _ in range(10):
        tab.click("Step")
    tab.keyboard.press("s")
    tab.shows("You stay.", exact=False)
    tab.locator("button.noah-berths").first.click()
    expect(tab.get_by_role("region", name="Marked species")).to_contain_text("species 0")
    expect(tab.get_by_label("Follow")).to_be_checked()

    box = canvas.bounding_box()
    canvas.click(position={"x": 20, "y": box["height"] / 2 + 25})  # only roughly homeward
    tab.button("Play").press("Enter")
    tab.shows("You are on the Ark")
    tab.shows("You stay.", exact=False)
    canvas.hover(position={"x": box["width"] - 20, "y": 20})
    tab.get_by_label("Send byte").fill("256")
    expect(helper).to_contain_text("from 0 to 255")
    tab.click("Run to end")
    tab.shows("Everyone got home.", exact=False)


def test_a_phone_gives_the_map_its_width_and_an_eye_hides_the_floods_date(url, open_tab):
    tab = open_tab(url, "&turns=437")
    tab.shows("flood at 437")
    turns = tab.field("Turns to the flood, T")
    expect(turns).to_have_value("437")
    tab.select("Inspect", "Helper 2")
    tab.get_by_label("Helper's eye").check()
    tab.shows("flood unknown")
    expect(turns).to_be_hidden()  # each panel is told by a message of its own
    assert "437" not in tab.locator(".noah").aria_snapshot()
    # Two clicks before the server has answered either.
    tab.get_by_label("Helper's eye").evaluate("box => { box.click(); box.click(); }")
    tab.click("Step")
    tab.shows("Turn 1")
    tab.shows("flood unknown")
    tab.set_viewport_size({"width": 390, "height": 844})
    assert 350 < tab.locator(".noah-map canvas").bounding_box()["width"] < 390


def test_a_moved_slider_gets_a_curve_that_an_eye_hides_and_a_switch_ends(url, open_tab, small_game):
    tab = open_tab(url, "&strategy=greedy")
    curve = tab.get_by_role("region", name="Live curve").get_by_role("img")
    tab.shows("move a slider")
    tab.get_by_role("slider", name="Helpers").press("ArrowRight")
    tab.shows("8 seeds")
    scores = [small_game(helpers=4, strategy="greedy", seed=seed).score for seed in range(1, 9)]
    expect(tab.locator(".noah-curve p").first).to_contain_text(f"At 4: {sum(scores) // 8:,}")
    expect(curve).to_be_in_viewport(ratio=0.99)
    expect(curve.locator("circle")).to_have_count(7)

    tab.select("Inspect", "Helper 2")
    tab.get_by_label("Helper's eye").check()
    expect(tab.locator(".noah-curve svg")).to_have_count(0)
    # Not `uncheck`, which fails if the answer to the first click comes just after this one.
    tab.get_by_label("Helper's eye").click()
    expect(curve).to_be_visible()
    expect(tab.get_by_label("Helper's eye")).not_to_be_checked()
    tab.get_by_role("checkbox", name="Live curve").uncheck()
    expect(curve).to_have_count(0)


# Set up, links and a user's own strategy


def test_a_strategy_shows_its_fault_and_reset_reloads_it(url, open_tab, folder):
    tab = open_tab(url, query="")
    expect(tab.field("Helpers")).to_have_value("2")
    tab.click("Run to end")
    expect(tab.get_by_role("alert")).to_contain_text("ZeroDivisionError")
    expect(tab.get_by_role("alert")).to_contain_text('"mine.py", line 5')
    (folder / "mine.py").write_text(MINE.replace("heard):", "heard)"))
    tab.click("Reset")
    expect(tab.get_by_role("alert")).to_contain_text("(mine.py, line 4)")
    (folder / "mine.py").write_text(MINE.replace("2 - view", "2 + view"))
    tab.click("Reset")
    tab.click("Run to end")
    tab.shows("Stranded: helpers 1, 2.", exact=False)


def test_terrain_is_chosen_or_uploaded_and_drawn_with_what_a_helper_has_explored(
    url, open_tab, until
):
    tab = open_tab(url, "&chart=false")
    plain = tab.picture()
    tab.select("Terrain", "islands")
    tab.shows("water")
    until(lambda: tab.picture() != plain)

    tab.upload("Upload", "cut.map", map_text(WALLED)[:-13].encode())
    tab.shows("cut.map: has 7 rows", exact=False)
    tab.upload("Upload", "town.map", map_text(WALLED).encode())
    tab.shows("blocked")
    expect(tab.locator("select[aria-label=Terrain] option:checked")).to_have_text("town.map")
    tab.select("Inspect", "1")
    tab.get_by_label("Helper's eye").check()
    unseen = tab.picture()
    tab.click("Step")
    until(lambda: tab.picture() != unseen)


def test_presets_and_uploads_set_the_world_and_load_no_code(url, open_tab, folder):
    tab = open_tab(url, "&strategy=other.py")
    tab.shows("lacks 'other.py', so your link's world is played by mine.py", exact=False)
    tab.shows("0 of 400")
    tab.select("Preset", "all-rare")
    tab.shows("0 of 3,200")

    tab.upload("Upload", "map.json", b'{"animals": [5, 6], "strategy": "other.py"}')
    tab.shows("0 of 200")
    tab.shows("an upload never loads code", exact=False)
    tab.upload("Upload", "map.json", b'{"animals": [1]}')
    tab.shows("map.json: animals: the first entry must be", exact=False)
    tab.upload("Upload", "big.csv", b"x" * 1_100_000)
    tab.shows("big.csv: is over the limit of 1 MB")
    assert not (folder / "ran").exists()

    name = "<img src=x>{{7*7}}"
    rows = "".join(f"kind {i};3\n" for i in range(639))
    tab.upload("Upload", "zoo.csv", f"species;population\n{rows}{name};5\n".encode())
    tab.shows("0 of 64,000")
    assert tab.locator("button.noah-berths").count() < 50
    tab.get_by_label("Find a species").fill("img")
    tab.get_by_text(name).click()
    expect(tab.get_by_role("heading", name=name)).to_be_visible()


def test_the_link_the_code_and_the_scenario_repeat_the_game(url, open_tab, small_game, capsys):
    tab = open_tab(url)
    for fold in ("Populations", "Rules and what-ifs", "Strategy's settings"):
        tab.locator("summary", has_text=fold).click()
    expect(tab.field("hope")).to_be_visible()
    tab.type("Population of species 1", "11")
    tab.type("sight", "2.5")
    tab.type("hope", "0.5")
    tab.wait_for_url("**hope=0.5**")
    rules = {"map_size": 60, "rain_warning": 60, "sight": 2.5}
    model = small_game(populations=[2, 11, 9, 20], rules=rules, settings={"hope": 0.5})

    twin = open_tab(url, query=urlsplit(tab.url).query)
    twin.click("Run to end")
    twin.shows("Turn 120")
    assert twin.table("events").equals(model.tables["events"])
    twin.click("Code, figures")
    made = {}
    exec(twin.get_by_label("Python", exact=True).inner_text(), made)
    assert made["model"].tables["events"].equals(model.tables["events"])
    capsys.readouterr()
    command = shlex.split(twin.get_by_label("Command line", exact=True).inner_text())
    assert main([*command[1:], "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["score"] == model.score > 0
    assert load_scenario(twin.download("scenario.json")).rules == model.rules
    for figure in ("map.png", "chart.png"):
        assert twin.download(figure).read_bytes().startswith(b"\x89PNG")


def test_solara_run_serves_the_same_page(serve, open_tab):
    url = serve("solara", "run", "app.py", "--port=0", "--no-open", "--no-check-version", cwd=ROOT)
    tab = open_tab(url)
    tab.click("Step")
    tab.shows("Turn 1")

    from_another_site = {
        "Authorization": f"token {url.token}",
        "Origin": "http://other.test",
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "A" * 22 + "==",
    }
    with closing(HTTPConnection("127.0.0.1", urlsplit(url).port)) as server:
        server.request(
            "GET", "/jupyter/api/kernels/a/channels?session_id=a", None, from_another_site
        )
        assert server.getresponse().status == 403


# Compare and Explore


def ask(tab, values, seeds):
    tab.type("First values", values)
    tab.type("Number of seeds", seeds)
    tab.click("Run experiment")


def test_two_strategies_share_one_world_one_clock_and_one_projector(url, open_tab, small_game):
    tab = open_tab(url)
    tab.set_viewport_size(PROJECTOR)
    for main_thing in (".noah-map canvas", ".noah-chart canvas", ".noah-records"):
        expect(tab.locator(main_thing)).to_be_in_viewport(ratio=0.99)
    tab.click("Compare")
    tab.click("Set up")
    tab.select("Against", "random")
    tab.click("Set up")
    expect(tab.get_by_label("Against")).to_be_hidden()
    expect(tab.get_by_role("heading", name="random")).to_be_visible()
    for side in (0, 1):
        expect(tab.locator(".noah-map canvas").nth(side)).to_be_in_viewport(ratio=0.99)
    expect(tab.locator(".noah-chart canvas")).to_be_in_viewport(ratio=0.99)
    assert "view=compare" in tab.url
    tab.click("Run to end")
    tab.shows("Turn 120")
    both = tab.table("turns").groupby("strategy")["animals_free"]
    for strategy in ("planner", "random"):
        model = small_game(strategy=strategy)
        expect(tab.get_by_label(f"Score {strategy}")).to_contain_text(f"{model.score} of 400")
        assert list(both.get_group(strategy)) == list(model.tables["turns"]["animals_free"])


def test_a_laptop_has_room_for_the_map_the_chart_and_two_worlds(url, open_tab):
    tab = open_tab(url, "&rival=planner&rival.shared_mind=true&rival.turns=150")
    tab.set_viewport_size({"width": 1280, "height": 800})
    tab.select("Inspect", "Helper 2")
    expect(tab.get_by_role("region", name="Inspector")).to_be_in_viewport(ratio=0.99)
    assert tab.locator(".noah-map canvas").bounding_box()["width"] > 500
    tab.click("Compare")
    tab.shows("shared mind: not a legal game")
    tab.shows("flood at 120 and 150")
    tab.click("Run to end")
    tab.shows("Turn 150")
    heading = tab.get_by_role("heading", name="planner (shared_mind=True, turns=150)")
    assert heading.evaluate("it => it.scrollWidth <= it.clientWidth")
    assert tab.locator(".noah-chart canvas").bounding_box()["height"] > 180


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

    tab.get_by_label("Precision").fill("5000")
    tab.click("Add seeds until ±")
    expect(tab.get_by_label("Results")).to_contain_text("score within ± 5000")
    tab.shows("4 of 4 runs")

    tab.get_by_role("button", name="helpers 2 seed 2").click()
    tab.click("Run to end")
    tab.shows("Turn 120")
    assert tab.table("events").equals(small_game(helpers=2, seed=2).tables["events"])


def test_a_results_file_opens_as_a_heat_map(url, open_tab, tmp_path):
    vary, file = {"helpers": [1, 2], "sight": [1, 5]}, tmp_path / "old.db"
    rules = Rules(map_size=30, rain_warning=20)
    runs = sweep(vary, seeds=1, populations=[9, 9], rules=rules, out=file, workers=1)
    tab = open_tab(url, "&view=explore", showing="Run experiment")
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
    (server,) = [child for child in psutil.Process().children() if "world.toml" in child.cmdline()]

    def family():
        return set(server.children(recursive=True))

    tab = open_tab(url, "&turns=90000&view=explore", showing="Run experiment")
    for end in (lambda: tab.click("Cancel"), lambda: tab.goto("about:blank")):
        before = family()
        ask(tab, "1:100", "5")
        tab.shows("0 of 500 runs")
        # Not the processes that start and watch the workers: those stay.
        workers = until(lambda old=before: [p for p in family() - old if p.ppid() != server.pid])
        end()
        until(lambda workers=workers: not any(worker.is_running() for worker in workers))


# Nothing is lost


def test_fast_typing_a_reload_and_back_lose_nothing(url, open_tab):
    tab = open_tab(url)
    slider = tab.get_by_role("slider", name="Ark x")
    slider.press("Home")
    for _ in range(30):
        slider.press("ArrowRight")
    tab.wait_for_url("**ark_x=30*")
    tab.click("Step")
    tab.shows("Turn 1")
    tab.reload()
    tab.shows("Turn 1")
    tab.goto("about:blank")
    tab.go_back()
    tab.shows("Turn 1")
    expect(tab.field("Ark x (km)")).to_have_value("30")


def test_a_reload_keeps_the_theme_and_a_refused_value(url, open_tab):
    tab = open_tab(url)
    theme, turns = tab.button("Dark theme"), tab.field("Turns to the flood, T")
    tab.type("Turns to the flood, T", "70")
    tab.shows("lower the rule rain_warning", exact=False)
    for is_dark in ("true", "false"):
        theme.click()
        tab.reload()
        tab.shows("Turn 0")
        expect(theme).to_have_attribute("aria-pressed", is_dark)
        expect(turns).to_have_value("70")
    tab.select("Preset", "corner")
    expect(turns).not_to_have_value("70")


# Any model

WALK = """import mesa
from mesa.discrete_space import CellAgent, OrthogonalMooreGrid

class Walker(CellAgent):
    pass

class Walk(mesa.Model):
    def __init__(self, walkers=4, seed=None):
        super().__init__(seed=seed)
        self.grid = OrthogonalMooreGrid((5, 5), random=self.random)
        for walker in Walker.create_agents(self, walkers):
            walker.cell, walker.mood = self.grid[2, 2], "<b>calm</b>"
        self.datacollector = mesa.DataCollector({"walkers_now": lambda m: len(m.agents)})

    def step(self):
        self.agents[-1].remove()
        self.datacollector.collect(self)
"""


def test_a_changed_game_has_both_charts_and_a_click_opens_its_wolf(
    chromium, serve, open_tab, tmp_path
):
    (tmp_path / "hunted.py").write_text(HUNTED)
    words = ["--model", "hunted.py", "--port", "0", "--no-open"]
    tab = open_tab(serve("noah_mesa", "dashboard", *words, cwd=tmp_path))
    for chart in ("species over time", "hunger, raining_own by turn"):
        expect(tab.get_by_role("img", name=chart)).to_be_in_viewport(ratio=0.99)
    box = (canvas := tab.locator(".noah-map canvas")).bounding_box()
    km = (min(box["width"], box["height"]) - 2) / 60
    canvas.click(position={"x": box["width"] / 2 - 27.5 * km, "y": box["height"] / 2 + 26.5 * km})
    expect(tab.get_by_role("region", name="Inspector")).to_contain_text("Wolf")
    tab.get_by_label("Colour by").select_option("hunger")
    expect(tab.get_by_role("group", name="Other agents")).to_contain_text("hunger = 0")
    tab.get_by_role("button", name="Step").click()
    tab.get_by_role("button", name="Reset").click()
    expect(tab.get_by_label("Colour by")).to_have_value("hunger")


def test_a_students_file_is_drawn_inspected_and_read_again(chromium, serve, open_tab, tmp_path):
    (tmp_path / "walk.py").write_text(WALK)
    words = ["--model", "walk.py", "--port", "0", "--no-open"]
    url = serve("noah_mesa", "dashboard", *words, cwd=tmp_path)
    tab = open_tab(url, query="seed=1", showing="Step 0")
    readings = tab.get_by_role("region", name="Readings")
    tab.type("walkers", "6")
    expect(readings).to_contain_text("Walker6")
    tab.click("Step")
    expect(readings).to_contain_text("Walker5")
    tab.locator(".noah-map canvas").click()
    expect(tab.get_by_role("region", name="Inspector")).to_contain_text("<b>calm</b>")
    assert tab.table("steps")["walkers_now"].tolist() == [5]

    (tmp_path / "walk.py").write_text(WALK.replace("Walker", "Rambler"))
    tab.click("Reset")
    expect(readings).to_contain_text("Rambler6")
    tab.select("Model", "noah")
    tab.shows("Turn 0")
    tab.go_back()
    expect(readings).to_contain_text("Rambler6")
