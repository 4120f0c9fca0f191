"""The map. The browser draws it on a canvas, in map_view.vue."""

from itertools import pairwise
from typing import Any

import solara

from analysis import style
from noah_mesa.dashboard.frame import RARITIES, Frame

_NAMES = [f"{low} to {high - 1}" for low, high in pairwise(RARITIES)] + [f"{RARITIES[-1]}+"]
# One for each class of animal in a frame. Size repeats what colour says.
_LOOKS = [
    {"label": label, "colour": colour, "radius": radius}
    for label, colour, radius in zip(
        [*_NAMES, "species saved"],
        [style.VERMILION, style.PURPLE, style.GREEN, style.BLUE, "#c4c4bc"],
        [4.5, 3.4, 2.4, 1.7, 1.2],
        strict=True,
    )
]
_COLOURS = {"ark": style.ORANGE, "helper": style.BLACK, "trail": style.GREY, "rain": style.SKY}


@solara.component_vue("map_view.vue")
def _Canvas(scene: dict[str, Any], looks: list[dict[str, Any]], colours: dict[str, str]) -> None:
    """Solara reads only the signature."""


@solara.component
def MapView(frame: Frame) -> None:
    scene = {
        "size": frame.map_size,
        "ark": list(frame.ark),
        "raining": frame.raining,
        "animals": frame.animal_dots,
        "helpers": frame.helper_dots,
        "trails": frame.trail_dots,
    }
    _Canvas(scene=scene, looks=_LOOKS, colours=_COLOURS)
