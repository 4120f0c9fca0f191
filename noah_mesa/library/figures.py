"""The figures of a run folder, drawn from what the spec tells the page."""

from functools import partial
from typing import Any

from matplotlib.axes import Axes

from noah_mesa.analysis import style
from noah_mesa.analysis.boards import colour_of, plot_board
from noah_mesa.core.scene import Board
from noah_mesa.core.spec import Spec

_BOARD_INCHES = 5


def png_bytes(spec: Spec, model: Any) -> dict[str, bytes]:
    scene, steps, pictures = spec.scene(model), spec.tables(model)[spec.series], {}
    for number, board in enumerate(scene.boards if scene else (), 1):
        pictures[f"map-{number}"] = style.picture(partial(_plot_board, board), (7, 5.5))
    for number, labels in enumerate(spec.charts(model), 1):
        curves = {label: steps[name] for name, label in labels.items() if name in steps}
        if curves:
            draw = partial(_plot_curves, steps["step"], curves)
            pictures[f"chart-{number}"] = style.picture(draw, (7, 3.5))
    return pictures


def _plot_board(board: Board, ax: Axes) -> None:
    entries = plot_board(ax, board.size, board.layers, _BOARD_INCHES)
    ax.set_title(board.title)
    key = ax.legend(handles=entries, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    for text in key.get_texts():
        text.set_parse_math(False)  # it may be the name of a user's file


def _plot_curves(steps: Any, curves: dict[str, Any], ax: Axes) -> None:
    for number, (label, values) in enumerate(curves.items()):
        ax.plot(steps, values, color=colour_of(number), label=label, linewidth=1)
    ax.set(xlabel="step", ylim=(0, None))
    style.legend(ax, columns=4)
