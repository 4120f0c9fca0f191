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
