"""Noah's panels: the map, the score, the chart and the records."""

import json

import solara

from noah_mesa.dashboard.noah.play.dates import Dates
from noah_mesa.dashboard.noah.play.frame import Frame
from noah_mesa.dashboard.noah.play.orders import focus_orders, steering_orders
from noah_mesa.dashboard.play.player import Player, Showing
from noah_mesa.dashboard.tab import Tab
from noah_mesa.dashboard.views.clock import clock
from noah_mesa.dashboard.views.part import part
from noah_mesa.dashboard.views.series import series_chart
from noah_mesa.dashboard.views.share import ShareGame

_GROUND = ["world", "landscape", "ground", "explored"]
_map = part("map", [*_GROUND, "scene_json", "manifest", "inspection", "marked", "alone"], "noah")
_steering = part("steering", ["helper", "playing", "over", "repeats"], "noah")
_score = part("score", ["scoreboard", "shares", "strategy"], "noah")
_chart = part("progress_chart", ["games", "dates"], "noah")
_records = part("records", ["world", "manifest", "feed", "marked", "known_to"], "noah")
_STEERED = "A person has steered a helper, so this game does not repeat from its seed."


def draw(tab: Tab, showing: Showing) -> None:
    (_watch if len(showing.frames) == 1 else _compare)(tab, tab.player, showing)


def _watch(tab: Tab, player: Player, showing: Showing) -> None:
    (frame,) = showing.frames
    with solara.Div(classes=["noah-main"]):
        _clock_of(tab, showing)
        _steering(
            helper=frame.steering,
            playing=showing.playing,
            over=showing.at_end,
            repeats=frame.repeats,
            orders=steering_orders(player),
        )
        _map_of(player, frame, side=0, alone=True)
    with solara.Div(classes=["noah-side"]):
        _score_of(frame, "")
        _chart_of(showing)
        _records(
            world=frame.world,
            manifest=frame.scoreboard["manifest"],
            feed=frame.scoreboard["feed"],
            marked=frame.marked,
            known_to=frame.scoreboard["known_to"],
            orders=focus_orders(player, side=0),
        )
        ShareGame(tab.kit, player, showing.choices, showing.tables, 1, frame.repeats)


def _compare(tab: Tab, player: Player, showing: Showing) -> None:
    _clock_of(tab, showing)
    for side, frame in enumerate(showing.frames):
        with solara.Div(classes=["noah-contender"]):
            _score_of(frame, frame.world["strategy"])
            _map_of(player, frame, side, alone=False)
    with solara.Div(classes=["noah-foot"]):
        _chart_of(showing)
        ShareGame(tab.kit, player, showing.choices, showing.tables, 2)


def _clock_of(tab: Tab, showing: Showing) -> None:
    frame, (rain, flood, _) = showing.frames[0], _dates_of(showing)
    turn = frame.scene["turn"]
    past = "Looking back. " if turn < showing.reached else ""
    if rain is None or flood is None or turn < rain:
        weather = f"{past}Dry. The helpers do not know when the rain begins."
    elif turn < flood:
        weather = f"{past}Rain: {flood - turn:,} turns to get home."
    else:
        weather = "The flood has come."
    # Not while steering: a notice would move the map under the mouse.
    notices = [_STEERED] * (not frame.repeats and frame.steering is None) + frame.notices
    words = [weather, "flood unknown" if flood is None else f"flood at {flood:,}"]
    clock(tab, showing, notices, turn=turn, unit="Turn", words=words, shaded=rain)


def _map_of(player: Player, frame: Frame, side: int, alone: bool) -> None:
    _map(
        world=frame.world,
        landscape=frame.landscape,
        explored=frame.explored,
        scene_json=json.dumps(frame.scene),
        ground=frame.scoreboard["ground"],
        manifest=frame.scoreboard["manifest"],
        inspection=frame.inspection,
        marked=frame.marked,
        alone=alone,
        orders=focus_orders(player, side) | (steering_orders(player) if alone else {}),
    )


def _score_of(frame: Frame, strategy: str) -> None:
    bulky = ("ground", "manifest", "progress", "feed")
    _score(
        scoreboard={name: value for name, value in frame.scoreboard.items() if name not in bulky},
        shares=[[share["label"], share["percent"]] for share in frame.shares],
        strategy=strategy,
    )


def _chart_of(showing: Showing) -> None:
    _chart(
        games=[
            {name: frame.scoreboard[name] for name in ("turn", "species", "progress")}
            | {"strategy": frame.world["strategy"], "shares": frame.shares}
            for frame in showing.frames
        ],
        dates=_dates_of(showing)._asdict(),
    )
    if all(frame.series for frame in showing.frames):  # a changed game, with reporters of its own
        sides = [(frame.world["strategy"], frame.series) for frame in showing.frames]
        series_chart(sides, "turn", showing.span)


def _dates_of(showing: Showing) -> Dates:
    """Two games share the clock and the chart, so an eye in either hides the flood's date."""
    dates: Dates = max(showing.frames, key=lambda frame: frame.eye).dates
    return dates
