"""What follows a round: how each player did, and how strategies do in the same world."""

from collections.abc import Iterable, Iterator

import pandas as pd

from noah_mesa.core.code import Code
from noah_mesa.core.declaration import Values
from noah_mesa.core.errors import CodeError, say
from noah_mesa.room.stage import Stage
from noah_mesa.seats.players import Player

CLASS = "the class"


def players_table(stage: Stage, players: Iterable[Player]) -> pd.DataFrame:
    """The room's own strategy has the last row, if it has played."""
    tallies, rows = stage.tallies(), []
    for one in {one.name: one for one in players if one.name in tallies}.values():
        lost = {"late": one.late, "illegal": one.illegal}
        rows.append({"player": one.name, "kind": one.kind} | tallies[one.name] | lost)
    if "" in tallies:
        own = {"player": stage.remote.values["strategy"].name, "kind": "room"}
        rows.append(own | tallies[""] | {"late": 0, "illegal": 0})
    return pd.DataFrame(rows)


def scores(stage: Stage) -> Iterator[Values]:
    """The class's first. Each of the others takes a game to play."""
    played, values = stage.simulation, stage.remote.values
    spec = played.spec
    yield {"team": CLASS} | stage.scores(played)
    parameter = spec.parameters["strategy"]
    names = filter(None, (spec.declared.baseline, parameter.default))
    rivals: dict[str, tuple[Code, Values]] = {n: (parameter.load(n), {}) for n in names}  # type: ignore[attr-defined]
    rivals.setdefault(values["strategy"].name, (values["strategy"], values["settings"]))
    for name, (code, settings) in rivals.items():
        try:
            simulation = spec.start(values | {"strategy": code, "settings": settings}, played.seed)
            simulation.play(values.get("steps"))
        except CodeError as error:
            say(f"{name} has no score to compare: {error}")
        else:
            yield {"team": name} | stage.scores(simulation)
