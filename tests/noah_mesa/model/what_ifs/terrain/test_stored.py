"""A map goes with what is stored, and the new rules take no name away from a user."""

import json
import subprocess
import sys
from dataclasses import dataclass

import pytest

from noah_mesa import (
    Greedy,
    NoahModel,
    export,
    load_map,
    load_results,
    load_scenario,
    replay,
    sweep,
)
from tests.helpers_terrain import WALLED, map_text

SMALL = {"helpers": 2, "populations": [4] * 4, "turns": 60, "rules": {"rain_warning": 30}}
FLAGS = ["--helpers", "2", "-T", "60", "--rule", "rain_warning=30"]


@pytest.fixture
def town(tmp_path):
    (tmp_path / "town.map").write_text(map_text(WALLED))
    return tmp_path / "town.map"


def noah(*words, cwd):
    """In a process of its own, which has never read the map."""
    command = [sys.executable, "-m", "noah_mesa", *map(str, words)]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=True).stdout


def test_a_run_folder_replays_without_the_file(town, tmp_path):
    first = noah("run", "--terrain", "town.map", *FLAGS, "--json", "--out", "game", cwd=tmp_path)
    town.unlink()
    moved = (tmp_path / "game").rename(tmp_path / "moved")
    assert noah("run", "moved", "--json", cwd=tmp_path) == first
    assert json.loads(first)["rules"]["terrain"] == load_scenario(moved).rules.terrain.label


def test_a_scenario_names_its_map_from_its_own_folder_and_a_map_is_no_scenario(town, tmp_path):
    (tmp_path / "game.toml").write_text('terrain = "town.map"')
    assert load_scenario(tmp_path / "game.toml").rules.terrain == load_map(town)
    with pytest.raises(ValueError, match="is not a scenario; give it with --terrain"):
        load_scenario(town)


def test_a_results_file_replays_without_the_file(town, tmp_path):
    out = tmp_path / "runs.db"
    runs = sweep({"terrain": [town, "plain", "maze"]}, seeds=1, map_size=20, out=out, **SMALL)
    assert runs["terrain"].tolist() == ["maze", "plain", load_map(town).label]
    assert runs["map_size"].tolist() == [20, 20, 12]
    town.unlink()
    row = runs.iloc[2]
    noah("replay", "runs.db", row["run"], "--out", "again", cwd=tmp_path)
    assert (tmp_path / "again" / "town.map").read_text() == map_text(WALLED)
    assert replay(row).score == row["score"] > 0


def test_an_edited_map_is_another_run_and_a_row_takes_only_its_own_map(town, tmp_path):
    out, original = tmp_path / "runs.db", load_map(town)
    first = sweep({"sight": [5]}, seeds=1, terrain=town, out=out, **SMALL).iloc[0]
    town.write_text(map_text(WALLED.replace("@.@", "@@@")))
    sweep({"sight": [5]}, seeds=1, terrain=town, out=out, **SMALL)
    assert load_results(out)["terrain"].nunique() == 2
    assert replay(first, terrain=original).score == first["score"]
    with pytest.raises(ValueError, match="another game: the terrain was"):
        replay(first, terrain=town)

    export(out, tmp_path / "runs.csv")
    with pytest.raises(subprocess.CalledProcessError) as refused:
        noah("replay", "runs.csv", first["run"], cwd=tmp_path)
    assert "'town.map' is not at hand" in refused.value.stderr
    with pytest.raises(ValueError, match="is a file"):  # a row never has a file opened
        replay(first.to_dict() | {"terrain": str(town)})


class Sailor(Greedy):
    @dataclass(frozen=True)
    class Settings(Greedy.Settings):
        roughness: int = 3


def test_a_setting_or_reporter_may_have_the_name_of_a_rule():
    game = SMALL | {"strategy": Sailor, "map_size": 20, "seeds": 1}
    runs = sweep({"settings.roughness": [5, 7]}, model_reporters={"habitats": "turn"}, **game)
    columns = ["settings.roughness", "roughness", "habitats_outcome"]
    assert runs[columns].to_numpy().tolist() == [[5, 0.5, 60], [7, 0.5, 60]]
    model = replay(runs.iloc[1], strategy=Sailor)
    assert (model.settings.roughness, model.rules.roughness) == (7, 0.5)


class Hilly(NoahModel):
    def __init__(self, terrain="hills", roughness=3, **game):
        self.terrain, self.roughness = terrain, roughness
        super().__init__(**game)


def test_so_may_a_subclasss_parameter_in_a_new_row_and_in_one_of_an_earlier_release():
    own = ["parameters.roughness", "parameters.terrain"]
    runs = sweep({own[0]: [5, 7]}, model_class=Hilly, seeds=1, map_size=20, **SMALL)
    assert runs[own].to_numpy().tolist() == [[5, "hills"], [7, "hills"]]
    row = runs.iloc[1].to_dict()
    older = {n: v for n, v in row.items() if n not in own} | {"parameters": None}
    for one in row, older | {"roughness": 7, "terrain": "hills"}:
        model = replay(one, model_class=Hilly)
        assert (model.terrain, model.roughness, model.rules.roughness) == ("hills", 7, 0.5)
