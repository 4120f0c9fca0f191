"""Be a helper. The player's orders are kept, so that the game can be played again."""

import io
import zipfile
from collections.abc import Callable
from typing import Any, NamedTuple

from noah_mesa.agents.geometry import Point
from noah_mesa.agents.helper import Helper
from noah_mesa.agents.observation import Briefing
from noah_mesa.agents.strategy import Strategy
from noah_mesa.core.code import Code
from noah_mesa.core.errors import InputError
from noah_mesa.core.files.run_folder import files_of
from noah_mesa.core.setup import Setup
from noah_mesa.dashboard.play.dice import SharedDice
from noah_mesa.model.answerer import Answerer, answerer_of
from noah_mesa.model.model import NoahModel
from noah_mesa.model.relay import COLUMNS, Relay
from noah_mesa.model.steering import Steered
from noah_mesa.seats.answers import FILE, Answers

_MOST_ANSWERS = 1_000_000


class Order(NamedTuple):
    """As it stood in one turn."""

    helper: int
    spell: int  # how often a helper had been taken over, each time with a new search unit
    goal: Point | None
    gathering: bool
    byte: int | None


def _swap(helper: Helper, steered: Steered) -> Callable[[], None]:
    """It returns what hands the helper back."""
    own, helper.strategy = helper.strategy, steered
    return lambda: setattr(helper, "strategy", own)


def _swap_in_relay(helper: Helper, steered: Steered) -> Callable[[], None]:
    relay: Any = helper.strategy
    own = relay.source
    relay.play_from(Answerer(steered, steered.briefing), "player")
    return lambda: relay.play_from(own)


class Steering:
    def __init__(self, model: NoahModel, is_recorded: bool = False) -> None:
        self._model, self._swap = model, _swap_in_relay if is_recorded else _swap
        self.steered: Steered | None = None
        self.orders: dict[int, Order] = {}  # by turn
        #: Those of another game, which this one follows.
        self.script: dict[int, Order] | None = None
        self._spell = 0

    def take(self, number: int | None) -> None:
        if self.steered:
            self._hand_back()
        chosen = [one for one in self._model.helpers if one.id == number]
        self.steered, self._spell = Steered(chosen[0]) if chosen else None, self._spell + 1
        if self.steered:
            self._hand_back: Callable[[], None] = self._swap(chosen[0], self.steered)

    def follow(self, script: dict[int, Order] | None) -> None:
        if self.script is not None:
            self.take(None)
        self.script = script

    def begin_turn(self) -> None:
        turn = self._model.turn
        if self.script is not None:
            order = self.script.get(turn)
            if (order and order.spell) != (self.steered and self._spell):
                self.take(order.helper if order else None)
            if order and (one := self.steered):
                _, self._spell, one.goal, one.gathering, one.byte = order
        if one := self.steered:
            self.orders[turn] = Order(one.helper.id, self._spell, one.goal, one.gathering, one.byte)

    def end_turn(self) -> None:
        if self.steered:
            self.steered.end_turn()


def run_folder(
    setup: Setup, seed: int, orders: dict[int, Order], turns: int, places: list[Point]
) -> bytes:
    """Zipped, with every answer. `places` are the helpers', after so many turns of the game."""
    values, answers, dice = setup.arguments(), Answers(list(COLUMNS)), SharedDice(seed)
    if turns * len(places) > _MOST_ANSWERS:
        raise InputError("game.zip", f"would have over {_MOST_ANSWERS:,} answers")

    class Recorded(Relay):
        Settings = getattr(values["strategy"].make, "Settings", Strategy.Settings)

        def __init__(self, briefing: Briefing) -> None:
            super().__init__(briefing, answers)
            self.play_from(answerer_of(values["strategy"].make, briefing))

    simulation = dice.call(setup.spec.start, values | {"strategy": Code(FILE, Recorded)}, seed)
    model: NoahModel = simulation.model
    if not all(isinstance(one.strategy, Relay) for one in model.scheduler.people):
        raise InputError("game.zip", "cannot be made for a model that chooses its own strategy")
    simulation.record(track=True)
    steering = Steering(model, is_recorded=True)
    steering.follow(orders)
    while model.turn < turns and model.running:
        steering.begin_turn()
        dice.call(simulation.step)
    dice.call(simulation.schedule.make_due)
    if [one.position for one in model.helpers] != places:
        raise InputError("game.zip", "cannot be made, because the game differed when played again")
    cut = {"steps": simulation.played} if model.running else {}
    simulation.values = values | {"strategy": answers.code(), "settings": {}} | cut
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files_of(simulation).items():
            archive.writestr(f"game/{name}", data)
    return file.getvalue()
