"""When the next turn is due, and when the next frame."""

from math import inf
from time import monotonic

SPEEDS = (1, 3, 10, 50, 200, 1000, inf)  # turns a second
FIRST_SPEED = 50
_FRAME_SECONDS = 0.025
_MOST_DEBT_SECONDS = 0.06
_BURST_SECONDS = 0.02  # of stepping; the rest of a frame is for sending it
_SCOREBOARD_SECONDS = 0.5
_RUSH_FRAME_SECONDS = 1.0
_MOST_UNSEEN_FRAMES = 3
_PATIENCE_SECONDS = 1.0


class Pace:
    def __init__(self) -> None:
        self.speed: float = FIRST_SPEED
        self.playing = False
        self.rushing = False  # to the end, with few frames on the way
        self.frames = 0
        self.frames_seen = 0  # as the browser reports
        self._due = self._last_burst = self._last_frame = self._last_scoreboard = 0.0

    def set(self, playing: bool, rushing: bool = False) -> None:
        self.playing, self.rushing, self._due = playing, rushing, monotonic()

    def wait(self) -> float | None:
        """Seconds until the next burst of turns, if one is to come."""
        if not self.playing:
            return None
        rest = 0 if self.rushing or self.speed == inf else _FRAME_SECONDS
        return max(0, max(self._due, self._last_burst + rest) - monotonic())

    def start_burst(self) -> None:
        before, self._last_burst = self._last_burst, monotonic()
        # A computer that cannot keep up must not run up a debt of turns.
        self._due = max(self._due, min(before, self._last_burst - _MOST_DEBT_SECONDS))

    def another_turn(self) -> bool:
        """Call it after each turn of a burst."""
        self._due += 0 if self.rushing else 1 / self.speed
        return self._due <= self._last_burst > monotonic() - _BURST_SECONDS

    def take_frame(self) -> bool:
        """Frames would queue up in a slow browser, and Pause would then seem late."""
        now = monotonic()
        behind = self.frames - self.frames_seen >= _MOST_UNSEEN_FRAMES
        gap = _RUSH_FRAME_SECONDS if self.rushing else 0
        if behind:
            gap = _PATIENCE_SECONDS
        if self.playing and now < self._last_frame + gap:
            return False
        self.frames, self._last_frame = self.frames + 1, now
        return True

    def take_scoreboard(self) -> bool:
        if self.playing and monotonic() < self._last_scoreboard + _SCOREBOARD_SECONDS:
            return False
        self._last_scoreboard = monotonic()
        return True
