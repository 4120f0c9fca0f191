"""Be a helper: a player stands in for one helper's strategy, under the same rules."""

from collections.abc import Iterable
from typing import Literal

from noah_mesa.agents.checks import whole_number
from noah_mesa.agents.geometry import Point, centre
from noah_mesa.agents.helper import Helper
from noah_mesa.agents.observation import Encounter, Sighting, Signal, View
from noah_mesa.agents.strategy import Strategy

# A mouse that comes from Play and crosses the map leads out and back over the Ark by accident.
_TURNS_OF_A_TRIP = 8
_TURNS_OF_A_REST = 4


class Steered(Strategy):
    """It heads for `goal`, sends `byte`, and takes what it steps on or lets everything go."""

    path_search = "refine"

    def __init__(self, helper: Helper) -> None:
        super().__init__(helper.strategy.briefing)
        #: Only a walk heeds the mouse, which must cross the map to reach any button.
        self.course: Literal["walk", "stay", "home"] = "walk"
        self.goal: Point | None = None
        self.gathering = True
        self.byte: int | None = None
        self.problem = ""  # with the byte that was last asked for
        self.helper, self._own = helper, helper.strategy
        self._ark = centre(self.briefing.ark)
        self._turns_away = 0 if helper.home else _TURNS_OF_A_TRIP
        self._turns_aiming = 0  # at the Ark
        self.publish_note("steered by a player")
        helper.strategy = self

    def hand_back(self) -> None:
        self.helper.strategy = self._own

    def head_for(self, goal: Point) -> None:
        if goal == self._ark:
            self.go_home()
        else:
            self.course, self.goal = "walk", goal

    def point_at(self, goal: Point | None) -> None:
        """Where the mouse is, or None if it has left the map."""
        if self.course == "walk":
            self.goal = goal

    def stay(self) -> None:
        self.course, self.goal = "stay", None

    def go_home(self) -> None:
        if self.helper.home:
            self.stay()
        else:
            self.course, self.goal = "home", self._ark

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
        if home and (meant or self.course == "home"):
            self.stay()
        self._turns_away = 0 if home else self._turns_away + 1

    def signal(self, view: View) -> int | None:
        return self.byte

    def move(self, view: View, heard: tuple[Signal, ...]) -> Point | None:
        return self.goal

    def choose(self, encounter: Encounter) -> Iterable[Sighting]:
        return super().choose(encounter) if self.gathering else ()
