"""What only shows in a process of its own: imports, exit status and pipes."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ENVIRONMENT = os.environ | {"PYTHONPATH": str(Path(__file__).parents[3])}
TINY = "--rule map_size=12 --rule rain_warning=10 --animals 4 10 -T 30"


def python(*words, folder, stdout=subprocess.PIPE):
    return subprocess.run(
        [sys.executable, *words],
        cwd=folder,
        env=ENVIRONMENT,
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
    )


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("--help", 0),
        ("--version", 0),
        ("run --help", 0),
        ("run --animals 2 50000000000", 2),
        ("sweep --vary helpers=0", 2),
    ],
)
def test_help_and_refusals_import_nothing_slow(tmp_path, line, status):
    done = python("-X", "importtime", "-m", "noah_mesa", *line.split(), folder=tmp_path)
    imported = {entry.rpartition("|")[2].strip() for entry in done.stderr.splitlines()}
    assert done.returncode == status
    assert "noah_mesa.cli" in imported
    assert imported.isdisjoint({"mesa", "numpy", "pandas", "numba", "matplotlib", "solara"})


def test_a_sweep_and_its_report_leave_the_game_to_the_workers(tmp_path):
    words = f"sweep {TINY} --vary helpers=1,2 --seeds 2 --workers 1 --report r.html".split()
    script = f"import sys, noah_mesa.cli; noah_mesa.cli.main({words}); print(*sys.modules)"
    imported = set(python("-c", script, folder=tmp_path).stdout.split())
    assert list((tmp_path / "r-figures").glob("*.png"))
    assert "matplotlib" in imported
    assert imported.isdisjoint({"mesa", "numba", "scipy.stats"})


def test_a_file_that_a_strategy_leaves_open_is_written_when_a_run_ends(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from noah_mesa import Strategy\n"
        "class Mine(Strategy):\n"
        "    def move(self, view, heard):\n"
        "        if view.turn == 29:\n"
        "            self.log = open('log.txt', 'ab')\n"
        "            self.log.write(b'dry')\n"
    )
    python("-m", "noah_mesa", "run", *TINY.split(), "--strategy", "mine.py", folder=tmp_path)
    assert (tmp_path / "log.txt").read_text().startswith("dry")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no broken-pipe signal")
def test_a_closed_pipe_ends_quietly_and_the_run_is_still_saved(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    flags = ["--rule", "map_size=30", "--rule", "rain_warning=2", "--out", "run"]
    done = python("-m", "noah_mesa", "run", *flags, folder=tmp_path, stdout=writing)
    os.close(writing)
    assert done.returncode == 141
    assert "Error" not in done.stderr
    assert (tmp_path / "run" / "turns.csv").exists()


def test_the_loops_load_where_numba_can_keep_no_cache():
    script = (
        "import numba.core.caching as caching\n"
        "caching.CacheImpl._locator_classes = []\n"
        "from noah_mesa.model import compiled\n"
        "print(compiled.leave.stats.cache_path)"
    )
    root = Path(__file__).parents[3]
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root).strip() == b"None"
