"""The experiment commands, and what they write."""

import json
import re
import shutil
import sys
from pathlib import Path

import pandas as pd
import pytest

from noah_mesa import load_results

TINY = "--rule map_size=12 --rule rain_warning=10 --animals 4 10 20 -T 30"
STORED = "results_format_1.db"


def test_one_command_gives_a_table_a_page_and_figures(noah):
    line = f"sweep {TINY} --strategy greedy --vary helpers=1,2 --vary sight=1:2 --seeds 2"
    status, out, _ = noah(f"{line} --report page.html")
    runs = load_results("results.db")
    assert status == 0
    assert re.search(rf"\n +1 +1 +{runs.score[:2].mean():.1f} ", out)
    assert sorted(path.name for path in Path("page-figures").iterdir()) == [
        "helpers-and-sight-greedy.png",
        "score-by-helpers.png",
        "score-by-sight.png",
    ]
    sources = re.findall(r'(?:src|href)="(.{5})', Path("page.html").read_text("utf-8"))
    assert sources == ["data:"] * 3
    assert f"Score       {runs.score[3]} of" in noah(f"replay results.db {runs.run[3][:8]}").out


@pytest.mark.skipif(sys.platform == "win32", reason="no file can have such a name there")
def test_a_students_name_stays_text(noah, walker):
    name = "=1+<b>$_$'.py"
    shutil.copy(walker, name)
    status, out, _ = noah(f'tournament "{name}" greedy {TINY} --ark 5 5 --seeds 1 --csv marks.csv')
    assert status == 0
    assert "within_noise" in out
    assert set(pd.read_csv("marks.csv").strategy) == {"greedy", f"'{name}"}
    assert noah("report --figures svg").status == 0
    page = Path("results.html").read_text("utf-8")
    assert "=1+&lt;b&gt;" in page
    assert "<b>" not in page
    assert [path.suffix for path in Path("results-figures").iterdir()] == [".svg"]


def test_what_tune_saves_can_be_run(noah, walker):
    line = f"tune walker.py {TINY} --set reach=99 --vary reach=1:3 --trials 3 --seeds 1"
    status, out, _ = noah(f"{line} --test-seeds 2 --save best/tuned.json")
    assert status == 0
    assert out.endswith("noah run best/tuned.json --trust\n")
    after = load_results("results.db").query("stage == 'after'").iloc[0]
    assert json.loads(Path("best/tuned.json").read_text())["settings"] == {"reach": after.reach}
    assert (
        noah.outcome(f"best/tuned.json --trust --seed {after.seed}", rules="")["score"]
        == after.score
    )


def test_sensitivity_has_parameters_of_its_own(noah):
    status, out, _ = noah(f"sensitivity {TINY} --helpers 2 --strategy greedy --samples 2")
    assert status == 0
    assert len(re.findall(r"^(helpers|sight|speed|flock_size|animal_move\w+) ", out, re.M)) == 5


@pytest.mark.parametrize(("name", "read"), [("r.csv", pd.read_csv), ("r.parquet", pd.read_parquet)])
def test_export(noah, inputs, name, read):
    assert noah(f"export {STORED} --out {name}").status == 0
    runs, exported = load_results(STORED), read(name)
    assert list(exported.columns) == list(runs.columns)
    pd.testing.assert_frame_equal(
        exported[["run", "seed", "score"]], runs[["run", "seed", "score"]]
    )
    assert list(exported.error.isna()) == list(runs.error.isna())


@pytest.mark.parametrize(("command", "name"), [("export", "zoo.csv"), ("report", "zoo.html")])
def test_a_file_that_was_not_named_is_replaced_only_if_it_is_ours(noah, command, name):
    noah(f"sweep {TINY} --strategy greedy --seeds 1 --out zoo.db")
    Path(name).write_text("species,population\nlion,6\n")
    assert "is left as it is" in noah.refusal(f"{command} zoo.db")
    assert "lion" in Path(name).read_text()
    assert noah(f"{command} zoo.db --out {name}").status == 0
    assert noah(f"{command} zoo.db").status == 0


def test_a_replaced_report_takes_its_figures_with_it_and_no_other_file(noah):
    line = f"sweep {TINY} --strategy greedy --seeds 1 --report page.html"
    noah(f"{line} --vary helpers=1,2")
    Path("page-figures/mine.png").write_bytes(b"mine")
    noah(f"{line} --vary sight=1,2")
    left = sorted(path.name for path in Path("page-figures").iterdir())
    assert left == ["mine.png", "score-by-sight.png"]


def test_parquet_without_pyarrow_names_the_install_command(noah, inputs, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert "noah-mesa[parquet]" in noah.refusal(f"export {STORED} --out r.parquet")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("sweep --vary helpers", "must be NAME=VALUES"),
        ("sweep --vary helpers=1 --vary helpers=2", "twice"),
        ("sweep --vary helpers=", "has no values"),
        ("sweep --workers 0", "workers: must be a whole number"),
        ("sweep --timeout soon", "timeout: must be a number"),
        ("sweep --report page.txt", "must name a .html file"),
        ("sweep --out species.csv", "is not a results file"),
        ("sweep --out .", "cannot be read"),
        ("tournament greedy --csv marks.xlsx", "must name a .csv file"),
        ("sweep --out x.html --report ./x.html", "--report: x.html is also --out"),
        ("tournament greedy --species species.csv --csv species.csv", "is also an input"),
        ("tune greedy course_map.json --save ./course_map.json", "is also an input"),
        ("tune greedy --suite . --save course_map.json", "is also an input"),
        ("tune greedy run_format_1 --save run_format_1/scenario.json", "is also an input"),
        ("report absent.db", "absent.db: cannot be read"),
        (f"export {STORED} --out {STORED}", "must name a .csv or .parquet file"),
        (f"replay {STORED} xyz", "0 runs"),
    ],
)
def test_bad_input_gets_one_line(noah, inputs, line, words):
    assert words in noah.refusal(line)


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8"), (";", "cp1252")])
def test_marks_keep_what_the_teacher_has_added(noah, separator, encoding):
    def marked(entries, seeds):
        assert noah(f"tournament {entries} {TINY} --ark 5 5 --seeds {seeds} --csv m.csv")[0] == 0
        return pd.read_csv("m.csv", dtype=str, keep_default_na=False).set_index("strategy")

    table = marked("greedy random sectors planner", 1).reset_index()
    notes = {"greedy": 'Müller; said "fine",\n  late', "sectors": "-2,5", "random": "007"}
    table.insert(0, "rank", table.pop("rank"))
    table.insert(2, "note", table.strategy.map(notes))
    table = pd.concat([table, pd.DataFrame([{"strategy": "absent"}])]).assign(score="")
    table.to_csv("m.csv", sep=separator, encoding=encoding, index=False)

    again = marked("random greedy sheepdog", 2)
    assert dict(again.note) == notes | {"sheepdog": "", "absent": ""}
    assert (again.games["greedy"], again["rank"]["sectors"], set(again.score)) == ("8", "", {""})
    assert dict(marked("random greedy sheepdog", 2).note) == dict(again.note)


def test_marks_keep_the_teachers_layout_and_the_rows_that_formulas_name(noah):
    command = f"tournament greedy random {TINY} --ark 5 5 --seeds 1 --csv m.csv"
    noah(command)
    table = pd.read_csv("m.csv").iloc[::-1].assign(Imports="none", mark=["=E2*10", "=E3*10"])
    table.insert(0, "Rules", "broken")
    table.to_csv("m.csv", index=False)
    noah(command)
    theirs = ["strategy", "Rules", "Imports", "mark"]
    again = pd.read_csv("m.csv")
    assert (list(again), again[theirs].to_numpy().tolist()) == (
        list(table),
        table[theirs].to_numpy().tolist(),
    )


def test_a_file_that_would_lose_something_is_left_as_it_is(noah):
    Path("class.csv").write_text("name,grade\nAda,1\n")
    assert "left as it is" in noah.refusal("tournament greedy --csv class.csv")
    assert not Path("results.db").exists()

    noah(f"sweep {TINY} --strategy greedy --seeds 1")
    noah("export --out runs.csv")
    pd.read_csv("runs.csv").assign(note="odd").to_csv("runs.csv", sep=";", index=False)
    assert "'note' that would be lost" in noah.refusal("export --out runs.csv")
