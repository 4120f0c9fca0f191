"""A game that is changed as it goes is the same in seats as in the game's own process."""

from contextlib import contextmanager
from dataclasses import replace
from math import inf
from pathlib import Path

import pytest

from noah_mesa import NoahModel, Rules, StrategyError
from noah_mesa.model.seating import Seating
from noah_mesa.seats.sandbox import FULL, sandbox_with
from noah_mesa.seats.seat import Team
from noah_mesa.seats.service import Source
from tests.helpers_model import history, play

PLANNER = """
from noah_mesa import Planner
class Mine(Planner):
    stands_until = Planner.stands_until
    def rules_changed(self, old):
        super().rules_changed(old)
        self.publish_note(f"sight {old.sight} to {1 / (1 / self.briefing.rules.sight)}")
"""
CHANGES = {
    8: {"flock_size": 7, "speed": 2},
    20: {"sight": 1.5, "teleport": True},
    24: {"flock_size": 1, "teleport": False, "sight": 8},
    45: {"speed": 0.6, "rain_warning": 30},
    70: {"stumble_probability": 0.1},
}
WORLD = {"helpers": 2, "populations": [9] * 12, "turns": 90, "seed": 1, "keep_tables": "notes"}


@contextmanager
def seated(source, **world):
    modules = *FULL, Seating.service, "noah_mesa.model.warm_terrain"
    with Team(sandbox_with(modules), [("mine.py", source.encode())], inf) as team:
        seating = Seating(team, Source("mine.py", "noah_mesa:Strategy", False), {}, {})
        seating.watch(model := NoahModel(strategy=seating.stand_in(), **world))
        yield model


def changed(model):
    while model.running:
        model.rules = replace(model.rules, **CHANGES.get(model.turn, {}))
        if model.turn in (30, 65):  # the second is in the rain
            model.add_helper()
        model.step()
    return history(model)


@pytest.mark.parametrize(
    "ground",
    [{}, {"terrain": "lakes", "chart": False}, {"rising_water": 0.5, "blocking": True}],
    ids=["plain", "unknown", "water"],
)
def test_with_new_rules_and_new_helpers(ground):
    Path("mine.py").write_text(PLANNER)
    world = WORLD | {"rules": Rules(map_size=24, rain_warning=40, **ground)}
    with seated(PLANNER, **world) as model:
        assert changed(model) == changed(NoahModel(strategy="mine.py", **world))
        assert model.score_aboard > 0


def test_a_fault_in_the_hook_is_the_strategys():
    with seated(PLANNER, **WORLD, rules=Rules(map_size=24, rain_warning=40)) as model:
        rules = replace(play(model, 3).rules, sight=0)
        with pytest.raises(StrategyError, match=r"turn 3: rules_changed\(\) raised ZeroDivision"):
            model.rules = rules
