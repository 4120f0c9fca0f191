"""Tells a user's own code from ours and from a library's."""

import sys
import sysconfig
from pathlib import Path
from types import FunctionType

_INSTALLED = [sysconfig.get_path(place) for place in ("stdlib", "purelib", "platlib")]
PACKAGE = Path(__file__).resolve().parents[1]
#: In a clone, `agents` and `analysis` lie beside the package. Installed, they lie within it.
ROOT = PACKAGE if (PACKAGE / "agents" / "__init__.py").is_file() else PACKAGE.parent
AGENTS, ANALYSIS = ROOT / "agents", ROOT / "analysis"


def is_users(module: str | None) -> bool:
    """Whether this module is the user's own work, and not a library."""
    if module in (None, "__main__") or module not in sys.modules:
        return True
    file = getattr(sys.modules[module], "__file__", None)
    if file is None:
        return getattr(sys.modules[module], "__spec__", None) is None
    return not is_installed(Path(file)) and module.partition(".")[0] != "noah_mesa"


def is_installed(file: Path) -> bool:
    in_packages = not {"site-packages", "dist-packages"}.isdisjoint(file.parts)
    return in_packages or any(map(file.is_relative_to, _INSTALLED))


def replaced_methods(folders: tuple[Path, ...]) -> list[tuple[type, str, FunctionType]]:
    """Those of the classes in these folders that a user has assigned to, as `Animal.step = f`."""
    inner = (one.relative_to(PACKAGE if one.is_relative_to(PACKAGE) else ROOT) for one in folders)
    packages = tuple(".".join(["noah_mesa", *one.parts, ""]) for one in inner)
    modules = [module for name, module in sorted(sys.modules.items()) if name.startswith(packages)]
    return [
        (kind, name, method)
        for module in modules
        for kind in vars(module).values()
        if isinstance(kind, type) and kind.__module__ == module.__name__
        for name, method in vars(kind).items()
        if isinstance(method, FunctionType) and is_users(method.__globals__.get("__name__"))
    ]
