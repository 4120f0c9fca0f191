"""Observes whether a model collects as a step begins, so that its rows are one step behind."""

from collections.abc import Collection
from contextlib import suppress

from noah_mesa.core.seeding import shared_dice_put_back
from noah_mesa.core.setup import Setup

_MOST_STEPS = 20  # that it waits for a reporter to move


def lag_of(setup: Setup, seed: int, reporters: Collection[str]) -> int:
    """1 if each row has what the step before left, and otherwise 0. It plays a few steps here."""
    with shared_dice_put_back(), suppress(Exception):  # a run that fails says why
        simulation = setup.spec.start(setup.arguments(), seed)
        every = (
            pair for one in simulation.recorder.collectors for pair in one.model_reporters.items()
        )
        own = {name: reporter for name, reporter in every if name in reporters}
        before = repr(simulation.reported(own))
        for _ in range(_MOST_STEPS):
            simulation.step()
            row = simulation.recorder.latest(None)
            after = repr(simulation.reported(own))
            if after != before or not simulation.model.running:
                return int(repr({name: row[name] for name in own}) == before != after)
    return 0
