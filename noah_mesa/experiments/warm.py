"""Importing this loads all that a game needs, so that no run's time limit pays for it."""

import gc

from agents.rules import Rules
from noah_mesa.model import NoahModel
from noah_mesa.versions import versions

NoahModel(rules=Rules(map_size=10, rain_warning=2), strategy="random", seed=0).run_model()
versions()
gc.freeze()  # the collector need not search the libraries again after each game
