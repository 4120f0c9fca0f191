"""The page of examples/stock_mesa_page.py at the large size, for dashboard.py to time."""

import sys
from importlib import import_module
from pathlib import Path

from benchmarks.measure import SIZES
from noah_mesa import Rules
from noah_mesa.dashboard.server import keep_offline

sys.path.append(str(Path(__file__).parents[1] / "examples"))
_example, _large = import_module("stock_mesa_page"), SIZES["large"]
_example.WORLD.update(populations=_large["populations"], turns=_large["turns"], rules=Rules())
_example.HELPERS.value = _example.HELPERS.max = _large["helpers"]
_example.COLOURS.extend(_example.COLOURS * len(_large["populations"]))

Page = _example.Page
keep_offline()
