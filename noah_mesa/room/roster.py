"""Who is in a room, and who has which seat. Any thread may call it."""

import threading
from collections import deque
from collections.abc import Iterable
from io import StringIO
from ipaddress import ip_address
from itertools import count
from time import monotonic
from typing import TypeVar

import pandas as pd

from noah_mesa.core.declaration import Values
from noah_mesa.core.errors import InputError
from noah_mesa.seats.players import Player, Program
from noah_mesa.seats.service import legible

MOST_PLAYERS = 200
#: From one address, so that nobody can fill the room.
PLAYERS_EACH = 4
LONGEST_NAME = 24
#: Of silence: until a newcomer may have a player's seat, and until no seat is kept at a start.
_TAKE_OVER_SECONDS, _GONE_SECONDS = 60, 900

Joined = TypeVar("Joined", bound=Player)


class Phone(Player):
    def __init__(self, name: str, address: str = "") -> None:
        super().__init__(name, address)
        #: For the game's thread, which then leaves what the page is to show.
        self.orders: deque[Values] = deque(maxlen=20)
        self.showing: Values = {}

    def begin_round(self) -> None:
        super().begin_round()
        self.showing = {}
        self.orders.clear()

    def hear(self) -> None:
        """Its page says something every second, since one that falls asleep says no goodbye."""
        self.heard_at = monotonic()


class Roster:
    def __init__(self, players_each: int, own_names: Iterable[str]) -> None:
        self._own_names = {name.casefold() for name in own_names}
        self.players: dict[str, Player] = {}  # by key, in the order of joining
        self.seats: dict[int, Player] = {}  # during a round
        self.players_each = players_each
        self.is_crowded = False  # whether an address has asked for more than that
        self._capacity, self._lock = 0, threading.RLock()

    def join(self, kind: type[Joined], name: object, address: str, seats: int) -> Joined:
        """A person may wait for a seat. A program needs one, of the `seats` of the next round."""
        if not (isinstance(name, str) and (name := " ".join(legible(name).split()))):
            raise InputError("name", "type a name")
        with self._lock:
            self._require_room(address)
            taken = len(self.expected())
            if kind is Program and not (self._free() if self._capacity else taken < seats):
                raise InputError("seat", "every seat is taken")
            names = self._own_names | {one.name.casefold() for one in self.players.values()}
            forms = (name[:LONGEST_NAME].rstrip() + f" ({i})" * (i > 1) for i in count(1))
            free = (one for one in forms if one.casefold() not in names and not _is_missing(one))
            player = kind(next(free), address)
            self.players = self.players | {player.key: player}
            self.fill()
            return player

    def remove(self, player: Player) -> None:
        with self._lock:
            self.players = {key: one for key, one in self.players.items() if one is not player}
            self.seats = {seat: one for seat, one in self.seats.items() if one is not player}
        if isinstance(player, Program):
            player.tell("close")

    def programs(self) -> list[Program]:
        return [one for one in self.players.values() if isinstance(one, Program)]

    def expected(self) -> list[Player]:
        """Those who would play now, the present first. A phone often sleeps while it waits."""
        players = self.players.values()
        asleep = (one for one in players if isinstance(one, Phone) and not one.is_present)
        present = (one for one in players if one.is_present)
        return [*present, *(one for one in asleep if one.silence < _GONE_SECONDS)]

    def deal(self, capacity: int) -> None:
        """At the start of a round, and with no seats at its end."""
        with self._lock:
            self._capacity = capacity
            self.seats = dict(zip(range(1, capacity + 1), self.expected(), strict=False))

    def fill(self) -> None:
        """Those who are present and have no seat get any that is free."""
        with self._lock:
            seated = set(self.seats.values())
            waiting = [one for one in self.players.values() if one not in seated and one.is_present]
            if waiting:
                self.seats = self.seats | dict(zip(self._free(), waiting, strict=False))

    def _free(self) -> list[int]:
        empty = [seat for seat in range(1, self._capacity + 1) if seat not in self.seats]
        return empty + [seat for seat, one in self.seats.items() if _has_left(one)]

    def _require_room(self, address: str) -> None:
        if len(self.players) >= MOST_PLAYERS:
            raise InputError("seat", f"the room is full, with {MOST_PLAYERS} players")
        own = [one for one in self.players.values() if one.address == address]
        if len(own) < self.players_each or is_this_computer(address):
            return
        if left := next(filter(_has_left, own), None):
            return self.remove(left)
        self.is_crowded = True
        problem = f"{self.players_each} players have joined from your address already"
        raise InputError("seat", f"{problem}. The teacher can allow more, on the projector")


def is_this_computer(address: str) -> bool:
    try:
        return ip_address(address).is_loopback
    except ValueError:  # a proxy may name anything
        return False


def _is_missing(name: str) -> bool:
    """To pandas, as NA and None are. In a table of answers that would be the room's strategy."""
    cell = name.replace('"', '""')
    return bool(pd.read_csv(StringIO(f'name\n"{cell}"'), dtype=str)["name"].isna().any())


def _has_left(player: Player) -> bool:
    return not player.is_present and (
        isinstance(player, Program) or player.silence > _TAKE_OVER_SECONDS
    )
