"""`noah mark`, from a platform's zip to the gradebook and the pages."""

import base64
import csv
import gzip
import html
import io
import json
import re
import shutil
import sys
import zipfile
from contextlib import chdir, redirect_stdout
from pathlib import Path

import pytest

import noah_mesa
from noah_mesa import load_results
from noah_mesa.cli import main
from noah_mesa.core.errors import InputError
from noah_mesa.teaching.marking.grades import Rule
from noah_mesa.teaching.trials import TRIALS

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the sandbox needs Linux")

GREEDY = (Path(noah_mesa.agents.__file__).parent / "strategies/greedy.py").read_text()
IDLE = "from noah_mesa import Strategy\nclass Mine(Strategy):\n    pass\n"
FAILING = IDLE + "    def move(self, view, heard):\n        assert view.turn < 9, '<i>oops</i>'\n"
SHARING = GREEDY.replace("    def move(", "    seen = []\n    def move(", 1)
SHARING += "\nmove = Greedy.move\nGreedy.move = lambda s, v, h: s.seen.append(1) or move(s, v, h)\n"
ODD, SEED = "=1+1 <b>Odd", "418273645091827"
CLASS = {
    "Ada Copy": {"mine.py": GREEDY},
    "Bea Copy": {"mine (1).py": GREEDY.replace("\n", "\r\n"), "before.py": IDLE},
    "Cal Import": {"mine.py": "from noah_mesa import Planner\nclass Mine(Planner): pass"},
    "Dee Share": {"mine.py": SHARING},
    "Eli Fail": {"mine.py": FAILING},
    "Fay Broken": {"work.zip": "no zip at all"},
    ODD: {"mine.py": IDLE},
}
MARK = "mark class.zip --suite suite --seeds 3"


def download(students):
    with zipfile.ZipFile("class.zip", "w") as archive:
        for number, (student, files) in enumerate(students.items(), 100):
            for name, text in files.items():
                archive.writestr(f"{student}_{number}_assignsubmission_file/{name}", text)


def rows(path, key="student"):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return {row[key]: row for row in csv.DictReader(file)}


def all_text(page):
    """With what its replays hold."""
    text = html.unescape(html.unescape(Path(page).read_text("utf-8")))
    clips = re.findall(r'type="application/gzip">([^<]*)', text)
    return text + "".join(gzip.decompress(base64.b64decode(one)).decode() for one in clips)


@pytest.fixture(scope="module", autouse=True)
def one_short_trial():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("noah_mesa.teaching.trials.TRIALS", {"crowd": TRIALS["crowd"]})
        yield


@pytest.fixture(scope="module")
def first(tmp_path_factory, one_short_trial):
    with chdir(folder := tmp_path_factory.mktemp("marked")), redirect_stdout(io.StringIO()) as out:
        Path("suite").mkdir()
        for name, helpers in {"few": 1, "many": 3}.items():
            rules = {"map_size": 40, "rain_warning": 60}
            world = {"helpers": helpers, "animals": [6] * 8, "turns": 150, "rules": rules}
            Path(f"suite/{name}.json").write_text(json.dumps(world))
        download(CLASS)
        people = [*enumerate(list(CLASS)[:-1], 100), (999, "No Show")]
        lines = [f"Participant {number},{name},,10.00," for number, name in people]
        header = "Identifier,Full name,Grade,Maximum Grade,Feedback comments"
        Path("book.csv").write_text("\n".join([header, *lines]))
        grades = "A=0.9*planner,B=0.5*greedy,D=0.01,F"
        assert (
            main([*MARK.split(), "--gradebook", "book.csv", "--grades", grades, "--seed", SEED])
            == 0
        )
    return folder, out.getvalue()


@pytest.fixture
def marked(first, noah, tmp_path):
    """What the command has printed. Its files are in the current folder."""
    shutil.copytree(first[0], tmp_path, dirs_exist_ok=True)
    return first[1]


def test_each_student_has_one_row(marked):
    marks = rows("marks/marks.csv")
    assert sorted(marks) == sorted([*list(CLASS)[:-1], f"'{ODD}"])
    ada, bea, cal, dee, eli, fay = (marks[name] for name in list(CLASS)[:-1])
    runs = load_results("marks/private/results.db").groupby("strategy").share.mean()
    assert float(ada["share"]) == float(bea["share"]) == pytest.approx(runs["greedy"])
    assert float(ada["low"]) < float(ada["share"]) < float(ada["high"])
    assert (ada["identical"], bea["identical"]) == ("Bea Copy (mine (1).py)", "Ada Copy (mine.py)")
    assert (ada["grade"] in "AB", ada["faults"], ada["error"]) == (True, "", "")
    assert "before.py" in bea["notes"]
    assert (cal["grade"], cal["imports"]) == ("D", "planner")
    assert "would earn A, but it imports" in cal["notes"]
    assert (dee["share"], dee["grade"], dee["faults"]) == (ada["share"], "F", "shared state")
    assert (eli["share"], eli["failures"], eli["low"]) == ("0.0", "6", "")
    assert (fay["share"], fay["high"], fay["grade"]) == ("0.0", "", "F")
    assert "work.zip" in fay["error"]


def test_the_gradebook_is_filled_in(marked):
    book = rows("marks/upload.csv", "Full name")
    assert [book[name]["Grade"] for name in ("Cal Import", "Dee Share", "No Show")] == [
        "3.33",
        "0",
        "",
    ]
    assert f"with no row of their own there: {ODD}\n" in marked
    assert "with no submission: No Show\n" in marked


def test_a_students_page(marked):
    page = Path("marks/feedback/Eli Fail.html").read_text("utf-8")
    assert "mine.py, line 5: assert view.turn &lt; 9" in page
    assert "<i>oops" not in page
    assert page.count("<iframe") == 1
    assert all(f">{word}<" in page for word in ("few", "many", "greedy", "planner"))
    assert len(list(Path("marks/feedback").iterdir())) == len(CLASS)


def test_no_page_shows_a_seed_and_no_students_page_a_classmate(marked):
    seeds = {SEED, *map(str, load_results("marks/private/results.db").seed)}
    for page in [*Path("marks/feedback").iterdir(), Path("marks/index.html")]:
        text = all_text(page).replace(",", "")
        assert not [seed for seed in seeds if seed in text]
        named = [student for student in CLASS if student in text]
        assert len(named) == (len(CLASS) if page.name == "index.html" else 1)
    assert SEED[:9] not in marked + Path("marks/marks.csv").read_text("utf-8-sig")
    assert Path("marks/private").stat().st_mode & 0o077 == 0


def test_the_leaderboard(marked, noah):
    page = Path("marks/index.html").read_text("utf-8")
    assert "<b>Odd" not in page
    assert page.count("<iframe") == 3
    ada = re.search(r"(?s)>Ada Copy</a>.*?</tr>", page)[0]
    bea = re.search(r"<b>#(\d)</b>\s*<a[^>]*>Bea Copy", page)[1]
    equals = re.findall(r'<td class="text">([^<]*)</td>', ada)[0]
    spans = [[int(end) for end in span.split(" to ")] for span in equals.split(",")]
    assert any(span[0] <= int(bea) <= span[-1] for span in spans)

    assert noah(f"{MARK} --hide-names").status == 0
    assert not [
        student for student in CLASS if student.split()[0] + " " in all_text("marks/index.html")
    ]


def test_again_it_plays_only_new_work_and_keeps_the_teachers_column(marked, noah):
    before = load_results("marks/private/results.db")
    lines = Path("marks/marks.csv").read_text("utf-8-sig").splitlines()
    Path("marks/marks.csv").write_text(
        "\n".join([f"{lines[0]},essay", *(f"{x},7" for x in lines[1:])])
    )
    download(CLASS | {"Eli Fail": {"mine.py": IDLE}, "Gil Late": {"mine.py": GREEDY + "# late"}})
    Path("class.zip").rename("class (1).zip")

    assert noah(MARK.replace("class.zip", "'class (1).zip'")).status == 0
    after = load_results("marks/private/results.db")
    assert len(after) == len(before) + 2 * 6
    assert set(after.seed) == set(before.seed)
    assert set(before.seconds.dropna()) < set(after.seconds)
    assert not Path("marks/upload.csv").exists()
    assert Path("marks/outdated-upload.csv").exists()
    marks = rows("marks/marks.csv")
    assert marks["Gil Late"]["share"] == marks["Ada Copy"]["share"]
    assert (marks["Eli Fail"]["error"], marks["Eli Fail"]["essay"]) == ("", "7")


def test_no_text_or_name_of_a_students_stops_the_command(marked, noah):
    def notebook(code):
        cell = {"cell_type": "code", "source": code, "metadata": {}, "outputs": []}
        return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [cell]})

    long_name = IDLE.replace("Mine", "First") + IDLE.replace("Mine", "M" * 140_000)
    others = {
        "Long": {"work.ipynb": notebook(long_name)},
        "Many": {"work.ipynb": notebook("x=1;" * 200_000)},
        "Wide": {"mine.py": IDLE, "é" * 200 + ".txt": "data"},
    }
    download({"Ada Copy": CLASS["Ada Copy"]} | others)
    assert noah(MARK).status == 0
    marks = rows("marks/marks.csv")
    assert sorted(marks) == ["Ada Copy", *others]
    assert marks["Ada Copy"]["error"] == ""
    assert "20,000 lines" in marks["Many"]["error"]


def test_a_built_in_suite_gets_secret_seeds_and_dates(noah):
    Path("class").mkdir()
    Path("class/ada.py").write_text(IDLE)
    runs = []
    for out in "one", "two":
        line = f"mark class --out {out} --suite marking-rules --seeds 1 --helpers 1 --grades A=1"
        assert noah(line).status == 0
        runs.append(load_results(f"{out}/private/results.db"))
    assert set(runs[0].seed).isdisjoint(runs[1].seed)
    assert min(runs[0].seed) > 10**14
    assert set(runs[0].turns) != set(runs[1].turns)
    assert runs[0].groupby("scenario").turns.nunique().max() == 1


def test_another_model_and_a_copy_of_it(noah):
    library = Path(noah_mesa.__file__).parent / "library" / "tyrrell"
    shutil.copytree(library, "copy")
    Path("class").mkdir()
    shutil.copy(library / "starter.py", "class/ada.py")
    for out, model in {"ours": "tyrrell", "theirs": "copy/model.py"}.items():
        status, _, err = noah(f"mark class --model {model} --seeds 2 --steps 40 --out {out}")
        assert status == 0, err
        assert rows(f"{out}/marks.csv")["ada"]["error"] == ""
        assert "It found no fault" in Path(out, "feedback/ada.html").read_text("utf-8")


def test_with_no_sandbox_to_be_had_it_refuses_unless_the_code_is_trusted(marked, noah, monkeypatch):
    monkeypatch.setattr("noah_mesa.seats.sandbox._started", noah_mesa.seats.sandbox.Sandbox)
    monkeypatch.setattr("noah_mesa.seats.sandbox.sys", type("sys", (), {"platform": "darwin"}))
    download({"Ada Copy": CLASS["Ada Copy"]})
    for command in MARK, "check class.zip", "tournament class.zip":
        assert re.search("no sandbox.*Landlock.*--no-sandbox", noah.refusal(command))
    share = rows("marks/marks.csv")["Ada Copy"]["share"]
    assert noah(f"{MARK} --no-sandbox").status == 0
    assert [row["share"] for row in rows("marks/marks.csv").values()] == [share]
    assert [page.stem for page in Path("marks/feedback").iterdir()] == ["Ada Copy"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("mark absent.zip", "absent.zip"),
        ("mark . --out marks", "lies among the submissions"),
        (f"{MARK} --out book.csv", "is a file"),
        (f"{MARK} --out site", "index.html exists"),
        (f"{MARK} --seed 5", "was marked on another"),
        (f"{MARK} --gradebook marks/upload.csv", "is also an input"),
        (f"{MARK} --gradebook absent.csv", "cannot be read"),
        (f"{MARK} --column Ark", "give that too"),
        (f"{MARK} --grades A=gredy", "Did you mean 'greedy'"),
        (f"{MARK} --model schelling", "nothing to mark"),
    ],
)
def test_bad_input_changes_nothing(marked, noah, line, cause):
    Path("site").mkdir()
    Path("site/index.html").write_text("my own")
    files = [Path("site/index.html"), *Path("marks").glob("*.*"), Path("marks/private/seed.txt")]
    before = [file.read_bytes() for file in files]
    assert cause in noah.refusal(line)
    assert [file.read_bytes() for file in files] == before


@pytest.mark.parametrize(
    ("rule", "share", "grade", "fraction"),
    [
        ("A=planner,B=0.5*greedy+0.5*planner,C=greedy,D=0.8*greedy,F", 0.55, "B", 0.75),
        ("A=planner,B=0.5*greedy+0.5*planner,C=greedy,D=0.8*greedy,F", 0.39, "F", 0),
        ("10 = Planner, 7.5 = greedy + -0.1", 0.4, "7.5", 0.75),
        ("10=planner,7.5=greedy", 0.1, "0", 0),
        ("1=planner,2=greedy,5", 0.5, "2", 0.5),
        ("pass=.3,fail", 0.3, "pass", 1),
    ],
)
def test_a_rule(rule, share, grade, fraction):
    means = {"greedy": 0.5, "planner": 0.6}
    assert Rule(rule, means).grade(share, means)[:2] == (grade, fraction)


@pytest.mark.parametrize("rule", ["A", "A=1,B,C=2", "A=1,A=2", "=1", "A=1=2", "A=__import__('os')"])
def test_a_bad_rule(rule):
    with pytest.raises(InputError, match="--grades"):
        Rule(rule, ["greedy"])
