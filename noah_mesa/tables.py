"""A game as tidy DataFrames. docs/tables.md lists the columns."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

import pandas as pd

from agents.animal import Animal
from agents.checks import unknown
from agents.helper import Helper
from agents.observation import Gender
from noah_mesa.collection import TURN_REPORTERS

if TYPE_CHECKING:
    from noah_mesa.model import NoahModel


class Tables(Mapping[str, pd.DataFrame]):
    """Each table is built when it is asked for, and is the caller's to change."""

    def __init__(self, model: NoahModel) -> None:
        self._model = model

    def __getitem__(self, name: str) -> pd.DataFrame:
        if name not in _BUILDERS:
            raise KeyError(unknown("a table", name, _BUILDERS))
        return _BUILDERS[name](self._model)

    def __iter__(self) -> Iterator[str]:
        return iter(_BUILDERS)

    def __len__(self) -> int:
        return len(_BUILDERS)

    def __repr__(self) -> str:
        return f"<tables: {', '.join(self)}>"


def _turns(model: NoahModel) -> pd.DataFrame:
    table: pd.DataFrame = model.datacollector.get_model_vars_dataframe()
    return table.astype(dict.fromkeys(TURN_REPORTERS, int) | {"raining": bool})


def _species(model: NoahModel) -> pd.DataFrame:
    boarded = model.ark.boarding_turns.get
    rows = []
    for species, population in enumerate(model.populations):
        male, female = boarded((species, Gender.MALE)), boarded((species, Gender.FEMALE))
        saved = male is not None and female is not None
        rows.append((species, model.names[species], population, male, female, saved))
    return _table(
        rows,
        species=int,
        name=str,
        population=int,
        male_boarded="Int64",
        female_boarded="Int64",
        saved=bool,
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
    table: pd.DataFrame = model.datacollector.get_table_dataframe("events")
    return table.astype(dict.fromkeys(table.columns, int) | {"event": str, "gender": str})


def _tracks(model: NoahModel) -> pd.DataFrame:
    table: pd.DataFrame = model.datacollector.get_table_dataframe("tracks")
    return table.astype(dict.fromkeys(table.columns, int) | {"x": float, "y": float})


def _state(animal: Animal) -> str:
    if animal.keeper is None:
        return "free"
    return "carried" if isinstance(animal.keeper, Helper) else "aboard"


def _table(rows: list[Any], **columns: Any) -> pd.DataFrame:
    """The types are stated so that they do not depend on how the game went."""
    return pd.DataFrame(rows, columns=list(columns)).astype(columns)


_BUILDERS: dict[str, Callable[[NoahModel], pd.DataFrame]] = {
    "turns": _turns,
    "species": _species,
    "helpers": _helpers,
    "animals": _animals,
    "events": _events,
    "tracks": _tracks,
}
