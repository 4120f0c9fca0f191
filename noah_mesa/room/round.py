"""One game of a room, at the teacher's pace. Between two steps it serves the pages."""

from collections.abc import Iterable, Iterator
from time import monotonic
from typing import TYPE_CHECKING

from noah_mesa.clips.clip import Clip
from noah_mesa.clips.film import Film
from noah_mesa.core.data import plain
from noah_mesa.core.declaration import Values
from noah_mesa.core.errors import InputError, say
from noah_mesa.room import debrief
from noah_mesa.room.roster import Phone
from noah_mesa.seats.players import PATIENCE_SECONDS, Player
from noah_mesa.seats.remote import Remote

if TYPE_CHECKING:
    from noah_mesa.room.room import Room

_LEAST_PATIENCE, _READY_SECONDS, _SCREEN_SECONDS = 0.1, 3.0, 0.1


class Round:
    def __init__(self, room: "Room", remote: Remote) -> None:
        self._room, self._remote = room, remote
        self._seated: list[Player] = []  # at any time
        self._screen_at = 0.0
        for player in room.roster.players.values():
            player.begin_round()
        room.roster.deal(remote.seats)
        self._seat_players()
        self._simulation = room.started(remote)
        self._stage, self._film = room.stage_class(self._simulation, remote), Film(self._simulation)

    def play(self) -> None:
        self._room.phase, most = "playing", self._remote.values.get("steps")
        self._simulation.play(most, lambda steps: self._film.following(self._paced(steps)))

    def debrief(self) -> None:
        """Each part is shown as soon as it is ready."""
        room, simulation = self._room, self._simulation
        table, rows = debrief.players_table(self._stage, self._seated), debrief.scores(self._stage)
        outcomes = {n: v for n, v in simulation.outcomes().items() if room.spec.repeats(n)}
        for program in room.roster.programs():
            program.tell("end", outcomes=plain(outcomes, str))
        room.roster.deal(0)
        self._show(players=table.to_dict("records"), scores=[next(rows)])
        room.phase, simulation.values = "debrief", self._remote.saved()
        try:
            self._show(saved=room.options.keep(simulation, table))
        finally:  # a full disk must not cost the class its debrief
            room.clip = Clip(simulation, self._film).page()
            self._show(clip=simulation.seed)
            while not room.is_closed and room.phase != "starting" and (row := next(rows, None)):
                self._show(scores=[*room.debrief["scores"], row])

    def _show(self, **parts: object) -> None:
        self._room.debrief = self._room.debrief | plain(parts, str)
        self._room.wake()

    def _paced(self, steps: Iterable[int]) -> Iterator[int]:
        """Wraps the loop that plays the model."""
        room, last = self._room, monotonic()
        for step in steps:
            while room.phase != "ending" and not room.is_closed:
                has_people = self._seat_players()
                self._serve(has_stepped=False)
                is_paced = room.own_pace or has_people or not room.roster.programs()
                due = last + (1 / room.pace if is_paced and step else 0)
                due += _READY_SECONDS if step == 1 and has_people else 0  # to find oneself
                if room.phase != "paused" and monotonic() >= due:
                    last = max(due, monotonic() - 1 / room.pace)  # it makes up for one slow step
                    break
                rest = _SCREEN_SECONDS if room.phase == "paused" else due - monotonic()
                room.sleep(min(rest, _SCREEN_SECONDS))
            else:
                room.phase, self._remote.players = "ending", {}
            yield step
            self._stage.end_step()
            if self._remote.fault and not room.problem:
                room.problem = self._remote.fault
                say(room.problem)
            if room.phase != "ending":
                self._serve(has_stepped=True)

    def _seat_players(self) -> bool:
        """Whether any is a person."""
        room = self._room
        room.roster.fill()
        if (seats := room.roster.seats) is not self._remote.players:
            self._remote.players = seats
            self._seated = list(dict.fromkeys([*self._seated, *seats.values()]))
        has_people = any(isinstance(one, Phone) for one in seats.values())
        usual = max(_LEAST_PATIENCE, 1 / room.pace) if has_people else PATIENCE_SECONDS
        for program in room.roster.programs():
            program.allow(room.options.patience or usual, has_people)
        return has_people

    def _serve(self, has_stepped: bool) -> None:
        room, is_new = self._room, False
        for seat, phone in self._remote.players.items():
            if isinstance(phone, Phone) and (has_stepped or phone.orders or not phone.showing):
                receipt = self._obey(seat, phone)
                phone.showing, is_new = self._stage.showing(seat) | receipt, True
        if room.projectors and monotonic() > self._screen_at + _SCREEN_SECONDS:
            room.screen, is_new = self._stage.screen(room.is_revealed), True
            self._screen_at = monotonic()
        if is_new:
            room.wake()

    def _obey(self, seat: int, phone: Phone) -> Values:
        """The number of its last order, and what was wrong with that."""
        receipt = {name: phone.showing.get(name) for name in ("obeyed", "problem")}
        for _ in range(len(phone.orders)):
            order = phone.orders.popleft()
            receipt = {"obeyed": order["number"], "problem": None}
            try:
                self._stage.obey(seat, order)
            except InputError as error:
                receipt["problem"] = str(error)
        return receipt
