"""What is recorded as the game goes: a row for each turn, the events, and tracks on request."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

import mesa

from agents.animal import Animal
from agents.checks import InputError, shown, whole_number
from agents.helper import Helper
from agents.rules import Rules
from agents.world import Event
from noah_mesa.what_ifs.rings import RING_REPORTERS

if TYPE_CHECKING:
    from noah_mesa.model import NoahModel


def animals_carried(model: NoahModel) -> int:
    return sum([len(helper.flock) for helper in model.helpers])


def animals_free(model: NoahModel) -> int:
    return model.grid.animals_free


def bytes_sent(model: NoahModel) -> int:
    return len(model.signals)


# As for any DataCollector: the name of an attribute of the model, or a function of the model.
TURN_REPORTERS = {
    "turn": "turn",
    "species_saved": "species_saved",
    "species_half_saved": "species_half_saved",
    "score_aboard": "score_aboard",
    "score": "score",
    "animals_carried": animals_carried,
    "animals_free": animals_free,
    "helpers_home": "helpers_home",
    "raining": "raining",
    "bytes_sent": bytes_sent,
}
EVENT_COLUMNS = ["turn", "event", "helper", "animal", "species", "gender", "x", "y"]
TRACK_COLUMNS = ["turn", "helper", "x", "y", "flock"]


class Collector(mesa.DataCollector):
    def __init__(
        self,
        rules: Rules,
        model_reporters: Mapping[str, Any] | None,
        agent_reporters: Mapping[str, Any] | None,
        track_every: int | None,
    ) -> None:
        own = _checked_reporters("model_reporters", model_reporters)
        built_in = TURN_REPORTERS | (RING_REPORTERS if rules.herding.enabled else {})
        for name in own.keys() & built_in.keys():
            raise InputError("model_reporters", f"{name!r} is a built-in column; rename yours")
        super().__init__(
            model_reporters=built_in | own,
            agent_reporters={
                name: partial(_attribute, reporter) if isinstance(reporter, str) else reporter
                for name, reporter in _checked_reporters("agent_reporters", agent_reporters).items()
            },
            tables={"events": EVENT_COLUMNS, "tracks": TRACK_COLUMNS},
        )
        self.track_every = (
            None if track_every is None else whole_number("track_every", track_every, 1)
        )

    def collect(self, model: NoahModel) -> None:
        super().collect(model)
        turn = model.turn
        if self.track_every and (turn % self.track_every == 0 or turn == model.turns - 1):
            for helper in model.helpers:
                row = turn, helper.id, *helper.position, len(helper.flock)
                self.add_table_row("tracks", dict(zip(TRACK_COLUMNS, row, strict=True)))

    def add_event(self, turn: int, event: Event, helper: Helper, animal: Animal) -> None:
        gender = str(animal.gender)
        row = turn, event, helper.id, animal.unique_id, animal.species, gender, *helper.pos
        self.add_table_row("events", dict(zip(EVENT_COLUMNS, row, strict=True)))


def _checked_reporters(argument: str, reporters: object) -> dict[str, Any]:
    if not isinstance(reporters, Mapping | None):
        raise InputError(argument, f"must map column names to reporters, not {shown(reporters)}")
    return dict(reporters or {})


def _attribute(name: str, agent: mesa.Agent) -> object:
    """None where an agent lacks it, as in Mesa 3.3. Mesa 3.5 would raise at Noah's `species`."""
    return getattr(agent, name, None)
