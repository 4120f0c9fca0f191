"""Importing this loads the compiled loops of terrain, so that no seat has to."""

from noah_mesa.model.model import NoahModel
from noah_mesa.model.rules import Rules

for _has_chart, _water in (True, 0), (False, 0), (True, 0.3):
    _rules = Rules(
        map_size=40, rain_warning=40, terrain="maze", chart=_has_chart, rising_water=_water
    )
    NoahModel(helpers=2, populations=[6], rules=_rules, turns=80, seed=0).run_model()
