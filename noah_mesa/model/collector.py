"""What is recorded as the game goes: a row for each turn, the events, and more on request."""

from collections.abc import Collection, Mapping
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import mesa

from noah_mesa.agents.animal import Animal
from noah_mesa.agents.checks import InputError, shown, unknown, whole_number
from noah_mesa.agents.helper import Helper
from noah_mesa.core.collector import BaseCollector, now_of
from noah_mesa.core.errors import ModelError
from noah_mesa.core.mesa_base import members
from noah_mesa.core.tables import checked_reporters
from noah_mesa.model.outcomes import TURN_REPORTERS
from noah_mesa.model.transcripts import TRANSCRIPTS, Transcript

if TYPE_CHECKING:
    from noah_mesa.model.model import NoahModel

MAX_ROWS = 200_000_000
EVENT_COLUMNS = ["turn", "event", "helper", "animal", "species", "gender", "x", "y"]
TRACK_COLUMNS = ["turn", "helper", "x", "y", "flock"]
_QUICK: dict[str, Any] = {
    n: attrgetter(r) if isinstance(r, str) else r for n, r in TURN_REPORTERS.items()
}


class Collector(BaseCollector):
    _agent_records: dict[float, Any]
    _agenttype_records: dict[float, Any]

    def __init__(self) -> None:
        tables = {"events": EVENT_COLUMNS, "tracks": TRACK_COLUMNS}
        super().__init__(model_reporters=TURN_REPORTERS, tables=tables)
        self._ours, self._quick = dict(TURN_REPORTERS), dict(_QUICK)
        self.track_every: int | None = None
        self.transcripts: dict[str, Transcript] = {}

    def add_shares(self, what_if: Any) -> None:
        """Their columns are empty for the turns that have been played."""
        for name in (name for name in what_if.shares if name not in self.model_reporters):
            self._ours[name] = self._quick[name] = partial(_share, what_if, name)
            self._new_model_reporter(name, self._ours[name])
            self.model_vars[name] += [None] * len(self.model_vars["turn"])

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
            self._new_agent_reporter(name, reporter)
        for kind, own in given["agenttype_reporters"].items():
            for name, reporter in own.items():
                self._new_agenttype_reporter(kind, name, reporter)

    def keep(self, model: "NoahModel", names: Collection[str] | None) -> None:
        """Also fill these of the `TRANSCRIPTS`, from now on."""
        names = [names] if isinstance(names, str) else () if names is None else names
        if not (isinstance(names, Collection) and all(isinstance(name, str) for name in names)):
            problem = f'must be a list such as ["notes", "signals"], not {shown(names)}'
            raise InputError("keep_tables", problem)
        for name in names:
            if name not in TRANSCRIPTS:
                what = "a table that is kept on request"
                raise InputError("keep_tables", unknown(what, name, TRANSCRIPTS))
            if name not in self.transcripts:
                self.transcripts[name] = TRANSCRIPTS[name](model)

    def require_room(self, model: "NoahModel", turns: int) -> None:
        """Before so many turns are played, and not when memory has run out."""
        each = len(model.agents) * bool(self.agent_reporters)
        each += sum(len(model.agents.select(agent_type=kind)) for kind in self.agenttype_reporters)
        tracks = len(model.helpers) * turns // self.track_every if self.track_every else 0
        if (rows := each * turns + tracks) > MAX_ROWS:
            problem = f"{turns:,} turns would record {rows:,} rows, over the limit of {MAX_ROWS:,}"
            field = "track_every" if tracks > each * turns else "agent_reporters"
            raise ModelError(field, f"{problem}. Record fewer agents or turns")

    def collect(self, model: "NoahModel") -> None:
        """For a user's call: it measures the last turn anew. Before the first, that is turn -1."""
        model.turn -= 1
        try:
            self._add_row(model)
        finally:
            model.turn += 1

    def end_turn(self, model: "NoahModel") -> None:
        self._add_row(model)
        turn = model.turn
        if self.track_every and (turn % self.track_every == 0 or turn == model.turns - 1):
            rows = [(turn, one.id, *one.position, len(one.flock)) for one in members(model.helpers)]
            for name, column in zip(TRACK_COLUMNS, zip(*rows, strict=True), strict=False):
                self.tables["tracks"][name] += column
        for transcript in self.transcripts.values():
            if transcript.is_open:
                transcript.add_turn(turn)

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

    def _add_row(self, model: "NoahModel") -> None:
        times = getattr(self, "_collection_steps", [])  # Mesa 3.5 has them
        if self.model_vars["turn"][-1:] == [model.turn]:
            for column in (*self.model_vars.values(), times):
                del column[-1:]
        if not (self.agent_reporters or self.agenttype_reporters) and (
            self.model_reporters == self._ours
        ):
            # These give plain numbers, and Mesa's deep copy of each would cost more than the turn.
            for name, report in self._quick.items():
                self.model_vars[name].append(report(model))
            if hasattr(self, "_collection_steps"):
                times.append(self._step(model))
            return
        kept = self._agent_records, self._agenttype_records
        new: Any = {}, {}
        self._agent_records, self._agenttype_records = new
        try:
            super().collect(model)
        finally:
            self._agent_records, self._agenttype_records = kept
        # `batch_run` looks a row's agents up by its time, or in Mesa 3.3 by its number.
        key: float = len(self.model_vars["turn"]) - 1
        if times:
            key = times[-1] = self._step(model)
        for records, latest in zip(kept, new, strict=True):
            if latest:
                records[key] = latest.popitem()[1]

    def _step(self, model: "NoahModel") -> float:
        """Mesa counts a step as it begins. A user's step may also play several turns."""
        step: float = type(now_of(model))(model.turn + 1)
        return step


def _share(what_if: Any, column: str, _: mesa.Model) -> float:
    return float(what_if.share(column))
