"""The parts of a model's `Spec`, and of the `Scene` that it may draw. See docs/specs.md."""

from noah_mesa.core.declaration import Button, Number, Outcome, Preset, Spec, Suite
from noah_mesa.core.errors import InputError
from noah_mesa.core.parameters import Parameter
from noah_mesa.core.portrayal import Portrayal
from noah_mesa.core.scene import Board, Circles, Gauge, Lines, Marks, Ramp, Raster, Scene, Things

__all__ = [
    "Board",
    "Button",
    "Circles",
    "Gauge",
    "InputError",
    "Lines",
    "Marks",
    "Number",
    "Outcome",
    "Parameter",
    "Portrayal",
    "Preset",
    "Ramp",
    "Raster",
    "Scene",
    "Spec",
    "Suite",
    "Things",
]
