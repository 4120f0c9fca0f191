"""Tells a user's own code from ours and from a library's."""

import sys
import sysconfig
from pathlib import Path

OUR_PACKAGES = {"agents", "analysis", "noah_mesa"}
_INSTALLED = [sysconfig.get_path(place) for place in ("stdlib", "purelib", "platlib")]


def is_users(module: str | None) -> bool:
    """Whether this module is the user's own work, and not a library."""
    if module in (None, "__main__") or module not in sys.modules:
        return True
    file = getattr(sys.modules[module], "__file__", None)
    if file is None:
        return getattr(sys.modules[module], "__spec__", None) is None
    installed = "site-packages" in file or any(map(Path(file).is_relative_to, _INSTALLED))
    return not installed and module.partition(".")[0] not in OUR_PACKAGES
