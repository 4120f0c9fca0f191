"""What if the animals began in a few patches? Then one who finds a patch has something to tell."""

from dataclasses import dataclass

from noah_mesa.agents.checks import parameter
from noah_mesa.agents.geometry import Cell
from noah_mesa.model.what_ifs.what_if import WhatIf


class Patches(WhatIf):
    about = (
        "What if the animals began in a few patches? Each patch has its own species, which start "
        "on one cell and slowly spread. Most of the map is empty, so a find is worth telling."
    )
    is_fixed = True
    allows_rests = True

    @dataclass(frozen=True, kw_only=True)
    class Rules:
        patches: int = parameter(0, 0, 1000, "cells on which the animals start; 0 is anywhere")

    def starting_cells(self, species: list[int], cells: list[Cell]) -> list[Cell]:
        """All of a patch start where its first animal would have. Each habitat has its own."""
        patches, homes = self.model.rules.patches, self.model.grid.species_homes
        first: dict[tuple[int, int], Cell] = {}
        return [
            first.setdefault((kind % patches, homes[kind] if homes else 0), cell)
            for kind, cell in zip(species, cells, strict=True)
        ]
