"""The figure of a game over time."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from noah_mesa.analysis import style

SIZE = (7.0, 4.0)


def plot_saved(turns: pd.DataFrame, *, species: int | None = None, ax: Axes | None = None) -> Axes:
    """Species saved over time, with the rain marked. `species` is how many there are."""
    ax = style.axes(ax, SIZE)
    turn, saved = turns["turn"], turns["species_saved"]
    begun = saved + turns["species_half_saved"]
    ax.step(turn, saved, where="post", color=style.BLUE, lw=2, zorder=3, label="saved: a pair")
    ax.step(turn, begun, where="post", color=style.ORANGE, ls="--", label="at least one aboard")
    if species is not None:
        ax.axhline(species, color=style.GREY, ls=":", label=f"all {species:,} species")
    rain = turn[turns["raining"].astype(bool)]
    if len(rain):
        ax.axvspan(rain.min(), rain.max() + 1, color=style.SKY, alpha=0.2, lw=0, label="rain")

    so_far = saved.iloc[-1] if len(saved) else 0
    title = f"Species saved: {so_far:,}" + ("" if species is None else f" of {species:,}")
    ax.set(title=title, xlabel="time (turns of 10 minutes)", ylabel="species (count)")
    # Much boards in the last turns, and the frame would hide it. So too a line along 0.
    ax.set_xlim(0, 1.02 * (turn.max() + 1) if len(turn) else 1)
    top = max(1, ax.get_ylim()[1])
    ax.set_ylim(-0.02 * top, top)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    style.legend(ax, columns=4)
    return ax
