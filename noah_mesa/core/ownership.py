"""Tells a user's own code from ours and from a library's, and notices where it hides ours."""

import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path
from types import FunctionType

OUR_PACKAGES = {"agents", "analysis", "noah_mesa"}
_INSTALLED = [sysconfig.get_path(place) for place in ("stdlib", "purelib", "platlib")]
ROOT = Path(__file__).resolve().parents[2]  # where our packages lie


def is_users(module: str | None) -> bool:
    """Whether this module is the user's own work, and not a library."""
    if module in (None, "__main__") or module not in sys.modules:
        return True
    file = getattr(sys.modules[module], "__file__", None)
    if file is None:
        return getattr(sys.modules[module], "__spec__", None) is None
    return not is_installed(Path(file)) and module.partition(".")[0] not in OUR_PACKAGES


def is_installed(file: Path) -> bool:
    in_packages = not {"site-packages", "dist-packages"}.isdisjoint(file.parts)
    return in_packages or any(map(file.is_relative_to, _INSTALLED))


def methods_of(*classes: type) -> list[FunctionType]:
    """Those that they define or inherit."""
    members = (
        member for kind in classes for base in kind.__mro__ for member in vars(base).values()
    )
    return [member for member in members if isinstance(member, FunctionType)]


def replaced_methods(folders: tuple[Path, ...]) -> list[tuple[type, str, FunctionType]]:
    """Those of the classes in these folders that a user has assigned to, as `Animal.step = f`."""
    packages = tuple(".".join(folder.relative_to(ROOT).parts) + "." for folder in folders)
    modules = [module for name, module in sorted(sys.modules.items()) if name.startswith(packages)]
    return [
        (kind, name, method)
        for module in modules
        for kind in vars(module).values()
        if isinstance(kind, type) and kind.__module__ == module.__name__
        for name, method in vars(kind).items()
        if isinstance(method, FunctionType) and is_users(method.__globals__.get("__name__"))
    ]


class ShadowedError(ImportError):
    """Another's file stands where one of our packages should be found."""


def require_ours(package: str) -> None:
    """Raise an ImportError that names the file, if `import package` would find another's.

    `agents` and `analysis` are common names, so a user's own file may hide one of our packages.
    """
    ours = ROOT / package / "__init__.py"
    spec = find_spec(package)
    if not (spec and spec.origin) or Path(spec.origin).resolve() == ours:
        return
    problem = (
        f"{spec.origin} shadows the package {package!r} that noah-mesa needs. "
        f"Rename it, for example to my_{package}."
    )
    if _command_is_starting():  # too early for it to catch anything
        print(f"noah: {problem}", file=sys.stderr)
        raise SystemExit(2)
    raise ShadowedError(problem, name=package, path=spec.origin)


def _command_is_starting() -> bool:
    program = Path(sys.argv[0]).name if sys.argv else ""
    # While Python imports the package of a module that it is to run, argv[0] is "-m".
    as_module = program == "-m" and not {"noah_mesa", "-mnoah_mesa"}.isdisjoint(sys.orig_argv)
    return (as_module or program in ("noah", "noah.exe")) and "noah_mesa.cli" not in sys.modules
