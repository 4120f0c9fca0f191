"""Collectors and reporters, as Mesa's tutorial uses them."""

import copy
from functools import partial

import mesa
import pytest

from noah_mesa import Helper, NoahModel, Rules, sweep
from tests.helpers_model import history, lively, play


class Diarist(mesa.Agent):
    def __init__(self, model):
        super().__init__(model)
        self.diary = []

    def step(self):
        self.diary.append(self.model.turn)


def own_collector():
    reporters = {"score": "score", "agents": lambda model: len(model.agents)}
    return mesa.DataCollector(reporters, {"cell": "pos"}, tables={"log": ["line"]})


class Late(NoahModel):
    def __init__(self, **game):
        super().__init__(**game)
        self.datacollector = own_collector()


class Early(NoahModel):
    def __init__(self, **game):
        self.datacollector = own_collector()
        super().__init__(**game)


class Collecting(Late):
    def step(self):
        super().step()
        self.datacollector.collect(self)


@pytest.mark.parametrize("kind", [Late, Early, Collecting])
def test_a_subclass_can_set_its_own_collector_which_gets_a_row_a_turn(kind):
    model, plain = play(lively(kind)), play(lively())
    model.datacollector.add_table_row("log", {"line": "done"})
    own, turns = model.datacollector.get_model_vars_dataframe(), model.tables["turns"]
    assert own.equals(turns[["score_own", "agents"]].rename(columns={"score_own": "score"}))
    assert turns.drop(columns=["score_own", "agents"]).equals(plain.tables["turns"])
    assert model.tables["events"].equals(plain.tables["events"])
    assert list(model.tables["agents"]["turn"].unique()) == list(turns["turn"])
    assert list(model.tables["log"]["line"]) == ["done"]


class Tally(mesa.DataCollector):
    """A user's subclass, with reporters that would show a second call or a late copy."""

    def __init__(self):
        calls = iter(range(1000))
        km = {"km": lambda model: sum(model.helpers.get("distance")), "call": partial(_next, calls)}
        super().__init__(km, {"walked": "distance", "diary": "diary"}, tables={"events": ["x"]})


def _next(calls, _):
    return next(calls)


class CollectsFirst(NoahModel):
    def step(self):
        self.datacollector.collect(self)
        super().step()


@pytest.mark.parametrize("who", ["game", "class", "script"])
def test_whoever_collects_it_each_row_is_taken_once_and_joins_on_its_turn(who):
    model = lively(CollectsFirst if who == "class" else NoahModel)
    held = model.datacollector = Tally()
    Diarist(model)
    for _ in range(5):
        model.step()
        if who == "script":
            held.collect(model)
    assert list(held.get_model_vars_dataframe()["call"].diff()[1:]) == [1] * 4
    agents, turns = model.tables["agents"], model.tables["turns"].dropna().set_index("turn")
    walked = agents.groupby("turn")["walked"].sum()[turns.index]
    assert (len(turns) >= 4, list(walked)) == (True, pytest.approx(list(turns["km"])))
    diaries = agents.dropna(subset="diary")
    assert len(set(diaries["diary"].map(len))) == 5
    assert list(model.tables["events_own"]) == ["x"]


def test_a_misspelt_attribute_of_that_collector_is_refused_too():
    model = lively()
    model.datacollector = mesa.DataCollector(agent_reporters={"km": "distnce"})
    with pytest.raises(ValueError, match="Did you mean 'distance'"):
        model.step()


def test_the_ark_stays_itself_and_what_cannot_be_copied_is_still_recorded():
    reporters = {
        "keeper": "keeper",
        "keys": lambda agent: {1: 2}.keys(),
        "g": lambda a: (x for x in ""),
    }
    model = play(lively(agent_reporters=reporters), 30)
    last = model.tables["agents"].query("turn == 29")
    assert (last["keeper"] == model.ark).sum() == len(model.ark.berths) > 0
    assert last["keys"].iloc[0] == [1]


def test_the_reporters_of_that_collector_are_outcomes_of_a_sweep():
    game = {"rules": Rules(map_size=10, rain_warning=5), "populations": [9, 9], "helpers": 2}
    runs = sweep({}, model_class=Collecting, seeds=1, workers=1, **game)
    model = play(Collecting(seed=int(runs.seed[0]), **game))
    assert (runs.agents[0], runs.score[0]) == (len(model.agents), model.score)


@pytest.mark.parametrize(("before", "first"), [(True, -1), (False, 0)])
def test_collecting_once_more_measures_that_turn_anew(before, first):
    class Counting(NoahModel):
        marks = 0

        def step(self):
            if not before:
                super().step()
            self.marks += 1
            self.datacollector.collect(self)
            if before:
                super().step()

    model = play(lively(Counting, model_reporters={"m": "marks"}, agent_reporters={"x": "pos"}), 4)
    turns, agents = model.tables["turns"], model.tables["agents"]
    assert list(turns["turn"]) == list(agents["turn"].unique()) == list(range(first, 4))
    assert list(turns["m"])[:4] == [1, 2, 3, 4]
    assert not agents.duplicated(["turn", "agent"]).any()


def test_a_growing_list_is_recorded_as_it_was_and_an_agent_is_not_copied():
    reporters = {"diary": "diary", "also": lambda agent: getattr(agent, "diary", None)}
    by_type = {Diarist: {"diary": "diary"}, Helper: {"pair": lambda agent: [agent]}}
    model = lively(agent_reporters=reporters, agenttype_reporters=by_type)
    Diarist(model)
    agents = play(model, 3).tables["agents"].dropna()
    for column in (agents["diary"], agents["also"], model.tables["Diarist"]["diary"]):
        assert list(column) == [[0], [0, 1], [0, 1, 2]]
    assert model.tables["Helper"]["pair"][0] == list(model.helpers)[:1]


@pytest.mark.parametrize(
    "reporters",
    [{"agent_reporters": {"km": "distnce"}}, {"agenttype_reporters": {Helper: {"km": "distnce"}}}],
)
def test_a_misspelt_attribute_is_refused_in_the_first_turn(reporters):
    with pytest.raises(ValueError, match=r"no agent has 'distnce'\. Did you mean 'distance'"):
        lively(**reporters).step()


def test_an_attribute_may_come_later_and_one_that_never_does_is_named(capsys):
    model = play(lively(agent_reporters={"diary": "diary", "km": "kilometres"}), 2)
    Diarist(model)
    assert play(model, 1).tables["agents"]["diary"].count() == 1
    assert capsys.readouterr().err.splitlines() == [
        "noah: no agent has had an attribute 'kilometres', so its column is empty"
    ]


def test_reporters_change_no_game():
    watched = play(lively(agent_reporters={"keeper": "keeper", "flock": "flock"}))
    assert history(watched).items() > history(play(lively())).items()


class Seldom(NoahModel):
    def step(self):
        super().step()
        if self.turn % 3 == 0:
            record(self)


class Twice(NoahModel):
    def step(self):
        super().step()
        super().step()


def record(model):
    model.datacollector.collect(model)


@pytest.mark.parametrize(
    ("kind", "turns"), [(Seldom, [2, 5]), (Twice, list(range(14))), (Collecting, list(range(7)))]
)
def test_the_users_collector_keeps_its_class_and_has_only_the_rows_that_are_meant(kind, turns):
    model = lively(kind)
    model.datacollector = held = mesa.DataCollector({"row": lambda model: 1}, {"cell": "pos"})
    model = copy.deepcopy(play(model, 2))
    table = play(model, 5).tables["turns"].dropna()
    assert type(held) is type(model.datacollector) is mesa.DataCollector
    assert list(table["turn"]) == turns
    assert len(model.datacollector.model_vars["row"]) == len(turns)


def test_a_reporter_is_not_called_for_the_game_if_the_users_step_collects():
    model = lively(Collecting)
    model.datacollector = Tally()
    plain = Tally()
    plain.agent_reporters.clear()
    for _ in range(3):  # Mesa 3.5 calls it once more, to try it
        plain.collect(play(model, 1))
    assert model.datacollector.model_vars["call"] == plain.model_vars["call"]
