"""Plays round after round, as the teacher says. It has one thread, and the server another."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pkgutil import resolve_name
from random import Random
from time import monotonic

import pandas as pd

from noah_mesa.clips.clip import Clip
from noah_mesa.clips.film import Film
from noah_mesa.core.data import plain
from noah_mesa.core.declaration import Values, found_by
from noah_mesa.core.errors import CodeError, InputError, checked, counted, say, unknown
from noah_mesa.core.files.scenario_file import read_setup
from noah_mesa.core.parameters import checked_seed
from noah_mesa.core.setup import Setup
from noah_mesa.core.simulation import Simulation
from noah_mesa.room import debrief
from noah_mesa.room.roster import MOST_PLAYERS, PLAYERS_EACH, Joined, Phone, Roster
from noah_mesa.room.stage import Stage
from noah_mesa.seats.players import PATIENCE_SECONDS, Player, Program
from noah_mesa.seats.remote import Remote

#: In steps a second.
USUAL_PACE, SLOWEST, FASTEST = 10.0, 0.2, 1000.0
_LEAST_PATIENCE, _READY_SECONDS, _SCREEN_SECONDS = 0.25, 3.0, 0.1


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
        if not getattr(setup.strategy, "remote", ""):
            raise InputError("--model", "has no strategy whose seat a player could take")
        self.stage_class: type[Stage] = found_by(self.spec.declared.room or Stage)
        others = [] if self.spec.model else self.stage_class.paces
        self.games = {name: setup} | {n: read_setup(n, self.spec) for n in others if n != name}
        self.game, self._seed = name, setup.seed()
        self.roster = Roster(max(PLAYERS_EACH, options.wait or 0))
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
        self._pace, self._nudge = options.pace, threading.Event()
        self._most_seats = {name: self._remote(name, MOST_PLAYERS).seats for name in self.games}
        remote = self._remote(name, options.wait or 1)
        if (options.wait or 0) > (seats := remote.seats):
            raise InputError("--wait", f"this game has only {counted(seats, 'seat')}")
        if seats > MOST_PLAYERS:
            raise InputError("helpers", f"a room has at most {MOST_PLAYERS} seats, not {seats:,}")
        self._trial: Simulation | None = self._started(remote)

    @property
    def pace(self) -> float:
        return self._pace or self.stage_class.paces.get(self.game, USUAL_PACE)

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
                self._pace = checked("pace", float, value, SLOWEST, FASTEST)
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
                    self._sleep(_SCREEN_SECONDS)
                    self.wake()
        finally:
            for program in self._programs():
                program.tell("close")

    def _try_round(self) -> None:
        self.phase, self.problem, self.is_revealed = "starting", "", False
        self.debrief, self.screen, self.clip = {}, {}, b""
        try:
            self._play_round()
        except (InputError, CodeError) as error:
            if self.options.wait or self.is_closed:
                raise
            say(str(error))
            self.problem, self.phase = str(error), "debrief" if self.debrief else "lobby"
        finally:
            # The class has seen this world. It could count on from a seed, but not guess a new one.
            self._seed = checked_seed(None)
            self.roster.deal(0)
            self.wake()

    def _play_round(self) -> None:
        remote = self._remote(self.game, len(self.roster.expected()))
        for player in self.roster.players.values():
            player.late = player.illegal = 0
            if isinstance(player, Phone):
                player.showing = {}
        self.roster.deal(remote.seats)
        self._seated: list[Player] = []
        self._seat_players(remote)
        simulation = self._started(remote)
        stage, film = self.stage_class(simulation, remote), Film(simulation)
        self.phase = "playing"
        steps = remote.values.get("steps")
        simulation.play(steps, lambda steps: film.following(self._paced(stage, steps)))
        self._debrief(stage, film)

    def _started(self, remote: Remote) -> Simulation:
        simulation = self.spec.start(remote.playing(), self._seed)
        remote.watch(simulation.model)
        simulation.record(**self.options.record)
        return simulation

    def _debrief(self, stage: Stage, film: Film) -> None:
        simulation, table = stage.simulation, debrief.players_table(stage, self._seated)
        rows = debrief.scores(stage)
        own = plain(next(rows))
        outcomes = {n: v for n, v in simulation.outcomes().items() if self.spec.repeats(n)}
        for program in self._programs():
            program.tell("end", outcomes=plain(outcomes, str))
        self.roster.deal(0)
        self.debrief = {"players": plain(table.to_dict("records")), "scores": [own]}
        self.phase = "debrief"
        self.wake()
        simulation.values = stage.remote.saved()
        try:
            self.debrief = self.debrief | {"saved": self.options.keep(simulation, table)}
        finally:  # a full disk must not cost the class its debrief
            self.clip = Clip(simulation, film).page()
            self.debrief = self.debrief | {"clip": simulation.seed}
            for row in () if self.is_closed else rows:
                self.debrief = self.debrief | {"scores": [*self.debrief["scores"], plain(row)]}
                self.wake()

    def _paced(self, stage: Stage, steps: Iterable[int]) -> Iterator[int]:
        """Wraps the loop that plays the model. Between two steps it serves the phones."""
        last, self._screen_at = monotonic(), 0.0
        for step in steps:
            while self.phase != "ending" and not self.is_closed:
                has_people = self._seat_players(stage.remote)
                self._serve(stage, has_stepped=False)
                is_paced = self._pace or has_people or not any(self._programs())
                due = last + (1 / self.pace if is_paced and step else 0)
                due += _READY_SECONDS if step == 1 and has_people else 0  # to find oneself
                if self.phase != "paused" and monotonic() >= due:
                    last = max(due, monotonic() - 1 / self.pace)  # it makes up for one slow step
                    break
                is_paused = self.phase == "paused"
                self._sleep(_SCREEN_SECONDS if is_paused else min(due - monotonic(), 0.1))
            else:
                self.phase, stage.remote.players = "ending", {}
            yield step
            stage.end_step()
            if self.phase != "ending":
                self._serve(stage, has_stepped=True)

    def _seat_players(self, remote: Remote) -> bool:
        """Whether any is a person."""
        self.roster.fill()
        if (seats := self.roster.seats) is not remote.players:
            remote.players = seats
            self._seated = list(dict.fromkeys([*self._seated, *seats.values()]))
        has_people = any(isinstance(one, Phone) for one in seats.values())
        usual = max(_LEAST_PATIENCE, 1 / self.pace) if has_people else PATIENCE_SECONDS
        for program in self._programs():
            program.patience, program.is_hurried = self.options.patience or usual, has_people
        return has_people

    def _serve(self, stage: Stage, has_stepped: bool) -> None:
        is_new = False
        for seat, phone in stage.remote.players.items():
            if isinstance(phone, Phone) and (has_stepped or phone.orders):
                phone.showing, is_new = _served(stage, seat, phone), True
        if self.projectors and monotonic() > self._screen_at + _SCREEN_SECONDS:
            self.screen, is_new = stage.screen(self.is_revealed), True
            self._screen_at = monotonic()
        if is_new:
            self.wake()

    def _sleep(self, seconds: float) -> None:
        self._nudge.wait(seconds)
        self._nudge.clear()

    def _remote(self, game: str, players: int) -> Remote:
        setup = self.stage_class.fitted(game, self.games[game], players, Random(self._seed))
        remote: Remote = resolve_name(setup.strategy.remote)(
            self.spec.parameters, setup.arguments()
        )
        return remote

    def _programs(self) -> Iterator[Program]:
        return (one for one in self.roster.players.values() if isinstance(one, Program))


def _served(stage: Stage, seat: int, phone: Phone) -> Values:
    """What it is to show, once its orders have been obeyed."""
    last: Mapping[str, object] = phone.showing
    receipt = {name: last.get(name) for name in ("obeyed", "problem")}
    while phone.orders:
        order = phone.orders.popleft()
        receipt = {"obeyed": order["number"], "problem": None}
        try:
            stage.obey(seat, order)
        except InputError as error:
            receipt["problem"] = str(error)
    return stage.showing(seat) | receipt
