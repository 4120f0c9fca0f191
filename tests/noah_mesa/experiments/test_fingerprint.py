import subprocess
import sys

from noah_mesa import NoahModel, Rules
from noah_mesa.experiments.fingerprint import of_built_in

PLANNER = "agents.strategies.planner"


def test_a_built_in_has_one_hash_whether_or_not_it_has_played():
    NoahModel(strategy="planner", rules=Rules(map_size=20))  # imports the rest of its parts
    code = f"from {of_built_in.__module__} import of_built_in; print(of_built_in({PLANNER!r}))"
    before_playing = subprocess.check_output([sys.executable, "-c", code], text=True).strip()
    assert of_built_in.__wrapped__(PLANNER) == before_playing
