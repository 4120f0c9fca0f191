"""The figure of a terrain's hierarchy of abstract maps."""

from math import ceil

import numpy as np
from matplotlib.figure import Figure

from noah_mesa.agents.checks import counted
from noah_mesa.agents.terrain.abstraction import NO_NODE
from noah_mesa.agents.terrain.terrain import Terrain, checked_terrain
from noah_mesa.analysis import landscapes


def plot_levels(terrain: Terrain) -> Figure:
    """Draw each level of the hierarchy of abstract maps, and return the figure.

    Args:
        terrain: From `load_map`, or a game's `model.terrain`.
    """
    from matplotlib import pyplot as plt  # picks a GUI back end, which a server must not

    hierarchy = checked_terrain(terrain).hierarchy
    columns = min(3, hierarchy.top + 1)
    rows = ceil((hierarchy.top + 1) / columns)
    figure = plt.figure(figsize=(4 * columns, 4.3 * rows), layout="constrained")
    axes = [figure.add_subplot(rows, columns, n + 1) for n in range(hierarchy.top + 1)]
    title = f"Level 0: {counted(int(terrain.open.sum()), 'open cell')}"
    nothing = np.full((1, 2), np.nan), np.zeros((0, 2), int)
    landscapes.draw_level(axes[0], np.where(terrain.open, 0, NO_NODE), *nothing, title)
    for number, level in hierarchy.levels.items():
        title = f"Level {number}: {counted(len(level.cells), 'node')}, squares of {level.side:,} km"
        graph = level.cells, np.transpose(level.edges.nonzero())
        landscapes.draw_level(axes[number], hierarchy.holders_at(number), *graph, title)
    for ax in axes:
        ax.yaxis.set_inverted(terrain.y_down)
    return figure
