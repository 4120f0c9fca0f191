"""The page is drawn from frames alone, and never touches a model."""

from collections.abc import Collection
from dataclasses import dataclass
from math import inf
from typing import Any, Self

from noah_mesa.dashboard.noah.play.dates import Dates, dates
from noah_mesa.dashboard.noah.play.game import Game
from noah_mesa.dashboard.noah.play.inspection import (
    Focus,
    agent_of,
    inspection,
    is_in,
    marked_species,
    steered_helper,
)
from noah_mesa.dashboard.noah.play.landscape import landscape
from noah_mesa.dashboard.noah.play.moment import Laws
from noah_mesa.dashboard.noah.play.scene import explored, scene, world
from noah_mesa.dashboard.noah.play.scoreboard import scoreboard
from noah_mesa.dashboard.noah.play.shares import shares
from noah_mesa.dashboard.views.series import Curves
from noah_mesa.drawing.colouring import Colouring
from noah_mesa.model.backdrops import safe_range


@dataclass(frozen=True, eq=False)
class Frame:
    """One game at one moment, as plain data for the browser."""

    world: dict[str, Any]
    landscape: dict[str, Any] | None
    explored: str  # by the inspected person, if it has no chart of the whole map
    scene: dict[str, Any]
    dates: Dates
    scoreboard: dict[str, Any]
    shares: list[dict[str, Any]]
    inspection: dict[str, Any] | None
    marked: dict[str, Any] | None
    steering: dict[str, Any] | None
    eye: bool  # it holds only what one person knows
    failure: str
    repeats: bool
    notices: list[str]
    series: Curves  # of a changed game's own reporters, and of those that were observed


class Camera:
    """Takes the frames of one game."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.observed: Collection[str] = ()
        self.focus = Focus()
        self.resets = 0
        self.colouring = Colouring(game.declared.colours, game.declared.colour_by or "")
        self.species: int | None = None  # the one that is marked on the map
        self._world: tuple[object, dict[str, Any]] = None, {}  # after what it follows from
        self._landscape: tuple[Laws | None, dict[str, Any] | None] = None, None  # likewise
        self._series: Curves = {}
        self._explored: tuple[int | None, str] = None, ""
        self._scoreboard: dict[str, Any] = {}
        self._shares: list[dict[str, Any]] = []

    @property
    def hides_end(self) -> bool:
        return self.focus.eye

    def span(self, reached: int) -> int:
        return max(reached, dates(self.game, reached, self.focus.eye).span)

    def take_over(self, last: Self | None, left: Self) -> None:
        """After a Reset the same person is inspected, or an eye would give the new game away."""
        self.colouring = left.colouring
        if last is None:
            return
        self.colouring.take_over(last.colouring)
        self.resets = last.resets + 1
        if last.focus.kind == "person" and is_in(self.game, last.focus):
            self.focus = last.focus
        elif last.focus.eye:  # the new team is smaller
            self.focus = last.focus._replace(number=len(self.game.people) - 1)

    def take_view(self, other: Self) -> None:
        self.colouring, self.resets = other.colouring, other.resets
        self.focus, self.species = other.focus, other.species

    @property
    def agent(self) -> int | None:
        return agent_of(self.game, self.focus)

    def unmark(self) -> None:
        self.species = None

    def pick(self, focus: Focus) -> None:
        """A species is marked beside whoever is inspected, so that the map stays with them."""
        if focus.kind != "species":
            self.focus = focus
        elif is_in(self.game, focus):
            self.species = focus.number

    def frame(self, turn: int, new_scoreboard: bool = True) -> Frame:
        """The scoreboard and the shares are costly, so a frame may reuse them."""
        game, moment = self.game, self.game.at(turn)
        sizes = {"animal": len(moment.animals), "person": len(moment.positions)}
        laws = moment.laws
        causes = id(laws), sizes["person"], len(game.model.grid.animals), game.choices.label
        if causes != self._world[0]:
            self._world = causes, world(game, moment)
        if laws is not self._landscape[0]:
            km = safe_range(game.model, 0, laws.rules)
            self._landscape = laws, landscape(laws.backdrop, km) if laws.backdrop else None
        focus = self.focus
        if focus.number >= sizes.get(focus.kind, inf):  # it has yet to come
            focus = focus._replace(number=sizes["person"] - 1) if focus.eye else Focus()
        # After the flood there is nothing left to hide, and a player wants to know the score.
        person = focus.number if focus.eye and moment.turn < game.model.turns else None
        known = game.memory.at(moment, person)
        if new_scoreboard or not self._scoreboard or self._scoreboard["known_to"] != person:
            self._scoreboard = scoreboard(game, moment, known)
            self._shares = shares(game, moment) if person is None else []
            self._series = game.own_curves(moment.turn, self.observed) if person is None else {}
        inspected = focus.number if focus.kind == "person" else None
        if new_scoreboard or self._explored[0] != inspected:
            self._explored = inspected, explored(game, inspected, moment.turn)
        return Frame(
            world=self._world[1],
            landscape=self._landscape[1],
            explored=self._explored[1],
            scene=scene(game, moment, focus, self.species, self.colouring)
            | {"resets": self.resets},
            dates=dates(game, moment.turn, focus.eye),
            scoreboard=self._scoreboard,
            shares=self._shares,
            inspection=inspection(game, moment, focus, known),
            marked=marked_species(game, self.species, known),
            steering=steered_helper(game, moment, focus),
            eye=focus.eye,
            failure=game.failure,
            repeats=game.repeats,
            notices=game.notices,
            series=self._series,
        )
