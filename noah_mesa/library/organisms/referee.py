"""Checks what a brain answers. Each raises ValueError with the rule that was broken."""

from numbers import Integral
from typing import TypeGuard

from noah_mesa.core.errors import shown

from .brain import DIRECTIONS, STAY, Action


def checked_action(answer: object) -> Action:
    match answer:
        case ("stay", None, 0):
            return STAY
        case ("move" | "reproduce" as verb, str(direction), number) if direction in DIRECTIONS:
            if _is_whole(number) and 0 <= number < 2**32:
                return Action(verb, direction, int(number))
            problem = f"bequeathed {shown(number)}, but that must be from 0 to 2**32 - 1"
        case ("move" | "reproduce", direction, _):
            problem = f"chose {shown(direction)}, but a direction is one of {[*DIRECTIONS]}"
        case _:
            allowed = "STAY, move(direction) or reproduce(direction)"
            problem = f"returned {shown(answer)}, but it must return {allowed}"
    raise ValueError(problem)


def checked_byte(byte: object) -> int:
    if _is_whole(byte) and 0 <= byte <= 255:
        return int(byte)
    raise ValueError(f"set self.byte to {shown(byte)}, but a byte is an integer from 0 to 255")


def _is_whole(number: object) -> TypeGuard[int]:
    return type(number) is int or (isinstance(number, Integral) and not isinstance(number, bool))
