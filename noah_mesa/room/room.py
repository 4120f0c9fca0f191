"""A room's state, and the teacher's commands. It plays in one thread, and is served in another."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

import pandas as pd

from noah_mesa.core.declaration import Values, found_by
from noah_mesa.core.errors import CodeError, InputError, checked, counted, say, unknown
from noah_mesa.core.files.scenario_file import read_setup
from noah_mesa.core.parameters import checked_seed
from noah_mesa.core.setup import Setup
from noah_mesa.core.simulation import Simulation
from noah_mesa.room.roster import MOST_PLAYERS, PLAYERS_EACH, Joined, Phone, Roster
from noah_mesa.room.round import Round
from noah_mesa.room.stage import Stage
from noah_mesa.seats.players import Program
from noah_mesa.seats.remote import Remote, remote_of

#: In steps a second.
USUAL_PACE, SLOWEST, FASTEST = 10.0, 0.2, 1000.0
_LOBBY_SECONDS = 0.1


@dataclass(frozen=True, kw_only=True)
class Options:
    #: Saves a round with its table of players, and says where.
    keep: Callable[[Simulation, pd.DataFrame], str]
    record: Values = field(default_factory=dict)  # for `Simulation.record`
    #: It starts once so many seats are taken, and closes after that round.
    wait: int | None = None
    pace: float | None = None
    patience: float | None = None


class Room:
    def __init__(self, name: str, setup: Setup, options: Options) -> None:
        """Bad input is refused now, before a class has joined."""
        self.spec, self.options = setup.spec, options
        self._remote_class = remote_of(self.spec)
        self.stage_class: type[Stage] = found_by(self.spec.declared.room or Stage)
        others = [] if self.spec.model else self.stage_class.paces
        self.games = {name: setup} | {n: read_setup(n, self.spec) for n in others if n != name}
        self.game, self._seed = name, setup.seed()
        self.roster = Roster(max(PLAYERS_EACH, options.wait or 0), self.stage_class.own_names)
        #: "lobby", "starting", "playing", "paused", "ending" or "debrief".
        self.phase = "lobby"
        self.is_revealed = self.is_closed = False
        self.projectors, self.problem = 0, ""
        #: Each is replaced, and never changed, so the server's thread can read it.
        self.screen: Values = {}
        self.debrief: Values = {}
        self.clip = b""
        #: Tells the server that there is something new to show.
        self.wake: Callable[[], object] = bool
        self.own_pace, self._nudge = options.pace, threading.Event()
        self._most_seats = {name: self._remote(name, MOST_PLAYERS).seats for name in self.games}
        remote = self._remote(name, options.wait or 1)
        if (options.wait or 0) > (seats := remote.seats):
            raise InputError("--wait", f"this game has only {counted(seats, 'seat')}")
        if seats > MOST_PLAYERS:
            raise InputError("helpers", f"a room has at most {MOST_PLAYERS} seats, not {seats:,}")
        self._trial: Simulation | None = self.started(remote)

    @property
    def pace(self) -> float:
        return self.own_pace or self.stage_class.paces.get(self.game, USUAL_PACE)

    @property
    def seats(self) -> int:
        """The most that the next round can have."""
        return self._most_seats[self.game]

    @property
    def task(self) -> str:
        return self.stage_class.task(self.game) or self.spec.declared.about

    # For the server

    def join(self, kind: type[Joined], name: object, address: str) -> Joined:
        if kind is Phone and not self.stage_class.phone:
            raise InputError("seat", "in this model only programs can play")
        player = self.roster.join(kind, name, address, self.seats)
        if isinstance(player, Program):
            player.is_given_up = lambda: self.is_closed or self.phase == "ending"
        say(f"{player.name} has joined")
        self.nudge()
        return player

    def command(self, verb: object, value: object = None) -> None:
        """One of the teacher's."""
        is_between, is_on = self.phase in ("lobby", "debrief"), self.phase in ("playing", "paused")
        match verb:
            case "start" if is_between:
                self.phase = "starting"
            case "pause" | "resume" | "end" if is_on:
                self.phase = {"pause": "paused", "resume": "playing", "end": "ending"}[verb]
            case "lobby" if is_between:
                self.phase = "lobby"
            case "pace":
                self.own_pace = checked("pace", float, value, SLOWEST, FASTEST)
            case "reveal":
                self.is_revealed = checked("reveal", bool, value)
            case "game" if is_between:
                if not (isinstance(value, str) and value in self.games):
                    raise InputError("game", unknown("a game of this room", value, self.games))
                self.game = value
            case "remove":
                for one in (one for one in self.roster.players.values() if one.name == value):
                    self.roster.remove(one)
            case "allow":
                self.roster.players_each, self.roster.is_crowded = MOST_PLAYERS, False
        self.nudge()

    def close(self) -> None:
        """The room's strategy plays out a round that has begun, so that it can be saved."""
        self.is_closed = True

    def nudge(self) -> None:
        self._nudge.set()

    # Its own thread

    def run(self) -> None:
        """Until it is closed, or until the one round of `wait` is over."""
        wait, trial, self._trial = self.options.wait, self._trial, None
        try:
            if trial and not wait:
                trial.step()  # the first ever compiles its loops, for which no class should wait
            while not self.is_closed:
                present = sum(one.is_present for one in self.roster.players.values())
                if self.phase == "starting" or (wait and present >= wait):
                    self._try_round()
                    self.is_closed |= bool(wait)
                else:
                    self.sleep(_LOBBY_SECONDS)
                    self.wake()
        finally:
            for program in self.roster.programs():
                program.tell("close")

    def _try_round(self) -> None:
        self.phase, self.problem, self.is_revealed = "starting", "", False
        self.debrief, self.screen, self.clip = {}, {}, b""
        try:
            game = Round(self, self._remote(self.game, len(self.roster.expected())))
            game.play()
            game.debrief()
        except (InputError, CodeError) as error:
            if self.options.wait or self.is_closed:
                raise
            say(str(error))
            for program in () if self.debrief else self.roster.programs():
                program.tell("end", outcomes={}, problem="the round has failed")
            self.problem, self.phase = str(error), "debrief" if self.debrief else "lobby"
        finally:
            # The class has seen this world. It could count on from a seed, but not guess a new one.
            self._seed = checked_seed(None)
            self.roster.deal(0)
            self.wake()

    def started(self, remote: Remote) -> Simulation:
        simulation = self.spec.start(remote.playing(), self._seed)
        remote.watch(simulation.model)
        simulation.record(**self.options.record)
        return simulation

    def sleep(self, seconds: float) -> None:
        """Or until it is nudged."""
        self._nudge.wait(seconds)
        self._nudge.clear()

    def _remote(self, game: str, players: int) -> Remote:
        setup = self.stage_class.fitted(game, self.games[game], players, Random(self._seed))
        return self._remote_class(self.spec.parameters, setup.arguments())
