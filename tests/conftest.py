import os

from hypothesis import HealthCheck, settings

os.environ["MPLBACKEND"] = "Agg"  # no test may open a window

# The same examples on every run, and no verdict that depends on the speed of the machine.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The longest files start first, so that no core is left waiting for them at the end."""
    items.sort(key=lambda item: item.path.stem not in ("test_page", "test_check", "test_manual"))
