"""Models that have no code for the page: Mesa's examples, a student's file, and a changed Noah."""

import json
import shlex
from base64 import b64decode

import numpy as np
import pytest
from mesa import examples

from noah_mesa import sweep
from noah_mesa.cli import main
from noah_mesa.core.setup import Setup
from noah_mesa.core.spec import spec_of
from noah_mesa.dashboard.explore.form import asked
from noah_mesa.dashboard.launch import kit_for, launch_of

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
    left, bottom, right, top = frame.scene["box"]
    for group in frame.scene["groups"]:
        places = unpacked(group["places"], "<f4").reshape(group["count"], 2)
        assert ((places >= (left, bottom)) & (places <= (right, top))).all()

    assert open_model(getattr(examples, name), tab.address).shown == tab.shown
    assert main([*shlex.split(tab.kit.recipe([tab.shown]).command)[1:], "--json"]) == 0
    by_command = json.loads(capsys.readouterr().out)[outcome]
    assert tab.player.table("steps")[outcome].iloc[-1] == pytest.approx(by_command)


def test_agents_and_layers_are_drawn_where_they_are(open_model, played, town):
    [frame] = played(open_model(str(town)))
    [people], layer = frame.scene["groups"], frame.scene["layer"]
    assert unpacked(people["places"], "<f4").tolist() == [0.5, 3.5, 1.5, 3.5, 2.5, 3.5]
    assert (layer["name"], list(layer["size"]), list(layer["ramp"])) == ("wear", [6, 4], ["0", "6"])
    assert unpacked(layer["shades"], "u1").nonzero()[0].tolist() == [0]  # the top left corner
    assert "wealth" in frame.scene["colourings"]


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
    controls = tab.kit.panel(tab.choices.value, False)["controls"]["world"]
    assert [one["name"] for one in controls] == ["people", "tax", "steps"]


def test_a_link_chooses_only_among_the_built_in_models(town):
    launched = launch_of(Setup(spec_of(examples.Schelling)))
    assert kit_for(launched, "model=noah")[1].spec.name == "noah"
    assert kit_for(launched, f"model={town}") == ("", launched)


def test_a_changed_game_has_its_own_slider_and_curve(open_model, played, tmp_path):
    (file := tmp_path / "hunted.py").write_text(HUNTED)
    tab = open_model(str(file), "seed=1&strategy=greedy&turns=20&populations=40,40&wolves=3")
    controls = tab.kit.panel(tab.choices.value, False)["controls"]["world"]
    assert (controls[0]["name"], controls[0]["value"]) == ("wolves", 3)
    played(tab)
    left = tab.player.table("turns")["left"]
    assert left.iloc[0] == 77
    assert left.iloc[-1] <= 20
    assert "--param wolves=3" in tab.kit.recipe([tab.shown]).command


def test_a_link_to_a_changed_game_starts_from_its_own_rules(open_model, tmp_path):
    (file := tmp_path / "hunted.py").write_text(HUNTED)
    tab = open_model(str(file), "seed=1&wolves=2")
    assert tab.shown.scenario.rules.map_size == 20
    tab.change("map_size", 1000)
    tab.show("explore")
    assert open_model(str(file), tab.address).choices.value.scenario.rules.map_size == 1000
