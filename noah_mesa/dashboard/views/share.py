"""Downloads, and the code that repeats what is on the screen."""

from collections.abc import Callable, Sequence

import pandas as pd
import solara

from noah_mesa.core.files.frames import csv_bytes
from noah_mesa.dashboard.choose.choices import Choices
from noah_mesa.dashboard.choose.recipes import Recipe, scenario_file
from noah_mesa.dashboard.kit import Kit
from noah_mesa.dashboard.play.player import Player
from noah_mesa.dashboard.views.part import File, part

_share = part("share", ["tables", "recipe", "game", "repeats", "results"])


@solara.component
def Share(
    tables: Sequence[str],
    table: Callable[[str], pd.DataFrame | None],
    recipe: Recipe,
    game: Callable[[], bytes] | None = None,
    repeats: bool = True,
    results: Callable[[], bytes] | None = None,
) -> None:
    def csv_file(name: str) -> File | None:
        rows = table(name)
        return None if rows is None else File(f"{name}.csv", csv_bytes(rows))

    _share(
        tables=list(tables),
        recipe=recipe._asdict(),
        game=game is not None,
        repeats=repeats,
        results=results is not None,
        orders={
            "table": csv_file,
            "scenario": lambda: game and File("scenario.json", game()),
            "results": lambda: results and File("results.db", results()),
        },
    )


@solara.component
def ShareGame(
    kit: Kit, player: Player, choices: Choices, tables: list[str], sides: int, repeats: bool = True
) -> None:
    recipe = kit.recipe(kit.sides(choices, with_rival=sides > 1))
    Share(tables, player.table, recipe, lambda: scenario_file(choices, kit.menu), repeats)
