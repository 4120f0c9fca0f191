"""The figures of a run folder: the last scene, and the charts over time."""

from collections.abc import Mapping
from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from noah_mesa.analysis import style
from noah_mesa.analysis.boards import colour_of, key_of, plot_board
from noah_mesa.analysis.fonts import mend_texts
from noah_mesa.core.scene import Board, Colour, Scene
from noah_mesa.core.simulation import Simulation
from noah_mesa.drawing.colouring import Colouring
from noah_mesa.drawing.curves import curve_colours
from noah_mesa.drawing.legend import legend_of

_BOARD_INCHES, _MOST_CURVES, _MOST_KEYS = 5, 12, 24


def png_bytes(simulation: Simulation) -> dict[str, bytes]:
    declared, pictures = simulation.spec.declared, {}
    scene = (colouring := Colouring(declared.colours, declared.colour_by)).applied(
        simulation.scene()
    )
    for number, board in enumerate(scene.boards, 1):
        pictures[f"map-{number}"] = style.picture(partial(_plot_board, board), (8.5, 5.3))
    steps = simulation.tables()[simulation.spec.series].select_dtypes(["number", "bool"])
    moments = [(scene, simulation.recorder.latest(None))]
    for number, labels in enumerate(simulation.charts(), 1):
        shown = dict([pair for pair in labels.items() if pair[0] in steps][:_MOST_CURVES])
        if shown:
            draw = partial(_plot_curves, steps, shown, curve_colours(colouring, shown, moments))
            pictures[f"chart-{number}"] = style.picture(draw, (7, 3.5))
    return pictures


def _plot_board(board: Board, ax: Axes) -> None:
    plot_board(ax, board.size, board.layers, _BOARD_INCHES)
    ax.set_title(board.title)
    keys = [key_of(*entry) for entry in legend_of([Scene([board])])]
    if keys:
        key = ax.figure.legend(handles=keys[:_MOST_KEYS], loc="outside right upper", frameon=False)
        for text in key.get_texts():
            text.set_parse_math(False)  # it may be the name of a user's file
        mend_texts(key)


def _plot_curves(
    steps: pd.DataFrame, labels: Mapping[str, str], colours: Mapping[str, Colour], ax: Axes
) -> None:
    for name, label in labels.items():
        rows = steps[steps[name].notna()]
        ax.plot(rows["step"], rows[name], color=colour_of(colours[label]), label=label, linewidth=1)
    ax.set(xlabel="step", ylim=(min(0, ax.dataLim.y0) * 1.05, None))
    ax.locator_params(axis="x", integer=True)
    style.legend(ax, columns=4)
