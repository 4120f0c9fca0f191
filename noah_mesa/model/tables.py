"""A game as tidy DataFrames. docs/tables.md lists the columns."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

import pandas as pd

from noah_mesa.agents.animal import Animal
from noah_mesa.agents.helper import Helper
from noah_mesa.agents.observation import Gender
from noah_mesa.core.tables import Builders, Tables, collected
from noah_mesa.model.collector import EVENT_COLUMNS
from noah_mesa.model.outcomes import TURN_REPORTERS
from noah_mesa.model.transcripts import TRANSCRIPTS

if TYPE_CHECKING:
    from noah_mesa.model.model import NoahModel


class _GameTables(Tables):
    def __getitem__(self, name: str) -> pd.DataFrame:
        if name in TRANSCRIPTS and name not in list(self):
            raise KeyError(f"this model keeps no {name}; make it with keep_tables=[{name!r}]")
        return super().__getitem__(name)


def tables_of(model: NoahModel) -> Tables:
    builders = (_turns, _species, _helpers, _animals, _events, _tracks)
    ours: Builders = {build.__name__.lstrip("_"): partial(build, model) for build in builders}
    ours |= {name: kept.table for name, kept in model.game_collector.transcripts.items()}
    # Mesa counts a step as it begins, so its step 1 is our turn 0.
    tables = ours | {
        n: one
        for n, one in collected(model.game_collector, "turn", step_at=lambda now: now - 1).items()
        if n not in ours
    }
    own = model.own_collector.builders() if model.own_collector else {}
    return _GameTables(tables | {f"{n}_own" if n in tables else n: one for n, one in own.items()})


def _turns(model: NoahModel) -> pd.DataFrame:
    table: pd.DataFrame = model.game_collector.get_model_vars_dataframe()
    if model.own_collector and model.own_collector.theirs.model_reporters:
        own = model.own_collector.by_turn()
        table = table.join(own.rename(columns={n: f"{n}_own" for n in table}), on="turn")
    return table.astype(dict.fromkeys(TURN_REPORTERS, int) | {"raining": bool})


def _species(model: NoahModel) -> pd.DataFrame:
    boarded = model.ark.boarding_turns.get
    rows = []
    for species, population in enumerate(model.populations):
        male, female = boarded((species, Gender.MALE)), boarded((species, Gender.FEMALE))
        turn = None if male is None or female is None else max(male, female)
        name = model.names[species]
        rows.append((species, name, population, male, female, turn is not None, turn))
    return _table(
        rows,
        species=int,
        name=str,
        population=int,
        male_boarded="Int64",
        female_boarded="Int64",
        saved=bool,
        saved_turn="Int64",
    )


def _helpers(model: NoahModel) -> pd.DataFrame:
    stranded = set(model.stranded)
    rows = [
        (
            helper.id,
            *helper.position,
            len(helper.flock),
            helper.distance,
            helper.deliveries,
            helper.duplicates,
            helper.id in stranded,
            helper.thinking_seconds,
        )
        for helper in model.helpers
    ]
    return _table(
        rows,
        helper=int,
        x=float,
        y=float,
        flock=int,
        distance=float,
        deliveries=int,
        duplicates=int,
        stranded=bool,
        thinking_seconds=float,
    )


def _animals(model: NoahModel) -> pd.DataFrame:
    rows = [
        (animal.unique_id, animal.species, str(animal.gender), _state(animal), *cell)
        for animal in model.grid.animals
        if (cell := animal.pos)
    ]
    return _table(rows, animal=int, species=int, gender=str, state=str, x=int, y=int)


def _events(model: NoahModel) -> pd.DataFrame:
    table: pd.DataFrame = model.game_collector.get_table_dataframe("events")
    # A user's own events may lack a helper, an animal or a place.
    numbers = [name for name in table if name in (*EVENT_COLUMNS, "agent")]
    kinds = {name: "Int64" if table[name].hasnans else int for name in numbers}
    return table.astype(kinds | {"event": str, "gender": object if table.gender.hasnans else str})


def _tracks(model: NoahModel) -> pd.DataFrame:
    table: pd.DataFrame = model.game_collector.get_table_dataframe("tracks")
    return table.astype(dict.fromkeys(table.columns, int) | {"x": float, "y": float})


def _state(animal: Animal) -> str:
    if animal.keeper is None:
        return "free"
    return "carried" if isinstance(animal.keeper, Helper) else "aboard"


def _table(rows: list[Any], **columns: Any) -> pd.DataFrame:
    """The types are stated so that they do not depend on how the game went."""
    return pd.DataFrame(rows, columns=list(columns)).astype(columns)
