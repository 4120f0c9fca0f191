import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from noah_mesa.core.spec import spec_of
from noah_mesa.experiments.runner import processes

os.environ["MPLBACKEND"] = "Agg"  # no test may open a window
# Or each process that a test starts would start threads too, which spin while the cores are busy.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
gc.set_threshold(50_000)  # pytest holds so many objects that frequent searches for garbage are slow

# The same examples on every run, and no verdict that depends on the speed of the machine.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def warm_workers():
    """A process has one fork server, which loads the first model that it is asked for.

    If that were not Noah's game, every later worker would have to load the game for itself.
    """
    if processes.START_METHOD == "forkserver":
        processes.start_fork_server(spec_of().preload)


@pytest.fixture(scope="module", autouse=True)
def cache_of_the_module(tmp_path_factory):
    """For its servers and fixtures. No test touches the user's own."""
    os.environ["NOAH_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(autouse=True)
def user_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("NOAH_CACHE", str(folder := tmp_path_factory.mktemp("cache")))
    return folder


def pytest_collection_modifyitems(items):
    """The longest files start first, so that no core is left waiting for them at the end."""
    longest = "page", "mark", "manual", "programs", "people", "hosting", "check", "same_game"
    items.sort(key=lambda item: item.path.stem.removeprefix("test_") not in longest)
