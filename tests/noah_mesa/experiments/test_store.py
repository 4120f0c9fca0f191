"""Results files: extending, resuming, replaying, and files that must be left alone."""

import sqlite3
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest
from matplotlib.figure import Figure
from pandas.testing import assert_frame_equal

from noah_mesa import Greedy, Rules, load_results, plot_sweep, replay, summarize, sweep
from noah_mesa.experiments.store.database import address_of
from noah_mesa.experiments.store.store import Store

STORED_SWEEP = {
    "vary": {"helpers": [1, 3]},
    "strategy": "walker.py",
    "rules": Rules(map_size=12, rain_warning=10),
    "populations": [4, 10, 20],
}


def execute(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def test_more_seeds_and_values_extend_a_file_and_repeat_no_run(tiny, untimed):
    first = sweep({"helpers": [3]}, seeds=1, strategy="greedy", out="r.db", **tiny)
    sweep({"helpers": [1, 3]}, seeds=2, strategy="greedy", out="r.db", **tiny)
    at_once = sweep({"helpers": [3, 1]}, seeds=2, strategy="greedy", **tiny)
    extended = load_results("r.db")
    assert_frame_equal(untimed(extended), untimed(at_once))
    assert extended.set_index("run").seconds[first.run[0]] == first.seconds[0]


def test_format_1_opens_and_replays_and_is_kept_apart_from_new_runs(stored, walker, capsys):
    before, runs = stored.read_bytes(), load_results(stored).query("experiment == 'sweep'")
    played = list(zip(runs.helpers, runs.seed, runs.score, strict=True))
    assert played == [(1, 1, 201), (1, 2, 2), (3, 1, 300), (3, 2, 201)]
    assert [replay(row, strategy=walker).score for _, row in runs.iterrows()] == list(runs.score)
    assert list(summarize(stored)["standings"].failures) == [0, 2]
    assert len(load_results(stored, series=True).groupby("run")) == 4
    assert stored.read_bytes() == before

    again = sweep(**STORED_SWEEP, seeds=2, out=stored, tables=["species"])
    assert list(again.score) == list(runs.score)
    assert "the code of noah differs from its older runs" in capsys.readouterr().err
    both = load_results(stored).query("experiment == 'sweep'")
    old = both[both.model == "noah+format1"]
    assert (len(both), list(old.seconds)) == (8, list(runs.seconds))
    assert list(summarize(both)["sweep"].runs) == [2] * 4
    assert [replay(row, strategy=walker).score for _, row in old.iterrows()] == list(runs.score)
    assert len(load_results(stored, series=True).groupby("run")) == 4


def test_a_table_in_the_layout_of_the_first_release_is_still_summarised(tiny):
    runs = sweep({"shared_mind": [False, True]}, seeds=2, strategy="greedy", **tiny)
    names = [name for name in runs if name not in ("spec_name", "not_legal", "model_hash")]
    experiment, run = map(names.index, ("experiment", "run"))
    order = ["run", *names[experiment:run], *names[:experiment], "error", *names[run + 1 : -1]]
    assert_frame_equal(summarize(runs[order])["sweep"], summarize(runs)["sweep"])
    assert "not legal" in plot_sweep(runs[order], ax=Figure().subplots()).get_title()


def test_a_rule_that_a_file_lacks_is_at_its_default(stored):
    execute(stored, "UPDATE runs SET parameters = json_remove(parameters, '$.rules.sight')")
    assert set(load_results(stored).sight) == {Rules().sight}


def test_a_row_loads_no_code_and_says_what_differs(stored, walker):
    walker.write_text(walker.read_text() + "\nopen('loaded', 'w').close()\n")
    row = load_results(stored).query("strategy == 'walker.py'").iloc[0]
    with pytest.raises(ValueError, match="never loads code"):
        replay(row)
    assert not Path("loaded").exists()
    row["rules_version"] = 0
    with pytest.raises(ValueError, match=r"source was \w+ and is now.*rules was 0 and is now"):
        replay(row, strategy=walker)


def test_a_built_in_that_a_release_has_edited_still_replays(tiny, capsys):
    row = sweep(strategy="greedy", seeds=1, **tiny).iloc[0].copy()
    assert replay(row).score == row["score"]
    assert capsys.readouterr().err == ""
    row["strategy_hash"] = "0" * 64
    assert replay(row).score == row["score"]
    assert "source was 000000000000 and is now" in (said := capsys.readouterr().err)
    assert "another game" not in said
    row["score"] = 12345
    replay(row)
    assert "and the stored run 12,345" in capsys.readouterr().err
    with pytest.raises(ValueError, match="would be another game"):
        replay(row, strategy="sectors")


def test_an_edited_file_is_kept_apart_from_its_older_runs(tiny, strategy_file, capsys):
    mine = strategy_file("mine.py", top="import part")
    for text in ("A = 1", "A = 22"):
        Path("part.py").write_text(text)
        assert list(sweep(seeds=1, strategy=mine, out="r.db", **tiny).strategy) == ["mine.py"]
    assert "mine.py differs from its older runs" in capsys.readouterr().err
    runs = load_results("r.db")
    assert list(runs.strategy) == [f"mine.py@{code[:8]}" for code in runs.strategy_hash]
    assert runs.strategy.nunique() == 2


def test_a_notebooks_class_is_known_by_its_code(tiny):
    def defined(constant, padding=""):
        cell = {"Greedy": Greedy, "__name__": "__main__"}
        source = (
            f"{padding}STEP = {constant}\nimport functools\n"
            "@functools.cache\ndef far(n=2): return far(n - 1) if n else STEP\n"
            "class Mine(Greedy):\n    def move(self, view, heard): return 6, 6 + far()"
        )
        exec(source, cell)
        return cell["Mine"]

    for strategy, rows in [(defined(0.1), 1), (defined(0.1, "view = 1\n\n"), 1), (defined(0.2), 2)]:
        assert sweep(seeds=1, strategy=strategy, out="r.db", **tiny).error[0] is None
        assert len(load_results("r.db")) == rows


def test_series_and_reporters_can_be_added_later(tiny):
    arguments = {"seeds": 1, "strategy": "greedy", "out": "r.db", **tiny}
    sweep(model_reporters={"a": "turn"}, **arguments)
    with pytest.raises(ValueError, match="no time series"):
        load_results("r.db", series=True)
    runs = sweep(series_every=12, model_reporters={"b": "helpers_home"}, **arguments)
    series = load_results("r.db", series=True)
    assert list(series.turn) == [0, 12, 24, 29]
    assert list(series.b) == list(series.helpers_home)
    assert (runs.a[0], runs.score[0]) == (30, series.score.iloc[-1])
    with pytest.raises(ValueError, match="'a' differs from the reporter"):
        sweep(model_reporters={"a": "raining"}, **arguments)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: path.write_text("my thesis"), "is not a results file"),
        (lambda path: execute(path, "PRAGMA application_id = 0"), "is not a results file"),
        (lambda path: execute(path, "PRAGMA user_version = 4"), "newer noah-mesa"),
        (lambda path: execute(path, "DROP TABLE runs"), "is damaged"),
        (lambda path: execute(path, "UPDATE runs SET parameters = '{'"), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "is damaged"),
    ],
)
def test_a_bad_file_is_left_as_it_is(stored, tiny, spoil, words):
    spoil(stored)
    before = stored.read_bytes()
    with pytest.raises(ValueError, match=words):
        sweep(seeds=1, out=stored, **tiny)
    with pytest.raises(ValueError, match=words):
        load_results(stored)
    assert stored.read_bytes() == before


def test_a_file_in_use_can_be_read_but_not_extended(stored, tiny):
    before = stored.read_bytes()
    with closing(Store(stored, writing=True)):
        with pytest.raises(ValueError, match="in use by another experiment"):
            sweep(seeds=1, out=stored, **tiny)
        assert len(load_results(stored)) == 8
    assert stored.read_bytes() == before


def test_a_full_disk_loses_no_finished_run(tiny, untimed, monkeypatch):
    def small_disk(*arguments, connect=sqlite3.connect, **keywords):
        db = connect(*arguments, **keywords)
        db.execute("PRAGMA max_page_count = 7")
        return db

    arguments = {"seeds": 8, "strategy": "greedy", **tiny}
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", small_disk)
        with pytest.raises(ValueError, match="make room on the disk"):
            sweep(out="r.db", **arguments)
    assert 0 < len(load_results("r.db")) < 8
    assert_frame_equal(untimed(sweep(out="r.db", **arguments)), untimed(sweep(**arguments)))


@pytest.mark.parametrize(
    ("path", "address"),
    [
        (PureWindowsPath(r"\\server\share\my runs.db"), "file:////server/share/my%20runs.db"),
        (PureWindowsPath(r"C:\lab\r.db"), "file:///C:/lab/r.db"),
        (PurePosixPath("/lab/50%?#.db"), "file:///lab/50%25%3F%23.db"),
    ],
)
def test_sqlite_is_given_an_address_with_no_host(path, address):
    assert address_of(path) == address


def test_format_2_opens_with_its_tables_and_its_two_models():
    stored = Path(__file__).parents[2] / "inputs" / "results_format_2.db"
    runs, species = load_results(stored), load_results(stored, table="species")
    game, other = runs[runs.spec_name == "noah"], runs[runs.spec_name == "mesa"]
    assert [replay(row).score for _, row in game.iterrows()] == list(game.score)
    assert list(species.groupby("helpers").saved.sum()) == list(game.species_saved)
    assert list(species.population) == [4, 10, 20] * 2  # though the other model reports one
    series = load_results(stored, series=True)
    assert list(series.groupby("density").happy.last()) == list(other.happy)
    assert (list(game.helpers), list(other.density)) == ([1, 3], [0.5, 0.8])
