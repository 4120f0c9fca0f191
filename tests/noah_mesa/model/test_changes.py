"""What a student adds to the game, or edits in it, takes effect."""

import inspect
import pickle
from types import SimpleNamespace

import mesa
import pytest
from matplotlib.figure import Figure

from noah_mesa import Animal, Helper, NoahModel, Rules, plot_map, plot_tracks

GAME = {"rules": Rules(map_size=12, rain_warning=5), "turns": 10, "strategy": "greedy", "seed": 1}


class Wolf(mesa.Agent):
    def __init__(self, model, cell=(3, 4)):
        super().__init__(model)
        self.turns = []
        model.grid.place_agent(self, cell)

    def step(self):
        self.turns.append(self.model.turn)
        for animal in self.model.grid.free_animals_in(self.pos)[:1]:
            self.model.record("eaten", self, animal, hunger=3)
            animal.remove()


def test_an_agent_of_a_new_type_is_stepped_drawn_and_recorded():
    model = NoahModel(**GAME, track_every=1)
    wolf, gone = Wolf(model), Wolf(model, (9, 9))
    gone.remove()
    model.step()
    model = pickle.loads(pickle.dumps(model))
    (wolf,) = model.agents_by_type[Wolf]
    model.record("howled", wolf)
    model.run_model()
    assert (wolf.turns, gone.turns) == (list(range(10)), [])

    events = model.tables["events"]
    eaten = events[events.event == "eaten"]
    assert set(zip(eaten.agent, eaten.x, eaten.y, eaten.hunger, strict=True)) == {
        (wolf.unique_id, 3, 4, 3)
    }
    assert eaten.helper.isna().all()
    assert set(eaten.animal).isdisjoint(model.tables["animals"].animal)
    assert events[events.event == "howled"].animal.isna().tolist() == [True]
    drawn = {dots.get_label(): dots for dots in plot_map(model, Figure().subplots()).collections}
    assert drawn["Wolf (1)"].get_offsets().tolist() == [[3.5, 4.5]]
    assert plot_tracks(model, Figure().subplots()).collections


class ByName(NoahModel):
    def step(self):
        super().step()
        self.agents_by_type[Wolf].shuffle_do("step")


class InALoop(NoahModel):
    def step(self):
        super().step()
        for wolf in self.agents_by_type[Wolf]:
            wolf.step()


class NotAtAll(NoahModel):
    def step(self):
        self.note = {"step": self.turn, "wolves": len(self.agents_by_type[Wolf])}
        if self.raining:
            super().step()
        else:
            super().step()


class OnlyOthers(NoahModel):
    others = ()

    def step(self):
        super().step()
        for other in self.others:
            other.step()


class ThroughAMethod(NoahModel):
    def step(self):
        self.hunt()
        super().step()

    def hunt(self):
        self.agents_by_type[Wolf].do("step")


class Unbound(NoahModel):
    def step(self):
        super().step()
        self.agents_by_type[Wolf].do(Wolf.step)


class ByItsClass(NoahModel):
    def step(self):
        super().step()
        for wolf in self.agents_by_type[Wolf]:
            Wolf.step(wolf)


class OnlyNamesThem(NoahModel):
    def step(self):
        super().step()
        self.wolves = len(self.agents_by_type[Wolf])
        self.agents.select(at_most=0).do("step")


@pytest.mark.parametrize(
    ("kind", "turns"),
    # The scheduler has given the first step by the time that it sees their call.
    [(kind, [0, *range(2, 11)]) for kind in (ByName, InALoop, Unbound, ByItsClass)]
    + [(kind, range(10)) for kind in (NotAtAll, OnlyOthers, ThroughAMethod, OnlyNamesThem)],
)
def test_a_model_that_steps_its_own_agents_is_left_to_do_so(kind, turns):
    wolf = Wolf(model := kind(**GAME))
    model.run_model()
    assert wolf.turns == list(turns)


@pytest.mark.parametrize("method", ["step", "act"])
def test_a_call_that_could_not_be_foreseen_never_leaves_an_agent_with_more_steps(method):
    class InTheRain(NoahModel):
        def step(self):
            if self.raining:
                self.hunt()
            super().step()

        def hunt(self):
            self.agents_by_type[kind].do(method)

    kind = type("Fox", (Wolf,), {"step": mesa.Agent.step} | {method: inspect.unwrap(Wolf.step)})
    fox = kind(model := InTheRain(**GAME))
    if method == "step":
        with pytest.raises(ValueError, match=r"Fox\.step, which .* 5 turns before.*another name"):
            model.run_model()
    else:
        model.run_model()
        assert fox.turns == [5, 6, 7, 8, 9]


def test_a_step_that_calls_its_base_class_counts_once_and_another_model_is_left_alone():
    class Cub(Wolf):
        def step(self):
            super().step()

    cub = Cub(model := ThroughAMethod(**GAME))
    Wolf(model)
    model.hunt = lambda: cub.step()
    model.run_model()
    assert cub.turns == list(range(10))

    stray = Cub.__new__(Cub)
    vars(stray).update(model=SimpleNamespace(turn=7, grid=model.grid), pos=(0, 0), turns=[])
    model.grid.free_animals_in = lambda cell: []
    stray.step()
    stray.step()
    assert stray.turns == [7, 7]


def test_an_agent_that_steps_its_young_does_not_stop_its_kind():
    class Mother(Wolf):
        def step(self):
            super().step()
            if self.turns == [0] and self is first:
                Mother(self.model).step()

    first = Mother(model := NoahModel(**GAME))
    model.run_model()
    assert [one.turns for one in model.agents_by_type[Mother]] == [list(range(10))] * 2


def test_an_agent_that_a_script_steps_is_not_stepped_twice(capsys):
    wolf = type("Jackal", (Wolf,), {})(model := NoahModel(**GAME))
    for _ in range(10):
        model.step()
        wolf.step()
    assert len(wolf.turns) == 10
    assert capsys.readouterr().err.count("your code steps Jackal") == 1


def test_a_step_that_is_assigned_in_mid_game_takes_effect(monkeypatch, capsys):
    model, stepped = NoahModel(**GAME), []
    model.step()
    assert capsys.readouterr().err == ""  # so the compiled loop still stands for the rule
    monkeypatch.setattr(Animal, "step", lambda animal: stepped.append(animal))
    model.step()
    assert len(stepped) == model.grid.animals_free > 0
    assert "Animal.step was edited" in capsys.readouterr().err


def test_code_that_a_notebook_reloads_in_mid_game_takes_effect(monkeypatch):
    (model := NoahModel(**GAME)).step()
    monkeypatch.setattr(Animal.step, "__code__", (lambda animal: animal.remove()).__code__)
    model.step()
    assert model.grid.animals_free == 0


def test_agent_reporters_give_tables_that_join_with_the_others():
    reporters = {Helper: {"at": lambda helper: helper.position[0]}}
    more = {"agenttype_reporters": reporters, "agent_reporters": {"species": "species"}}
    model = NoahModel(**GAME, **more, track_every=1)
    model.run_model()
    helpers = model.tables["Helper"].rename(columns={"agent": "helper"})
    both = helpers.merge(model.tables["tracks"], on=["turn", "helper"])
    assert (len(both), list(both["at"])) == (80, list(both.x))
    last = model.tables["agents"].query("turn == 9").dropna()
    assert list(last.agent) == list(model.tables["animals"].animal)
