"""Importing this loads the compiled loops of terrain, so that no seat has to."""

from noah_mesa.model.model import NoahModel
from noah_mesa.model.rules import Rules

for _has_chart in (True, False):
    _rules = Rules(map_size=40, rain_warning=40, terrain="maze", chart=_has_chart)
    NoahModel(helpers=2, populations=[6], rules=_rules, turns=80, seed=0).run_model()
