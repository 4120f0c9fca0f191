"""The controls that play the game, and what they say of it."""

from math import inf

import solara

from agents.rules import POINTS_FOR_A_PAIR
from noah_mesa.dashboard.frame import Frame
from noah_mesa.dashboard.player import FIRST_SPEED, SPEEDS, Player
from noah_mesa.dashboard.sliders import Slider
from noah_mesa.files.sheets import csv_bytes


@solara.component
def Transport(player: Player, playing: bool, over: bool) -> None:
    notch, set_notch = solara.use_state(SPEEDS.index(FIRST_SPEED))

    def change_speed(new_notch: int) -> None:
        player.set_speed(SPEEDS[new_notch])
        set_notch(new_notch)

    with solara.Div(classes=["noah-buttons"]):
        solara.Button("Play", player.play, "mdi-play", disabled=playing or over, color="primary")
        solara.Button("Pause", player.pause, "mdi-pause", disabled=not playing)
        solara.Button("Step", player.step, "mdi-step-forward", disabled=over)
        solara.Button("Reset", player.reset, "mdi-restart")
    speed = "flat out" if SPEEDS[notch] == inf else f"{SPEEDS[notch]:,} turns/s"
    Slider("Speed", notch, 0, len(SPEEDS) - 1, change_speed, speed)


@solara.component
def Status(frame: Frame) -> None:
    with solara.Div(classes=["noah-clock"]):
        solara.Text(f"Turn {frame.turn}", classes=["noah-turn"])
        solara.Text(_weather(frame))
    most = POINTS_FOR_A_PAIR * frame.species
    points = ("Score", frame.score) if frame.flooded else ("Points aboard", frame.score_aboard)
    with solara.Div(classes=["noah-counts"]):
        Count(points[0], f"{points[1]:,} of {most:,}")
        Count("Species saved", f"{frame.species_saved} of {frame.species}")
        Count("Half saved", str(frame.species_half_saved))
        Count("Animals on the way", str(frame.animals_carried))


@solara.component
def Count(label: str, value: str) -> None:
    with solara.Div():
        solara.Text(f"{label} ")
        solara.Text(value, classes=["noah-count"])


def _weather(frame: Frame) -> str:
    if frame.flooded:
        stranded = frame.helpers - frame.helpers_home
        fate = f"Stranded helpers: {stranded}, so no score." if stranded else "Everyone got home."
        return f"The flood has come. {fate}"
    if frame.raining:
        return f"Rain. The flood comes at {frame.turns}."
    return "Dry. The helpers do not know T."


@solara.component
def Download(player: Player) -> None:
    name, set_name = solara.use_state("turns")
    # FileDownload starts afresh whenever it is handed another function.
    data = solara.use_memo(lambda: lambda: csv_bytes(player.table(name)), [name])
    with solara.Row(gap="12px", style={"align-items": "baseline"}):
        solara.Select("Table", player.table_names(), name, set_name, dense=True)
        with solara.FileDownload(data, f"{name}.csv", mime_type="text/csv"):
            solara.Button("Download CSV", icon_name="mdi-download")
