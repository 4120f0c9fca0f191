"""What `--model` can name: a built-in model, one of Mesa's examples, a class, or a Mesa project."""

import os
from dataclasses import dataclass, replace
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from runpy import run_module
from types import ModuleType
from typing import Any

from noah_mesa.core.code import Code, CodeParameter, Sources
from noah_mesa.core.errors import InputError
from noah_mesa.core.files.text import user_path
from noah_mesa.core.mesa_page import Page, page_of

#: The built-in models, by their names.
MODELS = {
    "noah": "noah_mesa:NoahModel",
    "organisms": "noah_mesa:OrganismsModel",
    "tyrrell": "noah_mesa:TyrrellModel",
}
#: Their specs. That of the default needs no Mesa, which `noah --help` has no time to import.
SPECS = {name: f"{one}.spec" for name, one in MODELS.items()} | {
    "noah": "noah_mesa.model.spec:SPEC"
}
DEFAULT = "noah"
_PAGE = "__noah_page__"  # among the names of a user's file


@cache
def examples() -> dict[str, str]:
    """The module of each of Mesa's own example pages, by its folder's name. It imports nothing."""
    found = find_spec("mesa")
    folder = Path(found.origin).with_name("examples") if found and found.origin else Path()
    pages = sorted(folder.glob("*/*/app.py"), key=lambda page: page.parent.name)
    return {p.parent.name: f"mesa.examples.{p.parents[1].name}.{p.parent.name}.app" for p in pages}


@dataclass(frozen=True)
class ModelParameter(CodeParameter):
    def load(self, given: Any, folder: Path = Path(), beside: Code | None = None) -> Code:
        if isinstance(given, str) and given.lower() in examples():
            return _example(given.lower())
        return super().load(given, folder, beside)

    def run(self, module: ModuleType, source: bytes, path: Path) -> None:
        def names() -> dict[str, Any]:
            CodeParameter.run(self, module, source, path)
            return vars(module)

        if b"SolaraViz" in source or path.name == "app.py":
            vars(module)[_PAGE] = page_of(names)
        else:
            names()

    def code_in(self, module: ModuleType, name: str, path: Path, sources: Sources) -> Code:
        """A file with a `SolaraViz` page stands for the model of that page."""
        page: Page | None = vars(module).get(_PAGE)
        if page is None:
            return super().code_in(module, name, path, sources)
        if name.lower().endswith(".py"):
            return _with_page(Code(name, page.model_class, sources, path), page)
        code = super().code_in(module, name, path, sources)
        return _with_page(code, page) if code.make is page.model_class else code


MODEL = ModelParameter("model", base="mesa:Model", built_in=dict.fromkeys([*MODELS, *examples()]))


def file_in(given: Any) -> Any:
    """A project's folder stands for its app.py, or else its model.py."""
    if not isinstance(given, str | os.PathLike) or str(given).lower() in MODELS:
        return given
    folder = user_path(given) if str(given).strip() else None
    if not (folder and os.path.isdir(folder)):  # noqa: PTH112 (it takes any text, however long)
        return given
    for file in (folder / "app.py", folder / "model.py"):
        if file.is_file():
            return str(file)
    if str(given).lower() in examples():
        return given
    raise InputError("model", f"the folder {folder} has no app.py or model.py; name a file in it")


@cache
def _example(name: str) -> Code:
    with MODEL.loading(name):
        page = page_of(partial(run_module, examples()[name]))
    if page is None:
        raise InputError("model", f"Mesa's example {name} has no SolaraViz page")
    return _with_page(Code(name, page.model_class), page)


def _with_page(code: Code, page: Page) -> Code:
    return replace(code, declared=page.spec, remarks=page.left_out)
