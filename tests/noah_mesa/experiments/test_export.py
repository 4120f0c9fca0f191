"""What is exported reads back the same, and its rows replay."""

import csv
from dataclasses import dataclass
from pathlib import Path

import mesa
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from noah_mesa import Greedy, export, load_results, replay, report, summarize, sweep

FORMATS = {"csv": pd.read_csv, "parquet": pd.read_parquet}
WORDS = ["-a", "=1", "'=1", "NA", "007", "7", "", "x\ry", 'a "b",\nc', " pad ", "True", "李明"]
CELLS = st.text("'=-07.e\",\r\n NA") | st.integers() | st.floats(allow_nan=False)


class Echo(mesa.Model):
    def __init__(self, word: str = "a", n: int | None = None, size=None, p: float = 0.1, rng=None):
        super().__init__(rng=rng)
        self.given = word, n, size, p
        self.datacollector = mesa.DataCollector({"pair": lambda m: [1, 2], "self": "steps"})

    def step(self):
        self.datacollector.collect(self)


@pytest.fixture(scope="module")
def echoes():
    vary = {"word": WORDS, "n": [None, 2**60 + 1], "size": [5, "auto"]}
    return sweep(vary, model_class=Echo, p=0.1 + 0.2, steps=1, seeds=1, workers=1)


@pytest.mark.parametrize("kind", FORMATS)
def test_any_value_reads_back_and_every_row_replays(echoes, kind):
    export(echoes, f"runs.{kind}")
    back = load_results(f"runs.{kind}")
    assert (
        back.astype(object)
        .where(back.notna(), None)
        .equals(echoes.astype(object).where(echoes.notna(), None))
    )
    wanted = {(w, n, s, 0.1 + 0.2) for w in WORDS for n in (None, 2**60 + 1) for s in (5, "auto")}
    for table in (back, FORMATS[kind](f"runs.{kind}")):
        assert {replay(row, model_class=Echo).given for _, row in table.iterrows()} == wanted


@pytest.mark.parametrize("kind", FORMATS)
def test_the_games_runs_series_and_tables_read_back_and_replay(tiny, kind, capsys):
    vary = {"strategy": ["greedy", "random"], "population": [3, "mixed"]}
    game = {name: value for name, value in tiny.items() if name not in ("populations", "turns")}
    runs = sweep(vary, species=2, seeds=2, series_every=9, tables=["species"], out="r.db", **game)
    for part in ({"series": True}, {"table": "species"}, {}):
        written = export("r.db", f"r.{kind}", **part)
        assert_frame_equal(load_results(f"r.{kind}"), written, check_dtype=not part)
    assert_frame_equal(summarize(f"r.{kind}")["sweep"], summarize(runs)["sweep"])
    rows = FORMATS[kind](f"r.{kind}").iterrows()
    assert [replay(row).score for _, row in rows] == list(runs.score)
    assert "another game" not in capsys.readouterr().err


@settings(max_examples=40, derandomize=True, suppress_health_check=list(HealthCheck))
@given(st.lists(CELLS, min_size=1))
def test_any_cells_come_back_from_csv(cells):
    marks = {"seed": 1, "experiment": "sweep", "run": "1e5", "error": None}
    export(pd.DataFrame({"-x": pd.Series(cells, dtype=object)} | marks), "cells.csv")
    back = load_results("cells.csv")
    assert (list(back["-x"]), set(back["run"])) == (cells, {"1e5"})


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("zoo.csv", b"species,population\nlion,2\n", "it has no column seed"),
        ("cut.csv", b"seed,experiment,run,error\n1,sweep,a,\n2,sw", "a row is not whole"),
        ("r.parquet", b"PAR1", "is not a table of runs"),
        ("r.csv", b"", "is not a table of runs"),
    ],
)
def test_another_file_is_refused(name, data, words):
    Path(name).write_bytes(data)
    with pytest.raises(ValueError, match=f"{name}: .*{words}"):
        load_results(name)


def test_an_export_does_not_replace_the_file_that_it_reads(echoes):
    export(echoes, "runs.csv")
    with pytest.raises(ValueError, match="is also an input"):
        export("runs.csv")


@pytest.mark.parametrize(
    "cells", [{"animal_class": "a.py"}, {"parameters": '{"helper_class": "a.py"}'}]
)
def test_a_row_that_was_edited_to_name_a_file_does_not_run_it(tiny, cells):
    Path("a.py").write_text("open('ran', 'w').close()")
    row = sweep({}, strategy="random", seeds=1, **tiny).iloc[0]
    with pytest.raises(ValueError, match="must be one whole row"):
        replay(dict(row) | cells)
    assert not Path("ran").exists()


def test_notes_in_an_export_and_a_picture_of_the_users_outlast_the_next_ones(tiny):
    sweep({"sight": [1, 2]}, strategy="random", seeds=1, out="r.db", **tiny)
    export("r.db")
    export("r.db").assign(notes="mine").to_csv("r.csv", index=False)
    with pytest.raises(ValueError, match="has a column 'notes' that would be lost"):
        export("r.db")

    Path("r-figures").mkdir()
    Path("r-figures/score-by-sight.png").write_bytes(b"mine")
    report("r.db")
    report("r.db")
    assert Path("r-figures/score-by-sight.png").read_bytes() == b"mine"
    assert len(list(Path("r-figures").iterdir())) == 2


@pytest.mark.parametrize(
    ("score", "separator", "cause"),
    [("1,204", ",", "column score has '1,204'"), (1204, "\t", "not separated by commas")],
)
@pytest.mark.filterwarnings("ignore::pandas.errors.ParserWarning")
def test_what_a_spreadsheet_has_respelled_is_refused_with_the_cause(tiny, score, separator, cause):
    runs = sweep({}, strategy="random", seeds=1, **tiny)
    runs.assign(score=score).to_csv("runs.csv", sep=separator, index=False)
    with pytest.raises(ValueError, match=cause):
        load_results("runs.csv")


def test_an_export_with_every_cell_quoted_is_refused_with_that_cause(tiny):
    runs = sweep({}, strategy="random", seeds=1, **tiny)
    runs.to_csv("runs.csv", index=False, quoting=csv.QUOTE_ALL)
    with pytest.raises(ValueError, match="every cell is quoted"):
        load_results("runs.csv")


def test_varied_text_keeps_its_leading_zeros(tiny):
    runs = sweep({"word": "100,007,010"}, model_class=Echo, steps=1, seeds=1)
    assert list(runs["word"]) == ["007", "010", "100"]

    class Coded(Greedy):
        @dataclass(frozen=True)
        class Settings(Greedy.Settings):
            code: str | None = None

    runs = sweep({"code": "007,010"}, strategy=Coded, seeds=1, **tiny)
    assert list(runs["code"]) == ["007", "010"]
