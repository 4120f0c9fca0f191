"""`agents` and `analysis` are common names, so a user's own file may hide one of our packages."""

from importlib.util import find_spec
from pathlib import Path


def require_ours(package: str) -> None:
    """Raise an ImportError that names the file, if `import package` would find another's."""
    ours = Path(__file__).resolve().parent.parent / package / "__init__.py"
    spec = find_spec(package)
    if spec and spec.origin and Path(spec.origin).resolve() != ours:
        raise ImportError(
            f"{spec.origin} shadows the package {package!r} that noah-mesa needs. "
            f"Rename it, for example to my_{package}.",
            name=package,
            path=spec.origin,
        )
