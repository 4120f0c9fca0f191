"""One tab, without a browser: nothing is lost, and all that it shows agrees."""

import json
import shlex
import sqlite3
from base64 import b64decode
from contextlib import closing
from random import Random

import numpy as np
import pytest

from noah_mesa import Rules, load_results, summarize, sweep, tournament
from noah_mesa.cli import main
from noah_mesa.core.attachments import label_of
from noah_mesa.core.files.scenario_file import read_setup
from noah_mesa.core.setup import Setup
from noah_mesa.core.spec import spec_of
from noah_mesa.dashboard.choose import source
from noah_mesa.dashboard.choose.link import query_of
from noah_mesa.dashboard.choose.recipes import scenario_file
from noah_mesa.dashboard.explore.explorer import Explorer
from noah_mesa.dashboard.explore.form import asked
from noah_mesa.dashboard.explore.points import points
from noah_mesa.dashboard.launch import launch_of
from noah_mesa.dashboard.noah.play.orders import focus_orders
from noah_mesa.dashboard.tab import Tab
from tests.helpers_dashboard import fields_of, noah_kit
from tests.helpers_terrain import WALLED, drawn, map_text

TINY = "map_size=12&rain_warning=10&helpers=2&species=3&commonest=9&seed=1&strategy=greedy"
GAME = {"rules": Rules(map_size=12, rain_warning=10), "workers": 2}
MINE = """from dataclasses import dataclass
from noah_mesa import Strategy
class Mine(Strategy):
    @dataclass(frozen=True)
    class Settings:
        daring: int = 1
"""
VALUES = {
    "helpers": [1, 3, 0],
    "species": [1, 2, 5],
    "rarest": [2, 7, 1],
    "commonest": [3, 20],
    "ark_x": [0, 7, 15],
    "turns": [12, 30, 41],
    "turns_from_seed": [True, False],
    "map_size": [9, 16],
    "rain_warning": [5, 15],
    "sight": [1, "2,5", "far"],
    "herding.enabled": [True, False],
    "name.1": ["owl", "a b&c"],
    "population.0": [11, "x"],
    "strategy": ["greedy", "planner"],
    "settings.patience": [3, 20],
    "seed": [2, 3],
}

pytestmark = pytest.mark.usefixtures("quick_collections")


@pytest.fixture
def new_tab():
    tabs = []
    yield (
        lambda query=TINY, launch=None: tabs.append(tab := Tab(launch or noah_kit(), query)) or tab
    )
    for tab in tabs:
        tab.close()


@pytest.fixture
def explore(until):
    def play(tab, values, seeds):
        tab.explorer.start(asked(tab.choices.value, tab.kit, [values], ["greedy"], seeds))
        until(lambda: not tab.explorer.activity.value)
        return tab.explorer.findings.runs

    return play


@pytest.mark.parametrize("seed", range(4))
def test_after_any_changes_the_fields_the_link_the_command_and_the_game_agree(
    new_tab, until, capsys, seed
):
    tab, dice = new_tab(), Random(seed)
    tab.show("watch")
    for step in range(30):
        name = dice.choice(list(VALUES))
        value = dice.choice(VALUES[name])
        tab.change(name, value)
        if dice.random() < 0.1:
            tab.upload("zoo.csv", b"species,population\nyak,9\nemu,2\ngnu,4")
            continue
        choices = tab.choices.value
        fields = {name: one["value"] for name, one in fields_of(tab.kit, choices).items()}
        if name in fields and name not in tab.problems.value and not tab.remark.value:
            assert fields[name] == (2.5 if value == "2,5" else value) or name in (
                "rarest",
                "turns_from_seed",
            )
        until(lambda: tab.shown == tab.choices.value and tab.showings["watch"].value)
        assert new_tab(tab.address).choices.value == choices
        if step % 10 == 9:
            tab.players["watch"].run_to_end()
            until(lambda: tab.showings["watch"].value.at_end)
            assert main([*shlex.split(tab.kit.recipe([tab.shown]).command)[1:], "--json"]) == 0
            played = json.loads(capsys.readouterr().out)
            walked = tab.players["watch"].table("helpers")["distance"].sum()
            assert played["distance"] == pytest.approx(walked)
            tab.players["watch"].reset()
            until(lambda: not tab.showings["watch"].value.reached)


def test_a_refused_value_takes_effect_once_there_is_room_for_it(new_tab):
    tab = new_tab("seed=1&utm_source=mail")
    tab.change("turns", "500")
    assert "lower the rule rain_warning" in tab.problems.value["turns"]
    assert tab.refused.value == {"turns": "500"}
    tab.change("rain_warning", "200")
    assert (tab.choices.value.world.scenario.turns, tab.problems.value, tab.refused.value) == (
        500,
        {},
        {},
    )
    assert tab.remark.value == "Your turns=500 fits now, and is used."
    tab.change("rain_warning", "300")
    assert tab.remark.value == "To fit, this also changed: Turns to the flood, T from 500 to 600."


def test_a_precision_adds_seeds_up_to_the_dashboards_limit(new_tab, explore, until, monkeypatch):
    monkeypatch.setattr("noah_mesa.dashboard.explore.form.MAX_RUNS", 9)
    tab = new_tab(f"{TINY}&view=explore")
    first = explore(tab, ["helpers", "1,3"], "2")
    tab.explore([["helpers", "1,3"]], ["greedy"], "2", "0.5", "score")
    until(lambda: not tab.explorer.activity.value)
    found = tab.explorer.findings
    assert (len(found.runs), found.total) == (8, 8)
    assert list(found.runs.query("seed < 3")["seconds"]) == list(first["seconds"])
    assert "The cap of 4 seeds was reached" in points(found, "score")["remark"]
    assert "--precision 0.5 --outcome score --max-seeds 4" in found.recipe.command


def test_more_seeds_play_only_what_is_missing_and_a_watched_run_leaves_set_up_alone(
    new_tab, explore, until, tmp_path, capsys
):
    tab = new_tab(f"{TINY}&view=explore")
    own, first = tab.choices.value, explore(tab, ["helpers", "1,3"], "2")
    tab.watch_run(first["run"].iloc[-1])
    until(lambda: tab.showings["watch"].value)
    assert (tab.view.value, tab.shown.seed, tab.shown.world.scenario.helpers) == ("watch", 2, 3)
    tab.show("explore")
    assert (tab.choices.value, tab.problems.value) == (own, {})

    more = explore(tab, ["helpers", "1,3"], "3")
    assert list(more.query("seed < 3")["seconds"]) == list(first["seconds"])
    (tmp_path / "r.db").write_bytes(tab.explorer.results_file())
    assert set(load_results(tmp_path / "r.db")["run"]) == set(more["run"])
    tab.explorer.open("r.db", (tmp_path / "r.db").read_bytes())
    assert [len(one.runs) for one in tab.explorer.kept.value.values()] == [4, 6, 6]
    assert capsys.readouterr().err == ""


def test_a_mixed_population_has_a_place_of_its_own_and_a_tournament_its_standings(
    new_tab, tmp_path
):
    file, tab = tmp_path / "r.db", new_tab()
    sweep({"population": [2, 20, "mixed"]}, species=2, strategy="random", seeds=1, out=file, **GAME)
    tournament(
        ["random", "greedy"], ark=(3, 3), helpers=2, populations=[5, 9], seeds=2, out=file, **GAME
    )
    tab.explorer.open("r.db", file.read_bytes())
    ranked, swept = tab.explorer.kept.value.values()
    assert [mean["at"] for mean in points(swept, "score")["means"]] == [[2], [20], ["mixed"]]
    shown = [(mean["strategy"], mean["value"]) for mean in points(ranked, "share")["means"]]
    assert shown == list(
        summarize(file)["standings"][["strategy", "share"]].itertuples(False, None)
    )


def launched(file, text):
    file.write_text(text)
    return launch_of(read_setup(None).changed({"strategy": str(file), "settings": {"daring": 3}}))


def test_a_syntax_error_costs_no_setting_and_a_renamed_one_costs_nothing_else(
    new_tab, until, tmp_path
):
    launch = launched(file := tmp_path / "mine.py", MINE + "?")
    tab = new_tab(new_tab("", launch).address + "&helpers=3", launch)
    assert (tab.choices.value.settings, tab.problems.value) == ({"daring": "3"}, {})

    file.write_text(MINE.replace("daring", "courage"))
    before = tab.choices.value
    tab.show("watch")
    assert "daring=3" in until(lambda: tab.problems.value.get("settings"))
    assert tab.choices.value == before.without(["settings.daring"])


def test_an_endless_loop_at_the_top_of_a_file_holds_up_no_page(
    new_tab, until, tmp_path, monkeypatch
):
    monkeypatch.setattr(source, "LOADING_SECONDS", 1.0)
    launch = launched(file := tmp_path / "mine.py", MINE)
    file.write_text("while True:\n    pass\n")
    stuck, other = new_tab("", launch), new_tab(TINY, launch)
    for tab in (stuck, other):
        tab.show("watch")
    assert list(stuck.kit.menu.settings(str(file))) == ["daring"]
    assert not until(lambda: other.showings["watch"].value).frames[0].failure
    assert "endless loop" in until(lambda: stuck.showings["watch"].value).frames[0].failure


def test_an_uploaded_map_goes_into_the_link_the_code_and_a_sweep(new_tab, explore):
    tab = new_tab(f"{TINY}&ark_x=5&ark_y=3")
    tab.upload("old town.map", map_text(WALLED).encode())
    choices = tab.choices.value
    town = drawn(WALLED, "old town.map")
    assert choices.world.scenario.rules.terrain == town
    assert choices.world.scenario.ark_cell == (6, 4)  # its old cell is blocked now
    assert new_tab(tab.address).choices.value == choices
    assert "'terrain': 'old town.map'" in tab.kit.recipe([choices]).python

    saved = scenario_file(choices, tab.kit.menu)
    tab.change("helpers", 1)
    tab.upload("scenario.json", saved)
    assert (tab.choices.value.world.scenario.helpers, tab.problems.value) == (2, {})
    runs = explore(tab, ["terrain", f"maze, {town}"], 1)
    assert (set(runs["terrain"]), runs["error"].any()) == ({"maze", town.label}, False)


def test_a_page_cannot_have_the_server_open_a_map(new_tab, explore, tmp_path):
    (secret := tmp_path / "secret.map").write_text(map_text(WALLED))
    tab = new_tab(f"{TINY}&terrain={secret}")
    tab.change("terrain", str(secret))
    assert "is a file. Upload that first" in tab.problems.value["terrain"]
    tab.upload("scenario.json", json.dumps({"terrain": str(secret)}).encode())
    assert "is a file. Upload that first" in tab.problems.value["upload"]
    assert tab.choices.value.world.scenario.rules.terrain == "plain"
    explore(tab, ["terrain", str(secret)], 1)
    assert "is a file. Upload that first" in tab.explorer.problem.value


def test_a_tab_is_found_by_any_address_that_its_browser_may_still_have(new_tab):
    tab = new_tab(f"{TINY}&token=secret")
    tab.addressed(first := tab.next_address())
    tab.change("helpers", 5)
    second = tab.next_address()
    assert [tab.is_at(one) for one in (TINY, first, f"{second}&token=x")] == [False, True, True]
    tab.addressed(second)
    assert not tab.is_at(first)
    assert "secret" not in new_tab("helpers=0&token=secret").address


def test_only_the_last_experiments_of_a_browser_are_kept(new_tab, explore, tmp_path, monkeypatch):
    monkeypatch.setattr("noah_mesa.dashboard.explore.archive.MOST_KEPT", 2)
    tab = new_tab()
    tab.explorer = Explorer(tab.kit, "ours")
    for seeds, values in enumerate(["1", "2", "3"], 1):
        explore(tab, ["helpers", values], str(seeds))
    ours, theirs = Explorer(tab.kit, "ours"), Explorer(tab.kit, "theirs")
    ours.restore(), theirs.restore()
    assert ([len(one.runs) for one in ours.kept.value.values()], theirs.kept.value) == ([2, 3], {})
    (tmp_path / "r.db").write_bytes(ours.results_file())
    assert list(load_results(tmp_path / "r.db").helpers) == [2, 2, 3, 3, 3]


def test_a_results_file_cannot_replace_the_map_that_another_visitor_plays(
    new_tab, explore, tmp_path
):
    ours, theirs = new_tab(), new_tab()
    ours.upload("city.map", map_text(WALLED).encode())
    theirs.upload("city.map", map_text(WALLED).replace("@", ".").encode())
    label = str(ours.choices.value.world.scenario.rules.terrain)
    explore(theirs, ["helpers", "1"], "1")
    (file := tmp_path / "r.db").write_bytes(theirs.explorer.results_file())
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("UPDATE notes SET name = ? WHERE name LIKE 'file:%'", [f"file:{label}"])
    link = ours.address
    theirs.explorer.open("r.db", file.read_bytes())
    played = new_tab(link).choices.value.world.scenario.rules.terrain
    assert played.open.tolist() == drawn(WALLED).open.tolist()


@pytest.mark.parametrize("way", ["leave", "reload", "new page", "other error"])
def test_explore_shows_no_old_error_again(new_tab, explore, way):
    tab = new_tab(f"{TINY}&view=explore")
    explore(tab, ["helpers", "0"], "1")
    assert "helpers" in tab.explorer.problem.value
    if way == "new page":
        Tab(tab.kit, TINY, explorer=tab.explorer).close()
    elif way == "other error":
        tab.explore([], [], "1")
        tab.forget("experiment")
    else:
        tab.show("watch" if way == "leave" else "explore")
    assert not tab.explorer.problem.value


def test_experiments_of_one_title_are_listed_by_what_differs(new_tab, explore):
    tab = new_tab()
    tab.explorer = Explorer(tab.kit, "one who repeats")
    explore(tab, ["helpers", "1,2"], "1")
    assert list(tab.explorer.titles.values()) == ["helpers: greedy, 1 seed"]
    explore(tab, ["helpers", "1"], "1")
    tab.change("sight", 2)
    explore(tab, ["helpers", "1"], "1")
    (later := Explorer(tab.kit, "one who repeats")).restore()
    ends = [title.removeprefix("helpers: greedy, 1 seed ") for title in later.titles.values()]
    assert ends == ["(helpers=1,2)", "(helpers=1)", "(helpers=1, sight=2.0)"]


NAMED = """import mesa
from noah_mesa import NoahModel
class Named({}):
    def __init__(self, view=1, model=1, token=1, euclid=1, tag="a", seed=None, **game):
        super().__init__(seed=seed, **game)
"""


@pytest.mark.parametrize("base", ["mesa.Model", "NoahModel"])
@pytest.mark.parametrize("view", ["watch", "explore"])
def test_a_link_holds_parameters_that_are_named_like_its_own_parts(new_tab, tmp_path, base, view):
    (file := tmp_path / "named.py").write_text(NAMED.format(base))
    kit = launch_of(Setup(spec_of(str(file))))
    tab = new_tab(f"seed=1&view={view}", kit)
    for name in kit.spec.own:
        tab.change(name, "" if name == "tag" else "3")
    twin = new_tab(tab.address, kit)
    twin.accept_text()
    assert (twin.choices.value, twin.view.value) == (tab.choices.value, view)
    assert tab.problems.value == twin.problems.value == {}
    assert len(query_of(twin.choices.value, kit.menu).keys() & kit.spec.own) == 5
    assert query_of(new_tab("seed=1&view=3", kit).choices.value, kit.menu)["view"] == "3"


@pytest.mark.parametrize(("view", "side"), [("watch", 0), ("compare", 0), ("compare", 1)])
def test_an_eye_stays_on_through_a_reset_even_if_its_helper_goes(new_tab, until, view, side):
    tab = new_tab()
    tab.show(view)
    showing = tab.showings[view]
    focus_orders(tab.player, side)["focus"]("person", 2, True)
    for helpers in (2, 1):
        tab.player.step()
        until(lambda: showing.value and showing.value.reached)
        tab.change("helpers", helpers)
        tab.player.reset()
        until(lambda: not showing.value.reached)
        frames = showing.value.frames
        assert [frame for frame in frames if frame.eye] == [frames[side]]
        assert (frames[side].scene["eye"], frames[side].dates.flood) == (helpers, None)


HUNTED = """import mesa
from noah_mesa import NoahModel

class Wolf(mesa.Agent):
    def step(self):
        self.hunger += 1
        if self.hunger == 9:
            self.model.grid.remove_agent(self)

class Hunted(NoahModel):
    def __init__(self, wolves: int = 1, **game):
        super().__init__(model_reporters={"hunger": lambda m: m.wolf.hunger}, **game)
        self.wolf = Wolf(self)
        self.wolf.hunger = 0
        self.grid.place_agent(self.wolf, (2, 3))
        self.datacollector = mesa.DataCollector({"raining": lambda m: 2 * m.wolf.hunger})
        self.datacollector.collect(self)
"""


@pytest.fixture
def hunted(tmp_path):
    (file := tmp_path / "hunted.py").write_text(HUNTED)
    return str(file)


def test_an_agent_of_a_users_type_is_inspected_as_it_was_in_each_turn(
    open_model, played, until, hunted
):
    tab = open_model(hunted, f"{TINY}&turns=20")
    showing = tab.showings["watch"]
    [wolves] = showing.value.frames[0].scene["others"]["layers"]
    [number] = np.frombuffer(b64decode(wolves["ids"]), "<i4").tolist()
    focus_orders(tab.player, 0)["focus"]("agent", number)
    assert played(tab)[0].inspection["facts"] == [["Now", "not on the map"]]
    tab.player.go_to(4)
    until(lambda: not showing.value.at_end)
    card = showing.value.frames[0].inspection
    assert (card["title"], card["at"]) == (f"Wolf {number}", [2.5, 3.5])
    assert card["facts"] == [["Now", "on cell 2, 3"], ["hunger", "4"]]


def test_the_chart_of_a_changed_games_reporters_is_its_table(open_model, played, hunted):
    tab = open_model(hunted, f"{TINY}&turns=20")
    [frame], table = played(tab), tab.player.table("turns")
    assert frame.series == {
        name: list(zip(table["turn"], table[name], strict=True))
        for name in ("hunger", "raining_own")
    }


@pytest.mark.parametrize("seed", range(3))
def test_after_any_changes_on_both_sides_the_fields_the_link_and_the_commands_agree(
    new_tab, played, until, capsys, seed
):
    tab, dice = new_tab(f"{TINY}&view=compare"), Random(seed)
    world = [name for name in VALUES if not name.startswith(("name.", "se", "strategy"))]
    for _ in range(60):
        name = dice.choice(world)
        control, value = dice.choice([name, f"rival.{name}"]), dice.choice(VALUES[name])
        before = tab.choices.value
        tab.change(control, value)
        choices = tab.choices.value
        fields = {name: one["value"] for name, one in fields_of(tab.kit, choices, True).items()}
        if control != name and control not in tab.problems.value and not tab.remark.value:
            assert choices.world.scenario == before.world.scenario
            assert fields[control] == (2.5 if value == "2,5" else value)
        twin = new_tab(tab.address)
        assert (twin.choices.value, twin.problems.value) == (choices, {})
    tab.show("compare")
    until(lambda: tab.showings["compare"].value)
    played(tab)
    walked = tab.player.table("helpers").groupby("strategy", sort=False)["distance"].sum()
    commands = tab.kit.recipe(tab.kit.sides(tab.shown, True)).command.splitlines()
    for command, km in zip(commands, walked, strict=True):
        assert main([*shlex.split(command)[1:], "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["distance"] == pytest.approx(km)
    assert walked.nunique() == 2


def test_a_value_of_the_right_side_gives_way_to_the_left_with_a_word(new_tab):
    tab = new_tab(f"{TINY}&rival.turns=20&rival.sight=2")
    tab.change("rain_warning", 15)
    assert tab.remark.value == "The right side's turns=20 no longer fits, and was left out."
    assert tab.choices.value.right == {"sight": 2}
    tab.restore("right_rules")
    assert not tab.choices.value.right


def test_the_right_side_keeps_an_uploaded_map_and_a_changed_games_parameter(new_tab, hunted):
    tab = new_tab(TINY, kit := launch_of(Setup(spec_of(hunted))))
    tab.upload("town.map", map_text(WALLED).encode())
    tab.change("rival.terrain", label_of(town := tab.choices.value.world.scenario.rules.terrain))
    tab.change("terrain", "plain")
    tab.change("rival.wolves", "4")
    left, right = new_tab(tab.address, kit).choices.value.sides(True, kit.menu)
    assert (left.world.scenario.rules.terrain, left.parameters) == ("plain", {})
    assert (right.world.scenario.rules.terrain, right.parameters) == (town, {"wolves": 4})
    assert right.label == "greedy (terrain=town.map, wolves=4)"


def test_a_setting_of_the_rival_keeps_its_name_in_a_link_beside_a_rule_of_that_name(
    new_tab, tmp_path
):
    (file := tmp_path / "mine.py").write_text(MINE.replace("daring", "sight"))
    kit = launch_of(read_setup(None).changed({"strategy": str(file)}))
    tab = new_tab(f"{TINY}&rival={file}&rival.sight=3&rival.game.sight=4", kit)
    right = new_tab(tab.address, kit).choices.value.right_side
    assert (right.settings, right.world.scenario.rules.sight) == ({"sight": 3}, 4)


@pytest.mark.parametrize("control", ["rival.tag", "rival.game.tag"])
def test_a_visitor_cannot_give_text_to_the_right_side(tmp_path, control):
    (file := tmp_path / "named.py").write_text(NAMED.format("NoahModel"))
    tab = Tab(launch_of(Setup(spec_of(str(file)))), "seed=1", allowed=())
    tab.change(control, "7")
    tab.close()
    assert "a visitor may not set" in tab.problems.value[control]
