"""What if the water rose during the rain? Its shores are obstacles that move.

It builds on terrain, which is on whenever this is. Each cell has a level, and goes under when the
water reaches that. `agents/terrain/forecast.py` is what a person knows of it.
"""

from bisect import bisect_right
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from noah_mesa.agents.checks import parameter
from noah_mesa.agents.observation import Briefing
from noah_mesa.core.scene import Backdrop
from noah_mesa.model.what_ifs.what_if import WhatIf

if TYPE_CHECKING:
    from noah_mesa.agents.terrain.way_home import WayHome


class RisingWater(WhatIf):
    about = (
        "What if the water rose during the rain? The low ground goes under first, and its free "
        "animals drown. Helpers know when each cell will go, so they must leave low ground and "
        "cross low passes early. The safe range shows where that is still possible."
    )
    is_fixed = True

    @dataclass(frozen=True, kw_only=True)
    class Rules:
        rising_water: float = parameter(0.0, 0, 1, "share of the land that goes under in the rain")

    def __init__(self, model: Any) -> None:
        from noah_mesa.agents.terrain.forecast import rises
        from noah_mesa.model.what_ifs.terrain.landscapes import water_levels

        super().__init__(model)
        rules, self._land, rng = model.rules, model.terrain, model.dice.stream(self.stream)
        landscape = rules.terrain if isinstance(rules.terrain, str) else ""
        self._levels = water_levels(self._land, landscape, rules.rising_water, model.ark.pos, rng)
        first_rain = model.turns - rules.rain_warning
        self._rises = [first_rain + turn for turn in rises(rules.rain_warning)]
        self._level = 0
        self._forecast: Any = None
        self._charts: dict[int, Any] = {}  # by person

    def briefed(self, briefing: Briefing) -> Briefing:
        from noah_mesa.agents.terrain.forecast import Forecast

        self._forecast = self._forecast or Forecast(self._levels, briefing)
        if (chart := briefing.chart) and not chart.forecast:
            is_added = briefing.id > self.model.scenario.helpers  # its briefing is unlike theirs
            forecast = Forecast(self._levels, briefing) if is_added else copy(self._forecast)
            chart.expect(forecast, self._escape if chart.is_complete else None)
        self._charts[briefing.id] = chart
        return briefing

    def rules_changed(self) -> None:
        self._forecast = None
        for outdated in ("_escape", "_drawn"):
            vars(self).pop(outdated, None)

    def before_turn(self) -> None:
        model = self.model
        if (level := self.water_level(model.turn + 1)) != self._level:
            self._level = level
            model.grid.flood(self._levels, level)
            model.terrain = model.grid.obstacles
            self._drown()
        is_raining = model.raining
        for chart in self._charts.values():
            chart.watch(model.turn, is_raining)

    def before_animals(self) -> None:
        if self._level:  # a helper who wades may have let one go
            self._drown()

    def water_level(self, turns: int) -> int:
        return bisect_right(self._rises, turns - 1)

    def over(self, backdrop: Backdrop) -> Backdrop:
        water, km_home = self._drawn
        return backdrop._replace(water=water, km_home=km_home)

    @cached_property
    def _escape(self) -> "WayHome":
        """It is the same for all who have the map, and slow to make."""
        from noah_mesa.agents.terrain.way_home import WayHome

        model, least = self.model, self._forecast.least_moves()
        return WayHome(self._land.open, model.ark.pos, model.rules.speed, least)

    @cached_property
    def _drawn(self) -> tuple[Any, Any]:
        from noah_mesa.agents.terrain.forecast import HIGH

        water = self._levels.copy()
        water[~self._land.open] = HIGH
        return water, self._escape.table * self._escape.speed

    def _drown(self) -> None:
        grid = self.model.grid
        rows = grid.animal_array[: len(grid.animals)]
        is_under = (rows["x"] >= 0) & (self._levels[rows["x"], rows["y"]] <= self._level)
        for animal in [grid.animals[number] for number in is_under.nonzero()[0].tolist()]:
            self.model.record("drowned", animal, animal)
            animal.remove()
