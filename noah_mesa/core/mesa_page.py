"""Reads what a Mesa project's own `SolaraViz` page declares, without showing that page."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from noah_mesa.core.code import called
from noah_mesa.core.declaration import Spec
from noah_mesa.core.errors import InputError
from noah_mesa.core.parameters import Parameter

_MESAS = "mesa.visualization"
_SEEDS = ("seed", "rng", "simulator")  # each run gets its own
_NOT_APPLIED = ("post_process", "layout_alg")


class Page(NamedTuple):
    model_class: type
    spec: Spec
    left_out: tuple[str, ...]  # a notice of what we cannot show, if there is any


def page_of(run: Callable[[], Mapping[str, Any]]) -> Page | None:
    """`run` runs a file, and gives its names."""
    from noah_mesa.core.page_reader import reading_page  # Mesa is slow to import

    with reading_page() as reader:
        given = reader.arguments(run())
        return _page(given) if given else None


def _page(given: Mapping[str, Any]) -> Page:
    from noah_mesa.core.looks import hex_of  # so is NumPy
    from noah_mesa.core.portrayal import Portrayal

    model, renderer = _value_of(given["model"]), _value_of(given.get("renderer"))
    if isinstance(renderer, list | tuple):
        problem = "takes a renderer second in this version of Mesa; write components=[...]"
        raise InputError("SolaraViz", problem)
    kind, first = _class_and_values(model)
    space, charts, others = _of_renderer(renderer) if renderer else {}, [], []
    colours: dict[str, str] = {}
    parts = given.get("components") or ()
    for part in () if isinstance(parts, str) else parts:
        part = part[0] if isinstance(part, tuple) else part
        # One of Mesa's only describes what it would draw. The user's own would draw it.
        is_mesas = inspect.isfunction(part) and part.__module__.startswith(_MESAS)
        asked = _arguments(part(model)) if is_mesas else {}
        if "agent_portrayal" in asked and not space:
            space = asked
        elif measure := asked.get("measure"):
            names = [measure] if isinstance(measure, str) else list(measure)
            charts.append({name: name for name in names})
            own = measure.items() if isinstance(measure, Mapping) else ()
            colours |= {n: hex_of(c if isinstance(c, str) else tuple(c)) for n, c in own if c}
        else:
            others.append(called(getattr(part, "f", part)))
    others += [name for name in _NOT_APPLIED if space.get(name)]
    looks = {"agents": space.get("agent_portrayal"), "layers": space.get("propertylayer_portrayal")}
    scale = {name: space.get(name) for name in ("cmap", "vmin", "vmax")}
    parameters = {name: Parameter(default=value) for name, value in first.items()}
    parameters |= {name: _parameter(one) for name, one in (given.get("model_params") or {}).items()}
    spec = Spec(
        title=given.get("name") or "",
        parameters={name: one for name, one in parameters.items() if name not in _SEEDS},
        colours=colours,
        scene=Portrayal(**looks, **scale) if any(looks.values()) else None,
        charts=charts,
    )
    words = f"these parts of the model's own page are not shown: {', '.join(others)}"
    return Page(kind, spec, (words,) if others else ())


def _class_and_values(model: Any) -> tuple[type, dict[str, Any]]:
    """Those with which the page has asked for it. They hold where `model_params` is silent."""
    kind, arguments, keywords = vars(model).get("asked_for", (type(model), (), {}))
    _, *names = inspect.signature(kind.__init__).parameters.values()
    places = [one.name for one in names if one.kind is one.POSITIONAL_OR_KEYWORD]
    values = dict(zip(places, arguments, strict=False)) | keywords
    if hasattr(values.get("scenario"), "_scenario_defaults"):  # Mesa 3.5's
        values |= vars(values.pop("scenario"))
    return kind, values


def _arguments(element: Any) -> dict[str, Any]:
    if not hasattr(getattr(element, "component", None), "f"):
        return {}
    names = inspect.signature(element.component.f).parameters
    return dict(zip(names, element.args, strict=False)) | dict(element.kwargs)


def _value_of(given: Any) -> Any:
    return given.value if isinstance(given, sys.modules["solara"].Reactive) else given


def _of_renderer(renderer: Any) -> dict[str, Any]:
    own: dict[str, Any] = vars(renderer) | {"post_process": renderer.post_process}
    for name in ("agent_kwargs", "draw_agent_kwargs", "space_kwargs", "draw_space_kwargs"):
        own |= own.get(name, {})
    return own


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
