"""Joins Python to a Vue file: data goes down as props, and orders come back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import ipyvue  # type: ignore[import-untyped]
import traitlets

from noah_mesa.drawing.bundle import bundled

Orders = dict[str, Callable[..., Any]]

_DASHBOARD = Path(__file__).parents[1]
_SHEETS = [
    _DASHBOARD / "browser" / f"{name}.css"
    for name in ("theme", "layout", "panels", "curve", "changes", "phone")
]
STYLE = "\n".join(sheet.read_text(encoding="utf-8") for sheet in _SHEETS)


class File(NamedTuple):
    """An order that returns one has the browser save it."""

    name: str
    data: bytes


class Refusal(NamedTuple):
    """In place of a file."""

    words: str


@dataclass(frozen=True)
class _Sealed:
    """Solara searches every list and dict for components, which took most of a frame's time."""

    value: Any


class _Part(ipyvue.VueTemplate):
    #: By name, the functions that `tell(name, ...)` may call. They stay in Python.
    orders: Any = traitlets.Any(_Sealed({}))

    def vue_order(self, words: list[Any], buffers: Sequence[memoryview] = ()) -> None:
        name, *arguments = words
        answer = self.orders.value[name](*arguments, *map(bytes, buffers))
        if isinstance(answer, Refusal):
            self.send({"method": "refuse", "args": [answer.words]})
        elif isinstance(answer, File):
            self.send({"method": "save", "args": [answer.name]}, [answer.data])


def part(name: str, props: Sequence[str], kit: str = "") -> Callable[..., Any]:
    """The component in NAME.vue, in the folder `browser` of the shell or of these panels."""
    source = bundled(_DASHBOARD / kit / "browser" / f"{name}.vue")
    traits = {
        prop: traitlets.Any().tag(sync=True, to_json=lambda sealed, _: sealed.value)
        for prop in props
    }
    template = traitlets.Unicode(source).tag(sync=True)
    widget: Any = type(name, (_Part,), traits | {"template": template})

    def element(**given: Any) -> Any:
        return widget.element(**{name: _Sealed(value) for name, value in given.items()})

    return element
