"""What if the land had lakes, mountains and habitats? After the maps and units of HOG2.

`landscapes` draws a map from the seed, `map_file` reads one, and `land` applies it to a game.
"""

from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from noah_mesa.agents.checks import InputError, option, parameter
from noah_mesa.agents.geometry import Cell, Point
from noah_mesa.agents.observation import Briefing
from noah_mesa.core.attachments import FileParameter
from noah_mesa.core.declaration import Preset
from noah_mesa.core.scene import Backdrop
from noah_mesa.model.load import Load
from noah_mesa.model.what_ifs.what_if import WhatIf

PLAIN = "plain"
LANDSCAPES = ("lakes", "islands", "mountains", "maze")
MAX_SIDE = 2048
TERRAIN = FileParameter(
    "terrain",
    default=PLAIN,
    doc=f"{PLAIN}, {', '.join(LANDSCAPES)}, or FILE.map",
    group="rules",
    built_in=(PLAIN, *LANDSCAPES),
    suffix=".map",
    most_bytes=9_000_000,  # the largest map, even in UTF-16
    made="noah_mesa:Terrain",
    parser=f"{__name__}.map_file:parsed",
)
_ARCHIPELAGO = Preset(
    "8 helpers on islands joined by land bridges, where each species keeps to its habitat",
    {"turns": 4032, "rules": {"terrain": "islands", "habitats": True}},
)


class Terrains(WhatIf):
    about = (
        "What if the land had lakes, mountains and habitats? Nobody can cross a blocked cell, so "
        "helpers must find their way round, and the safe range is no longer a circle. Click a "
        "helper to see its path. Without a chart, it knows only the ground that it has seen."
    )
    stream = 10
    is_fixed = gives_charts = True
    presets: ClassVar = {"archipelago": _ARCHIPELAGO}

    @dataclass(frozen=True, kw_only=True)
    class Rules:
        terrain: Any = field(default=PLAIN, metadata={"doc": TERRAIN.doc, "parameter": TERRAIN})
        roughness: float = parameter(0.5, 0, 1, "how much of a drawn landscape is in the way")
        habitats: bool = option(False, "whether each species keeps to one kind of habitat")
        chart: bool = option(True, "whether everyone has the map of the terrain")
        blocking: bool = option(False, "whether a cell, but for the Ark's, holds only one helper")

    def __init__(self, model: Any) -> None:
        from noah_mesa.model.what_ifs.terrain.land import Land

        super().__init__(model)
        self.land = Land(model, lambda part: model.dice.stream(self.stream, part))
        self.allows_rests = model.rules.chart and not model.rules.blocking

    @classmethod
    def is_on(cls, rules: Any) -> bool:
        """On the bare plain there is nothing to be rough, or to explore."""
        return cls._shapes_land(rules) or bool(rules.rising_water)

    @staticmethod
    def _shapes_land(rules: Any) -> bool:
        return bool(rules.terrain != PLAIN or rules.habitats or rules.blocking)

    @classmethod
    def settled(cls, rules: Any) -> dict[str, Any]:
        """A map that is not square lies in the corner of a square that is otherwise blocked."""
        if isinstance(terrain := TERRAIN.load(rules.terrain), str):
            return {"terrain": terrain}
        if max(terrain.width, terrain.height) > MAX_SIDE:
            raise InputError("terrain", f"is over the limit of {MAX_SIDE:,} cells a side")
        if not terrain.open.any():
            raise InputError("terrain", f"{terrain.name} has no open cell for the Ark")
        return {"terrain": terrain, "map_size": max(2, terrain.width, terrain.height)}

    @classmethod
    def ark_cell(cls, rules: Any, given: Cell | None) -> Cell | None:
        if isinstance(rules.terrain, str):  # a landscape makes room for it
            return given
        from noah_mesa.model.what_ifs.terrain.map_file import ark_on

        return ark_on(rules.terrain, given)

    @classmethod
    def loads(cls, helpers: int, animals: int, rules: Any) -> list[Load]:
        charts = 1 if rules.chart or getattr(rules, "shared_mind", False) else helpers + 1
        what = "cells of charts (the map's, for each person who keeps a chart)"
        advice = "Take fewer helpers, a smaller map or chart=true"
        cells = charts * rules.map_size**2 * (2 if rules.rising_water else 1)  # and its escape
        return [Load("terrain", cells, 130_000_000, what, advice, "the game would hold")]

    def briefed(self, briefing: Briefing) -> Briefing:
        rules = self.model.rules
        told = rules if rules.chart else replace(rules, terrain=PLAIN)  # or that would be the map
        return briefing._replace(rules=told, chart=self.land.chart_for(briefing.id))

    def starting_cells(self, species: list[int], cells: list[Cell]) -> list[Cell]:
        return self.land.starting_cells(species) if self._shapes_land(self.model.rules) else cells

    def rules_changed(self) -> None:
        self.land.follow_rules()

    def after_looking(self) -> None:
        if not self.model.rules.chart:
            self.land.explore()

    def limit_move(self, helper: Any, end: Point) -> Point:
        return self.land.limit_move(helper, end)

    def backdrop(self) -> Backdrop:
        return self.land.backdrop

    def explored(self, person: int, before: int) -> Any:
        return None if self.model.rules.chart else self.land.explored(person, before)
