"""A briefing as plain data, for a strategy that plays outside the game's process."""

from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from noah_mesa.agents.geometry import Cell
from noah_mesa.agents.observation import Briefing
from noah_mesa.core.data import nested
from noah_mesa.core.declaration import Values
from noah_mesa.core.errors import SandboxError
from noah_mesa.core.parameters import values_of
from noah_mesa.model.rules import Rules

if TYPE_CHECKING:
    from noah_mesa.agents.terrain.chart import Chart


class Map(NamedTuple):
    """Its tables have one byte for each cell, by x and y. Without a chart two of them are empty."""

    name: str
    y_down: bool
    open: bytes
    habitats: bytes
    water: bytes = b""  # with rising water, the level at which each cell goes under, or 255


class Told(NamedTuple):
    """A `Briefing` as plain data."""

    id: int
    helpers: int
    populations: tuple[int, ...]
    ark: Cell
    rules: dict[str, Any]
    settings: dict[str, Any]
    rng: tuple[int, ...]
    map: Map | None
    first_warning: int | None = None
    flood_turn: int | None = None


#: What a person without a chart has seen at one go: the turn, and x, y, open and habitat of each.
Seen = tuple[int, list[tuple[int, int, bool, int]]]


def rules_told(briefing: Briefing) -> Values:
    rules = values_of(briefing.rules)
    if not isinstance(rules["terrain"], str):
        rules["terrain"] = None  # it is that of the chart
    if briefing.chart:
        require_own_charts(rules)
    return rules


def told_of(briefing: Briefing, settings: Values) -> Told:
    rules, chart, known = rules_told(briefing), briefing.chart, None
    if chart:
        tables = chart.land.open, chart.habitats
        ground, habitats = (one.tobytes() * chart.is_complete for one in tables)
        water = chart.forecast.levels.tobytes() if chart.forecast else b""
        known = Map(chart.land.name, chart.land.y_down, ground, habitats, water)
    dates = briefing.first_warning, briefing.flood_turn
    return Told(*briefing[:4], rules, settings, briefing.rng.getstate()[1], known, *dates)


def require_own_charts(rules: Values) -> None:
    if rules["shared_mind"] and (rules["blocking"] or not rules["chart"]):
        raise SandboxError("shared_mind", "makes the team share one chart, and seats share nothing")


def cells_of(briefing: Briefing) -> list[Any]:
    """The list to which a blank chart adds all that it learns."""
    chart: Any = briefing.chart
    if chart is None or chart.is_complete:
        return []
    chart.learnt = []
    return chart.learnt  # type: ignore[no-any-return]


def briefing_of(told: Told, settings: object, dice: Random) -> Briefing:
    rules, chart = nested(told.rules), None
    if told.map:
        chart = _chart_of(told, told.map)
        rules["terrain"] = rules["terrain"] or chart.terrain
    dates = told.first_warning, told.flood_turn
    briefing = Briefing(*told[:4], Rules(**rules), settings, dice, chart, *dates)
    if chart and told.map and told.map.water:
        from noah_mesa.agents.terrain.forecast import Forecast

        chart.expect(Forecast(_table(told, told.map.water), briefing))
    return briefing


def with_rules(briefing: Briefing, told: Values) -> Briefing:
    """The briefing after a change in mid-game, which never is one of the terrain."""
    rules = Rules(**nested(told) | {"terrain": getattr(briefing.rules, "terrain", None)})
    first = briefing.first_warning or briefing.rules.rain_warning
    is_same = first == rules.rain_warning
    return briefing._replace(rules=rules, first_warning=None if is_same else first)


def _chart_of(told: Told, given: Map) -> "Chart":
    # These are slow to import, and a game on the plain needs none.
    from noah_mesa.agents.terrain.chart import Chart
    from noah_mesa.agents.terrain.own_chart import OwnChart
    from noah_mesa.agents.terrain.terrain import Terrain

    size, speed = told.rules["map_size"], told.rules["speed"]
    if not given.open:
        return OwnChart(size, given.y_down, told.ark, speed)
    terrain = Terrain(_table(told, given.open), given.name, given.y_down)
    return Chart(terrain, _table(told, given.habitats), told.ark, speed)


def _table(told: Told, cells: bytes) -> Any:
    import numpy as np

    return np.frombuffer(cells, np.uint8).reshape(told.rules["map_size"], -1).copy()
