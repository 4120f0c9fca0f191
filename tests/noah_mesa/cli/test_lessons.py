"""`noah lessons`. `benchmarks/lessons.py` runs all the notebooks, and checks what they claim."""

import ast
import subprocess
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import pytest

import noah_mesa
from noah_mesa.cli import main


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course") / "week 1"
    assert main(["lessons", str(folder)]) == 0
    return folder


def cells_of(file, kind):
    notebook = nbformat.read(file, as_version=4)
    nbformat.validate(notebook)
    return [cell.source for cell in notebook.cells if cell.cell_type == kind]


def code_of(file):
    installing, *cells = cells_of(file, "code")
    assert f"%pip install --quiet ./noah_mesa-{noah_mesa.__version__}-" in installing
    return "\n".join(cells)


def test_each_lesson_shows_its_world_first_and_has_answers_for_the_teacher_alone(folder):
    lessons = sorted(folder.glob("*.ipynb"))
    assert len(lessons) == 12
    for lesson in lessons:
        code, answers = code_of(lesson), code_of(folder / "answers" / lesson.name)
        assert code.index("animate(") < code.index("SEEDS")
        exercises = "\n".join(cells_of(lesson, "markdown")).count("## Exercise")
        assert code.count("# Your answer") == exercises >= 2
        assert '"answer"' not in lesson.read_text("utf-8")
        assert len(answers) > len(code)
        assert not any(word in answers for word in ("# Your answer", "assert ", "type: ignore"))


def test_the_lessons_use_only_public_names(folder):
    for lesson in folder.glob("answers/*.ipynb"):
        imports = [n for n in ast.walk(ast.parse(code_of(lesson))) if isinstance(n, ast.ImportFrom)]
        for node in imports:
            if node.module.split(".")[0] == "noah_mesa":
                public = __import__(node.module, fromlist=["__all__"]).__all__
                assert {alias.name for alias in node.names} <= set(public)


@pytest.mark.filterwarnings("ignore:FigureCanvasAgg is non-interactive")
def test_the_first_lesson_runs_with_its_answers(folder):
    made = {"__name__": "lesson"}
    code = code_of(folder / "answers" / "01_a_first_model.ipynb")
    exec(code.replace("SEEDS = 60", "SEEDS = 10"), made)
    plt.close("all")
    assert made["late"].mean() < made["seekers"].mean() - 5


def test_the_wheel_installs_and_writes_the_same_course(folder, tmp_path):
    [wheel] = folder.glob("*.whl")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-index"]
    subprocess.run([*pip, "--no-compile", "--target", tmp_path, wheel], check=True)
    assert (tmp_path / "noah_mesa" / "manual" / "lessons.md").is_file()
    subprocess.run([sys.executable, "-m", "noah_mesa", "lessons"], cwd=tmp_path, check=True)
    for file in filter(Path.is_file, [wheel, *folder.rglob("*.[im][pd]*")]):
        assert (tmp_path / "lessons" / file.relative_to(folder)).read_bytes() == file.read_bytes()


def test_it_writes_only_what_is_missing(noah):
    Path("lessons").mkdir()
    Path("lessons/01_a_first_model.ipynb").write_text("a week of work")
    status, out, _ = noah("lessons --no-answers")
    assert (status, "Left 1 file untouched" in out) == (0, True)
    assert Path("lessons/01_a_first_model.ipynb").read_text() == "a week of work"
    assert len(list(Path("lessons").rglob("*.ipynb"))) == 12


def test_a_file_is_no_folder(noah):
    Path("lessons").touch()
    assert "is not a folder" in noah.refusal("lessons")
