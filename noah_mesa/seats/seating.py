"""Puts a submission's minds in seats, for a model whose strategies have only `act(view)`.

The game gets a stand-in for each mind. It checks the stand-in's answers as it would the mind's.
"""

import weakref
from collections.abc import Mapping
from dataclasses import make_dataclass
from functools import cache
from pkgutil import resolve_name
from typing import Any, ClassVar, get_type_hints

from msgspec import Raw
from msgspec.msgpack import Decoder

from noah_mesa.core.declaration import Values
from noah_mesa.core.errors import RelayedError, shown
from noah_mesa.core.parameters import checked_settings
from noah_mesa.seats.protocol import encoded
from noah_mesa.seats.sandbox import BASIC, FULL
from noah_mesa.seats.seat import Team
from noah_mesa.seats.service import Source, asked, dice_of, legible

_Reply = tuple[Any, dict[str, Any]]


class Seating:
    """Of one game. A strategy's `CodeParameter` may name a subclass, as that of Noah's does."""

    service: ClassVar[str] = f"{__name__}:Seated"

    def __init__(self, team: Team, source: Source, settings: Values, values: Values) -> None:
        """`values` are the game's."""
        self.team, self.source, self.settings = team, source, settings

    @classmethod
    def modules(cls, source: Source, needs_libraries: bool, values: Values) -> tuple[str, ...]:
        """What the sandbox imports beforehand."""
        return *(FULL if needs_libraries else BASIC), cls.service, source.base.partition(":")[0]

    def stand_in(self) -> type:
        """The class that the game gets as its strategy."""
        seating, base = self, resolve_name(self.source.base)

        def __init__(mind: Any, briefing: Any) -> None:  # noqa: N807
            base.__init__(mind, briefing)
            mind.seat = seating.team.seat(seating.service)
            # As when an organism dies.
            weakref.finalize(mind, seating.team.leaving.append, mind.seat)
            told = briefing._asdict() | {"settings": seating.settings}
            told["rng"] = briefing.rng.getstate()[1]
            _answered(mind, mind.seat.ask(_Reply, "brief", seating.source, told))

        def act(mind: Any, view: object) -> object:
            return _answered(mind, mind.seat.ask(_Reply, "act", view))

        def rules_changed(mind: Any, old: object) -> None:
            _answered(mind, mind.seat.ask(_Reply, "rules_changed", rules_in(mind.briefing)))

        def luck_changed(mind: Any) -> None:
            _answered(mind, mind.seat.ask(_Reply, "luck_changed", mind.rng.getstate()[1]))

        members = {"__init__": __init__, "act": act, "Settings": self.settings_class()}
        members |= {"rules_changed": rules_changed, "luck_changed": luck_changed}
        return type("Seated", (base,), members)

    def watch(self, model: Any) -> None:
        """It is called once the model is built."""

    def settings_class(self) -> type:
        """The seats check them, so the game takes any value."""
        return make_dataclass("Settings", [(name, Any) for name in self.settings], frozen=True)


class Seated:
    """The far side. The annotations of the model's base class say what its minds are told."""

    def brief(self, source: Source, told: dict[str, Any]) -> _Reply:
        code, self._base = source.load(), resolve_name(source.base)
        own = {
            "settings": checked_settings(code, told["settings"]),
            "rng": dice_of(tuple(told["rng"])),
        }
        self._briefing = briefing = argument_of(self._base.__init__)(**told | own)
        self._read = Decoder(argument_of(self._base.act)).decode
        self._mind = asked("__init__", code.make, briefing)
        return None, self._shown()

    def act(self, view: Raw) -> _Reply:
        answer = asked("act", self._mind.act, self._read(view))
        try:
            return Raw(encoded(answer)), self._shown()
        except Exception:
            raise RelayedError("act", f"returned {shown(answer)}, which is no action") from None

    def rules_changed(self, told: dict[str, Any]) -> _Reply:
        old = self._briefing
        self._briefing = self._mind.briefing = old._replace(**told)
        asked("rules_changed", self._mind.rules_changed, old)
        return None, self._shown()

    def luck_changed(self, dice: tuple[int, ...]) -> _Reply:
        self._briefing.rng.setstate(dice_of(dice).getstate())
        asked("luck_changed", self._mind.luck_changed)
        return None, self._shown()

    def _shown(self) -> dict[str, Any]:
        kinds = attributes_of(self._base)
        found = {name: getattr(self._mind, name) for name in kinds}
        return {name: legible(one) if kinds[name] else one for name, one in found.items()}


def _answered(mind: object, reply: _Reply | None) -> object:
    """Takes over what the mind shows, such as a brain's byte."""
    answer, attributes = reply or (None, {})
    for name in attributes.keys() & attributes_of(type(mind).__base__):
        setattr(mind, name, attributes[name])
    return tuple(answer) if isinstance(answer, list) else answer


@cache
def attributes_of(base: type) -> Mapping[str, bool]:
    """Those that a base class gives a number or a text, and whether it is a text."""
    public = (pair for pair in vars(base).items() if not pair[0].startswith("_"))
    return {name: isinstance(one, str) for name, one in public if isinstance(one, int | str)}


def rules_in(briefing: Any) -> Values:
    """What a mind is told again when the rules change."""
    told = briefing._asdict().items()
    return {name: one for name, one in told if name not in ("settings", "rng")}


@cache
def argument_of(method: Any) -> Any:
    return next(iter(get_type_hints(method).values()))
