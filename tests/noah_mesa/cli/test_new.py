"""`noah new`."""

import shlex
from pathlib import Path

import pytest


def test_the_starter_scores_and_gets_home(noah):
    assert noah("new").status == 0
    game = noah.outcome("--strategy mine.py --animals 50 50 -T 100 --seed 1")
    assert (game["score"], game["stranded"]) == (200, 0)


def test_it_makes_the_folder_and_says_what_to_do_next(noah):
    status, out, _ = noah("new 'week 1/ann.py'")
    assert status == 0
    suggested = next(line for line in out.splitlines() if "noah check" in line)
    assert Path(shlex.split(suggested)[-1]).is_file()


def test_it_never_overwrites(noah):
    Path("mine.py").write_text("a week of work")
    assert "already exists" in noah.refusal("new mine.py")
    assert Path("mine.py").read_text() == "a week of work"


@pytest.mark.parametrize(
    ("name", "why"), [("mine", "must end in .py"), ("notes/mine.py", "cannot be written")]
)
def test_a_name_that_cannot_work_is_refused(noah, name, why):
    Path("notes").touch()
    assert why in noah.refusal(f"new {name}")
    assert [path.name for path in Path().iterdir()] == ["notes"]


@pytest.mark.parametrize(
    ("words", "file"),
    [("--model", "my_model.py"), ("--model ants.py", "ants.py"), ("ants.py --model", "ants.py")],
)
def test_it_writes_a_model_and_never_over_one(noah, words, file):
    assert noah(f"new {words}").status == 0
    assert [path.name for path in Path().iterdir()] == [file]
    Path(file).write_text(edited := Path(file).read_text() + "# mine\n")
    noah.refusal(f"new {words}")
    assert Path(file).read_text() == edited


def test_the_commands_that_it_suggests_for_a_model_work(noah):
    _, clip, sweep = (
        line.partition(" noah ")[2] for line in noah("new --model").out.split("\n")[1:4]
    )
    assert "population" in noah(f"{clip} --steps 5").out
    assert "In every run" in " ".join(noah(f"{sweep} --steps 5 --seeds 2").out.split())
    assert Path("clip.html").is_file()
    assert "the chance in a step" in noah("run --model my_model.py --help").out
