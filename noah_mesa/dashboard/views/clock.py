"""The buttons and the timeline, for the games of any model."""

from collections.abc import Sequence
from math import inf
from typing import Any

from noah_mesa.core.changes import by_step
from noah_mesa.core.errors import counted, whole_number
from noah_mesa.dashboard.play.pace import SPEEDS
from noah_mesa.dashboard.play.player import Player, Showing
from noah_mesa.dashboard.tab import Tab
from noah_mesa.dashboard.views.part import Orders, part

_transport = part("transport", ["clock", "speeds", "notices", "failures"])
_PENDING = "Your changes wait for the next game. Press Reset to start it."


def clock(tab: Tab, showing: Showing, notices: Sequence[str] = (), **own: Any) -> None:
    """`own` is the `turn`, its `unit`, the `words` at both ends, and where it is `shaded` from."""
    both = showing.changes.now, tab.choices.value
    shown, wanted = (tab.kit.sides(choices, showing.compares) for choices in both)
    is_pending = showing.changes.live is not None and shown != wanted
    _transport(
        clock=own
        | {
            "number": showing.number,
            "reached": showing.reached,
            "span": showing.span,
            "playing": showing.playing,
            "over": showing.at_end,
            "marks": marks_of(showing),
            "speed": SPEEDS.index(showing.speed),
        },
        speeds=["flat out" if s == inf else counted(s, own["unit"].lower()) + "/s" for s in SPEEDS],
        notices=[*notices, *[_PENDING] * is_pending],
        failures=list(dict.fromkeys(each.failure for each in showing.frames if each.failure)),
        orders=clock_orders(tab.player),
    )


def marks_of(showing: Showing) -> list[tuple[int, str]]:
    """The moments at which any of its games is changed, for the timeline and the charts."""
    every = [
        pair for side in showing.sides if side.changes for pair in by_step(side.changes).items()
    ]
    return sorted(dict(reversed(every)).items())


def clock_orders(player: Player) -> Orders:
    def speed(notch: object) -> None:
        player.set_speed(SPEEDS[whole_number("speed", notch, 0, len(SPEEDS) - 1)])

    return {
        "play": player.play,
        "pause": player.pause,
        "step": player.step,
        "run_to_end": player.run_to_end,
        "reset": player.reset,
        "go_to": lambda turn: player.go_to(whole_number("turn", turn)),
        "go_exactly_to": lambda turn: player.go_exactly_to(whole_number("turn", turn)),
        "speed": speed,
        "confirm": lambda number: player.confirm(whole_number("frame", number)),
    }
