"""`--out`: what a run folder holds, that it repeats, and that nothing is overwritten."""

import errno
import json
import shlex
from pathlib import Path

import pandas as pd
import pytest

import noah_mesa

TABLES = ["animals", "events", "helpers", "species", "tracks", "turns"]
TALKER = """from noah_mesa import Byte, Strategy

class Talker(Strategy):
    def signal(self, view):
        self.publish_note("=1+1")
        return Byte(7, "@SUM(A1)")
"""


def table(folder, name):
    return pd.read_csv(f"{folder}/{name}.csv").drop(columns="thinking_seconds", errors="ignore")


def saved(folder):
    return json.loads(Path(folder, "scenario.json").read_text(encoding="utf-8"))


def assert_repeats(noah, folder):
    assert noah(f"run {folder} --trust --out again").status == 0
    assert saved("again") == saved(folder)
    assert len(table(folder, "events")) > 0
    for name in TABLES:
        pd.testing.assert_frame_equal(table("again", name), table(folder, name), check_exact=True)


def test_the_folder_holds_tables_figures_and_the_resolved_scenario(noah):
    game = noah.outcome("--strategy random --out runs/first")
    folder = Path("runs/first")
    assert sorted(file.stem for file in folder.glob("*.csv")) == TABLES
    for figure in ("map", "saved", "tracks"):
        assert (folder / f"{figure}.png").read_bytes().startswith(b"\x89PNG")
    scenario = saved(folder)
    for key in ("helpers", "populations", "ark", "turns", "rules", "strategy", "seed"):
        assert scenario[key] == game[key]
    assert (scenario["format"], scenario["settings"]) == (1, {"leg": 50})
    assert scenario["versions"]["noah_mesa"] == noah_mesa.__version__
    turns = table(folder, "turns")
    assert (len(turns), turns["score"].iloc[-1]) == (game["turns"], game["score"])


@pytest.mark.usefixtures("no_figures")
class TestWithoutFigures:
    def test_a_game_with_drawn_seed_and_turns_repeats(self, noah, inputs):
        noah.small("--species species_excel_de.csv --rule sight=2.5 --out run")
        assert saved("run")["names"][1] == "Löwe"
        assert_repeats(noah, "run")

    def test_a_users_strategy_repeats_after_it_is_deleted_and_the_folder_moved(self, noah, walker):
        noah.small(f"--strategy {shlex.quote(str(walker))}:Walker --set reach=4 --out run")
        walker.unlink()
        Path("run").rename("moved")
        assert saved("moved")["strategy"] == "walker.py:Walker"
        assert saved("moved")["settings"] == {"reach": 4}
        assert_repeats(noah, "moved")

    def test_modules_and_packages_beside_the_strategy_are_saved_with_it(self, noah, walker):
        Path("src/toolbox").mkdir(parents=True)
        walker.rename("src/toolbox/walking.py")
        Path("src/base.py").write_text("from toolbox.walking import Walker")
        Path("src/mine.py").write_text("import base\nclass Mine(base.Walker): pass")
        noah.small("--strategy src/mine.py --out run")
        Path("src").rename("gone")
        assert_repeats(noah, "run")

    def test_notes_and_signals_are_saved_on_request_as_text_and_repeat(self, noah):
        Path("talk.py").write_text(TALKER)
        noah.small("--strategy talk.py --keep-tables notes,signals --out run")
        assert set(table("run", "notes")["note"]) == {"'=1+1"}
        assert set(table("run", "signals")["meaning"]) == {"'@SUM(A1)"}
        status, _, err = noah("run run --trust --out again")
        assert (status, "lacks" in err) == (0, False)
        for file in ("notes.csv", "signals.csv"):
            assert Path("again", file).read_bytes() == Path("run", file).read_bytes()

    def test_tracks_are_kept_at_the_given_interval(self, noah):
        noah.small("-T 40 --track-every 7 --out run")
        assert sorted(set(table("run", "tracks")["turn"]))[:4] == [0, 7, 14, 21]

    @pytest.mark.parametrize("folder", ["corner", "my run", "-x"])
    def test_the_suggested_command_repeats_the_game(self, noah, folder):
        _, summary, err = noah.small(f"--out='{folder}'")
        assert noah(err.split("To repeat the game: noah ")[1]).out == summary

    def test_an_empty_folder_is_used(self, noah):
        Path("run").mkdir()
        assert noah.outcome("--out run")["seed"] == saved("run")["seed"]

    @pytest.mark.parametrize(
        ("out", "words"),
        [("run", "already exists"), ("run/notes", "already exists"), ("run/notes/x", "cannot")],
    )
    def test_what_exists_is_refused_before_the_game(self, noah, out, words):
        Path("run").mkdir()
        Path("run/notes").write_text("mine")
        assert words in noah.refusal(f"run --out {out}")
        assert [file.read_text() for file in Path("run").iterdir()] == ["mine"]

    def test_a_file_that_appears_during_the_game_is_kept(self, noah, walker):
        Path("run").mkdir()
        walker.write_text(
            walker.read_text() + "\nwith open('run/turns.csv', 'w') as f: f.write('x')"
        )
        status, out, err = noah.small("--strategy walker.py --out run")
        assert (status, Path("run/turns.csv").read_text()) == (2, "x")
        assert "turns.csv" in err
        assert "Seed" in out

    def test_a_full_disk_leaves_nothing_that_blocks_the_retry(self, noah, monkeypatch):
        def write(path, data, real=Path.write_bytes):
            if path.name == "events.csv":
                raise OSError(errno.ENOSPC, "No space left on device")
            return real(path, data)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "write_bytes", write)
            status, _, err = noah.small("--out run")
        assert (status, list(Path("run").iterdir())) == (2, [])
        assert "No space left" in err
        assert noah.small("--out run").status == 0

    def test_a_folder_that_was_cut_is_named(self, noah):
        noah.small("--out run")
        assert noah("run run").err == ""
        Path("run/tracks.csv").unlink()
        Path("run/events.csv").write_text("turn,ev")
        assert "lacks all or part of events.csv, tracks.csv" in noah("run run").err
