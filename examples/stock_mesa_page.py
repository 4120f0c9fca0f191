"""The stock model under Mesa's own SolaraViz, on a map small enough to watch.

Run it with: solara run examples/stock_mesa_page.py
"""

from typing import Any

import mesa
import solara
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from mesa.visualization import Slider, SolaraViz, make_plot_component, make_space_component
from mesa.visualization.components import AgentPortrayalStyle

# Solara puts this file's folder on the path.
from stock_mesa import Animal, Helper, StockModel  # type: ignore[import-not-found]

from noah_mesa import Gender, Rules

WORLD: dict[str, Any] = {
    "populations": (2, 4, 8, 16),
    "rules": Rules(map_size=50, rain_warning=40),
    "turns": 120,
}
HELPERS = Slider("Helpers", value=3, min=1, max=10)
SEED = Slider("Seed", value=1, min=1, max=100)
COLOURS = ["#0072B2", "#E69F00", "#009E73", "#CC79A7"]  # one for each species
KEY = {"*": "Noah's Ark", "^": "helper", "s": "male", "o": "female"}


def portray(agent: mesa.Agent) -> AgentPortrayalStyle:
    """Colour and marker only: here Mesa ignores `size`, and drops agents that have a `zorder`."""
    if isinstance(agent, Animal):
        marker = "s" if agent.gender == Gender.MALE else "o"
        return AgentPortrayalStyle(color=COLOURS[agent.species], marker=marker)
    if isinstance(agent, Helper):
        return AgentPortrayalStyle(color="#000000", marker="^")
    return AgentPortrayalStyle(color="#D55E00", marker="*")


def label_map(ax: Axes) -> None:
    ax.set(xlabel="x (km)", ylabel="y (km)", aspect="equal")
    for marker, meaning in KEY.items():
        ax.scatter([], [], color="grey", marker=marker, label=meaning)
    ax.legend(title="One colour a species", loc="upper left", bbox_to_anchor=(1, 1), frameon=False)


def label_plot(ax: Axes) -> None:
    ax.set(ylabel="species saved", xlim=(0, WORLD["turns"]), ylim=(-0.1, len(COLOURS) + 0.1))
    ax.yaxis.set_major_locator(MaxNLocator(integer=True))


def status(model: StockModel) -> Any:
    if not model.running:
        news = f"The flood has come. Score: {model.score}"
    else:
        raining = model.turn >= model.turns - model.rules.rain_warning
        news = f"Turn {model.turn}: {'it rains' if raining else 'dry'}"
    return solara.Text(news, style="font-size: 1.5em")


@solara.component
def Page() -> None:
    # Made here, so that each browser tab has a game of its own.
    model = solara.use_memo(lambda: StockModel(HELPERS.value, seed=SEED.value, **WORLD), [])
    SolaraViz(
        model,
        components=[
            make_space_component(portray, post_process=label_map, draw_grid=False),
            make_plot_component("species_saved", post_process=label_plot),
            status,
        ],
        model_params={"helpers": HELPERS, "seed": SEED, **WORLD},
        name="Noah's helpers in stock Mesa",
    )
