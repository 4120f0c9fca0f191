"""The panels of any model: its boards, its readings and its charts."""

import solara

from noah_mesa.core.errors import whole_number
from noah_mesa.dashboard.general.camera import Frame
from noah_mesa.dashboard.play.player import Showing
from noah_mesa.dashboard.tab import Tab
from noah_mesa.dashboard.views.changes import changes, on_map
from noah_mesa.dashboard.views.clock import clock, marks_of
from noah_mesa.dashboard.views.observed import dots_of, dropping, observed_line
from noah_mesa.dashboard.views.part import part
from noah_mesa.dashboard.views.series import Curves, axis_end, series_chart
from noah_mesa.dashboard.views.share import ShareGame

_boards = part("boards", ["scene", "inspection", "label", "aim"], "general")
_readings = part("readings", ["facts", "gauges"], "general")


def draw(tab: Tab, showing: Showing) -> None:
    frames: list[Frame] = showing.frames
    end, marks = axis_end(showing.reached, showing.span), marks_of(showing)
    dots, orders = dots_of(tab, showing), dropping(tab)
    if len(frames) == 1:
        [frame] = frames
        with solara.Div(classes=["noah-main"]):
            _clock_of(tab, showing, frame.scene["words"])
            _boards_of(tab, showing, 0, "")
        with solara.Div(classes=["noah-stack"]):
            _readings(facts=frame.scene["facts"], gauges=frame.scene["gauges"])
            changes(tab, showing)
            for chart, own in _with_dots(frame, dots):
                series_chart([("", chart)], "step", end, marks, own, orders, frame.colours)
            observed_line(tab)
            ShareGame(tab.kit, tab.player, showing.choices, showing.sides, showing.tables)
        return
    _clock_of(tab, showing, "")
    for side, frame in enumerate(frames):
        _boards_of(tab, showing, side, frame.label)
    with solara.Div(classes=["noah-foot"]):
        sides = [(frame.label, frame.comparable) for frame in frames]
        series_chart(sides, "step", end, marks, dots, orders, frames[0].colours)
        observed_line(tab)
        changes(tab, showing)
        ShareGame(tab.kit, tab.player, showing.choices, showing.sides, showing.tables)


def _with_dots(frame: Frame, dots: Curves) -> list[tuple[Curves, Curves]]:
    """Observed data of a reporter that is on no chart get one of their own."""
    charts, left = [], dict(dots)
    for chart in frame.charts:
        names = {label: frame.reporters.get(label, label) for label in chart}
        charts.append((chart, {one: left.pop(name) for one, name in names.items() if name in left}))
    if not left:
        return charts
    own = {name: frame.comparable.get(name, []) for name in left}
    return [(own, left), *(pair for pair in charts if pair[0])]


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


def _boards_of(tab: Tab, showing: Showing, side: int, label: str) -> None:
    player, frame = tab.player, showing.frames[side]

    def colour_by(name: object) -> None:
        by = name if name in frame.scene["colourings"] else ""
        player.apply(lambda timeline: timeline.cameras[side].colouring.choose(by))

    def show_layer(name: object) -> None:
        player.apply(lambda timeline: setattr(timeline.cameras[side], "layer", str(name)))

    def inspect(id_: object) -> None:
        number = None if id_ is None else whole_number("id", id_)
        player.pick(side, lambda camera: setattr(camera, "inspected", number))

    props, orders = on_map(tab, showing, side, frame.inspection)
    orders |= {"colour": colour_by, "layer": show_layer, "inspect": inspect}
    _boards(scene=frame.scene, label=label, orders=orders, **props)
