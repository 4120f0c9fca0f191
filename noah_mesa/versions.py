"""The versions that are stored with a game, since another may play it differently."""

import platform
from functools import cache
from importlib.metadata import version
from typing import Any

import noah_mesa
from agents.rules import RULES_VERSION


@cache
def versions() -> dict[str, Any]:
    libraries = {name: version(name) for name in ("mesa", "numpy")}
    ours = {"noah_mesa": noah_mesa.__version__, "rules": RULES_VERSION}
    return ours | libraries | {"python": platform.python_version()}
