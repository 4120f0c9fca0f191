"""The same experiment on a real Dask scheduler and workers, on loopback."""

import os
import subprocess
import sys
import time
from pathlib import Path
from threading import Thread

import psutil
import pytest
from distributed import Client, LocalCluster
from mesa.examples import Schelling
from pandas.testing import assert_frame_equal

from noah_mesa import load_results, sweep


def test_dask_gives_the_same_table_though_a_worker_is_killed(tiny, strategy_file, untimed):
    trap, caught = Path("trap").absolute(), Path("caught").absolute()
    body = (
        "if self.briefing.helpers == 3: os._exit(3)\n        "
        f"if self.briefing.helpers == 2 and os.path.exists({str(trap)!r}): "
        f"os.remove({str(trap)!r}); os.remove({str(trap.with_name('mine.py'))!r}); "
        f"open({str(caught)!r}, 'w').write(str(os.getpid())); time.sleep(999)"
    )
    del tiny["workers"]
    arguments = {"vary": {"helpers": "1:3"}, "seeds": 1, "out": False, **tiny}
    arguments["strategy"] = strategy_file("mine.py", body)
    local = untimed(sweep(**arguments))
    killed = []

    def kill_the_worker_that_is_caught(workers):
        while not (caught.exists() and caught.read_text()):
            time.sleep(0.02)
        for parent in psutil.Process(int(caught.read_text())).parents():
            if parent.pid in workers:
                killed.append(parent.pid)
                parent.kill()

    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with cluster, Client(cluster) as client:
        assert_frame_equal(untimed(sweep(scheduler=client, **arguments)), local)
        mesas = {"model_class": Schelling, "width": 5, "steps": 2, "seeds": 2, "out": False}
        mesas |= {"vary": {"homophily": [0.9]}, "change_at": 1}
        there, here = (sweep(scheduler=one, **mesas) for one in (client, None))
        assert_frame_equal(there.drop(columns="seconds"), here.drop(columns="seconds"))
        assert there.happy_unchanged.notna().all()
        mesas |= {"change_at": None, "precision": 5, "outcome": "happy"}
        there, here = (sweep(scheduler=one, **mesas) for one in (client, None))
        assert (len(there), list(there.happy)) == (30, list(here.happy))
        trap.touch()  # it also takes the strategy's file away, so the workers need our copy
        workers = [nanny.pid for nanny in cluster.workers.values()]
        Thread(target=kill_the_worker_that_is_caught, args=[workers], daemon=True).start()
        assert_frame_equal(untimed(sweep(scheduler=cluster.scheduler_address, **arguments)), local)
    assert len(killed) == 1
    assert list(local.error.notna()) == [False, False, True]


def test_a_file_that_a_worker_lacks_is_not_the_strategys_fault(tiny, strategy_file):
    del tiny["workers"]
    Path("there").mkdir()
    for file, text in {"data.txt": "1", "other.txt": "1", "there/other.txt": "2"}.items():
        Path(file).write_text(text)
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=1, **options) as cluster, Client(cluster) as client:
        client.run(os.chdir, Path("there").absolute())

        def played(top):
            mine = strategy_file("mine.py", top=f"if os.getpid() != {os.getpid()}: {top}")
            return sweep(strategy=mine, seeds=1, scheduler=client, out="r.db", **tiny)

        for top, words in {
            "open('data.txt')": "a worker lacks a file .*data.txt",
            "import numpy; numpy.loadtxt('data.txt')": "a worker lacks a file .*data.txt",
            "open('other.txt')": "a worker has another other.txt",
        }.items():
            with pytest.raises(ValueError, match=words):
                played(top)
        assert load_results("r.db").empty
        assert "typo.txt" in played("open('typo.txt')").error[0]


def test_a_lost_scheduler_gets_one_line_that_says_so(strategy_file):
    mine = strategy_file("mine.py", "open('started', 'w').close(); time.sleep(999)")
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=1, **options) as cluster:
        line = f"-m noah_mesa sweep --strategy {mine} --scheduler {cluster.scheduler_address}"
        command = subprocess.Popen([sys.executable, *line.split()], stderr=subprocess.PIPE)
        while not Path("started").exists() and command.poll() is None:
            time.sleep(0.02)
        cluster.sync(cluster.scheduler.close)
        said = command.communicate()[1].decode().splitlines()
        cluster.sync(cluster.scheduler_comm.close_rpc)  # or closing would call it for 30 s
    assert (command.returncode, len(said)) == (2, 1)
    assert said[0].startswith("noah: scheduler: the connection to it was lost")


def test_an_address_that_is_none_is_bad_input():
    with pytest.raises(ValueError, match="scheduler: must be an address or a Client"):
        sweep(seeds=1, scheduler=8786)
