"""Species saved over time."""

from typing import Any

import solara

from analysis import style
from noah_mesa.dashboard.frame import Frame

# The lines lengthen in this many steps, since redrawing the chart costs more than the map.
_STEPS = 150


@solara.component
def Chart(frame: Frame) -> None:
    attributes = {"class": "noah-chart", "role": "img", "aria-label": "Species saved over time"}
    solara.FigureEcharts(option=_option(frame), attributes=attributes, responsive=True)


def _option(frame: Frame) -> dict[str, Any]:
    last_change, saved, begun = frame.progress[-1]
    now = frame.turn if frame.flooded else frame.turn - frame.turn % (frame.turns // _STEPS + 1)
    points = [*frame.progress, (max(now, last_change), saved, begun)]
    line = {"type": "line", "step": "end", "symbol": "none"}
    rain = {
        "silent": True,
        "itemStyle": {"color": style.SKY, "opacity": 0.2},
        "label": {"position": "insideBottom", "opacity": 1},
        "data": [[{"name": "rain", "xAxis": frame.rain_starts}, {"xAxis": frame.turns}]],
    }
    axis = {"type": "value", "min": 0, "nameLocation": "middle", "nameGap": 28, "minInterval": 1}
    axis["axisLabel"] = {"hideOverlap": True}
    return {
        "animation": False,
        "color": [style.BLUE, style.ORANGE],
        "grid": {"left": 48, "right": 20, "top": 34, "bottom": 44},
        "legend": {"selectedMode": False},
        "xAxis": axis | {"name": "turn", "max": frame.turns},
        "yAxis": axis | {"name": "species", "max": frame.species},
        "series": [
            line
            | {"name": "saved: a pair", "data": [[t, y] for t, y, _ in points], "z": 3}
            | {"lineStyle": {"width": 3}, "markArea": rain},
            line
            | {"name": "at least one aboard", "data": [[t, y] for t, _, y in points]}
            | {"lineStyle": {"type": "dashed"}},
        ],
    }
