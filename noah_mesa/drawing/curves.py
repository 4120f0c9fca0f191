"""The colours of a chart's curves, which agree with those of the map."""

from collections.abc import Mapping, Sequence
from numbers import Integral

from noah_mesa.core.scene import Colour, Scene
from noah_mesa.drawing.colouring import Colouring, colour_other_than, totals


def curve_colours(
    colouring: Colouring,
    labels: Mapping[str, str],
    moments: Sequence[tuple[Scene, Mapping[str, object]]],
) -> dict[str, Colour]:
    """By label. `moments` are coloured scenes, each with what the reporters gave then.

    A count has the colour of the one thing whose number it has equalled in all of them, or else
    in the first. A model may well collect before its step is over.
    """
    seen = [(totals(scene), reported) for scene, reported in moments]
    on_map = {name: colour for found, _ in seen for name, (_, colour) in found.items()}
    colours: dict[str, Colour] = {}
    for name, label in labels.items():
        values = [(found, row[name]) for found, row in seen if isinstance(row.get(name), Integral)]
        alike: list[str] = []
        for compared in values, values[:1]:
            alike = alike or [
                thing
                for thing in on_map
                if compared and all(found.get(thing, (0,))[0] == value for found, value in compared)
            ]
        named = [one for one in (label, name) if one in on_map] or alike * (len(alike) == 1)
        own: Colour = colouring.declared_for(name) or (on_map[named[0]] if named else "")
        if own == "":
            own = colour_other_than([*on_map.values(), *colours.values()])
        colours[label] = own[:7] if isinstance(own, str) else own
    return colours
