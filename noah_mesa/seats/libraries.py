"""Importing this loads the large libraries once, so that no seat's time pays for them."""

from importlib import import_module

from numba.core.caching import Cache

_MODULES = "matplotlib.pyplot mesa pandas scipy.ndimage scipy.optimize scipy.spatial"

for _module in _MODULES.split():
    import_module(_module)
_package = import_module("noah_mesa")
for _name in _package.__all__:
    getattr(_package, _name)
# A confined process cannot write to Numba's cache, and must not fail for that.
Cache.save_overload = lambda *_: None
