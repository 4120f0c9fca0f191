"""Importing this loads all that a game needs, so that no run's time limit pays for it."""

import gc

from agents.rules import Rules
from noah_mesa.experiments.job import versions_here
from noah_mesa.model import NoahModel

NoahModel(rules=Rules(map_size=10, rain_warning=2), strategy="random", seed=0).run_model()
versions_here()
gc.freeze()  # the collector need not search the libraries again after each game
