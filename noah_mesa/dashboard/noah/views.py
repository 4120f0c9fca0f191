"""Noah's panels: the map, the score, the chart and the records."""

import json
from functools import partial

import solara

from noah_mesa.dashboard.noah.play.dates import Dates
from noah_mesa.dashboard.noah.play.frame import Frame
from noah_mesa.dashboard.noah.play.orders import focus_orders, steering_orders
from noah_mesa.dashboard.play.player import Player, Showing
from noah_mesa.dashboard.tab import Tab
from noah_mesa.dashboard.views.changes import changes, on_map
from noah_mesa.dashboard.views.clock import clock, marks_of
from noah_mesa.dashboard.views.observed import dots_of, dropping, observed_line
from noah_mesa.dashboard.views.part import part
from noah_mesa.dashboard.views.series import series_chart
from noah_mesa.dashboard.views.share import ShareGame

_GROUND = ["world", "landscape", "ground", "explored"]
_map = part(
    "map", [*_GROUND, "scene_json", "manifest", "inspection", "marked", "alone", "aim"], "noah"
)
_steering = part("steering", ["helper", "playing", "over"], "noah")
_score = part("score", ["scoreboard", "shares", "strategy"], "noah")
_chart = part("progress_chart", ["games", "dates", "marks"], "noah")
_records = part("records", ["world", "manifest", "feed", "marked", "known_to"], "noah")
_LONGEST_IN_LEGEND = 24
_STEERED = "You have steered a helper. To repeat this game, download it under Code, figures."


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
            orders=steering_orders(player),
        )
        _map_of(tab, showing, side=0)
    with solara.Div(classes=["noah-side", "noah-game"]):
        _score_of(frame, "")
        _charts_of(tab, showing)
        changes(tab, showing)
        _records(
            world=frame.world,
            manifest=frame.scoreboard["manifest"],
            feed=frame.scoreboard["feed"],
            marked=frame.marked,
            known_to=frame.scoreboard["known_to"],
            orders=focus_orders(player, side=0),
        )
        archive = None if frame.repeats else partial(_archive, player)
        ShareGame(tab.kit, player, showing.choices, showing.sides, showing.tables, archive)


def _archive(player: Player) -> bytes | None:
    make = player.between_turns(lambda games: games[0].archive())
    return make() if make else None


def _compare(tab: Tab, player: Player, showing: Showing) -> None:
    _clock_of(tab, showing)
    for side, frame in enumerate(showing.frames):
        with solara.Div(classes=["noah-contender"]):
            _score_of(frame, frame.world["strategy"])
            _map_of(tab, showing, side)
    with solara.Div(classes=["noah-foot"]):
        _charts_of(tab, showing)
        changes(tab, showing)
        ShareGame(tab.kit, player, showing.choices, showing.sides, showing.tables)


def _clock_of(tab: Tab, showing: Showing) -> None:
    frame, dates = showing.frames[0], _dates_of(showing)
    turn = max(each.scene["turn"] for each in showing.frames)  # one game may have ended
    weather, *other = dict.fromkeys(_weather(turn, each) for each in dates)
    weather = f"Left: {weather} Right: {other[0]}" if other else weather
    floods = " and ".join(f"{each.flood:,}" for each in dates if each.flood is not None)
    # Not while steering: a notice would move the map under the mouse.
    notices = [_STEERED] * (not frame.repeats and frame.steering is None) + frame.notices
    past = "Looking back. " if turn < showing.reached else ""
    words = [past + weather, f"flood at {floods}" if floods else "flood unknown"]
    rain = min((each.rain for each in dates if each.rain is not None), default=None)
    clock(tab, showing, notices, turn=turn, unit="Turn", words=words, shaded=rain)


def _map_of(tab: Tab, showing: Showing, side: int) -> None:
    player, frame, alone = tab.player, showing.frames[side], len(showing.frames) == 1
    props, orders = on_map(tab, showing, side, frame.inspection)
    _map(
        world=frame.world,
        landscape=frame.landscape,
        explored=frame.explored,
        scene_json=json.dumps(frame.scene),
        ground=frame.scoreboard["ground"],
        manifest=frame.scoreboard["manifest"],
        marked=frame.marked,
        alone=alone,
        orders=orders | focus_orders(player, side) | (steering_orders(player) if alone else {}),
        **props,
    )


def _score_of(frame: Frame, strategy: str) -> None:
    bulky = ("ground", "manifest", "progress", "feed")
    _score(
        scoreboard={name: value for name, value in frame.scoreboard.items() if name not in bulky},
        shares=[[share["label"], share["percent"]] for share in frame.shares],
        strategy=strategy,
    )


def _charts_of(tab: Tab, showing: Showing) -> None:
    labels = [frame.world["strategy"] for frame in showing.frames]
    # Or else the headings have them.
    fit = showing.compares and max(map(len, labels)) <= _LONGEST_IN_LEGEND
    sides = [
        (f"{side}: {label}" if fit else side, frame)
        for side, label, frame in zip(("left", "right"), labels, showing.frames, strict=False)
    ]
    _chart(
        games=[
            {name: frame.scoreboard[name] for name in ("turn", "species", "progress")}
            | {"label": label, "shares": frame.shares}
            for label, frame in sides
        ],
        dates=[each._asdict() for each in _dates_of(showing)],
        marks=(marks := marks_of(showing)),
        orders=dropping(tab),
    )
    dots = dots_of(tab, showing)
    if dots or all(frame.series for frame in showing.frames):  # as a changed game may have
        curves = [(label, frame.series) for label, frame in sides]
        series_chart(curves, "turn", showing.span, marks, dots, dropping(tab))
    observed_line(tab)


def _dates_of(showing: Showing) -> list[Dates]:
    """One for each side, if they differ. An eye in either hides both, since they may be alike."""
    dates = list(dict.fromkeys(frame.dates for frame in showing.frames))
    return [each for each in dates if each.flood is None][:1] or dates


def _weather(turn: int, dates: Dates) -> str:
    if dates.rain is None or dates.flood is None or turn < dates.rain:
        return "Dry. The helpers do not know when the rain begins."
    if turn < dates.flood:
        return f"Rain: {dates.flood - turn:,} turns to get home."
    return "The flood has come."
