"""`agents` and `analysis` are common names, so a user's own file may hide one of our packages."""

import sys
from importlib.util import find_spec
from pathlib import Path


class ShadowedError(ImportError):
    """Another's file stands where one of our packages should be found."""


def require_ours(package: str) -> None:
    """Raise an ImportError that names the file, if `import package` would find another's."""
    ours = Path(__file__).resolve().parent.parent / package / "__init__.py"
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
