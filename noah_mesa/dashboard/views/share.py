"""Downloads, and the code that repeats what is on the screen."""

from collections.abc import Callable, Sequence

import pandas as pd
import solara

from noah_mesa.core.errors import CodeError, InputError
from noah_mesa.core.files.frames import csv_bytes
from noah_mesa.dashboard.choose.choices import Choices
from noah_mesa.dashboard.choose.recipes import Recipe, scenario_file
from noah_mesa.dashboard.kit import Kit
from noah_mesa.dashboard.play.player import Player
from noah_mesa.dashboard.views.part import File, Refusal, part

_share = part("share", ["tables", "recipe", "game", "is_steered", "results"])


@solara.component
def Share(
    tables: Sequence[str],
    table: Callable[[str], pd.DataFrame | None],
    recipe: Recipe,
    game: Callable[[], bytes] | None = None,
    archive: Callable[[], bytes | None] | None = None,
    results: Callable[[], bytes] | None = None,
) -> None:
    """`archive` gives the run folder of a game that does not repeat from its seed."""

    def csv_file(name: str) -> File | None:
        rows = table(name)
        return None if rows is None else File(f"{name}.csv", csv_bytes(rows))

    def zip_file() -> File | Refusal | None:
        try:
            return File("game.zip", data) if archive and (data := archive()) else None
        except (InputError, CodeError) as error:
            return Refusal(str(error))

    _share(
        tables=list(tables),
        recipe=recipe._asdict(),
        game=game is not None,
        is_steered=archive is not None,
        results=results is not None,
        orders={
            "table": csv_file,
            "scenario": lambda: game and File("scenario.json", game()),
            "archive": zip_file,
            "results": lambda: results and File("results.db", results()),
        },
    )


@solara.component
def ShareGame(
    kit: Kit,
    player: Player,
    choices: Choices,
    sides: list[Choices],
    tables: list[str],
    archive: Callable[[], bytes | None] | None = None,
) -> None:
    Share(
        tables, player.table, kit.recipe(sides), lambda: scenario_file(choices, kit.menu), archive
    )
