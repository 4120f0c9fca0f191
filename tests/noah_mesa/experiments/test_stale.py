"""A stored run is reused only while all that it read is unchanged."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest

from noah_mesa import load_results, summarize, sweep

MODEL = """
import glob, json, os, sqlite3, subprocess, sys, tempfile
from pathlib import Path
import mesa, numpy as np, pandas as pd
{top}
class Town(mesa.Model):
    def __init__(self, file="rate.txt", rng=None):
        super().__init__(rng=rng)
        self.file, self.rate = file, 0
        self.datacollector = mesa.DataCollector({{"rate": "rate"}})

    def step(self):
        with open("played.log", "a") as log:
            log.write("x")
        {body}
"""


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)


def town(body, top="", name="town.py"):
    write(name, MODEL.format(top=top, body=body))
    return name


def rates(model="town.py", out="r.db", **more):
    runs = sweep(**{"model_class": model, "steps": 1, "seeds": 3, "workers": 1, "out": out} | more)
    assert list(runs.error.dropna()) == []
    return list(runs.rate)


def played():
    count = len(Path("played.log").read_text())
    Path("played.log").write_text("")
    return count


READERS = {
    "open": "int(open('rate.txt').read())",
    "beside the model": "int(Path(__file__).with_name('rate.txt').read_text())",
    "pandas": "pd.read_csv('rate.txt', header=None).iloc[0, 0]",
    "NumPy": "int(np.loadtxt('rate.txt'))",
    "read and write": "int(open('rate.txt', 'r+').read())",
}


@pytest.mark.parametrize("reader", READERS)
def test_an_edited_data_file_is_played_anew_and_kept_apart(reader, capsys):
    town(f"self.rate = {READERS[reader]}")
    write("rate.txt", "1")
    assert (rates(), rates(), played()) == ([1] * 3, [1] * 3, 3)
    write("rate.txt", "2")
    assert (rates(), played()) == ([2] * 3, 3)
    assert capsys.readouterr().err.count("rate.txt differs from its older runs") == 1
    assert sorted(summarize("r.db")["sweep"].rate) == [1, 2]
    write("rate.txt", "1")
    assert (rates(), played()) == ([1] * 3, 0)


def test_only_the_runs_that_read_it_are_played_anew():
    town("self.rate = int(open(self.file).read())")
    for name in "ab":
        write(name, "1")
    rates(vary={"file": ["a", "b"]}, seeds=1)
    write("b", "2")
    assert (rates(vary={"file": ["a", "b"]}, seeds=1), played()) == ([1, 2], 3)
    by_model = load_results("r.db").groupby("model").rate
    assert sorted(map(sorted, by_model.agg(list))) == [[1], [1, 2]]  # the last sweep is whole


def test_a_file_that_appears_counts_and_a_failure_for_want_of_it_does_not_last():
    town("self.rate = int(np.loadtxt('rate.txt')) + sum(len(open(f).read()) for f in files())",
         top="def files(): return glob.glob('*.part')")  # fmt: skip
    assert sweep(model_class="town.py", steps=1, seeds=3, out="r.db").error.notna().all()
    write("rate.txt", "1")
    write("a.part", "xx")
    assert (rates(), len(load_results("r.db"))) == ([3] * 3, 3)


SEARCHES = {
    "one kind": ("Path('data').glob('*.txt')", "data/a.txt", "data/b.txt"),
    "beside its log": ("Path().glob('*.txt')", "a.txt", "b.txt"),
    "every kind": ("Path('data').iterdir()", "data/a.txt", "data/b.tsv"),
    "in a new folder": ("Path().rglob('*.txt')", "a.txt", "numba/b.txt"),
}


@pytest.mark.parametrize(("files", "first", "second"), SEARCHES.values(), ids=SEARCHES)
def test_a_new_file_in_a_folder_that_is_searched_counts(files, first, second):
    town(f"self.rate = sum(int(file.read_text()) for file in {files})")
    write(first, "1")
    rates()
    write("notes.md", "")
    assert (rates(), played()) == ([1] * 3, 3)
    for number in (2, 3):
        write(second, str(number))
        assert rates() == [1 + number] * 3


@pytest.mark.parametrize("name", ["data/a.parquet", "data"])
def test_a_parquet_file_counts(name):
    town(f"self.rate = pd.read_parquet({name!r}).rate[0]")
    Path("data").mkdir()
    for rate in (1, 2):
        pd.DataFrame({"rate": [rate]}).to_parquet("data/a.parquet")
        assert (rates(), rates(), played()) == ([rate] * 3, [rate] * 3, 3)


@pytest.mark.parametrize("journal", ["delete", "wal"])
def test_a_database_counts(journal):
    town("self.rate = sqlite3.connect('in.db').execute('PRAGMA user_version').fetchone()[0]")
    with closing(sqlite3.connect("in.db")) as db:
        db.execute(f"PRAGMA journal_mode = {journal}")
        for rate in (1, 2):
            db.execute(f"PRAGMA user_version = {rate}")
            assert rates() == [rate] * 3


WRITERS = {
    "a temporary file": (
        "with tempfile.TemporaryDirectory() as d: Path(d, 'a').touch(); Path(d, 'a').read_text()"
    ),
    "a count": "Path('count.txt').write_text(Path('count.txt').read_text() + 'x')",
    "by a program": (
        "subprocess.run([sys.executable, '-c', 'print(1, file=open(\"count.txt\", \"a\"))']); "
        "Path('count.txt').read_text()"
    ),
    "Parquet": "pd.DataFrame({'a': [os.urandom(4)]}).to_parquet('a.pq'); pd.read_parquet('a.pq')",
    "a folder of it": "pd.DataFrame({'a': [1], 'b': [2]}).to_parquet('out', partition_cols=['a'])",
}


@pytest.mark.parametrize("writer", WRITERS)
def test_what_a_run_writes_by_itself_is_no_input(writer):
    write("count.txt", "")
    town(WRITERS[writer])
    assert (rates(), rates(), played()) == ([0] * 3, [0] * 3, 3)
    assert len(summarize("r.db")["sweep"]) == 1


@pytest.mark.parametrize("out", ["r.db", None])
def test_a_copy_of_the_model_in_another_folder_reads_its_own_data(out):
    for rate, folder in enumerate("ab"):
        model = town(f"self.rate = {READERS['beside the model']}", name=f"{folder}/town.py")
        write(f"{folder}/rate.txt", str(rate))
        assert rates(model, out) == [rate] * 3


def test_a_timeout_in_a_module_that_is_mended_does_not_last():
    town("from . import late")
    write("late.py", "while True: pass")
    asked = {"seeds": 1, "timeout": 0.3}
    assert "timed out" in sweep(model_class="town.py", steps=1, out="r.db", **asked).error[0]
    write("late.py", "")
    assert rates(**asked) == [0]


# The top of the model's file, its step, that file, the module to edit, and the user's script.
LAZY, PLAIN = "import params; self.rate = params.RATE", "self.rate = params.RATE"
MODULES = {
    "in a method": ("", LAZY, "town.py", "params.py", "model = 'town.py'"),
    "in a class's method": ("", LAZY, "town.py", "params.py", "from town import Town as model"),
    "imported already": (
        "import params", PLAIN, "town.py", "params.py", "import params; model = 'town.py'"
    ),
    "in a package": (
        "from pkg import params", PLAIN, "pkg/town.py", "pkg/params.py", "model = 'pkg/town.py'"
    ),
    "by its module": (
        "import pkg.params", "self.rate = pkg.params.RATE", "pkg/town.py", "pkg/params.py",
        "model = 'pkg.town:Town'",
    ),
}  # fmt: skip


@pytest.mark.parametrize(("top", "body", "name", "module", "script"), MODULES.values(), ids=MODULES)
def test_an_edited_module_is_played_anew(top, body, name, module, script):
    town(body, top, name)
    write(module, "RATE = 1")
    write(
        "study.py",
        f"""
import os
from pathlib import Path
from noah_mesa import sweep
{script}
def rates(seeds):
    print(*sweep(model_class=model, steps=1, seeds=seeds, workers=1, out="r.db").rate)
rates(3), rates(3)
before = os.stat({module!r})
Path({module!r}).write_text("RATE = 2")
os.utime({module!r}, ns=(before.st_atime_ns, before.st_mtime_ns))  # as within one second
rates(3)
""",
    )
    printed = subprocess.check_output([sys.executable, "study.py"], text=True)
    assert (printed.splitlines(), played()) == (["1 1 1", "1 1 1", "2 2 2"], 6)


def test_data_that_a_class_keeps_is_read_by_every_run():
    from mesa import DataCollector, Model

    class Keeper(Model):
        def __init__(self, rng=None):
            super().__init__(rng=rng)
            if not hasattr(type(self), "rate"):
                type(self).rate = int(Path("rate.txt").read_text())
            self.datacollector = DataCollector({"rate": "rate"})

    for rate in (1, 2):
        write("rate.txt", str(rate))
        assert rates(Keeper) == [rate] * 3


@pytest.mark.parametrize(("reader", "rows"), [("1", 3), (READERS["open"], 6)])
def test_runs_of_a_release_that_noted_no_files_are_played_again_and_none_is_lost(reader, rows):
    town(f"self.rate = {reader}")
    write("rate.txt", "1")
    rates()
    with closing(sqlite3.connect("r.db")) as db, db:
        db.execute("UPDATE runs SET parameters = json_remove(parameters, '$.reads', '$.place')")
    assert (rates(), rates(), played()) == ([1] * 3, [1] * 3, 6)
    assert list(summarize("r.db")["sweep"].runs) == [3] * (rows // 3)


@pytest.mark.parametrize("top", ["", "import mesa.visualization"], ids=["plain", "with Solara"])
def test_a_project_that_has_moved_keeps_its_runs(top, monkeypatch):
    monkeypatch.syspath_prepend(Path("deleted").absolute())  # as a Dask scheduler leaves one
    town(f"self.rate = {READERS['open']}", top, name="a/town.py")
    write("a/rate.txt", "1")
    os.chdir("a")
    rates()
    os.chdir(shutil.copytree(".", "../b"))
    assert (rates(), played()) == ([1] * 3, 3)
