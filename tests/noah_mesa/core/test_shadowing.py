"""A user's agents.py or analysis.py, beside their script or in the current folder."""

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


def python(folder, *words):
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    command = [sys.executable, *words]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def test_a_script_named_analysis_runs_a_model_and_is_named_if_it_draws(tmp_path):
    (tmp_path / "analysis.py").write_text(PLAY)
    done = python(tmp_path, "analysis.py")
    assert done.stdout == "40 turns\n"
    assert f"{tmp_path / 'analysis.py'} shadows the package 'analysis'" in done.stderr


def test_python_callers_get_an_import_error_that_names_the_file(tmp_path):
    (tmp_path / "agents.py").touch()
    done = python(tmp_path, "-c", "try: import noah_mesa\nexcept ImportError as e: print(e.path)")
    assert done.stdout.strip() == str(tmp_path / "agents.py")


def test_a_folder_of_data_shadows_nothing(tmp_path):
    (tmp_path / "agents").mkdir()
    assert python(tmp_path, "-m", "noah_mesa", "--version").returncode == 0


@pytest.mark.parametrize("file", ["agents.py", "analysis.py"])
@pytest.mark.parametrize("command", [["-m", "noah_mesa"], ["noah"]])
def test_the_command_gives_one_message_before_it_plays(tmp_path, command, file):
    (tmp_path / file).touch()
    (tmp_path / "noah").write_text("from noah_mesa.cli import main\nraise SystemExit(main())")
    done = python(tmp_path, *command, "run", "--out", "run")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith(f"noah: {tmp_path / file} shadows the package")
    assert done.stderr.count("\n") == 1
