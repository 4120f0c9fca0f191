"""A worker loads all compiled code as it starts, so that no run's time limit pays for that."""

import subprocess
import sys

PROGRAM = """
import noah_mesa.model.warm
from numba.core import event
from noah_mesa import NoahModel, Rules

whole = Rules(map_size=90, rain_warning=60, sight=7, speed=2, flock_size=1)
with event.install_recorder("numba:compiler_lock") as recorder:
    for strategy in ("random", "greedy", "sectors", "planner"):
        NoahModel(rules=whole, turns=150, strategy=strategy, seed=1).run_model()
    NoahModel(rules=whole, turns=150, settings={"pickiness": 2}, seed=1).run_model()
    NoahModel(helpers=12, populations=[2, 100], turns=2016, seed=1).run_model()
print(len(recorder.buffer))
"""


def test_no_loop_is_loaded_in_a_later_game():
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM], capture_output=True, text=True, check=True
    )
    assert done.stdout == "0\n"
