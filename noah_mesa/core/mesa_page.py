"""Reads what a Mesa project's own `SolaraViz` page declares, without showing that page."""

from __future__ import annotations

import inspect
import logging
import sys
import warnings
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from types import ModuleType
from typing import Any, NamedTuple

from noah_mesa.core.code import called
from noah_mesa.core.declaration import Spec
from noah_mesa.core.parameters import Parameter

_MESAS = "mesa.visualization"
_SEEDS = ("seed", "rng", "simulator")  # each run gets its own


class Page(NamedTuple):
    model_class: type
    spec: Spec
    left_out: tuple[str, ...]  # a sentence on what we cannot show, if there is any


@contextmanager
def reading_page() -> Iterator[None]:
    """While a page's file runs, Mesa draws nothing, and cannot be told to log each later step."""
    log = logging.getLogger("MESA")
    with ExitStack() as stack, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "(?s).*(deprecated|renamed|rules of hooks)")
        stack.callback(logging.disable, logging.root.manager.disable)
        stack.callback(log.setLevel, log.level)
        stack.callback(setattr, log, "handlers", list(log.handlers))
        logging.disable(logging.INFO)

        from unittest.mock import patch  # these are slow to import

        from mesa.visualization import SpaceRenderer, space_renderer

        stack.enter_context(patch.object(SpaceRenderer, "_map_coordinates"))
        for backend in ("AltairBackend", "MatplotlibBackend"):
            stack.enter_context(patch.object(space_renderer, backend))
        yield


def may_be_page(source: bytes) -> bool:
    return b"SolaraViz" in source


def page_in(module: ModuleType) -> Page | None:
    if (given := _arguments_of_page(module)) is None:
        return None
    from noah_mesa.core.looks import hex_of  # NumPy is slow to import
    from noah_mesa.core.portrayal import Portrayal

    model = _value_of(given["model"])
    looks, charts, others = _of_renderer(_value_of(given.get("renderer"))), [], []
    colours: dict[str, str] = {}
    parts = given.get("components") or ()
    for part in () if isinstance(parts, str) else parts:
        part = part[0] if isinstance(part, tuple) else part
        # One of Mesa's only describes what it would draw. The user's own would draw it.
        is_mesas = inspect.isfunction(part) and part.__module__.startswith(_MESAS)
        asked = _arguments(part(model)) if is_mesas else {}
        if "agent_portrayal" in asked and not looks:
            looks = _of_space(asked)
        elif measure := asked.get("measure"):
            names = [measure] if isinstance(measure, str) else list(measure)
            charts.append({name: name for name in names})
            own = measure.items() if isinstance(measure, Mapping) else ()
            colours |= {n: hex_of(c if isinstance(c, str) else tuple(c)) for n, c in own if c}
        else:
            others.append(called(getattr(part, "f", part)))
    spec = Spec(
        title=given.get("name") or "",
        parameters={
            name: _parameter(one)
            for name, one in (given.get("model_params") or {}).items()
            if name not in _SEEDS
        },
        colours=colours,
        scene=Portrayal(**looks) if any(looks.values()) else None,
        charts=charts,
    )
    words = f"These parts of the model's own page are not shown: {', '.join(others)}."
    return Page(type(model), spec, (words,) if others else ())


def _arguments_of_page(module: ModuleType) -> dict[str, Any] | None:
    """Solara serves `page` or `Page`. A call of `SolaraViz` only notes its arguments."""
    if _MESAS not in sys.modules:
        return None
    names, viz = vars(module), sys.modules[_MESAS].SolaraViz
    found = [names.get("page"), names.get("Page"), *names.values()]
    for one in found[:2]:
        with suppress(Exception):  # a component of the user's, which may return Mesa's
            found.append(one.f() if one is not viz and isinstance(one, type(viz)) else None)
    element = sys.modules["reacton.core"].Element
    pages = (one for one in found if isinstance(one, element) and one.component is viz)
    return next(map(_arguments, pages), None)


def _arguments(element: Any) -> dict[str, Any]:
    if not hasattr(getattr(element, "component", None), "f"):
        return {}
    names = inspect.signature(element.component.f).parameters
    return dict(zip(names, element.args, strict=False)) | dict(element.kwargs)


def _value_of(given: Any) -> Any:
    return given.value if isinstance(given, sys.modules["solara"].Reactive) else given


def _of_renderer(renderer: Any) -> dict[str, Any]:
    if renderer is None:
        return {}
    own = vars(renderer)
    return _of_space(own | own.get("agent_kwargs", {}) | own.get("draw_agent_kwargs", {}))


def _of_space(given: Mapping[str, Any]) -> dict[str, Any]:
    scale = {name: given.get(name) for name in ("cmap", "vmin", "vmax")}
    layers = given.get("propertylayer_portrayal")
    return {"agents": given.get("agent_portrayal"), "layers": layers} | scale


def _parameter(given: Any) -> Parameter:
    """From an entry of `model_params`: a slider, a dict that has a type, or a fixed value."""
    if isinstance(given, sys.modules[_MESAS].Slider):
        given = vars(given) | {"type": "SliderFloat" if given.is_float_slider else "SliderInt"}
    if not (isinstance(given, dict) and "type" in given):
        return Parameter(default=given)
    has_span = None not in (span := (given.get("min"), given.get("max")))
    return Parameter(
        default=given.get("value"),
        label=str(given.get("label") or "").rstrip(": "),
        usual=span if has_span else None,  # type: ignore[arg-type]
        step=given.get("step") or (1 if given["type"] == "SliderInt" else None),
        choices=tuple(given.get("values") or ()),
    )
