"""Be a helper: a player stands in for one helper's strategy, under the same rules."""

from collections.abc import Iterable
from math import dist
from typing import Literal

from noah_mesa.agents.checks import whole_number
from noah_mesa.agents.geometry import Cell, Point, cell_of, centre
from noah_mesa.agents.helper import Helper
from noah_mesa.agents.observation import Encounter, Kind, Sighting, Signal, View
from noah_mesa.agents.strategy import Strategy

# A mouse that comes from Play and crosses the map leads out and back over the Ark by accident.
_TURNS_OF_A_TRIP = 8
_TURNS_OF_A_REST = 4


class Steered(Strategy):
    """It heads for `goal`, sends `byte`, and takes what it steps on or lets everything go."""

    path_search = "refine"

    def __init__(self, helper: Helper) -> None:
        super().__init__(helper.strategy.briefing)
        self.helper = helper
        #: Only a walk heeds the mouse, which must cross the map to reach any button.
        self.course: Literal["walk", "stay", "home"] = "walk"
        self.goal: Point | None = None
        self.gathering = True
        #: Whether it takes only the animal that it chases.
        self.is_picky = False
        self.quarry: Sighting | None = None
        self._unwanted: set[Kind] = set()  # in the cell where it has let them go
        self._released_on: Cell | None = None
        self.byte: int | None = None
        self.problem = ""  # with the byte that was last asked for
        self._ark = centre(self.briefing.ark)
        self._turns_away = 0 if helper.home else _TURNS_OF_A_TRIP
        self._turns_aiming = 0  # at the Ark
        self.publish_note("steered by a player")

    def head_for(self, goal: Point) -> None:
        if goal == self._ark:
            self.go_home()
        else:
            self.course, self.goal, self.quarry = "walk", goal, None

    def chase(self, species: int, cell: Cell) -> None:
        """It follows the animal for as long as it sees one of that species, and takes it."""
        self.course, self.goal, self.quarry = "walk", centre(cell), Sighting(species, cell, None)
        self._unwanted.clear()

    def release(self, kind: Kind) -> None:
        self._unwanted.add(kind)
        self._released_on = None

    def point_at(self, goal: Point | None) -> None:
        """Where the mouse is, or None if it has left the map."""
        if self.course == "walk":
            self.goal = goal

    def stay(self) -> None:
        self.course, self.goal, self.quarry = "stay", None, None

    def go_home(self) -> None:
        if self.helper.home:
            self.stay()
        else:
            self.course, self.goal, self.quarry = "home", self._ark, None

    def send(self, text: str) -> None:
        """In every turn from now on. No text is silence, and so is text that is no byte."""
        self.byte, self.problem = None, ""
        try:
            if text.strip():
                self.byte = whole_number("byte", int(text), 0, 255)
        except ValueError:
            self.problem = "A byte is a whole number from 0 to 255. You send nothing."

    def end_turn(self) -> None:
        """One that comes home stays there until it is sent off."""
        home, trip = self.helper.home, 1 if self.helper.view.raining else _TURNS_OF_A_TRIP
        self._turns_aiming = self._turns_aiming + 1 if self.goal == self._ark else 0
        meant = self._turns_away >= trip or self._turns_aiming >= _TURNS_OF_A_REST
        if home and not self.quarry and (meant or self.course == "home"):
            self.stay()
        self._turns_away = 0 if home else self._turns_away + 1

    def signal(self, view: View) -> int | None:
        return self.byte

    def move(self, view: View, heard: tuple[Signal, ...]) -> Point | None:
        if quarry := self.quarry:  # animals have no identity, so it is the nearest that looks alike
            alike = (one for one in view.animals if one.species == quarry.species)
            self.quarry = min(alike, key=lambda one: dist(one.cell, quarry.cell), default=None)
            self.goal = centre((self.quarry or quarry).cell)
        return self.goal

    def choose(self, encounter: Encounter) -> Iterable[Sighting]:
        if not self.gathering:
            return ()
        cell, here = cell_of(encounter.position), encounter.here
        if self._released_on not in (None, cell):
            self._unwanted.clear()
        self._released_on = cell
        flock = tuple(one for one in encounter.flock if self._wants(one))
        caught = [one for one in here if self.quarry and one.species == self.quarry.species]
        if caught:
            self.stay()
        here = tuple(filter(self._wants, caught if self.is_picky else (*caught, *here)))
        if flock == encounter.flock and not here:
            return encounter.flock
        return super().choose(encounter._replace(flock=flock, here=here))

    def _wants(self, animal: Sighting) -> bool:
        return (animal.species, animal.gender) not in self._unwanted
