"""Importing this loads the large libraries once, so that no seat's time pays for them."""

from contextlib import suppress
from importlib import import_module
from typing import Any

from numba.core.caching import Cache
from numba.core.dispatcher import Dispatcher

_MODULES = "matplotlib.pyplot mesa pandas scipy.ndimage scipy.optimize scipy.spatial"

for _module in _MODULES.split():
    import_module(_module)
_package = import_module("noah_mesa")
for _name in _package.__all__:
    getattr(_package, _name)


def _cache_if_possible(loop: Any) -> None:
    with suppress(RuntimeError):  # it finds no folder that it may write to
        _enable_caching(loop)


# A confined process cannot write to Numba's cache, and must not fail for that.
_enable_caching = Dispatcher.enable_caching
Dispatcher.enable_caching = _cache_if_possible  # type: ignore[assignment,method-assign]
Cache.save_overload = lambda *_: None
