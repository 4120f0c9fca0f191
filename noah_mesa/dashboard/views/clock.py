"""The buttons and the timeline, for the games of any model."""

from collections.abc import Sequence
from math import inf
from typing import Any

from noah_mesa.core.errors import counted, whole_number
from noah_mesa.dashboard.play.pace import SPEEDS
from noah_mesa.dashboard.play.player import Player, Showing
from noah_mesa.dashboard.tab import Tab
from noah_mesa.dashboard.views.part import Orders, part

_transport = part("transport", ["clock", "speeds", "notices", "failures"])
_PENDING = "Your changes wait for the next game. Press Reset to start it."


def clock(tab: Tab, showing: Showing, notices: Sequence[str] = (), **own: Any) -> None:
    """`own` is the `turn`, its `unit`, the `words` at both ends, and where it is `shaded` from."""
    with_rival = len(showing.frames) > 1
    shown, wanted = (tab.kit.sides(c, with_rival) for c in (showing.choices, tab.choices.value))
    _transport(
        clock=own
        | {
            "number": showing.number,
            "reached": showing.reached,
            "span": showing.span,
            "playing": showing.playing,
            "over": showing.at_end,
            "speed": SPEEDS.index(showing.speed),
        },
        speeds=["flat out" if s == inf else counted(s, own["unit"].lower()) + "/s" for s in SPEEDS],
        notices=[*notices, *[_PENDING] * bool(showing.reached and shown != wanted)],
        failures=list(dict.fromkeys(each.failure for each in showing.frames if each.failure)),
        orders=clock_orders(tab.player),
    )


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
        "speed": speed,
        "confirm": lambda number: player.confirm(whole_number("frame", number)),
    }
