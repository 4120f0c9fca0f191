"""One game on a timeline, with its camera, and the changes that a person makes to it."""

from dataclasses import replace
from time import perf_counter
from typing import Any

from noah_mesa.core.changes import Change
from noah_mesa.dashboard.choose.choices import Choices
from noah_mesa.dashboard.kit import Kit
from noah_mesa.dashboard.play.faults import explained
from noah_mesa.dashboard.play.replay import Replay


class Lane:
    def __init__(self, kit: Kit, choices: Choices) -> None:
        began = perf_counter()
        started: tuple[Any, Any] = kit.start(choices)
        self.game, self.camera = started
        # A twin's code is loaded afresh, so that it shares no state with the game.
        self.replay = Replay(
            self.game, lambda: kit.start(self.game.choices)[0], perf_counter() - began
        )

    @property
    def pasts(self) -> dict[int, str]:
        """Its fingerprint before each change."""
        return dict(self.game.simulation.schedule.pasts) if self.game.simulation else {}

    def play_to(self, turn: int) -> None:
        while self.game.turn < turn and not self.game.over:
            self.replay.step()

    def why_waits(self, parameter: str) -> str:
        simulation = self.game.simulation
        return str(simulation.schedule.changer.why_waits(parameter)) if simulation else "it failed"

    def change(self, change: Change) -> str:
        """After any error but an `InputError`, the model may be half changed."""
        game, schedule = self.game, self.game.simulation.schedule
        try:
            words: str = game.dice.call(schedule.make_now, change)
        except SystemExit as error:  # as when Reset has stopped an endless loop
            game.failure = explained(error)
            return ""
        game.choices = replace(game.choices, changes=tuple(schedule.made))
        game.look_again()
        self.replay.forget_twin()
        return words

    def call(self, label: str) -> None:
        self.game.choices = replace(self.game.choices, label=label)
