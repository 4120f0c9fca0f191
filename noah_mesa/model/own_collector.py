"""A `mesa.DataCollector` that a user has set as `model.datacollector`, as Mesa's tutorial does."""

from functools import partial
from inspect import getclosurevars
from typing import TYPE_CHECKING, Any

import mesa
import pandas as pd

from noah_mesa.agents.checks import InputError, shown
from noah_mesa.core.collector import BaseCollector, now_of
from noah_mesa.core.ownership import is_users, methods_of
from noah_mesa.core.tables import Builders, collected, measured

if TYPE_CHECKING:
    from noah_mesa.model.model import NoahModel


class OwnCollector(BaseCollector):
    """Its rows are Mesa's. It notes the turn of each, and the game collects it if nobody does."""

    _by_game: bool  # whether the game collects it
    _game_rows: int  # how many of its last rows the game has collected
    _turns: list[tuple[float, int]]  # for each row: Mesa's step, and the last turn played

    def collect(self, model: "NoahModel") -> None:
        if model.steps and self._by_game:  # the user's script does it, after all
            self._by_game = False
            self._drop_game_rows()
        self._add_row(model, model.turn - 1)

    def end_turn(self, model: "NoahModel") -> None:
        if self._by_game:
            self._add_row(model, model.turn)
            self._game_rows += 1

    @property
    def turns(self) -> list[int]:
        """For each row, the last turn that had been played."""
        return [turn for _, turn in self._turns]

    def by_turn(self) -> pd.DataFrame:
        """The model reporters, with the turn as their index."""
        table = pd.DataFrame(self.model_vars).tail(len(self._turns))
        table.index = pd.Index(self.turns[: len(table)])
        return table[~table.index.duplicated(keep="last")]

    def latest(self, model: "NoahModel") -> dict[str, Any]:
        if self._turns and self._turns[-1][1] == model.turn - 1:
            return {name: values[-1] for name, values in self.model_vars.items()}
        return measured(model, self.model_reporters)

    def builders(self) -> Builders:
        def with_turns(build: Any) -> pd.DataFrame:
            table: pd.DataFrame = build()
            table = table.assign(turn=table["turn"].map(dict(self._turns)))
            return table.drop_duplicates(["turn", "agent"], keep="last", ignore_index=True)

        tables = collected(self, time="turn").items()
        return {n: one if n in self.tables else partial(with_turns, one) for n, one in tables}

    def _add_row(self, model: "NoahModel", turn: int) -> None:
        super().collect(model)
        self._turns.append((now_of(model), turn))

    def _drop_game_rows(self) -> None:
        if count := self._game_rows:
            for step, _ in self._turns[-count:]:
                self._agent_records.pop(step, None)
                self._agenttype_records.pop(step, None)
            for rows in (*self.model_vars.values(), getattr(self, "_collection_steps", [])):
                del rows[-count:]
            del self._turns[-count:]


def adopted(theirs: Any, model: "NoahModel") -> OwnCollector:
    """The same object, since the user may hold it too, but of our class."""
    if not isinstance(theirs, mesa.DataCollector):
        raise InputError("datacollector", f"must be a mesa.DataCollector, not {shown(theirs)}")
    if isinstance(theirs, OwnCollector):
        return theirs
    kind = type(theirs)
    is_plain = kind is mesa.DataCollector
    theirs.__class__ = OwnCollector if is_plain else type(kind.__name__, (kind, OwnCollector), {})
    ours: OwnCollector = theirs
    ours._never_found, ours._turns, ours._game_rows = set(), [], 0
    ours._by_game = not any(
        "collect" in method.__code__.co_names
        for method in methods_of(type(model))
        if is_users(method.__module__) and method.__name__ != "__init__"
    )
    for reporters in (ours.agent_reporters, *ours.agenttype_reporters.values()):
        for name, reporter in reporters.items():
            # Mesa has made a function of an attribute's name.
            if getattr(reporter, "__name__", "") == "attr_reporter":
                reporters[name] = ours._lenient(
                    getclosurevars(reporter).nonlocals["attribute_name"]
                )
    return ours
