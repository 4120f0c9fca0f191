"""`--model` in every command."""

import json
import shlex
from importlib import import_module
from pathlib import Path

import pandas as pd
import pytest

from noah_mesa import load_results, load_scenario

SCHELLING = "--model mesa.examples:Schelling --param width=6 --steps 4"
TINY = "--rule map_size=12 --rule rain_warning=10 --animals 4 10 20 -T 30 --strategy greedy"
MORTAL = '''
from noah_mesa import Animal, NoahModel
print("loading")

class Still(Animal):
    def step(self):
        pass

class Mortal(NoahModel):
    """Args:
        death: the chance in each turn
    """

    def __init__(self, death: float = 0.0, **game):
        super().__init__(**game, model_reporters={"still": lambda m: Still in m.agent_types})
        self.death = death

    def step(self):
        1 / (1 - self.death)
        dead = lambda one: isinstance(one, Animal) and self.random.random() < self.death
        self.agents.select(dead).do("remove")
        super().step()
'''


@pytest.fixture
def mortal(noah):
    Path("mortal.py").write_text(MORTAL)


def as_json(noah, line):
    result = noah(f"run --json {line}")
    assert result.status == 0, result.err
    return json.loads(result.out)


def test_one_command_gives_figures_with_bands_for_a_model_of_mesas(noah):
    line = f"sweep {SCHELLING} --vary homophily=0.3,0.7 --seeds 2 --series-every 1"
    status, out, _ = noah(f"{line} --outcome pct_happy --report page.html")
    assert status == 0
    assert "homophily  pct_happy" in out
    figures = sorted(path.stem for path in Path("page-figures").iterdir())
    assert figures == ["pct_happy-by-homophily", "pct_happy-over-time"]

    row = load_results("results.db").iloc[3]
    assert as_json(noah, f"{SCHELLING} --param homophily=0.7 --seed 2")["happy"] == row.happy
    assert "never loads code" in noah.refusal(f"replay results.db {row.run}")
    assert (
        noah(f"replay results.db {row.run} --model mesa.examples:Schelling --out run").status == 0
    )
    assert (
        pd.read_csv("run/steps.csv").happy.iloc[-1]
        == as_json(noah, "run --trust")["happy"]
        == row.happy
    )


def test_a_model_with_no_collector_reports_an_attribute(noah):
    line = "--model mesa.examples:BoidFlockers --param population_size=5 --steps 2"
    assert "--reporter average_heading" in noah.refusal(f"run {line}")
    assert noah(f"sweep {line} --seeds 1 --reporter way=average_heading").status == 0
    one = as_json(noah, f"{line} --seed 1 --reporter average_heading")
    assert one["average_heading"] == load_results("results.db").way[0]


def test_a_changed_game_is_saved_with_its_code_and_repeats(noah, mortal, no_figures, monkeypatch):
    line = f"{TINY} --model mortal.py --param death=0.02 --param animal_class=mortal.py --seed 3"
    first = as_json(noah, f"{line} --out run")
    assert (first["parameters"], first["still"]) == ({"death": 0.02}, True)
    Path("mortal.py").unlink()
    again = noah("run run --trust --json")
    assert json.loads(again.out) == first
    assert load_scenario("run").rules.map_size == 12

    kits = []
    monkeypatch.setattr("noah_mesa.cli.dashboard.serve", lambda _, kit, *a, **k: kits.append(kit))
    assert noah("dashboard run --port 0 --trust").status == 0
    choices = kits[0].first_choices()
    assert (choices.seed, choices.parameters) == (3, {"death": 0.02})
    assert kits[0].start(choices)[0].failure == ""


def test_importing_solara_puts_no_progress_bar_in_a_log(noah):
    import_module("ipykernel")  # as Solara does
    assert "run/s" not in noah(f"sweep {SCHELLING} --seeds 1").err


def test_its_tables_are_kept_and_exported_and_a_run_is_replayed_to_a_folder(noah, mortal):
    line = f"sweep {TINY} --model mortal.py --vary animal_class=Animal,mortal.py --seeds 1"
    assert noah(f"{line} --tables species,helpers").status == 0
    runs = load_results("results.db")
    assert list(runs.still) == [False, True]
    assert noah("export --table helpers").status == 0
    line = f"replay results.db {runs.run[1]} --model mortal.py --param animal_class=mortal.py"
    assert noah(f"{line} --out run --track-every 15").status == 0
    assert set(pd.read_csv("run/tracks.csv").turn) == {0, 15, 29}
    kept = pd.read_csv("results-helpers.csv").query("animal_class == 'mortal.py'")
    assert list(kept.distance) == list(pd.read_csv("run/helpers.csv").distance)


def test_a_fault_in_a_model_names_its_line(noah, mortal):
    status, _, err = noah(f"run {TINY} --model mortal.py --param death=1")
    assert status == 1
    assert 'File "mortal.py", line 19' in err
    assert "the model raised ZeroDivisionError" in err
    assert "(mortal.py, line 19)" in noah(f"sweep {TINY} --model mortal.py --param death=1").out


def test_help_lists_a_models_parameters(noah, mortal):
    assert (
        "death=0.0                     the chance in each turn"
        in noah("run --model mortal.py -h").out
    )


@pytest.mark.parametrize("save", ["", "--save best.json"])
def test_what_tune_found_can_be_run(noah, save):
    line = f"tune {SCHELLING} --vary density=0.1:0.5 --minimize population --trials 3 --seeds 1"
    status, out, _ = noah(f"{line} --test-seeds 2 {save}")
    after = load_results("results.db").query("stage == 'after'").iloc[0]
    words = shlex.split(out.splitlines()[-1].partition("noah run ")[2])
    assert (status, after.density < 0.8) == (0, True)
    assert (
        as_json(noah, f"{shlex.join(words)} --seed {after.seed}")["population"] == after.population
    )


def test_an_experiment_file_names_its_model(noah, mortal):
    Path("lab").mkdir()
    Path("mortal.py").rename("lab/mortal.py")
    Path("lab/e.toml").write_text(
        'Model = "mortal.py"\nseeds = 1\nsteps = 3\ntables = ["turns"]\n[vary]\ndeath = [0, 0.5]\n'
    )
    assert noah(f"sweep lab/e.toml --trust {TINY}").status == 0
    free = (
        load_results("results.db", table="turns")
        .groupby("death")
        .animals_free.agg(["size", "last"])
    )
    assert list(free["size"]) == [3, 3]
    assert free["last"][0.5] < free["last"][0] / 2


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("run --model nooh", "Did you mean 'noah'"),
        ("run --model mortal", "Did you mean mortal.py?"),
        ("run --model os:getcwd", "subclass of mesa.Model"),
        ("run --model absent.py", "absent.py: cannot be read"),
        (f"run {SCHELLING} --param densty=1", "Did you mean 'density'"),
        (f"run {SCHELLING} --param density=thick", "--param: density: must be a number"),
        (f"run {SCHELLING} --param density", "must be NAME=VALUE"),
        (f"run {SCHELLING} --helpers 3", "--helpers: 'helpers' is not a parameter"),
        (f"run {SCHELLING} --rule sight=3", "--rule: "),
        (f"run {SCHELLING} --steps 0", "--steps: must be a whole number of at least 1"),
        (f"sweep {SCHELLING} --seeds 1 --outcome hapy", "Did you mean 'happy'"),
        ("run course20/n2-h2", "Did you mean 'n2-h24'"),
    ],
)
def test_bad_input_gets_one_line(noah, mortal, line, words):
    assert words in noah.refusal(line)
