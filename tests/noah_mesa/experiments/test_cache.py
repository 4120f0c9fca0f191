"""Without a results file, finished runs are kept in the user's cache."""

import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from noah_mesa import sweep, tournament
from noah_mesa.experiments.store.store import Store

MODEL = """
import os, random, signal, mesa
class Town(mesa.Model):
    def __init__(self, noise=0, rng=None):
        super().__init__(rng=rng)
        self.value = self.random.random() + noise * random.SystemRandom().random()
        self.datacollector = mesa.DataCollector({"value": "value"})

    def step(self):
        with open("played.log", "a") as log:
            log.write("x")
        if os.path.getsize("played.log") == 7 and os.environ.get("VICTIM"):
            os.kill(int(os.environ["VICTIM"]), signal.SIGKILL)
"""
ASKED = {"model_class": "town.py", "steps": 1, "seeds": 10, "workers": 1}


@pytest.fixture
def played():
    def count():
        letters = len(Path("played.log").read_text())
        Path("played.log").write_text("")
        return letters

    Path("town.py").write_text(MODEL)
    return count


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGKILL")
def test_the_same_call_goes_on_after_its_process_has_died(played, capsys):
    script = "import os, noah_mesa; os.environ['VICTIM'] = str(os.getpid()); noah_mesa.sweep(**%r)"
    assert subprocess.run([sys.executable, "-c", script % ASKED]).returncode == -9
    played()
    resumed = sweep(**ASKED)
    assert 5 <= played() <= 7  # one is played again as a check, and two may have been on their way
    assert "come from the cache" in capsys.readouterr().err
    assert (list(sweep(**ASKED, out=False).value), played()) == (list(resumed.value), 10)


def test_a_model_that_does_not_repeat_is_played_anew(played, capsys):
    first, second = (sweep({"noise": [0, 1]}, **ASKED).query("noise == 1") for _ in range(2))
    assert set(first.value).isdisjoint(second.value)
    assert "did not repeat" in capsys.readouterr().err


def test_another_reporter_of_the_same_name_is_measured(played):
    for number in (1, 2):
        runs = sweep(**ASKED, model_reporters={"n": lambda _, number=number: number})
        assert set(runs.n) == {number}


def test_a_failure_is_not_served(tiny, strategy_file):
    mine = strategy_file("mine.py", "assert os.path.exists('flag')")
    assert tournament([mine], seeds=1, ark=(3, 3), **tiny).failures[0] == 4
    Path("flag").touch()
    assert tournament([mine], seeds=1, ark=(3, 3), **tiny).failures[0] == 0


def test_a_cache_that_is_in_use_damaged_or_no_folder_stops_no_sweep(played, user_cache, capsys):
    values = list(sweep(**ASKED).value)
    [file] = user_cache.glob("runs/*.db")
    with closing(Store(file, writing=True)):
        assert list(sweep(**ASKED).value) == values
    file.write_text("damaged")
    assert list(sweep(**ASKED).value) == values
    user_cache.rename(f"{user_cache}-moved")
    user_cache.touch()
    assert list(sweep(**ASKED).value) == values
    assert "finished runs are not kept" in capsys.readouterr().err


def test_the_longest_unused_runs_make_room(played, user_cache, monkeypatch):
    def swept(name):
        sweep(**ASKED, model_reporters={name: "value"})
        return played()

    swept("a")
    [size] = [file.stat().st_size for file in user_cache.glob("runs/*.db")]
    monkeypatch.setattr("noah_mesa.experiments.store.cache.MOST_BYTES", 2 * size)
    assert [swept(name) for name in "bacab"] == [10, 1, 10, 1, 10]
    assert sum(file.stat().st_size for file in user_cache.glob("runs/*")) <= 2 * size


@pytest.mark.parametrize("noise", ["noise == 1", "noise == 0 and rng == 7"])
def test_chance_in_one_combination_or_one_run_is_found(played, noise):
    Path("town.py").write_text(MODEL.replace("self.random.random() + noise", f"({noise})"))
    first, second = (sweep({"noise": [0, 1, 2]}, **ASKED).query("value > 0") for _ in range(2))
    assert len(first) == len(second) > 0
    assert set(first.value).isdisjoint(second.value)
