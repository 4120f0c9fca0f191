"""Experiments on a game that a student has changed, and all that they bring to pandas."""

import functools
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from noah_mesa import (
    Animal,
    Helper,
    NoahModel,
    Rules,
    Scenario,
    load_results,
    load_scenario,
    replay,
    summarize,
    sweep,
    tournament,
    tune,
)

SMALL = Rules(map_size=12, rain_warning=10)


class Mortal(NoahModel):
    def __init__(self, death: float = 0.0, **game):
        super().__init__(**game, model_reporters={"alive": lambda m: len(m.agents)})
        self.death = death

    def step(self):
        for animal in self.agents.select(agent_type=Animal):
            if animal.free and self.random.random() < self.death:
                animal.remove()
        super().step()


class Still(Animal):
    def step(self):
        pass


class Lame(Helper):
    def step(self):
        if self.model.turn % 2:
            super().step()


@pytest.fixture
def game(tiny):
    return {name: value for name, value in tiny.items() if name != "workers"} | {
        "strategy": "greedy"
    }


def played(model):
    model.run_model()
    return model


def test_a_subclass_has_its_own_parameters_outcomes_and_tables(game):
    del game["helpers"]
    game["names"] = ["owl", "fox", "hare"]
    vary = {"death": [0, 0.05], "helpers": [1, 3]}
    runs = sweep(vary, model_class=Mortal, tables=["species"], seeds=2, out="r.db", **game)
    species = load_results("r.db", table="species")
    assert list(runs.columns[:4]) == ["helpers", "death", "seed", "score"]
    for _, row in runs.iterrows():
        model = played(Mortal(death=row.death, helpers=row.helpers, seed=row.seed, **game))
        team = model.tables["helpers"][["distance", "duplicates"]].sum()
        assert (row.score, row.alive) == (model.score, len(model.agents))
        assert (row.distance, row.duplicates) == pytest.approx(tuple(team))
        own, wanted = species[species.run == row.run], model.tables["species"]
        assert_frame_equal(own[wanted.columns].reset_index(drop=True), wanted)
        assert set(zip(own.death, own.helpers, strict=True)) == {(row.death, row.helpers)}
        assert replay(row, model_class=Mortal).tables["species"].equals(wanted)
    assert runs.alive.nunique() > 2
    saved = species[species.saved]
    assert list(saved.saved_turn) == list(saved[["male_boarded", "female_boarded"]].max(axis=1))
    assert species.saved_turn.count() == len(saved) > 0


def test_a_subclass_may_give_the_game_other_defaults():
    class Small(NoahModel):
        def __init__(self, helpers=2, rules=SMALL, strategy="random", **game):
            super().__init__(helpers=helpers, rules=rules, strategy=strategy, **game)

    runs = sweep({"helpers": [1, 3], "sight": [2]}, model_class=Small, seeds=1)
    rules = Rules(map_size=12, rain_warning=10, sight=2)
    for row in runs.itertuples():
        model = played(Small(row.helpers, rules, seed=1))
        assert (row.strategy, row.map_size, row.score) == ("random", 12, model.score)
        assert row.distance == sum(model.helpers.get("distance"))
    assert list(runs.helpers) == [1, 3]


def test_a_row_says_what_a_subclass_that_takes_no_game_played():
    class Closed(NoahModel):
        def __init__(self, team=1, seed=None):
            super().__init__(helpers=team, rules=SMALL, strategy="greedy", seed=seed)

    runs = sweep({"team": [1, 3]}, model_class=Closed, seeds=1)
    assert (list(runs.helpers), set(runs.map_size), set(runs.strategy)) == (
        [1, 3],
        {12},
        {"greedy"},
    )
    assert replay(runs.iloc[1], model_class=Closed).score == played(Closed(3, 1)).score
    with pytest.raises(ValueError, match="'helpers' is not a parameter"):
        sweep({"helpers": [1]}, model_class=Closed)


def test_a_subclass_may_choose_its_strategy():
    class Fixed(NoahModel):
        def __init__(self, **game):
            super().__init__(helpers=2, rules=SMALL, strategy="random", **game)

    class Usual(NoahModel):
        def __init__(self, **game):
            game.setdefault("strategy", "random")
            super().__init__(rules=SMALL, **game)

    for kind, given in (Fixed, {}), (Usual, {}), (Usual, {"strategy": "greedy"}):
        row = sweep(model_class=kind, seeds=1, **given).iloc[0]
        model = played(kind(seed=1, **given))
        assert (row.strategy, row.distance) == (
            model.strategy.name,
            sum(model.helpers.get("distance")),
        )
        assert replay(row, model_class=kind).score == model.score


def test_a_value_that_a_subclass_overrides_is_named(game, capsys):
    class Stubborn(NoahModel):
        def __init__(self, **game):
            super().__init__(**{"helpers": 5} | game)

    assert list(sweep({"helpers": [1, 3]}, model_class=Stubborn, seeds=1, **game).helpers) == [5, 5]
    assert capsys.readouterr().err.count("the model set helpers by itself") == 1


def test_the_classes_of_agents_are_given_and_varied(game):
    runs = sweep({"animal_class": [Animal, Still]}, helper_class=Lame, seeds=2, **game)
    assert list(runs.animal_class) == ["Animal", "Animal", "Still", "Still"]
    for (_, row), kind in zip(runs.iterrows(), [Animal, Animal, Still, Still], strict=True):
        model = played(NoahModel(animal_class=kind, helper_class=Lame, seed=row.seed, **game))
        assert (row.score, row.distance) == (model.score, sum(model.helpers.get("distance")))
        again = replay(row, helper_class=Lame, **({"animal_class": Still} if kind is Still else {}))
        assert again.tables["animals"].equals(model.tables["animals"])
    with pytest.raises(ValueError, match=r"animal_class: this run had 'Still'.*never loads code"):
        replay(runs.iloc[2], helper_class=Lame)


def test_tournaments_and_tuning_take_a_subclass(game):
    del game["strategy"]
    table = tournament(
        ["greedy", "random"], model_class=Mortal, death=1, seeds=1, **game | {"ark": (5, 5)}
    )
    assert (list(table.share), list(table.failures)) == ([0, 0], [0, 0])
    found = tune(
        "greedy",
        model_class=Mortal,
        vary={"death": [0, 1]},
        minimize="alive",
        trials=5,
        seeds=1,
        test_seeds=2,
        **game,
    )
    assert found.parameters[0] == {"death": 1}


def test_missing_values_and_lists_come_back_as_such(game):
    reporters = {
        "none": lambda model: None if model.seed == 1 else 3,
        "na": lambda model: pd.NA if model.seed == 1 else np.int64(3),
        "nan": lambda model: np.nan if model.seed == 1 else 3.0,
        "ids": lambda model: np.arange(model.seed),
    }
    runs = sweep(seeds=2, model_reporters=reporters, series_every=20, out="r.db", **game)
    for table in (runs, load_results("r.db", series=True).query("turn == 20")):
        assert list(table.ids) == [[0], [0, 1]]
        assert table[["none", "na", "nan"]].fillna(-1).to_numpy().tolist() == [[-1] * 3, [3] * 3]
    assert list(summarize(runs.dropna(subset="na"), y="na")["sweep"].na) == [3]


def test_a_reporter_cannot_take_the_place_of_an_outcome(game):
    with pytest.raises(ValueError, match="'distance' is already a column; rename yours"):
        sweep(seeds=1, model_reporters={"distance": "turn"}, **game)


def test_tables_are_added_later_and_none_is_lost(game):
    arguments = {"seeds": 1, "out": "r.db", **game}
    sweep(tables=["tracks"], **arguments)
    with pytest.raises(ValueError, match=r"Choose from: tracks.*--tables Helper"):
        load_results("r.db", table="Helper")
    runs = sweep(tables=["Helper"], agenttype_reporters={Helper: {"km": "distance"}}, **arguments)
    helpers, tracks = (load_results("r.db", table=name) for name in ("Helper", "tracks"))
    assert list(helpers.turn.unique()) == list(range(30))
    assert helpers.query("turn == 29").km.sum() == runs.distance[0]
    again = replay(runs.iloc[0], track_every=10).tables["tracks"]
    assert_frame_equal(tracks[again.columns], again)
    with pytest.raises(ValueError, match="differs from the reporter"):
        sweep(tables=["Helper"], agenttype_reporters={Helper: {"km": "id"}}, **arguments)


def test_what_was_varied_comes_first_and_no_released_column_is_gone(game, stored):
    del game["strategy"]
    runs = sweep({"sight": [1, 2], "strategy": ["greedy", "planner"]}, seeds=1, **game)
    assert list(runs.columns[:5]) == ["strategy", "sight", "seed", "score", "share"]
    with pd.option_context("display.max_columns", 20):  # as in a notebook
        assert "herding" not in repr(runs)
    with pd.option_context("display.max_columns", 8):  # as on a narrow terminal
        assert repr(runs).split()[:9] == [
            "strategy",
            "sight",
            "seed",
            "score",
            "...",
            "settings",
            "spec_name",
            "not_legal",
            "error",
        ]
    released = (
        "run experiment strategy helpers species population populations ark turns map_size speed "
        "herding.enabled herding.cohesion patience hope score_aboard species_saved stranded "
        "thinking_seconds seconds error settings turns_drawn strategy_hash python_version"
    )
    assert set(released.split()) <= set(runs.columns)


@pytest.mark.parametrize("name", ["quick/pair", "pair", "QUICK:pair"])
def test_a_suites_scenario_has_a_name(name):
    assert load_scenario(name) == Scenario(
        helpers=2, populations=[100] * 16, ark=(500, 500), turns=2016
    )


def test_a_constant_of_the_model_is_a_part_of_its_identity(game):
    def defined(sight):
        cell = {"NoahModel": NoahModel, "RULES": Rules(map_size=12, rain_warning=10, sight=sight)}
        exec(
            "class Mine(NoahModel):\n def __init__(s, **g): super().__init__(rules=RULES, **g)",
            cell,
        )
        cell["Mine"].__module__ = "__main__"
        return cell["Mine"]

    for sight in (1, 3):
        assert list(sweep(model_class=defined(sight), seeds=1, out="r.db", **game).sight) == [sight]


def test_a_method_that_was_replaced_here_is_played_there(game, monkeypatch):
    usual, step = sweep(seeds=1, out="r.db", **game).distance[0], Helper.step

    @functools.wraps(step)
    def lazy(self):
        if self.model.turn < 2:
            step(self)

    with monkeypatch.context() as patch:
        patch.setattr(Helper, "step", lazy)
        row = sweep(seeds=1, out="r.db", **game).iloc[0]
        assert 0 < row.distance == sum(replay(row).helpers.get("distance")) < usual
    assert sweep(seeds=1, out="r.db", **game).distance[0] == usual


def test_an_edit_of_our_source_takes_effect_and_keeps_its_runs_apart():
    for package in ("agents", "analysis", "noah_mesa"):
        shutil.copytree(Path(__file__).parents[3] / package, Path("clone", package))
    script = """
from pathlib import Path
from noah_mesa import NoahModel, Rules, sweep

game = dict(rules=Rules(map_size=12, rain_warning=10), strategy="random", turns=30)
def edit(file, old, new): Path(file).write_text(Path(file).read_text().replace(old, new))
def score(): return sweep(seeds=1, workers=1, out="../r.db", **game).score[0]
"""

    def python(more):
        environment = os.environ | {"PYTHONPATH": str(Path("clone").absolute())}
        command = [sys.executable, "-c", script + more]
        return subprocess.run(command, cwd="clone", env=environment, capture_output=True, text=True)

    first = python(
        "print(score())\n"
        "edit('agents/strategy.py', 'return list(no_two_alike)', 'return list()')\n"
        "edit('agents/animal.py', 'die >= chance', 'die >= 0')\n"
        "score()"
    )
    assert int(first.stdout) > 0
    assert "If you edited those, restart Python" in first.stderr
    second = python(
        "model = NoahModel(**game); before = model.tables['animals']; model.run_model()\n"
        "print(score(), model.tables['animals'].equals(before))"
    )
    assert second.stdout == "0 True\n"
    assert "Animal.step was edited" in second.stderr
    assert "the code of noah differs from its older runs" in second.stderr
    assert load_results("r.db").model.nunique() == 2


@pytest.mark.parametrize("every", [None, 1])
def test_a_reporter_is_measured_at_the_flood_with_or_without_a_series(game, every):
    runs = sweep(
        seeds=1, model_reporters={"end": "flooded"}, series_every=every, out="r.db", **game
    )
    assert list(runs["end"]) == [True]
