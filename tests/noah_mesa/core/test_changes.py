import json
import random
from pathlib import Path

import mesa
import pytest
from mesa.discrete_space import CellAgent, HexGrid, Network, OrthogonalMooreGrid

from noah_mesa import Spec, animate, replay, sweep
from noah_mesa.spec import Button, InputError, Number

SMALL = "--rule map_size=60 --rule rain_warning=60 -T 120 --helpers 3 --animals 2 9 20 --seed 1"


class Walker(mesa.Agent):
    def __init__(self, model, pace):
        super().__init__(model)
        self.pace, self.km, self.name = pace, 0.0, "walker"


class Hike(mesa.Model):
    """It declares nothing."""

    def __init__(self, walkers=3, pace=1.0, weather="dry", toll=0, rng=None):
        super().__init__(rng=rng)
        self.walkers = list(Walker.create_agents(self, walkers, pace))
        self.weather, self.fare = weather, toll
        self.datacollector = mesa.DataCollector({"km": lambda m: m.agents.agg("km", sum)})

    def step(self):
        for one in self.agents:
            one.km += one.pace * self.random.random() * (1 if self.weather == "dry" else 0.5)
        self.datacollector.collect(self)


class Tour(Hike):
    spec = Spec(
        live={"weather": None, "toll": lambda model, value: setattr(model, "fare", value)},
        fixed={"walkers": "the bus is full"},
        buttons={
            "lift": Button("lift", on="Walker", arguments={"km": (0, 50), "way": ["up", "down"]}),
            "rest": lambda model: model.agents.set("pace", 0),
        },
        editable=lambda one: {"km": Number(one.km, lambda km: setattr(one, "km", km), 0, 100)},
    )

    def lift(self, walker, km=5.0, way="up"):
        walker.km += km if way == "up" else -km


def played(kind, *changes, steps=6, **keywords):
    model = kind(rng=1, **keywords)
    animate(model, steps, change_list=changes)
    return model


def km_of(model):
    return model.agents.get("km")


def by_hand(kind, step, change):
    model = kind(rng=1)
    for played_so_far in range(6):
        if played_so_far == step:
            change(model)
        model.step()
    return km_of(model)


@pytest.mark.parametrize(
    ("kind", "line", "change"),
    [
        (Hike, "pace=3", lambda model: model.agents.set("pace", 3)),
        (Hike, "weather=wet", lambda model: setattr(model, "weather", "wet")),
        (Hike, "weather='wet'", lambda model: setattr(model, "weather", "wet")),
        (Hike, "agent 2 pace = 0.25", lambda model: setattr(model.walkers[1], "pace", 0.25)),
        (Tour, "lift(agent=3)", lambda model: model.lift(model.walkers[2])),
        (Tour, "lift(way=down, agent=1, km=2)", lambda m: m.lift(m.walkers[0], 2, "down")),
        (Tour, "rest", lambda model: model.agents.set("pace", 0)),
        (Tour, "agent 1 km=40", lambda model: setattr(model.walkers[0], "km", 40)),
    ],
)
@pytest.mark.parametrize("step", [0, 3])
def test_a_change_equals_the_same_one_made_by_hand(kind, line, change, step):
    changed = km_of(played(kind, f"{step}: {line}"))
    assert changed == by_hand(kind, step, change) != km_of(played(kind))


def test_changes_are_made_by_their_steps_and_then_in_the_order_of_the_list():
    model = played(Tour, "4: toll=7", "2: toll=1", "4: toll=9", "9: toll=100")
    assert model.fare == 9


def test_it_says_what_it_had_to_observe_and_what_came_too_late(capsys):
    played(Hike, "2: pace=2", "50: pace=3")
    said = capsys.readouterr().err
    assert "does not say how pace changes" in said
    assert "ended by step 50" in said
    played(Tour, "2: weather=wet")
    assert capsys.readouterr().err == ""


def test_other_luck_keeps_the_past_and_repeats():
    def rows(*changes):
        return played(Hike, *changes).datacollector.model_vars["km"]

    usual, first, second = rows(), rows("3: luck 1"), rows("3: luck 2")
    assert usual[:3] == first[:3] == second[:3]
    assert len({usual[3], first[3], second[3]}) == 3
    assert first == rows("3: luck 1")


@pytest.mark.parametrize(
    ("kind", "line", "words"),
    [
        (Hike, "2: toll=3", "neither the model nor an agent has an attribute"),
        (Hike, "2: walkers=9", "neither the model nor an agent"),  # that list is not the number
        (Hike, "2: pase=3", "Did you mean 'pace'"),
        (Hike, "2: pace=fast", "must be a number"),
        (Hike, "2: steps=3", "chosen as a run starts"),
        (Hike, "2: step()", "is not a button"),
        (Hike, "2: agent 1 name=3", "is not a number of it"),
        (Hike, "2: agent 1 unique_id=3", "is not a number of it"),
        (Hike, "2: agent 1 km=far", "must be a number"),
        (Hike, "2: agent 9 km=3", "is not in the model after 2 steps"),
        (Hike, "pace=3", "is no change"),
        (Hike, "-2: pace=3", "is no change"),
        (Hike, "2: __import__('os').getcwd()", "is no change"),
        (Tour, "2: walkers=9", "the bus is full"),
        (Tour, "2: pace=3", "uses it as it is built"),
        (Tour, "2: lift", "needs its agent"),
        (Tour, "2: lift(1)", "is no change"),
        (Tour, "2: lift(agent=1, km=51)", "from 0 to 50"),
        (Tour, "2: lift(agent=1, km=len('a'))", "must be a number"),
        (Tour, "2: lift(agent=1, way=round)", "is not a choice"),
        (Tour, "2: lift(agent=1, miles=2)", "is not an argument"),
        (Tour, "2: agent 1 km=101", "from 0 to 100"),
        (Tour, "2: agent 1 pace=2", "is not a number of it"),
    ],
)
def test_a_change_that_cannot_be_made_is_refused_with_the_reason(kind, line, words):
    with pytest.raises(InputError, match=words):
        played(kind, line)


@pytest.mark.parametrize(
    ("declared", "words"),
    [
        ({"live": ["speed"]}, "'speed' is not one of its parameters"),
        ({"buttons": {"fly": "fly"}}, "a function or a method's name"),
        ({"buttons": {"go": Button(lambda model: 0, on="cell")}}, "and then the cell"),
        ({"buttons": {"go": Button(lambda model: 0, arguments={"n": (0, 1)})}}, "not an argument"),
    ],
)
def test_a_faulty_declaration_is_refused_before_any_run(declared, words):
    faulty = type("Faulty", (Hike,), {"spec": Spec(**declared)})
    with pytest.raises(InputError, match=words):
        sweep(model_class=faulty, steps=1, out=False)


def test_a_model_that_declares_nothing_live_has_nothing_live():
    with pytest.raises(InputError, match="uses it as it is built"):
        played(type("Still", (Hike,), {"spec": Spec(live=[])}), "1: pace=2")


class Field(mesa.Model):
    spec = Spec(buttons={"sow": Button("sow", on="cell")})

    def __init__(self, shape="square", rng=None):
        import networkx as nx

        super().__init__(rng=rng)
        spaces = {"square": OrthogonalMooreGrid, "hex": HexGrid}
        given = nx.path_graph(4) if shape == "path" else (4, 2)
        self.grid = spaces.get(shape, Network)(given, random=self.random)

    def sow(self, cell):
        CellAgent(self).cell = self.grid[cell]


@pytest.mark.parametrize(
    ("shape", "inside", "outside"),
    [("square", "[3, 1]", "[3, 2]"), ("hex", "(3, 1)", "[-1, 0]"), ("path", "3", "4")],
)
def test_a_button_gets_a_cell_of_the_models_own_space(shape, inside, outside):
    [seed] = played(Field, f"1: sow(cell={inside})", shape=shape).agents
    assert seed.cell.coordinate == (3 if shape == "path" else (3, 1))
    with pytest.raises(InputError, match="has no cell"):
        played(Field, f"1: sow(cell={outside})", shape=shape)


def test_a_run_folder_a_clip_and_a_row_hold_the_list_and_replay_it(noah):
    changes = ["20: sight=9", "30: send_helpers(count=4)", "40: agent 1 x=3.5"]
    flags = f'--change "20:Sight = 9.0" --change 30:send_helpers --change "{changes[2]}"'
    first = noah(f"run {SMALL} {flags} --json --out a --clip a.html")
    stored = json.loads(Path("a/scenario.json").read_text())
    assert (stored["change_list"], stored["rules"]["sight"]) == (changes, 5)
    assert "; ".join(changes) in Path("a.html").read_text()

    noah("run a --out b")
    for table in ("turns.csv", "events.csv", "tracks.csv"):
        assert Path("a", table).read_text() == Path("b", table).read_text()
    [row] = (row for _, row in sweep(scenario="a", seeds=1, out=False).iterrows())
    model, outcome = replay(row), json.loads(first.out)
    assert (model.rules.sight, len(model.helpers)) == (9, 7)
    assert row["distance"] == outcome["distance"] == sum(model.helpers.get("distance"))


def test_a_game_that_broke_the_rules_for_a_while_is_not_legal(noah):
    flags = "--change 10:shared_mind=true --change 20:shared_mind=false"
    assert "not a legal game" in " ".join(noah(f"run {SMALL} {flags}").out.split())


class Gambler(mesa.Agent):
    stake = 1

    def __init__(self, model):
        super().__init__(model)
        self.dice, self.km = random.Random(model.random.random()), 0


class Den(mesa.Model):
    def __init__(self, stake=1, rng=None):
        super().__init__(rng=rng)
        Gambler(self)

    def step(self):
        for one in self.agents:
            one.km += one.stake * one.dice.random()


def test_other_luck_reaches_an_agents_own_generator():
    assert km_of(played(Den, "2: luck 1")) != km_of(played(Den))


def test_an_attribute_of_a_class_is_left_for_the_next_run_and_it_says_so(capsys):
    assert km_of(played(Den, "0: stake=2")) == [2 * km for km in km_of(played(Den))]
    assert "Gambler.stake stays as it was" in capsys.readouterr().err


def test_an_earlier_row_replays_a_parameter_whose_name_is_now_taken():
    class Paper(mesa.Model):
        def __init__(self, press=1.0, change_list=2, rng=None):
            super().__init__(rng=rng)
            self.copies = press * change_list
            self.datacollector = mesa.DataCollector({"copies": "copies"})

    given = {"press": 3.0, "change_list": 5}
    row = sweep(model_class=Paper, parameters=given, steps=1, seeds=1, out=False).iloc[0]
    earlier = {
        name.removeprefix("parameters."): cell.replace("parameters.", "")
        if isinstance(cell, str)
        else cell
        for name, cell in row.items()
    }
    assert replay(earlier, model_class=Paper).copies == 15
