"""The page: the world's controls on the left, the map in the middle, the game on the right."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import solara

from noah_mesa.dashboard.chart import Chart
from noah_mesa.dashboard.choices import first_choices
from noah_mesa.dashboard.game_panel import Download, Status, Transport
from noah_mesa.dashboard.map_view import MapView
from noah_mesa.dashboard.player import Player, Showing
from noah_mesa.dashboard.server import TITLE
from noah_mesa.dashboard.world_panel import WorldPanel

_STYLE = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
_ABOUT = (
    "Helpers see 5 km and lead four animals. Each species scores 100 with a male and a female "
    "on the Ark, and 1 with only one. If the flood strands a helper, all is lost."
)


@solara.component
def Page() -> None:
    """All state is made here and not in the module, so each tab has a game of its own."""
    choices = solara.use_reactive(solara.use_memo(first_choices, []))
    published, publish = solara.use_state(None)
    player: Player = solara.use_memo(lambda: Player(choices.value, publish), [])
    showing: Showing = published or player.showing()

    def play_while_open() -> Callable[[], None]:
        player.start()
        return player.close

    def choose(name: str, value: Any) -> None:
        choices.value = choices.value.changed(name, value)
        player.choose(choices.value)

    solara.use_effect(play_while_open, [])
    # Memoised, or every frame would redraw the sliders.
    change = solara.use_memo(lambda: choose, [])
    frame = showing.frame

    with solara.Div(classes=["noah-page"]):
        solara.Style(_STYLE)
        with solara.Div(classes=["noah-world"]):
            solara.v.Html(tag="h1", children=[TITLE])
            solara.Text(_ABOUT, classes=["noah-about"])
            WorldPanel(choices.value, change)
        MapView(frame)
        with solara.Div(classes=["noah-game"]):
            Transport(player, showing.playing, frame.flooded or bool(showing.failure))
            Notice(player, showing.failure, frame.turn > 0 and showing.choices != choices.value)
            Status(frame)
            Chart(frame)
            Download(player)


@solara.component
def Notice(player: Player, failure: str | None, pending: bool) -> None:
    with solara.Div(classes=["noah-notice"]):
        if failure:
            solara.Error(f"The game broke off: {failure}", dense=True)
        if pending:
            with solara.Div(classes=["noah-pending"]):
                solara.Text("Your changes wait for the next game.")
                solara.Button("Restart", player.reset, color="primary", text=True, small=True)
