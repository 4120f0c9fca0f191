"""What is recorded as the game goes: a row for each turn, the events, and tracks on request."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

import mesa

from agents.animal import Animal
from agents.checks import InputError, whole_number
from agents.helper import Helper
from noah_mesa.core.tables import checked_reporters
from noah_mesa.model.outcomes import TURN_REPORTERS

if TYPE_CHECKING:
    from noah_mesa.model.model import NoahModel

EVENT_COLUMNS = ["turn", "event", "helper", "animal", "species", "gender", "x", "y"]
TRACK_COLUMNS = ["turn", "helper", "x", "y", "flock"]


class Collector(mesa.DataCollector):
    def __init__(self, what_ifs: list[Any]) -> None:
        shares = {name: partial(_share, one, name) for one in what_ifs for name in one.shares}
        tables = {"events": EVENT_COLUMNS, "tracks": TRACK_COLUMNS}
        super().__init__(model_reporters=TURN_REPORTERS | shares, tables=tables)
        self.track_every: int | None = None

    def add(self, track_every: int | None = None, **reporters: Any) -> None:
        """Record more, from the first turn. The keywords are those of `mesa.DataCollector`."""
        if track_every is not None:
            self.track_every = whole_number("track_every", track_every, 1)
        given = checked_reporters(**reporters)
        for name, reporter in given["model_reporters"].items():
            if name in self.model_reporters:
                raise InputError("model_reporters", f"{name!r} is a built-in column; rename yours")
            self._new_model_reporter(name, reporter)
        for name, reporter in given["agent_reporters"].items():
            lenient = partial(_attribute, reporter) if isinstance(reporter, str) else reporter
            self._new_agent_reporter(name, lenient)
        for kind, own in given["agenttype_reporters"].items():
            for name, reporter in own.items():
                self._new_agenttype_reporter(kind, name, reporter)

    def collect(self, model: "NoahModel") -> None:
        super().collect(model)
        turn = model.turn
        if self.track_every and (turn % self.track_every == 0 or turn == model.turns - 1):
            for helper in model.helpers:
                row = turn, helper.id, *helper.position, len(helper.flock)
                self.add_table_row("tracks", dict(zip(TRACK_COLUMNS, row, strict=True)))

    def add_event(
        self,
        turn: int,
        event: str,
        agent: mesa.Agent,
        animal: Animal | None,
        more: Mapping[str, Any],
    ) -> None:
        row = {"turn": turn, "event": event, **dict(zip("xy", agent.pos or (), strict=False))}
        row |= {"helper": agent.id} if isinstance(agent, Helper) else {"agent": agent.unique_id}
        if animal is not None:
            row.update(animal=animal.unique_id, species=animal.species, gender=str(animal.gender))
        events = self.tables["events"]
        for name in (row := row | dict(more)):
            if name not in events:
                events[name] = [None] * len(events["turn"])
        self.add_table_row("events", row, ignore_missing=True)


def _share(what_if: Any, column: str, _: mesa.Model) -> float:
    return float(what_if.share(column))


def _attribute(name: str, agent: mesa.Agent) -> object:
    """None where an agent lacks it, as in Mesa 3.3. Mesa 3.5 would raise at Noah's `species`."""
    return getattr(agent, name, None)
