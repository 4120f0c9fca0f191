"""Workers: how they start, and that none is left behind."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from threading import Thread

import psutil
import pytest
from pandas.testing import assert_frame_equal

from noah_mesa import load_results, sweep
from noah_mesa.experiments.experiment import Experiment
from noah_mesa.experiments.plan import Plan
from noah_mesa.experiments.runner.pool import Pool, cores
from noah_mesa.experiments.runner.runner import Runner

ENVIRONMENT = os.environ | {"PYTHONPATH": str(Path(__file__).parents[3])}
TINY = "--rule map_size=12 --rule rain_warning=10 --animals 4 10 20 -T 30 --workers 1"
# Stuck in C code, where no Python handler or thread can end it.
STUCK = "if self.briefing.helpers == 3 and os.path.exists('trap'): os.remove('trap'); 10**10**10"


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.skipif(sys.platform != "linux", reason="only there can the kernel end a stuck worker")
@pytest.mark.parametrize(("stop", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_a_stopped_sweep_leaves_no_worker_and_resumes(tiny, strategy_file, untimed, stop, status):
    mine = strategy_file("mine.py", STUCK)
    Path("trap").touch()
    line = f"-m noah_mesa sweep {TINY} --vary helpers=1:4 --seeds 1 --strategy {mine}"
    with subprocess.Popen(
        [sys.executable, *line.split()],
        env=ENVIRONMENT,
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        until(lambda: not Path("trap").exists() and len(load_results("results.db")) == 2)
        family = psutil.Process(command.pid).children(recursive=True)
        # A terminal sends Ctrl-C to the workers too.
        (os.killpg if stop == "SIGINT" else os.kill)(command.pid, getattr(signal, stop))
        assert family
        until(lambda: all(map(has_ended, family)))
        assert command.wait() == status
        assert "Traceback" not in command.stderr.read()

    arguments = {"vary": {"helpers": "1:4"}, "seeds": 1, "strategy": mine, **tiny}
    assert_frame_equal(untimed(sweep(out="results.db", **arguments)), untimed(sweep(**arguments)))


@pytest.mark.skipif(sys.platform == "win32", reason="it has no signal that suspends")
def test_time_spent_suspended_does_not_count_against_a_run(strategy_file):
    mine = strategy_file("mine.py", "if os.path.exists('trap'): os.remove('trap'); time.sleep(999)")
    Path("trap").touch()
    line = f"-m noah_mesa sweep {TINY} --seeds 1 --timeout 0.3 --strategy {mine}"
    command = [sys.executable, *line.split()]
    with subprocess.Popen(command, env=ENVIRONMENT, process_group=0) as sweeping:
        until(lambda: not Path("trap").exists())
        os.killpg(sweeping.pid, signal.SIGSTOP)
        time.sleep(2.5)
        os.killpg(sweeping.pid, signal.SIGCONT)
    assert list(load_results("results.db").error) == [None]


def test_spawn_plays_a_class_of_a_script_that_has_no_main_guard():
    Path("work").mkdir()
    Path("work/random.py").write_text("raise SystemExit('not the library')")
    Path("analysis.py").write_text(
        "import noah_mesa, noah_mesa.experiments.runner.processes as processes\n"
        "processes.START_METHOD = 'spawn'\n"
        "class Idle(noah_mesa.Strategy): pass\n"
        "rules = noah_mesa.Rules(map_size=12, rain_warning=5)\n"
        "runs = noah_mesa.sweep(strategy=Idle, rules=rules, seeds=2, workers=1)\n"
        "print(*runs.strategy, *runs.error)\n"
    )
    done = subprocess.run(
        [sys.executable, "../analysis.py"], cwd="work", env=ENVIRONMENT, capture_output=True
    )
    assert (done.stdout.split(), done.stderr) == ([b"Idle", b"Idle", b"None", b"None"], b"")


def test_a_worker_that_is_still_starting_when_its_pool_closes_prints_nothing(monkeypatch, capfd):
    # As on a machine so busy that the worker gets ahead of the signal to stop.
    monkeypatch.setattr("pebble.pool.process.stop_process", lambda worker: worker.join())
    pool = Pool(1, None, start_method="spawn")
    pool.call(int)
    pool.close()
    assert capfd.readouterr().err == ""


def test_another_thread_follows_a_sweep_and_cancels_it(tiny, strategy_file):
    mine = strategy_file("mine.py", "if self.briefing.helpers == 2: time.sleep(999)")
    experiment = Experiment("sweep", 1, vary={"helpers": [1, 2]}, strategy=mine, **tiny)
    runner, rows = Runner(experiment), []

    def work():
        with runner:
            for row in runner.play(Plan(experiment).first_runs()):
                rows.append(row)

    thread = Thread(target=work)
    thread.start()
    until(lambda: rows)
    assert multiprocessing.active_children()
    runner.cancel()
    thread.join()
    assert ([row.parameters["helpers"] for row in rows], runner.done, runner.total) == ([1], 1, 2)
    assert multiprocessing.active_children() == []


def test_a_worker_can_print_where_the_old_stdout_fails_as_on_a_windows_console():
    program = """if True:
        import sys
        from noah_mesa.experiments.runner.processes import get_ready
        sys.stdout.close()
        get_ready("json")
        print("\\u674e", flush=True)
    """
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_there_are_no_more_workers_than_the_process_may_use(monkeypatch):
    monkeypatch.setattr("loky.backend.context._cpu_count_cgroup", lambda cores: 1)
    assert cores() == 1
