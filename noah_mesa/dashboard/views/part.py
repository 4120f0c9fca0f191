"""Joins Python to a Vue file of ../browser: data goes down as props, and orders come back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import ipyvue  # type: ignore[import-untyped]
import traitlets

_FOLDER = Path(__file__).parents[1] / "browser"


def _read(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


STYLE = "\n".join(_read(f"{name}.css") for name in ("theme", "layout", "panels"))


class File(NamedTuple):
    """An order that returns one has the browser save it."""

    name: str
    data: bytes


@dataclass(frozen=True)
class _Sealed:
    """Solara searches every list and dict for components, which took most of a frame's time."""

    value: Any


class _Part(ipyvue.VueTemplate):
    #: By name, the functions that `tell(name, ...)` may call. They stay in Python.
    orders = traitlets.Dict()

    def vue_order(self, words: list[Any], buffers: Sequence[memoryview] = ()) -> None:
        name, *arguments = words
        answer = self.orders[name](*arguments, *map(bytes, buffers))
        if isinstance(answer, File):
            self.send({"method": "save", "args": [answer.name]}, [answer.data])


def part(name: str, props: Sequence[str], scripts: Sequence[str] = ()) -> Callable[..., Any]:
    """The component in NAME.vue. Vue files cannot import here, so `scripts` are pasted into it."""
    markup, _, script = _read(f"{name}.vue").removesuffix("</script>\n").partition("<script>")
    code = "\n".join([*(_read(f"{file}.js") for file in ("shared", *scripts)), script])
    source = f"{markup}<script>module.exports = {{...(() => {{{code}\nreturn part;}})()}}</script>"
    traits = {
        prop: traitlets.Any().tag(sync=True, to_json=lambda sealed, _: sealed.value)
        for prop in props
    }
    template = traitlets.Unicode(source).tag(sync=True)
    widget: Any = type(name, (_Part,), traits | {"template": template})

    def element(**given: Any) -> Any:
        return widget.element(**given | {prop: _Sealed(given[prop]) for prop in props})

    return element
