"""Noah's helpers: an agent-based model to teach with, on Mesa.

Import everything from here. `public.pyi` and `agents/__init__.pyi` list the names, and docs/api.md
describes them.
"""

from pathlib import Path
from typing import TYPE_CHECKING

import lazy_loader

from noah_mesa.core.ownership import PACKAGE, ROOT
from noah_mesa.core.versions import __version__ as __version__

if ROOT != PACKAGE:  # a clone, in which `noah_mesa.agents` and `noah_mesa.analysis` lie at the top
    __path__.append(str(ROOT))

from noah_mesa import agents

if TYPE_CHECKING:
    from noah_mesa.agents import *  # noqa: F403
    from noah_mesa.public import *  # noqa: F403
else:
    # Each is imported on first use: Mesa alone takes over a second, and `noah --help` has none.
    _load, _, _names = lazy_loader.attach_stub(
        __name__, str(Path(__file__).with_name("public.pyi"))
    )
    __all__ = sorted([*_names, *agents.__all__])

    def __getattr__(name: str) -> object:
        return getattr(agents, name) if name in agents.__all__ else _load(name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
