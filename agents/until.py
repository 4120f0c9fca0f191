"""How long a strategy's answer stands, so that it need not be asked in every turn."""

from __future__ import annotations

from collections.abc import Collection
from numbers import Integral
from typing import TYPE_CHECKING, NamedTuple

from noah_mesa.agents.answers import IllegalAnswerError
from noah_mesa.agents.checks import shown

if TYPE_CHECKING:
    from noah_mesa.agents.strategies.homing import Homing


class Until(NamedTuple):
    """What `Strategy.stands_until` returns, as `Until(turn=view.turn + 50, species={3, 4})`.

    Until one of these happens, the person stays silent, keeps its flock and walks on to its goal.
    It is always asked again when it arrives, when the rain begins, when it steps on an animal or
    on the Ark, and when the Ark that it stands on takes an animal aboard. On terrain, each bend
    of its path counts as an arrival.

    Args:
        turn: Ask again in this turn at the latest.
        species: Ask while a free animal of one of these is in sight. True stands for all.
        people: Ask when a person comes into sight, or leaves it.
        signals: Ask when a signal is heard. The person has been silent in that turn.
        homing: Ask when this `Homing` may say `must_return`. Give yours if you have one, since it
            must also learn that the turns between were dry.
    """

    turn: int | None = None
    species: Collection[int] | bool = False
    people: bool = False
    signals: bool = False
    homing: Homing | None = None


def checked_until(answer: object) -> Until:
    if not isinstance(answer, Until):
        raise IllegalAnswerError(f"returned {shown(answer)}, but it must return an Until, or None")
    turn, species, _, _, homing = answer
    if not (turn is None or type(turn) is int or isinstance(turn, Integral)):
        raise IllegalAnswerError(f"gave turn={shown(turn)}, but a turn is a whole number")
    if not (homing is None or hasattr(homing, "turn_to_return")):
        raise IllegalAnswerError(f"gave homing={shown(homing)}, which is not a Homing")
    if type(species) is bool or type(species) is frozenset:
        return answer
    if not (isinstance(species, Collection) and all(isinstance(s, Integral) for s in species)):
        raise IllegalAnswerError(
            f"gave species={shown(species)}, but it takes True or some numbers, such as {{3, 4}}"
        )
    return answer._replace(species=frozenset(species))
