"""The panels of a library's model: its boards, its gauges and its charts."""

import solara

from noah_mesa.dashboard.library.game import Frame
from noah_mesa.dashboard.play.player import Showing
from noah_mesa.dashboard.tab import Tab
from noah_mesa.dashboard.views.clock import clock
from noah_mesa.dashboard.views.part import part
from noah_mesa.dashboard.views.series import axis_end, series_chart
from noah_mesa.dashboard.views.share import ShareGame

_boards = part("boards", ["scene", "label"], "library")
_readings = part("readings", ["facts", "gauges"], "library")


def draw(tab: Tab, showing: Showing) -> None:
    frames: list[Frame] = showing.frames
    end = axis_end(showing.reached, showing.span)
    if len(frames) == 1:
        scene = frames[0].scene
        with solara.Div(classes=["noah-main"]):
            _clock_of(tab, showing, scene["words"])
            _boards(scene=scene, label="")
        with solara.Div(classes=["noah-stack"]):
            _readings(facts=scene["facts"], gauges=scene["gauges"])
            for chart in frames[0].charts:
                series_chart([("", chart)], "step", end)
            ShareGame(tab.kit, tab.player, showing.choices, showing.tables, 1)
        return
    _clock_of(tab, showing, "")
    for frame in frames:
        _boards(scene=frame.scene, label=frame.label)
    with solara.Div(classes=["noah-foot"]):
        series_chart([(frame.label, frame.comparable) for frame in frames], "step", end)
        ShareGame(tab.kit, tab.player, showing.choices, showing.tables, 2)


def _clock_of(tab: Tab, showing: Showing, words: str) -> None:
    turn = max(frame.turn for frame in showing.frames)
    now = f"Looking back. {words}" if turn < showing.reached else words
    ends = [now, f"ends by {showing.span:,}"]
    clock(tab, showing, turn=turn, unit="Step", words=ends, shaded=None)
