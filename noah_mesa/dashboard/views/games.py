"""The two views that play: one game to watch, or two to compare."""

from dataclasses import replace
from math import inf

import solara

from agents.checks import counted
from noah_mesa.dashboard.play.dates import Dates
from noah_mesa.dashboard.play.frame import Frame
from noah_mesa.dashboard.play.orders import clock_orders, focus_orders, steering_orders
from noah_mesa.dashboard.play.pace import SPEEDS
from noah_mesa.dashboard.play.player import Player, Showing
from noah_mesa.dashboard.tab import Tab
from noah_mesa.dashboard.views.part import part
from noah_mesa.dashboard.views.share import ShareGame

_map = part(
    "map",
    ["world", "scene", "ground", "manifest", "inspection", "marked", "alone"],
    [
        f"map_{job}"
        for job in ("pen", "camera", "ground", "looks", "animals", "people", "pointer", "steering")
    ],
)
_steering = part("steering", ["helper", "playing", "over", "repeats"])
_transport = part("transport", ["clock", "speeds", "notices"])
_score = part("score", ["scoreboard", "shares", "strategy"])
_chart = part("progress_chart", ["games", "dates"], ["chart"])
_records = part("records", ["world", "manifest", "feed", "marked", "known_to"])
_SPEED_NAMES = ["flat out" if s == inf else counted(s, "turn") + "/s" for s in SPEEDS]


@solara.component
def Watch(tab: Tab) -> None:
    showing: Showing | None = tab.showings["watch"].value
    with solara.Div(classes=["noah-view", "noah-watch"]):
        if showing is None:
            solara.Text("Making the world…", classes=["noah-waiting"])
            return
        player, (frame,) = tab.players["watch"], showing.frames
        with solara.Div(classes=["noah-main"]):
            _transport_of(tab, player, showing)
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
            ShareGame(player, showing.choices, showing.tables, frame.repeats, with_rival=False)


@solara.component
def Compare(tab: Tab) -> None:
    showing: Showing | None = tab.showings["compare"].value
    with solara.Div(classes=["noah-view", "noah-compare"]):
        if showing is None:
            solara.Text("Making the world…", classes=["noah-waiting"])
            return
        player = tab.players["compare"]
        _transport_of(tab, player, showing)
        for side, frame in enumerate(showing.frames):
            with solara.Div(classes=["noah-contender"]):
                _score_of(frame, frame.world["strategy"])
                _map_of(player, frame, side, alone=False)
        with solara.Div(classes=["noah-foot"]):
            _chart_of(showing)
            ShareGame(player, showing.choices, showing.tables, repeats=True, with_rival=True)


def _transport_of(tab: Tab, player: Player, showing: Showing) -> None:
    frame, wanted = showing.frames[0], tab.choices.value
    if len(showing.frames) == 1:
        wanted = replace(wanted, rival=showing.choices.rival)  # it plays no part here
    _transport(
        clock={
            "number": showing.number,
            "turn": frame.scene["turn"],
            "reached": showing.reached,
            "every": showing.kept_every,
            **_dates_of(showing)._replace(span=showing.span)._asdict(),
            "playing": showing.playing,
            "over": showing.at_end,
            "speed": SPEEDS.index(showing.speed),
        },
        speeds=_SPEED_NAMES,
        notices={
            "pending": bool(showing.reached) and showing.choices != wanted,
            "failures": [each.failure for each in showing.frames if each.failure],
            # Not while steering: a notice would move the map under the mouse.
            "steered": not frame.repeats and frame.steering is None,
        },
        orders=clock_orders(player),
    )


def _map_of(player: Player, frame: Frame, side: int, alone: bool) -> None:
    _map(
        world=frame.world,
        scene=frame.scene,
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


def _dates_of(showing: Showing) -> Dates:
    """Two games share the clock and the chart, so an eye in either hides the flood's date."""
    return max(showing.frames, key=lambda frame: frame.eye).dates
