"""What agents need from the model that they live in. `noah_mesa.NoahModel` provides it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from noah_mesa.agents.geometry import Cell, Point

if TYPE_CHECKING:
    import mesa
    from noah_mesa.agents.animal import Animal
    from noah_mesa.agents.ark import Ark
    from noah_mesa.agents.helper import Helper
    from noah_mesa.agents.observation import Signal, View
    from noah_mesa.agents.person import Person
    from noah_mesa.agents.rules import StandardRules


class Walkers(Protocol):
    flocks: list[tuple[Animal, ...]]

    def enrol(self, person: Person) -> int: ...
    def progress(self, person: Person) -> tuple[Point, float]: ...
    def wake(self, person: Person) -> None: ...


class Grid(Protocol):
    km: float

    @property
    def walkers(self) -> Walkers: ...
    def place_agent(self, agent: mesa.Agent, pos: Cell) -> None: ...
    def move_agent(self, agent: mesa.Agent, pos: Cell) -> None: ...
    def remove_agent(self, agent: mesa.Agent) -> None: ...
    def move_person(self, person: Person, position: Point) -> None: ...
    def enrol(self, animal: Animal) -> int: ...
    def cell_of_free(self, animal: Animal) -> Cell | None: ...
    def cells_beside(self, cell: Cell) -> list[Cell]: ...
    def crowding(self, cell: Cell, animal: Animal) -> int: ...
    def count_free(self, cell: Cell) -> int: ...
    def free_animals_in(self, cell: Cell) -> list[Animal]: ...


class Dice(Protocol):
    def roll(self, animal_number: int) -> float: ...


class WhatIf(Protocol):
    def limit_move(self, helper: Helper, end: Point) -> Point: ...


class World(Protocol):
    turn: int
    populations: tuple[int, ...]
    ark: Ark
    signals: dict[int, Signal]  # those of this turn, by sender
    signal_meanings: dict[int, str]  # of those that have one

    @property
    def rules(self) -> StandardRules: ...
    @property
    def grid(self) -> Grid: ...
    @property
    def dice(self) -> Dice: ...
    @property
    def what_ifs(self) -> Sequence[WhatIf]: ...
    def view_of(self, person: Person) -> View: ...
    def record(self, event: str, agent: mesa.Agent, animal: Animal) -> None: ...


def put(agent: Animal | Person, cell: Cell | None) -> None:
    """What setting `pos` does: it goes through the grid, and None takes the agent off it."""
    if cell is None:
        agent.model.grid.remove_agent(agent)
    else:
        agent.model.grid.move_agent(agent, cell)
