"""The panels of any model: its boards, its readings and its charts."""

import solara

from noah_mesa.core.errors import whole_number
from noah_mesa.dashboard.general.camera import Frame
from noah_mesa.dashboard.play.player import Player, Showing
from noah_mesa.dashboard.tab import Tab
from noah_mesa.dashboard.views.clock import clock
from noah_mesa.dashboard.views.part import part
from noah_mesa.dashboard.views.series import axis_end, series_chart
from noah_mesa.dashboard.views.share import ShareGame

_boards = part("boards", ["scene", "inspection", "label"], "general")
_readings = part("readings", ["facts", "gauges"], "general")


def draw(tab: Tab, showing: Showing) -> None:
    frames: list[Frame] = showing.frames
    end = axis_end(showing.reached, showing.span)
    if len(frames) == 1:
        [frame] = frames
        with solara.Div(classes=["noah-main"]):
            _clock_of(tab, showing, frame.scene["words"])
            _boards_of(tab.player, frame, 0, "")
        with solara.Div(classes=["noah-stack"]):
            _readings(facts=frame.scene["facts"], gauges=frame.scene["gauges"])
            for chart in frame.charts:
                series_chart([("", chart)], "step", end, frame.colours)
            ShareGame(tab.kit, tab.player, showing.choices, showing.tables, 1)
        return
    _clock_of(tab, showing, "")
    for side, frame in enumerate(frames):
        _boards_of(tab.player, frame, side, frame.label)
    with solara.Div(classes=["noah-foot"]):
        sides = [(frame.label, frame.comparable) for frame in frames]
        series_chart(sides, "step", end, frames[0].colours)
        ShareGame(tab.kit, tab.player, showing.choices, showing.tables, 2)


def _clock_of(tab: Tab, showing: Showing, words: str) -> None:
    frames: list[Frame] = showing.frames
    turn = max(frame.turn for frame in frames)
    if all(frame.has_stopped for frame in frames):
        words = words or "The model has stopped by itself."
    ends = [
        f"Looking back. {words}" if turn < showing.reached else words,
        f"ends by {showing.span:,}",
    ]
    notices = list(dict.fromkeys(notice for frame in frames for notice in frame.notices))
    clock(tab, showing, notices, turn=turn, unit="Step", words=ends, shaded=None)


def _boards_of(player: Player, frame: Frame, side: int, label: str) -> None:
    def colour_by(name: object) -> None:
        by = name if name in frame.scene["colourings"] else ""
        player.apply(lambda timeline: timeline.cameras[side].colouring.choose(by))

    def choose(name: str, value: object) -> None:
        player.apply(lambda timeline: setattr(timeline.cameras[side], name, value))

    orders = {
        "colour": colour_by,
        "layer": lambda name: choose("layer", str(name)),
        "inspect": lambda id_: choose(
            "inspected", None if id_ is None else whole_number("id", id_)
        ),
    }
    _boards(scene=frame.scene, inspection=frame.inspection, label=label, orders=orders)
