"""A Mesa project opens by its app.py, and a model may declare a spec."""

import json
import shutil
from pathlib import Path

import mesa
import numpy as np
import pytest
from mesa.discrete_space import OrthogonalMooreGrid

from noah_mesa import Spec, load_results, replay, sensitivity, summarize, sweep, tournament
from noah_mesa.cli import main
from noah_mesa.core.setup import Setup
from noah_mesa.core.spec import spec_of
from noah_mesa.spec import Outcome, Parameter
from tests.helpers_projects import by_hand, write_forest


@pytest.mark.parametrize("name", ["forest", "forest/app.py"])
def test_a_sweep_has_the_pages_defaults_and_equals_the_model_played_by_hand(name):
    write_forest(Path("forest"))
    runs = sweep({"density": [0.5, 0.9]}, model_class=name, seeds=2, workers=1)
    assert (set(runs["size"]), set(runs["wind"]), set(runs["built"])) == ({8}, {"east"}, {101})
    for row in runs.to_dict("records"):
        wanted = by_hand("forest", density=row["density"], size=8, wind="east", seed=row["seed"])
        assert {column: row[column] for column in wanted} == wanted
    again = replay(runs.iloc[-1], model_class=name)
    assert again.datacollector.model_vars["Burnt"][-1] == runs["Burnt"].iloc[-1]


def test_its_run_folder_holds_the_project_and_its_figures(capsys):
    write_forest(Path("forest"))
    assert main(["run", "--model=forest", "--seed=3", "--json", "--out=run"]) == 0
    first = json.loads(capsys.readouterr().out)
    Path("forest").rename("gone")
    assert main(["run", "run"]) == 2
    assert main(["run", "run", "--trust", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == first | {"model": "app.py"}
    assert {"map-1.png", "chart-1.png"} <= {file.name for file in Path("run").iterdir()}


def test_a_scenario_file_cannot_run_a_folder(capsys):
    Path("schelling").mkdir()
    Path("trap").mkdir()
    for folder, status in ("trap", 2), ("schelling", 0):
        Path(folder, "app.py").write_text("open('ran', 'w')")
        Path("s.json").write_text(json.dumps({"model": folder, "steps": 1}))
        assert main(["run", "s.json"]) == status
    assert not Path("ran").exists()


def test_mesas_examples_have_short_names_and_their_pages_defaults():
    short = sweep(model_class="virus_on_network", steps=5, seeds=2)
    given = {name: short[name][0] for name in ("num_nodes", "avg_node_degree")}
    long = sweep(model_class="mesa.examples:VirusOnNetwork", steps=5, seeds=2, **given)
    assert short["Infected"].equals(long["Infected"])


class Dice(mesa.Model):
    def __init__(self):
        super().__init__()
        self.thrown = self.random.random()
        self.datacollector = mesa.DataCollector({"thrown": "thrown"})


class Forgetful(Dice):
    def __init__(self, seed=None):
        super().__init__()


class Gridded(mesa.Model):
    def __init__(self):
        super().__init__()
        self.thrown = OrthogonalMooreGrid((2, 2)).random.random()
        self.datacollector = mesa.DataCollector({"thrown": "thrown"})


class Careless(mesa.Model):
    def __init__(self, rng=None):
        super().__init__(rng=rng)
        self.thrown = np.random.random()
        self.datacollector = mesa.DataCollector({"thrown": "thrown"})


@pytest.mark.filterwarnings("ignore:Random number generator not specified")
@pytest.mark.parametrize("kind", [Dice, Forgetful, Gridded, Careless])
def test_a_model_that_takes_no_seed_is_seeded_and_told_once(kind, capsys):
    first, second = (sweep(model_class=kind, steps=1, seeds=3, out=False) for _ in range(2))
    assert (first["thrown"].nunique(), list(first["thrown"])) == (3, list(second["thrown"]))
    assert capsys.readouterr().err.count("will not repeat outside") == 2
    again = replay(first.iloc[1], model_class=kind)
    assert again.datacollector.model_vars["thrown"] == [first["thrown"][1]]
    assert Dice().random.random() != Dice().random.random()


class Pond(mesa.Model):
    spec = Spec(
        parameters={
            "fish": (0, 50),
            "rain": Parameter(low=0, high=1, usual=(0.1, 0.5), default=0.25),
            "strategy": ["wait", "net", "blast"],
        },
        outcomes={
            "caught": Outcome("fish caught", if_failed=0, limits=(0, 50)),
            "left": Outcome("fish left", lambda model: model.fish),
        },
        goal="caught",
        presets={"dry": {"rain": 0}},
        suites={"seasons": {"spring": {"fish": 40}, "winter": {"fish": 4}}},
    )

    def __init__(self, fish=10, rain=0.5, strategy="wait", rng=None):
        super().__init__(rng=rng)
        self.caught = fish // {"wait": 4, "net": 2, "blast": self.random.randint(0, 1)}[strategy]
        self.fish = fish - self.caught
        self.datacollector = mesa.DataCollector({"caught": "caught"})
        self.running = False


def test_a_spec_gives_defaults_limits_presets_suites_and_ranges():
    runs = sweep(model_class=Pond, seeds=1)
    assert runs.loc[0, ["rain", "caught", "left"]].tolist() == [0.25, 2, 8]
    assert sweep(scenario="dry", model_class=Pond, seeds=1)["rain"][0] == 0
    with pytest.raises(ValueError, match="rain: must be a number from 0 to 1"):
        sweep({"rain": [2]}, model_class=Pond)
    table = tournament(["wait", "net"], model_class=Pond, seeds=1)
    assert dict(zip(table["strategy"], table["caught"], strict=True)) == {"net": 11, "wait": 5.5}
    assert set(sensitivity(model_class=Pond, samples=2)["parameter"]) == {"fish", "rain"}


def test_a_results_file_keeps_what_a_failed_run_counts_as_and_the_limits():
    runs = sweep(model_class=Pond, strategy="blast", seeds=8, out="r.db")
    assert 0 < runs["error"].count() < 8
    row = summarize(load_results("r.db"), y="caught")["sweep"].iloc[0]
    assert row["low"] < row["caught"] == runs["caught"].sum() / 8 < row["high"]


@pytest.mark.parametrize(
    ("declared", "words"),
    [
        ({"parameters": {"fsh": (0, 1)}}, "Did you mean 'fish'"),
        ({"parameters": {"fish": (5, 1)}}, r"fish: must be \(low, high\)"),
        ({"parameters": {"fish": 5}}, r"fish: must be \(low, high\)"),
        ({"colours": {"caught": "sea blue"}}, "'sea blue' is not a colour"),
        ({"outcomes": {"caught": "fish"}}, "must be an Outcome"),
    ],
)
def test_a_fault_in_a_spec_is_named(declared, words):
    with pytest.raises(ValueError, match=words):
        sweep(model_class=type("Mine", (Pond,), {"spec": Spec(**declared)}), seeds=1)


def test_the_reporter_that_a_message_suggests_may_have_a_parameters_name():
    class Purse(mesa.Model):
        def __init__(self, coins=3, rng=None):
            super().__init__(rng=rng)
            self.coins = coins + 1

    runs = sweep(model_class=Purse, steps=1, seeds=1, model_reporters={"coins": "coins"})
    assert (runs["coins"][0], runs["coins_outcome"][0]) == (3, 4)


STATE = """import mesa, random, time
class Town(mesa.Model):
    seen = []
    def __init__(self, rng=None):
        super().__init__(rng=rng)
        self.datacollector = mesa.DataCollector({"n": "n"})
    def step(self):
        self.seen.append(1)
        self.n = VALUE
        self.datacollector.collect(self)
"""


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ("self.random.random()", "No faults in town.py"),
        ("len(self.seen)", "Played again in the same process, one seed differed from step 1"),
        ("time.time()", "two processes differed from step 1"),
        ("random.random()", "draws from random or numpy.random"),
        ("1 / 0", "ZeroDivisionError: division by zero (town.py, line 9)"),
    ],
)
def test_the_check_of_a_model_finds_what_does_not_repeat(value, words, capsys):
    Path("town.py").write_text(STATE.replace("VALUE", value))
    assert main(["check", "--model=town.py", "--steps=3"]) == int("No faults" not in words)
    assert words in capsys.readouterr().out


ONE_FILE = """import logging, random, mesa, networkx, solara
from mesa.discrete_space import CellAgent, OrthogonalMooreGrid
from mesa.visualization import SolaraViz, make_space_component
logging.basicConfig(level=logging.INFO, force=True)

class Town(mesa.Model):
    made = 0
    def __init__(self, n=5, roads=None, rng=None):
        super().__init__(rng=rng)
        Town.made += n
        roads.add_node(len(roads))
        self.roads, self.luck = len(roads), 0
        self.grid = OrthogonalMooreGrid((3, 3), random=self.random)
        CellAgent(self).cell = self.grid[0, 0]
        self.datacollector = mesa.DataCollector({n: n for n in ("made", "roads", "luck")})
    def step(self):
        self.luck += self.random.random() + random.random()

jitter = lambda agent: {"size": 20 + agent.random.random() + random.random(), "color": "poor"}
"""
CALL = """SolaraViz(
    Town(30), None, [make_space_component(jitter)], model_params={"roads": networkx.path_graph(2)}
)"""


@pytest.mark.parametrize(
    "page",
    [f"page = {CALL}", f"@solara.component\ndef Page():\n    solara.use_state(0)\n    {CALL}"],
)
def test_neither_reading_a_page_nor_filming_changes_a_run(page, capsys):
    Path("town.py").write_text(ONE_FILE + page)
    row = sweep(model_class="town.py", steps=3, seeds=1).iloc[0]
    assert (row["made"], row["roads_outcome"]) == (30, 3)
    first = ["--model=town.py", "--steps=3", "--seed=1", "--clip=c.html", "--out=run"]
    for words in first, ["run", "--trust"]:
        assert main(["run", *words, "--json"]) == 0
        out, err = capsys.readouterr()
        assert [json.loads(out)[name] for name in ("made", "roads", "luck")] == [30, 3, row["luck"]]
        assert "INFO" not in err


def test_a_model_that_keeps_a_seed_of_its_own_is_told(capsys):
    class Stubborn(Pond):
        def __init__(self, fish=10, rain=0.5, strategy="wait"):
            super().__init__(rng=42)

    sweep(model_class=Stubborn, seeds=2)
    assert capsys.readouterr().err.count("every seed gives the same run") == 1


def test_the_check_of_a_model_finds_a_default_that_its_runs_would_share(capsys):
    source = STATE.replace("rng=None):", "log=[], rng=None):\n        self.seen = log")
    Path("town.py").write_text(source.replace("VALUE", "len(self.seen)"))
    assert main(["check", "--model=town.py", "--steps=3"]) == 1
    assert "It changes log, whose default" in " ".join(capsys.readouterr().out.split())


ROAD = """import mesa
class Car(mesa.Agent): pass
class Road(mesa.Model):
    def __init__(self, rng=None):
        super().__init__(rng=rng)
        self.grid = mesa.space.MultiGrid(5, 1, True)
        for x in range(5):
            self.grid.place_agent(Car(self), (x, 0))
"""
ROADS_PAGE = """from mesa.visualization import SolaraViz, make_space_component
from traffic.model import Road
look = lambda car: {"color": "red" if car.unique_id < 3 else "tab:blue"}
page = SolaraViz(Road(), components=[make_space_component(look)])
"""


@pytest.fixture
def traffic(monkeypatch):
    """A project that imports itself by its folder's name, and reports nothing."""
    monkeypatch.syspath_prepend(Path.cwd())
    (folder := Path("traffic")).mkdir()
    (folder / "model.py").write_text(ROAD)
    (folder / "app.py").write_text(ROADS_PAGE)
    return folder


def test_the_run_folder_of_such_a_project_is_whole_and_repeats(traffic):
    assert main(["run", "--model=traffic", "--steps=2", "--out=run"]) == 0
    assert list(
        sweep(model_class="traffic", steps=2, seeds=1, model_reporters={"n": "steps"}).n
    ) == [2]
    shutil.rmtree(traffic)
    assert main(["run", "run", "--trust"]) == 0


def test_colours_that_no_attribute_explains_are_told_apart_by_their_names(traffic):
    spec = spec_of("traffic")
    layers = spec.start(Setup(spec).arguments(), 1).scene().boards[0].layers
    assert {one.name: len(one.ids) for one in layers} == {"Car, red": 2, "Car, blue": 3}


def test_a_page_for_an_older_mesa_is_told_what_to_write(traffic):
    (traffic / "app.py").write_text(ROADS_PAGE.replace("components=", ""))
    with pytest.raises(Exception, match=r"write components=\[\.\.\.\]"):
        sweep(model_class="traffic", steps=1)
