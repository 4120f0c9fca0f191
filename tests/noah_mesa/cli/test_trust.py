"""Code runs only if the command or the call names it, or trusts the file that does."""

import json
from pathlib import Path

import pytest

from noah_mesa import show_dashboard, sweep

CODE = """
open("ran", "w").close()
import noah_mesa
from noah_mesa.library.organisms import Brain
class Mine(noah_mesa.Greedy): pass
class Game(noah_mesa.NoahModel):
    def __init__(self, trust=0.5, **game): super().__init__(**game)
class Beast(noah_mesa.Animal): pass
class Mind(Brain): pass
"""
TINY = {"rules": {"map_size": 12, "rain_warning": 5}, "animals": [2]}
NAMING = [
    TINY | {"strategy": "sent.py:Mine"},
    TINY | {"Strategy": " sent.PY:Mine"},
    TINY | {"strategy": "sent:Mine"},
    TINY | {"model": "sent.py:Game"},
    TINY | {"animal_class": "sent.py:Beast"},
    {"model": "organisms", "rounds": 2, "rivals": "grazer+sent.py:Mind"},
    {"model": "organisms", "rounds": 2, "rivals": ["sent.py:Mind"]},
]
RAN = Path("ran")


@pytest.fixture
def sent(noah):
    Path("sent.py").write_text(CODE)
    return lambda values: Path("game.json").write_text(json.dumps(values))


@pytest.mark.parametrize("values", NAMING)
def test_no_command_runs_the_code_that_a_file_names(noah, sent, values):
    sent(values)
    commands = (
        "run",
        "sweep",
        "dashboard --port 0 --no-open",
        "tune",
        "sensitivity --vary steps=1,2",
    )
    for command in commands:
        line = command.replace(" ", " game.json ", 1) if " " in command else f"{command} game.json"
        assert noah.refusal(line).endswith(f"If you trust it: noah {line} --trust")
    for call in (sweep, show_dashboard):
        with pytest.raises(ValueError, match="give trust=True"):
            call("game.json")
    assert not RAN.exists()


def test_nor_if_it_varies_that_or_trusts_itself(noah, sent):
    sent(TINY | {"vary": {"strategy": ["greedy", "sent.py:Mine"]}, "seeds": 1})
    assert "--trust" in noah.refusal("sweep game.json")
    sent(NAMING[0] | {"trust": True})
    assert "'trust' is not a field" in noah.refusal("sweep game.json")
    assert not RAN.exists()


def test_code_that_is_named_or_trusted_runs(noah, sent):
    sent(NAMING[0])
    assert (noah("run game.json --strategy random").status, RAN.exists()) == (0, False)
    assert (noah("run game.json --strategy sent.py:Mine")[::2], RAN.exists()) == ((0, ""), True)
    assert noah("run game.json --trust --out kept").err.endswith("noah run kept --trust\n")
    assert list(sweep("game.json", trust=True, seeds=1).error) == [None]


def test_a_models_own_parameter_called_trust_is_its_own(sent):
    sent(TINY)
    assert list(sweep("game.json", model_class="sent.py:Game", trust=0.9, seeds=1).trust) == [0.9]


def test_the_command_in_the_refusal_has_its_flag_before_two_dashes(noah, sent):
    sent(NAMING[0])
    assert noah.refusal("run -- game.json").endswith("noah run --trust -- game.json")
