"""What each part of the page may ask of a player. Any value can come, so each is checked."""

from collections.abc import Callable

from agents.checks import InputError, checked, unknown, whole_number
from agents.geometry import Point
from noah_mesa.dashboard.play.inspection import Focus
from noah_mesa.dashboard.play.pace import SPEEDS
from noah_mesa.dashboard.play.player import Player

Orders = dict[str, Callable[..., None]]
_KINDS = ("", "person", "animal", "species")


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


def focus_orders(player: Player, side: int) -> Orders:
    def focus(kind: str, number: object, eye: object = False) -> None:
        if kind not in _KINDS:
            raise InputError("kind", unknown("a thing to inspect", kind, _KINDS))
        through_eye = checked("eye", bool, eye) and kind == "person"
        player.focus(side, Focus(kind, whole_number("number", number, 0), through_eye))

    return {"focus": focus, "unmark": lambda: player.unmark(side)}


def steering_orders(player: Player) -> Orders:
    def steer(helper: object) -> None:
        player.steer(None if helper is None else whole_number("helper", helper, 1))

    return {
        "steer": steer,
        "head_for": lambda x, y: player.head_for(_point(x, y)),
        "point_at": lambda x, y: player.point_at(_point(x, y)),
        "point_away": lambda: player.point_at(None),
        "stay": player.stay,
        "go_home": player.go_home,
        "gather": lambda gathering: player.gather(checked("gathering", bool, gathering)),
        "send": lambda byte: player.send(checked("byte", str, byte)),
    }


def _point(x: object, y: object) -> Point:
    return checked("x", float, x), checked("y", float, y)
