"""What a room shows of one game. A model's spec may name a subclass, which lets people play."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from random import Random
from typing import ClassVar

from noah_mesa.core.declaration import Values
from noah_mesa.core.setup import Setup
from noah_mesa.core.simulation import Simulation
from noah_mesa.drawing.colouring import Colouring
from noah_mesa.drawing.legend import legend_of
from noah_mesa.drawing.packing import png_address, scene_data
from noah_mesa.seats.remote import Remote

BROWSER = Path(__file__).parent / "browser"


class Stage:
    #: The scripts of the two pages. With none for a phone, only programs can play.
    projector: ClassVar[Path] = BROWSER / "scene_projector.js"
    phone: ClassVar[Path | None] = None
    #: The presets that the teacher can choose between rounds, each with its steps in a second.
    paces: ClassVar[Mapping[str, float]] = {}
    #: Those that no player may have.
    own_names: ClassVar[tuple[str, ...]] = ()

    def __init__(self, simulation: Simulation, remote: Remote) -> None:
        self.simulation, self.remote, declared = simulation, remote, simulation.spec.declared
        self._colouring = Colouring(declared.colours, declared.colour_by)

    @classmethod
    def fitted(cls, name: str, setup: Setup, players: int, dice: Random) -> Setup:
        """The game of this name, for so many players."""
        return setup

    @classmethod
    def task(cls, name: str) -> str:
        """What the class is to do in that game, if not what the model is about."""
        return ""

    def screen(self, is_revealed: bool) -> Values:
        """For the projector."""
        from noah_mesa.analysis.boards import PALETTE

        scene = self._colouring.applied(self.simulation.scene())
        legend = [entry._asdict() for entry in legend_of([scene])]
        whole = {"scene": scene_data(scene), "pictures": self._pictures, "legend": legend}
        return whole | {"palette": PALETTE, "clock": self.simulation.clock}

    def obey(self, seat: int, order: Values) -> None:
        """One from a phone. It may hold anything, and raises InputError if it is no order."""

    def showing(self, seat: int) -> Values:
        """For the phone that has this seat."""
        return {}

    def end_step(self) -> None:
        """Called after each."""

    def scores(self, simulation: Simulation) -> Values:
        """By which the class is held against strategies, each under its label."""
        spec, outcomes = simulation.spec, simulation.outcomes()
        names = spec.declared.goal or next(iter(outcomes), ""), *spec.declared.beside_goal
        labels = {name: one.label for name, one in spec.outcomes.items()}
        return {labels.get(name, name): outcomes[name] for name in names if name in outcomes}

    def tallies(self) -> dict[str, Values]:
        """By the name of the player, which is empty for the room's own strategy."""
        turns: Counter[str] = Counter()
        for answers in self.remote.answers:
            table = answers.table()
            turns.update(table["player"][table["step"] > 0])
        return {name: {"turns": number} for name, number in turns.items()}

    @cached_property
    def _pictures(self) -> list[str | None]:
        from noah_mesa.analysis.boards import land_picture

        backdrops = (board.backdrop for board in self.simulation.scene().boards)
        return [png_address(land_picture(one)) if one else None for one in backdrops]
