"""A `mesa.DataCollector` that a user has set as `model.datacollector`, as Mesa's tutorial does."""

from collections.abc import Callable
from functools import partial
from inspect import getclosurevars
from typing import TYPE_CHECKING

import mesa
import pandas as pd

from noah_mesa.agents.checks import InputError, shown
from noah_mesa.core.attributes import Attributes
from noah_mesa.core.collector import Copier, now_of
from noah_mesa.core.hooks import after_collecting
from noah_mesa.core.tables import Builders, collected, measured

if TYPE_CHECKING:
    from noah_mesa.model.model import NoahModel


class OwnCollector:
    """Notes the turn of each of its rows, and collects it until the user's code is seen to."""

    def __init__(self, theirs: object) -> None:
        if not isinstance(theirs, mesa.DataCollector):
            raise InputError("datacollector", f"must be a mesa.DataCollector, not {shown(theirs)}")
        self.theirs: mesa.DataCollector = theirs
        self._rows: list[tuple[float, int]] = []  # for each: Mesa's step, and the last turn played
        self._game_rows: int | None = 0  # the last so many. It is None once the user collects
        self._is_due = self._is_collecting = False
        self._attributes = Attributes()
        for reporters in (theirs.agent_reporters, *theirs.agenttype_reporters.values()):
            for name, reporter in reporters.items():
                # Mesa has made a function of an attribute's name.
                if getattr(reporter, "__name__", "") == "attr_reporter":
                    attribute = getclosurevars(reporter).nonlocals["attribute_name"]
                    reporters[name] = self._attributes.reporter(attribute)
        after_collecting(theirs, self._collected)

    def end_turn(self) -> None:
        """The rest of the user's `step` may yet collect it."""
        self._is_due = True

    def collect_if_due(self, model: "NoahModel") -> None:
        if self._is_due and self._game_rows is not None:
            self._is_due, self._is_collecting = False, True
            model.turn -= 1  # as for the game's own reporters
            try:
                self.theirs.collect(model)
            finally:
                model.turn += 1
                self._is_collecting = False

    @property
    def turns(self) -> list[int]:
        """For each row, the last turn that had been played."""
        return [turn for _, turn in self._rows]

    def by_turn(self) -> pd.DataFrame:
        """The model reporters, with the turn as their index."""
        table = pd.DataFrame(self.theirs.model_vars).tail(len(self._rows))
        table.index = pd.Index(self.turns[: len(table)])
        return table[~table.index.duplicated(keep="last")]

    def latest(self, model: "NoahModel") -> dict[str, object]:
        if self._rows and self._rows[-1][1] == model.turn - 1:
            return {name: values[-1] for name, values in self.theirs.model_vars.items()}
        return measured(model, self.theirs.model_reporters)

    def builders(self) -> Builders:
        def with_turns(build: Callable[[], pd.DataFrame]) -> pd.DataFrame:
            self._attributes.say_never_found()
            table = build()
            table = table.assign(turn=table["turn"].map(dict(self._rows)))
            return table.drop_duplicates(["turn", "agent"], keep="last", ignore_index=True)

        tables = collected(self.theirs, time="turn").items()
        return {
            n: one if n in self.theirs.tables else partial(with_turns, one) for n, one in tables
        }

    def _collected(self, model: "NoahModel") -> None:
        now = now_of(model)
        if self._is_collecting:
            self._game_rows = (self._game_rows or 0) + 1
        elif model.steps:
            self._drop_game_rows(but=now)
        self._rows.append((now, model.turn if self._is_collecting else model.turn - 1))
        Copier(model).copy_records(self.theirs, now)
        self._attributes.check(model)

    def _drop_game_rows(self, but: float) -> None:
        """They lie just before the row that the user's code has added."""
        theirs, count, self._game_rows = self.theirs, self._game_rows, None
        if count:
            for step in {step for step, _ in self._rows[-count:]} - {but}:
                theirs._agent_records.pop(step, None)
                theirs._agenttype_records.pop(step, None)
            for rows in (*theirs.model_vars.values(), getattr(theirs, "_collection_steps", [])):
                del rows[-count - 1 : -1]
            del self._rows[-count:]
