"""Models that have no code for the page: Mesa's examples, a student's file, and a changed Noah."""

import json
import shlex
from base64 import b64decode

import mesa
import numpy as np
import pytest
from mesa import examples
from mesa.space import PropertyLayer

from noah_mesa import Spec, sweep
from noah_mesa.cli import main
from noah_mesa.core.setup import Setup
from noah_mesa.core.spec import spec_of
from noah_mesa.dashboard.choose.controls import as_text
from noah_mesa.dashboard.choose.link import query_of
from noah_mesa.dashboard.choose.setup_panel import suggestions
from noah_mesa.dashboard.explore.form import asked
from noah_mesa.dashboard.launch import built_in, kit_for, launch_of, models_beside
from noah_mesa.dashboard.noah.play.inspection import Focus
from noah_mesa.dashboard.play.timeline import Timeline
from tests.helpers_dashboard import fields_of
from tests.helpers_projects import write_forest

TOWN = """import random
import mesa
from mesa.space import MultiGrid, PropertyLayer

class Person(mesa.Agent):
    def __init__(self, model):
        super().__init__(model)
        self.wealth = 1.0

class Town(mesa.Model):
    def __init__(self, people=3, wage=2.0, seed=None):
        super().__init__(seed=seed)
        self.grid = MultiGrid(6, 4, True, PropertyLayer("wear", 6, 4, 0.0, dtype=float))
        for x in range(people):
            self.grid.place_agent(Person(self), (x, 3))
        self.datacollector = mesa.DataCollector({"luck": "luck"})

    def step(self):
        self.luck = random.random()
        self.grid.properties["wear"].data[0, 3] += 1
        self.agents[0].wealth += 2
        self.datacollector.collect(self)
"""
HUNTED = """import mesa
from noah_mesa import Animal, NoahModel, Rules

class Wolf(mesa.Agent):
    def step(self):
        for animal in [a for a in self.model.agents_by_type[Animal] if a.pos][:1]:
            animal.remove()

class Hunted(NoahModel):
    def __init__(self, wolves: int = 1, rules=Rules(map_size=20, rain_warning=10), **game):
        left = lambda m: len(m.agents_by_type[Animal])
        super().__init__(rules=rules, model_reporters={"left": left}, **game)
        for _ in range(wolves):
            self.grid.place_agent(Wolf(self), (2, 3))
"""

pytestmark = pytest.mark.usefixtures("quick_collections")


@pytest.fixture
def town(tmp_path):
    (file := tmp_path / "town.py").write_text(TOWN)
    return file


def unpacked(text, kind):
    return np.frombuffer(b64decode(text), kind)


@pytest.mark.parametrize(
    ("name", "parameter", "value", "outcome"),
    [
        ("Schelling", "homophily", 0.7, "happy"),
        ("WolfSheep", "initial_wolves", 10, "Sheep"),
        ("BoidFlockers", "vision", 3, "average_heading"),
        ("VirusOnNetwork", "num_nodes", 40, "Susceptible"),
    ],
)
def test_the_page_its_link_and_its_command_agree_on_mesas_examples(
    open_model, played, until, capsys, name, parameter, value, outcome
):
    tab = open_model(getattr(examples, name))
    tab.change(parameter, str(value))
    until(lambda: tab.shown.values == {parameter: value})
    [frame] = played(tab)
    [board] = frame.scene["boards"]
    for marks in (layer for layer in board["layers"] if layer["kind"] == "marks"):
        places = unpacked(marks["points"], "<f4").reshape(-1, 2)
        assert ((places >= -1) & (places <= board["size"])).all()

    assert open_model(getattr(examples, name), tab.address).shown == tab.shown
    assert main([*shlex.split(tab.kit.recipe([tab.shown]).command)[1:], "--json"]) == 0
    by_command = json.loads(capsys.readouterr().out)[outcome]
    assert tab.player.table("steps")[outcome].iloc[-1] == pytest.approx(by_command)


def layers(frame):
    return {layer["name"]: layer for layer in frame.scene["boards"][0]["layers"]}


def order(tab, until, change):
    showing = tab.showings[tab.view.value]
    before = showing.value
    tab.player.confirm(before.number)
    tab.player.apply(change)
    return until(lambda: showing.value is not before and showing.value).frames


def test_agents_and_layers_are_drawn_where_they_are(open_model, played, town):
    [frame] = played(open_model(str(town)))
    wear, people = layers(frame).values()
    assert unpacked(people["points"], "<f4").tolist() == [0, 0, 1, 0, 2, 0]
    assert (wear["name"], wear["ramp"][1:]) == ("wear", (0, 6))
    assert unpacked(wear["values"], "<f4").nonzero()[0].tolist() == [0]  # the top left corner
    assert "wealth" in frame.scene["colourings"]


def test_a_mesa_project_looks_like_its_own_page(open_model, played, tmp_path):
    tab = open_model(str(write_forest(tmp_path / "forest")), "seed=2&steps=3")
    controls = fields_of(tab.kit, tab.shown)
    density = [controls["density"][key] for key in ("label", "value", "low", "high", "step")]
    assert density == ["Tree density", 0.75, 0.25, 1, 0.05]
    assert (list(controls["wind"]["options"]), tab.kit.spec.model_title) == (
        ["east", "west"],
        "Forest fire",
    )

    [frame], last = played(tab), tab.player.table("steps").iloc[-1]
    damp, *trees = layers(frame).values()
    assert (damp["name"], damp["ramp"]) == ("damp", (("#0000ff00", "#0000ffcc"), 0, 4))
    colours = {"Fine": "#00aa00", "Burning": "#ff0000", "Burnt": "#000000"}
    drawn = {one["colour"]: len(unpacked(one["ids"], "<i4")) for one in trees}
    assert drawn == {colours[state]: last[state] for state in colours if last[state]}
    assert ([list(chart) for chart in frame.charts], frame.colours) == ([list(colours)], colours)
    assert frame.notices == ["These parts of the model's own page are not shown: verdict."]


@pytest.mark.parametrize("name", list(models_beside(built_in("noah")))[3:])
def test_each_of_mesas_examples_is_in_the_list_and_plays(open_model, played, name):
    [frame] = played(open_model(name, "seed=1&steps=1"))
    assert frame.scene["legend"] != []
    assert frame.charts[0] != {}


def test_one_thing_has_one_colour_on_both_maps_and_in_the_chart(open_model, played):
    query = "seed=1&steps=6&width=9&height=9&initial_wolves=20&rival.initial_sheep=30"
    frames = played(open_model(examples.WolfSheep, query, "compare"))
    left, right = ({name: one["colour"] for name, one in layers(f).items()} for f in frames)
    assert len(set(left.values())) == len(left)
    assert right.items() <= left.items()
    wanted = {"Wolves": "Wolf", "Sheep": "Sheep", "Grass": "GrassPatch, fully_grown"}
    assert frames[0].colours == {name: left[thing] for name, thing in wanted.items()}


@pytest.mark.filterwarnings("ignore:Random number generator not specified")
def test_a_model_with_no_reporters_gets_counts_of_its_colours(open_model, played):
    [frame] = played(open_model(examples.ConwaysGameOfLife, "seed=1&steps=2&width=9&height=9"))
    counts = frame.charts[0]
    assert set(counts) == {"state = 0", "state = 1"}
    assert [sum(point[1] for point in row) for row in zip(*counts.values(), strict=True)] == [
        81
    ] * 3


class Lawn(mesa.Model):
    def __init__(self, *, seeds, rain=0.001, worms=5, rng=None):
        super().__init__(rng=rng)
        self.grass = PropertyLayer("grass", 4, 3, 1.0, dtype=float)


def test_a_full_layer_with_no_grid_is_drawn_full_and_guessed_sliders_reach_0(until):
    kit = launch_of(Setup(spec_of(Lawn)).changed({"seeds": 3}))
    game, camera = kit.start(kit.first_choices())
    [board] = camera.frame(0).scene["boards"]
    assert (game.failure, board["size"], board["layers"][0]["ramp"][1:]) == ("", (4, 3), (0, 1))
    controls = list(fields_of(kit, kit.first).values())
    spans = {one["name"]: (one["low"], one["high"]) for one in controls[:3]}
    assert spans == {"seeds": (0, 12), "rain": (0, 0.01), "worms": (0, 20)}


def test_colour_by_outlasts_a_reset(open_model, until, town):
    tab = open_model(str(town))
    order(tab, until, lambda timeline: timeline.cameras[0].colouring.choose("wealth"))
    tab.change("people", 2)
    until(lambda: tab.shown.values == {"people": 2})
    assert tab.showings["watch"].value.frames[0].scene["colouring"] == "wealth"


@pytest.mark.parametrize(
    ("reporter", "words"),
    [('"lukc"', "town.py, line 16"), ("lambda model: model.lukc", "line 16, in <lambda>")],
)
def test_a_typo_in_a_reporter_is_shown_on_its_own_line(open_model, until, town, reporter, words):
    town.write_text(TOWN.replace(': "luck"', f": {reporter}"))
    (tab := open_model(str(town))).player.step()
    assert words in until(lambda: tab.showings["watch"].value.frames[0].failure)


def test_the_steps_so_far_can_be_saved_after_a_reporter_has_raised(open_model, until, town):
    town.write_text(TOWN.replace('"luck"}', '"luck", "odd": lambda m: 1 / (3 - m.steps)}'))
    (tab := open_model(str(town))).player.run_to_end()
    until(lambda: tab.showings["watch"].value.frames[0].failure)
    assert tab.player.table("steps")["odd"].tolist() == [0.5, 1]


@pytest.mark.parametrize("repeats", [True, False])
def test_any_step_of_a_long_run_can_be_reached_if_it_repeats(town, repeats):
    town.write_text(TOWN if repeats else TOWN.replace("+= 2", "+= random.SystemRandom().random()"))
    kit = launch_of(Setup(spec_of(str(town))).changed({"steps": 2100}))
    timeline = Timeline(kit.first_choices(), kit, with_rival=False)
    while not timeline.at_end:
        timeline.advance()
    timeline.cameras[0].inspected = 1
    timeline.go_to(2099)
    [frame] = timeline.frames(True)
    assert (timeline.kept_every, frame.turn) == (4, 2099 if repeats else 2096)
    assert (frame.inspection["facts"] == [["wealth", "4,199"]]) == repeats
    assert any("this run differed" in notice for notice in frame.notices) != repeats
    timeline.step()
    assert timeline.at_end


def test_any_turn_of_noahs_game_can_be_reached():
    kit = built_in("noah")
    choices, _ = kit.from_link({"seed": "1", "turns": "4032", "helpers": "2"}, compares=False)
    timeline, frames = Timeline(choices, kit, with_rival=False), {}
    timeline.cameras[0].pick(Focus("person", 1))
    for turn in range(1, 97):
        timeline.advance()
        [frames[turn]] = timeline.frames(True)
    assert timeline.kept_every == 8
    for turn in [*range(95, 50, -1), *range(52, 60)]:
        timeline.go_to(turn)
        [frame] = timeline.frames(True)
        assert (frame.scene, frame.inspection) == (frames[turn].scene, frames[turn].inspection)


def test_both_sides_play_as_a_sweep_does_though_they_share_pythons_dice(open_model, played, town):
    tab = open_model(str(town), "seed=4&steps=6&rival.people=5", "compare")
    assert [frame.label for frame in played(tab)] == ["people=3", "people=5"]
    runs = sweep({"people": [3, 5]}, model_class=str(town), steps=6, seeds=1, seed=4)
    last = tab.player.table("steps").groupby("side")["luck"].last()
    assert last.tolist() == runs["luck"].tolist()


def test_a_run_of_an_experiment_opens_in_watch(open_model, played, until, town):
    tab = open_model(str(town))
    tab.explorer.start(asked(tab.choices.value, tab.kit, [["people", "2, 4"]], [], "2"))
    until(lambda: not tab.explorer.activity.value)
    row = tab.explorer.findings.runs.iloc[-1]
    tab.watch_run(row["run"])
    until(lambda: (tab.shown.seed, tab.shown.values) == (2, {"people": 4}))
    played(tab)
    assert tab.player.table("steps")["luck"].iloc[-1] == row["luck"]


def test_reset_reads_the_file_again_and_keeps_what_it_can(open_model, until, town):
    tab = open_model(str(town), "seed=7&steps=6&people=5&wage=3")
    town.write_text(TOWN + "(")
    tab.player.reset()
    assert "town.py" in until(lambda: tab.showings["watch"].value.frames[0].failure)
    town.write_text(TOWN.replace("wage=2.0", "tax=0.1"))
    tab.player.reset()
    assert "wage=3" in until(lambda: tab.problems.value.get("settings"))
    assert (tab.choices.value.seed, tab.choices.value.values) == (7, {"people": 5})
    controls = list(fields_of(tab.kit, tab.choices.value).values())
    assert [one["name"] for one in controls] == ["people", "tax", "steps"]


def test_a_link_chooses_only_among_the_built_in_models(town):
    launched = launch_of(Setup(spec_of(examples.Schelling)))
    assert kit_for(launched, "model=noah")[1].spec.name == "noah"
    assert kit_for(launched, f"model={town}") == ("", launched)


def test_a_changed_game_has_its_own_slider_and_curve(open_model, played, tmp_path):
    (file := tmp_path / "hunted.py").write_text(HUNTED)
    tab = open_model(str(file), "seed=1&strategy=greedy&turns=20&populations=40,40&wolves=3")
    controls = list(fields_of(tab.kit, tab.choices.value).values())
    assert (controls[0]["name"], controls[0]["value"]) == ("wolves", 3)
    played(tab)
    left = tab.player.table("turns")["left"]
    assert left.iloc[0] == 77
    assert left.iloc[-1] <= 20
    assert "--param wolves=3" in tab.kit.recipe([tab.shown]).command


def test_a_link_to_a_changed_game_starts_from_its_own_rules(open_model, tmp_path):
    (file := tmp_path / "hunted.py").write_text(HUNTED)
    tab = open_model(str(file), "seed=1&wolves=2")
    assert tab.shown.world.scenario.rules.map_size == 20
    tab.change("map_size", 1000)
    tab.show("explore")
    assert open_model(str(file), tab.address).choices.value.world.scenario.rules.map_size == 1000


def test_a_strategy_that_draws_from_random_plays_as_in_a_sweep(tmp_path):
    (file := tmp_path / "drunk.py").write_text(
        "import random, noah_mesa\nclass Drunk(noah_mesa.Strategy):\n"
        "    def move(self, view, heard): return random.uniform(0, 9), random.uniform(0, 9)"
    )
    game = {"strategy": str(file), "map_size": 12, "rain_warning": 5, "turns": 20}
    kit = launch_of(Setup(spec_of()).changed(game | {"seed": 4}, extras=["seed"]))
    played, _ = kit.start(kit.sides(kit.first_choices(), with_rival=False)[0])
    while not played.over:
        played.step()
    runs = sweep(seeds=1, seed=4, **game)
    assert played.tables["helpers"]["distance"].sum() == pytest.approx(runs["distance"][0])
    assert ["will not repeat outside" in notice for notice in played.notices] == [True]


def test_a_link_cannot_make_an_example_from_the_list_vast():
    kit = built_in("pd_grid")
    choices, [words] = kit.from_link({"width": "1000", "height": "100"}, compares=False)
    assert (choices.values, "limit of 100;" in words) == ({"height": 100}, True)


def test_a_changed_game_offers_the_presets_of_its_spec(open_model, tmp_path):
    spec = "    spec = Spec(presets={'pack': {'wolves': 4, 'helpers': 2}})\n    def __init__"
    source = HUNTED.replace("    def __init__", spec).replace("Rules\n", "Rules, Spec\n", 1)
    (file := tmp_path / "hunted.py").write_text(source)
    (tab := open_model(str(file), "seed=1")).load_preset("pack")
    fields = fields_of(tab.kit, tab.choices.value)
    assert [fields[name]["value"] for name in ("wolves", "helpers", "map_size")] == [4, 2, 20]


def test_a_changed_game_that_takes_no_game_is_watched_and_explored(
    open_model, played, until, tmp_path
):
    (file := tmp_path / "closed.py").write_text(
        "from noah_mesa import NoahModel, Rules\nclass Closed(NoahModel):\n"
        "    def __init__(self, team=1, seed=None):\n"
        "        super().__init__(helpers=team, rules=Rules(map_size=9, rain_warning=5), seed=seed)"
    )
    played(tab := open_model(str(file), "seed=1&team=2"))
    walked = tab.player.table("helpers")["distance"]
    tab.explore([["team", "2"]], [], "1")
    until(lambda: not tab.explorer.activity.value)
    assert (len(walked), walked.sum()) == (2, pytest.approx(tab.explorer.findings.runs.distance[0]))


@pytest.mark.parametrize("model", ["noah", "organisms", "tyrrell", "schelling"])
def test_the_right_side_has_every_control_and_each_comes_back_from_its_link(model):
    kit = built_in(model)
    left, both = (fields_of(kit, kit.first, compares) for compares in (False, True))
    of_game = {name for name in left if not name.startswith("settings.")} - {"steps"}
    assert {f"rival.{name}" for name in of_game} <= both.keys()
    for name in both.keys() - left.keys():
        choices, _ = kit.changed(kit.first, name, as_text(both[name]["value"]))
        query = {n: as_text(v) for n, v in query_of(choices, kit.menu).items()}
        assert kit.from_link(query, compares=True) == (choices, [])


@pytest.mark.parametrize("model", ["noah", "organisms"])
def test_a_link_or_an_upload_with_a_strategy_that_is_lacking_keeps_the_rest(model):
    kit, given = built_in(model), {"seed": "5", "strategy": "mine.py", "settings.daring": "2"}
    choices, [words] = kit.from_link(given, compares=False)
    assert (choices.seed, "lacks 'mine.py'" in words) == (5, True)
    choices, words = kit.with_upload(kit.first, "s.json", json.dumps(given).encode())
    assert (choices.seed, "'mine.py' was left out" in words) == (5, True)


def run_recipe(recipe):
    exec(recipe.python, made := {})
    assert main(shlex.split(recipe.command)[1:]) == 0
    return made


@pytest.mark.filterwarnings("ignore:Random number generator not specified")
def test_the_code_for_a_model_with_no_reporters_runs(open_model):
    tab = open_model("conways_game_of_life", "seed=1&steps=2&width=4&height=4")
    assert run_recipe(tab.kit.recipe([tab.shown]))["model"].steps == 2


def test_the_code_for_a_file_that_cannot_be_imported_runs(open_model, played, tmp_path):
    (file := tmp_path / "my-hunt.py").write_text(HUNTED)
    played(tab := open_model(str(file), "seed=1&wolves=2&strategy=greedy&helpers=2"))
    model = run_recipe(tab.kit.recipe([tab.shown]))["model"]
    assert model.tables["turns"].equals(tab.player.table("turns"))


def test_a_changed_games_own_defaults_hold_in_links_folds_and_code(tmp_path):
    own = HUNTED.replace("wolves: int = 1,", "wolves=1, helpers=3, turns=30, ark=(2, 2),")
    (file := tmp_path / "hunted.py").write_text(
        own.replace("rules=rules,", "rules=rules, helpers=helpers, turns=turns, ark=ark,")
    )
    kit = launch_of(Setup(spec_of(str(file))))
    choices, _ = kit.from_link({"seed": "1", "sight": "2"}, compares=False)
    fields = fields_of(kit, choices)
    assert [fields[name]["value"] for name in ("helpers", "turns", "ark_x")] == [3, 30, 2]
    assert [name for name in fields if fields[name].get("changed")] == ["sight"]
    assert kit.restored(choices, "rules")[0].world == kit.first.world
    for control in ("turns_from_seed", "rival.turns_from_seed"):
        with pytest.raises(ValueError, match="turns: has a default in your class"):
            kit.changed(choices, control, True)


class Shop(mesa.Model):
    spec = Spec(parameters={"stock": (0, 10)})

    def __init__(self, prices={2: "b", 1: "a"}, size=(6, (1, 2)), stock=5, rng=None):  # noqa: B006
        super().__init__(rng=rng)
        self.datacollector = mesa.DataCollector({"given": lambda _: repr([prices, size])})


def test_keys_and_tuples_outlast_their_fields_and_explore():
    kit = launch_of(Setup(spec_of(Shop)).changed({"steps": 1}))
    choices, fields = kit.first, fields_of(kit, kit.first)
    for name in ("prices", "size"):
        choices, _ = kit.changed(choices, name, fields[name]["value"].replace("2", "3"))
    assert repr(choices.values) == "{'prices': {3: 'b', 1: 'a'}, 'size': (6, (1, 3))}"
    axes = [[name, suggestions(choices, kit.menu)[name]] for name in choices.values]
    [run], _ = asked(choices, kit, axes, [], "1").planned()
    assert repr({name: run.values[name] for name in choices.values}) == repr(choices.values)


def test_a_value_may_be_as_large_as_that_of_the_launch():
    kit = launch_of(Setup(spec_of(Shop)).changed({"stock": 5000}))
    assert kit.changed(kit.first, "stock", "4000")[0].values == {"stock": 4000}
    with pytest.raises(ValueError, match="limit of 5000"):
        kit.changed(kit.first, "stock", "5001")
