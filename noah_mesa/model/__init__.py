"""Noah's game. Start reading at `scheduler`; `spec` is what the tools know of it."""

import lazy_loader

# Mesa takes over a second to import, which `noah --help` cannot spare.
__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, submod_attrs={"model": ["NoahModel"]})
