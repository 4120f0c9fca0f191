"""What each part of the page may ask of a player. Any value can come, so each is checked."""

from collections.abc import Callable

from noah_mesa.agents.checks import InputError, checked, unknown, whole_number
from noah_mesa.agents.geometry import Point
from noah_mesa.dashboard.noah.play.inspection import Focus
from noah_mesa.dashboard.play.player import Player
from noah_mesa.dashboard.views.part import Orders
from noah_mesa.model.steering import Steered

_STEERING_SPEED = 10
_KINDS = ("", "person", "animal", "species", "agent")


def focus_orders(player: Player, side: int) -> Orders:
    def focus(kind: str, number: object, eye: object = False) -> None:
        if kind not in _KINDS:
            raise InputError("kind", unknown("a thing to inspect", kind, _KINDS))
        through_eye = checked("eye", bool, eye) and kind == "person"
        picked = Focus(kind, whole_number("number", number, 0), through_eye)
        if kind == "species" or through_eye:  # neither is a click on an agent
            player.apply(lambda timeline: timeline.cameras[side].pick(picked))
        else:
            player.pick(side, lambda camera: camera.pick(picked))

    def colour_by(name: object) -> None:
        by = checked("name", str, name)
        player.apply(lambda timeline: timeline.cameras[side].colouring.choose(by))

    return {
        "focus": focus,
        "colour": colour_by,
        "unmark": lambda: player.apply(lambda timeline: timeline.cameras[side].unmark()),
        "go_past": lambda turn: player.go_past(whole_number("turn", turn)),
    }


def steering_orders(player: Player) -> Orders:
    def steer(helper: object) -> None:
        number = None if helper is None else whole_number("helper", helper, 1)
        player.apply(lambda timeline: timeline.games[0].steer(number))
        if number:
            player.slow_down(_STEERING_SPEED)

    def have(method: Callable[..., object], *given: object) -> None:
        player.apply(lambda timeline: (one := timeline.games[0].steered) and method(one, *given))

    return {
        "steer": steer,
        "head_for": lambda x, y: have(Steered.head_for, _point(x, y)),
        "point_at": lambda x, y: have(Steered.point_at, _point(x, y)),
        "point_away": lambda: have(Steered.point_at, None),
        "stay": lambda: have(Steered.stay),
        "go_home": lambda: have(Steered.go_home),
        "gather": lambda on: have(setattr, "gathering", checked("gathering", bool, on)),
        "send": lambda byte: have(Steered.send, checked("byte", str, byte)),
    }


def _point(x: object, y: object) -> Point:
    return checked("x", float, x), checked("y", float, y)
