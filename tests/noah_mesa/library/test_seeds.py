"""A seed repeats a run in any process, though each process orders its sets of words anew."""

import os
import subprocess
import sys
from pathlib import Path

RUNS = """
from noah_mesa import OrganismsModel, TyrrellModel
from noah_mesa.library.organisms.brains import BRAINS
from noah_mesa.library.tyrrell.minds import MINDS

# With this seed a hot animal is torn between two runs.
lives = [TyrrellModel(mind, days=1, seed=5) for mind in MINDS]
for model in *lives, OrganismsModel(rivals=list(BRAINS), rounds=100, seed=5):
    model.run_model()
    print(model.datacollector.get_model_vars_dataframe().to_csv())
"""


def test_no_run_depends_on_the_order_of_a_set():
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", RUNS],
            cwd=Path(__file__).parents[3],
            env=os.environ | {"PYTHONHASHSEED": order},
        ).splitlines()
        for order in ("1", "3")
    )
    assert len(first) > 1000
    assert first == second
