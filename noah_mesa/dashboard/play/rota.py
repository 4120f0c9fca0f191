"""Lets the tabs of a server play one after another.

Python runs one thread at a time. If all played at once, they would spend their time on passing it
back and forth, and a click would have to wait for each of them.
"""

import threading
from collections.abc import Callable
from time import monotonic

#: After so long the next is called anyway, so a game that is stuck holds up no other.
LONGEST_SECONDS = 0.05

Call = Callable[[], None]


class Rota:
    def __init__(self) -> None:
        self._waiting: list[Call] = []
        self._playing: Call | None = None
        self._since = 0.0
        self._lock = threading.Lock()

    def join(self, call: Call) -> None:
        """It is called when its time has come. Until then, join again every `LONGEST_SECONDS`."""
        with self._lock:
            if call not in self._waiting and call != self._playing:
                self._waiting.append(call)
            self._call_next()

    def leave(self, call: Call) -> None:
        with self._lock:
            if call == self._playing:
                self._playing = None
                self._call_next()

    def _call_next(self) -> None:
        is_free = self._playing is None or monotonic() > self._since + LONGEST_SECONDS
        if self._waiting and is_free:
            self._playing, self._since = self._waiting.pop(0), monotonic()
            self._playing()


ROTA = Rota()
