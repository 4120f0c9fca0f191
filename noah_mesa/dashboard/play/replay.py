"""Reaches a turn that a game's history has not kept, by playing a twin from the same seed."""

from collections.abc import Callable
from time import perf_counter

from noah_mesa.dashboard.panels import Game

_QUICK_SECONDS = 0.15  # that a dragged timeline may wait
_AROUND = 32  # turns on either side that are kept too, since those are asked for next
_DIFFERED = "Played again, this run differed. So the timeline has only the moments that it kept."


class Replay:
    def __init__(self, game: Game, start: Callable[[], Game], seconds: float) -> None:
        """`start` builds a twin, which takes about so many seconds."""
        self._game, self._start = game, start
        self._start_seconds, self._play_seconds = seconds, 0.0
        self._twin: Game | None = None
        self._has_differed = False

    def step(self) -> None:
        """Of the game itself, which shows how long a twin would take."""
        started = perf_counter()
        self._game.step()
        self._play_seconds += perf_counter() - started

    def forget_twin(self) -> None:
        """The game has been changed, and the twin knows nothing of that."""
        self._twin = None

    def reach(self, turn: int, is_patient: bool) -> bool:
        """Whether the game can now show this very turn."""
        game, history = self._game, self._game.history
        if turn >= game.turn or history.at(turn).turn == turn:
            return True
        if self._has_differed:
            return False
        twin = self._twin if self._twin and self._twin.turn < turn else None
        end = game.at(min(turn - turn % history.every + history.every, game.turn))
        seconds = (end.turn - (twin.turn if twin else 0)) * self._play_seconds / game.turn
        if end.turn < turn or not (
            is_patient or seconds + (0 if twin else self._start_seconds) < _QUICK_SECONDS
        ):
            return False
        self._twin = twin = twin or self._start()
        twin.follow(game.script)
        twin.history.every, found = game.turn + 1, {}  # so that it keeps nothing itself
        while twin.turn < end.turn and not twin.over:
            twin.step()
            if abs(twin.turn - turn) <= _AROUND:
                found[twin.turn] = twin.at(twin.turn)
        if twin.turn != end.turn or twin.at(end.turn).fingerprint != end.fingerprint:
            self._has_differed, self._twin, found = True, None, {}
            game.notices = [*game.notices, _DIFFERED]
        history.between = found
        return turn in found
