"""A user's agents.py or analysis.py, beside their script or in the current folder."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
PLAY = """
import noah_mesa
model = noah_mesa.NoahModel(turns=40, rules=noah_mesa.Rules(map_size=30, rain_warning=20))
model.run_model()
print(len(model.tables["turns"]), "turns", flush=True)
noah_mesa.plot_saved(model)
"""
MODEL = """
import mesa
import analysis
from agents import Pet

class Home(mesa.Model):
    def __init__(self, rng=None):
        super().__init__(rng=rng)
        self.legs = analysis.double(Pet(self).legs)
        self.datacollector = mesa.DataCollector({"legs": "legs"})
"""


def python(folder, *words):
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    command = [sys.executable, *words]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


@pytest.fixture
def project(tmp_path):
    """The usual layout of a Mesa project."""
    for name, legs in (("ants", 6), ("dogs", 4)):
        (folder := tmp_path / name).mkdir()
        (folder / "agents.py").write_text(f"import mesa\nclass Pet(mesa.Agent): legs = {legs}")
        (folder / "analysis.py").write_text("def double(number): return 2 * number")
        (folder / "model.py").write_text(MODEL)
    return tmp_path / "ants"


def test_a_script_named_analysis_plays_and_draws(tmp_path):
    (tmp_path / "analysis.py").write_text(PLAY)
    done = python(tmp_path, "analysis.py")
    assert (done.returncode, done.stdout) == (0, "40 turns\n")


def test_a_script_in_a_mesa_project_has_its_modules_and_ours(project):
    script = """
import agents, noah_mesa
from model import Home
for model in (Home, "model.py", "../dogs/model.py"):
    runs = noah_mesa.sweep(model_class=model, steps=1, seeds=1, workers=1, progress=False)
    print(runs.legs[0], len(noah_mesa.summarize(runs, y="legs")["sweep"]))
import agents as again
print(again is agents, agents.Pet.legs, noah_mesa.Helper.__module__)
"""
    (project / "study.py").write_text(script)
    lines = python(project, "study.py").stdout.splitlines()
    assert lines == ["12 1", "12 1", "8 1", "True 6 noah_mesa.agents.helper"]


@pytest.mark.parametrize("folder", [".", "..", ROOT])
def test_the_command_plays_such_a_project_from_any_folder(project, folder):
    words = "-m", "noah_mesa", "run", "--model", project / "model.py", "--steps=1", "--json"
    assert json.loads(python(project / folder, *words).stdout)["legs"] == 12
