"""The same experiment on a real Dask scheduler and workers, on loopback."""

import time
from pathlib import Path
from threading import Thread

import psutil
import pytest
from distributed import Client, LocalCluster
from mesa.examples import Schelling
from pandas.testing import assert_frame_equal

from noah_mesa import sweep


def test_dask_gives_the_same_table_though_a_worker_is_killed(tiny, strategy_file, untimed):
    trap, caught = Path("trap").absolute(), Path("caught").absolute()
    body = (
        "if self.briefing.helpers == 3: os._exit(3)\n        "
        f"if self.briefing.helpers == 2 and os.path.exists({str(trap)!r}): "
        f"os.remove({str(trap)!r}); os.remove({str(trap.with_name('mine.py'))!r}); "
        f"open({str(caught)!r}, 'w').write(str(os.getpid())); time.sleep(999)"
    )
    del tiny["workers"]
    arguments = {"vary": {"helpers": "1:3"}, "seeds": 1, **tiny}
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
        mesas = {"model_class": Schelling, "width": 5, "steps": 2, "seeds": 2}
        assert list(sweep(scheduler=client, **mesas).happy) == list(sweep(**mesas).happy)
        trap.touch()  # it also takes the strategy's file away, so the workers need our copy
        workers = [nanny.pid for nanny in cluster.workers.values()]
        Thread(target=kill_the_worker_that_is_caught, args=[workers], daemon=True).start()
        assert_frame_equal(untimed(sweep(scheduler=cluster.scheduler_address, **arguments)), local)
    assert len(killed) == 1
    assert list(local.error.notna()) == [False, False, True]


def test_an_address_that_is_none_is_bad_input():
    with pytest.raises(ValueError, match="scheduler: must be an address or a Client"):
        sweep(seeds=1, scheduler=8786)
