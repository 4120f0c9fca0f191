"""The versions that are stored with a run, since another may play it differently."""

import platform
from functools import cache
from typing import Any

# Raise it when a built-in strategy plays other games, so that stored runs get their warning.
__version__ = "0.3.0"


@cache
def versions(rules: int | None) -> dict[str, Any]:
    """`rules` is the version of the model's rules, if it has one."""
    from importlib.metadata import version

    libraries = {name: version(name) for name in ("mesa", "numpy")}
    ours = {"noah_mesa": __version__, "rules": rules}
    return ours | libraries | {"python": platform.python_version()}
