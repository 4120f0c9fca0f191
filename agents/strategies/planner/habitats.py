"""Learns which species lives in which habitat, and so which habitats are worth searching."""

from collections.abc import Container

import numpy as np
from noah_mesa.agents.compiler import Array
from noah_mesa.agents.observation import Briefing, View
from noah_mesa.agents.strategies.planner.scales import area
from noah_mesa.agents.terrain.chart import UNSEEN

# An animal may have strayed, or have been let go by a helper. So a sighting makes its habitat
# this many times likelier than each other, and does not prove it.
_EVIDENCE = 20.0
_SAMPLED = 3  # every so many squares are enough to judge how much of a habitat is swept
_LEAST_SHARE = 0.05  # that a habitat is taken to have of the ground


class Habitats:
    def __init__(self, briefing: Briefing, squares: int) -> None:
        assert briefing.chart
        self._chart, self._trust = briefing.chart, briefing.settings.habitat_trust
        middles = ((np.arange(squares) + 0.5) * briefing.rules.map_size / squares).astype(int)
        self._middles = np.ix_(middles, middles)
        self._known: Array | None = None
        self._populations = np.array(briefing.populations)
        self._squares_sampled = (
            (squares / _SAMPLED) ** 2 * area(briefing) / briefing.rules.map_size**2
        )
        self._shares = np.full(UNSEEN, 1 / UNSEEN)
        if self._chart.is_complete:
            self._known = self._chart.habitats[self._middles]
            reached = self._known[self._chart.way_home.table[self._middles] < np.inf]
            counts = np.bincount(reached, minlength=UNSEEN)
            self._shares = np.maximum(counts / max(1, len(reached)), _LEAST_SHARE)
        #: By species and habitat: in how many turns it has seen one there.
        self.sightings = np.zeros((len(briefing.populations), UNSEEN))

    def learn(self, view: View, wanted: Container[int]) -> None:
        """Only of the species that it wants: for the others it is not even asked."""
        habitats = self._chart.habitats
        for animal in view.animals:
            if animal.species in wanted and (kind := habitats.item(animal.cell)) != UNSEEN:
                self.sightings[animal.species, kind] += 1

    def beliefs(self, fresh: Array) -> Array:
        """By species, the chance that each habitat is its own. `fresh` is that of `Ground`."""
        some = np.s_[::_SAMPLED, ::_SAMPLED]
        swept = np.bincount(self._kinds()[some].ravel(), 1 - fresh[some].ravel(), UNSEEN + 1)
        swept = swept[:UNSEEN] / (self._shares * self._squares_sampled)
        # A habitat in which a common species was not met in a long search is hardly its own.
        missed = np.maximum(np.exp(-np.outer(self._populations, swept)), 1e-3)
        odds = np.where(self.sightings, _EVIDENCE * self.sightings, missed)
        chances: Array = odds / odds.sum(axis=1, keepdims=True)
        return chances

    def richness(self, worth_by_species: Array, fresh: Array) -> Array:
        """For each square: what a km of it is worth, against the richest habitat."""
        density = worth_by_species @ self.beliefs(fresh) / self._shares
        density = np.append(density, density @ self._shares / self._shares.sum())
        factors = 1 - self._trust * (1 - density / (density.max() or 1))
        richness: Array = factors.astype(np.float32).take(self._kinds())
        return richness

    def _kinds(self) -> Array:
        """The habitat of each square."""
        return self._chart.habitats[self._middles] if self._known is None else self._known
