"""The panels of any model: its space, its numbers, and their chart."""

import solara

from noah_mesa.core.errors import whole_number
from noah_mesa.dashboard.any_model.frame import Frame
from noah_mesa.dashboard.play.player import Player, Showing
from noah_mesa.dashboard.tab import Tab
from noah_mesa.dashboard.views.clock import clock
from noah_mesa.dashboard.views.part import part
from noah_mesa.dashboard.views.series import axis_end, series_chart
from noah_mesa.dashboard.views.share import ShareGame

_space = part("space", ["scene", "inspection", "label"], "any_model")
_numbers = part("numbers", ["reported"], "any_model")


def draw(tab: Tab, showing: Showing) -> None:
    frames: list[Frame] = showing.frames
    player, sides = tab.player, [(frame.label, frame.series) for frame in frames]
    if len(frames) == 1:
        with solara.Div(classes=["noah-main"]):
            _clock_of(tab, showing)
            _space_of(player, frames[0], side=0)
        with solara.Div(classes=["noah-side", "noah-plain"]):
            series_chart(sides, "step", axis_end(showing.reached, showing.span))
            _numbers(reported=frames[0].reported)
            ShareGame(tab.kit, player, showing.choices, showing.tables, 1)
        return
    _clock_of(tab, showing)
    for side, frame in enumerate(frames):
        _space_of(player, frame, side)
    with solara.Div(classes=["noah-foot"]):
        series_chart(sides, "step", axis_end(showing.reached, showing.span))
        ShareGame(tab.kit, player, showing.choices, showing.tables, 2)


def _clock_of(tab: Tab, showing: Showing) -> None:
    turn = max(frame.turn for frame in showing.frames)
    now = "Looking back." if turn < showing.reached else ""
    if all(frame.has_stopped for frame in showing.frames):
        now = "The model has stopped by itself."
    words = [now, f"ends at {showing.span:,}"]
    clock(tab, showing, turn=turn, unit="Step", words=words, shaded=None)


def _space_of(player: Player, frame: Frame, side: int) -> None:
    def choose(name: str, value: object) -> None:
        player.apply(lambda timeline: setattr(timeline.cameras[side], name, value))

    orders = {
        "colour": lambda name: choose("colouring", str(name)),
        "layer": lambda name: choose("layer", str(name)),
        "inspect": lambda id_: choose("agent", None if id_ is None else whole_number("id", id_)),
    }
    _space(scene=frame.scene, inspection=frame.inspection, label=frame.label, orders=orders)
