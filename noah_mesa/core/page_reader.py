"""Runs the page of a Mesa project so that it builds and draws nothing, and notes what it shows."""

import inspect
import logging
import warnings
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from types import SimpleNamespace
from typing import Any
from unittest.mock import MagicMock, patch

import mesa

from noah_mesa.core.hooks import LISTENER, Listener, heard_by


class Unbuilt:
    """Stands for a model that the page asks for. That is built only if the page looks into it."""

    def __init__(self, kind: type, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> None:
        vars(self).update(asked_for=(kind, arguments, keywords))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(self._built(), name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self._built(), name, value)

    def _built(self) -> mesa.Model:
        if "built" not in vars(self):
            kind, arguments, keywords = vars(self)["asked_for"]
            with heard_by(Listener()):
                vars(self)["built"] = kind(*arguments, **keywords)
        return vars(self)["built"]


class Reader(Listener):
    def __init__(self, real: Any) -> None:
        self._signature = inspect.signature(real.f)
        self._calls: list[dict[str, Any]] = []

    def note(self, *arguments: Any, **keywords: Any) -> None:
        """In place of `SolaraViz`."""
        self._calls.append(self._signature.bind(*arguments, **keywords).arguments)

    def arguments(self, names: Mapping[str, Any]) -> dict[str, Any] | None:
        """Those of the last call. It may lie in the `Page` among the file's `names`."""
        import reacton

        if not self._calls and isinstance(page := names.get("Page"), reacton.core.Component):
            with suppress(Exception):  # what follows the call is of no account
                reacton.render(page(), handle_error=False)[1].close()
        return self._calls[-1] if self._calls else None


@contextmanager
def reading_page() -> Iterator[Reader]:
    with ExitStack() as stack, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "(?s).*(deprecated|renamed|rules of hooks)")
        for log in (logging.root, logging.getLogger("MESA")):  # or Mesa may log each later step
            stack.callback(log.setLevel, log.level)
            stack.callback(setattr, log, "handlers", list(log.handlers))
        stack.callback(logging.disable, logging.root.manager.disable)
        logging.disable(logging.INFO)

        from mesa import visualization  # it is slow to import
        from mesa.visualization import solara_viz, space_renderer

        reader, renderer = Reader(solara_viz.SolaraViz), space_renderer.SpaceRenderer
        layers = {"any": None}
        empty = SimpleNamespace(
            grid=SimpleNamespace(properties=layers, _mesa_property_layers=layers)
        )
        init = renderer.__init__
        stand_ins = [
            *((module, "SolaraViz", reader.note) for module in (visualization, solara_viz)),
            (
                renderer,
                "__init__",
                lambda self, model, *more, **named: init(self, empty, *more, **named),
            ),
            *((renderer, name, MagicMock()) for name in ("_get_space_drawer", "_map_coordinates")),
            *(
                (space_renderer, name, MagicMock())
                for name in ("AltairBackend", "MatplotlibBackend")
            ),
        ]
        for owner, name, stand_in in stand_ins:
            stack.enter_context(patch.object(owner, name, stand_in))
        mesa.Model.__new__ = staticmethod(_new)  # Python cannot take this one away again
        stack.enter_context(heard_by(reader))
        yield reader


def _new(kind: Any, /, *arguments: Any, **keywords: Any) -> Any:
    if isinstance(LISTENER.get(), Reader):
        return Unbuilt(kind, arguments, keywords)
    following = super(mesa.Model, kind).__new__
    return (
        following(kind) if following is object.__new__ else following(kind, *arguments, **keywords)
    )
