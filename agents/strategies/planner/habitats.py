"""Learns which species lives in which habitat, and so which habitats are worth searching."""

from collections.abc import Container

import numpy as np

from agents.compiler import Array
from agents.observation import Briefing, View
from agents.terrain.chart import UNSEEN

# An animal may have strayed, or have been let go by a helper. So a sighting makes its habitat
# this many times likelier than each other, and does not prove it.
_EVIDENCE = 20.0
_LEAST_SHARE = 0.05  # that a habitat is taken to have of the ground


class Habitats:
    def __init__(self, briefing: Briefing, squares: int) -> None:
        assert briefing.chart
        self._chart, self._trust = briefing.chart, briefing.settings.habitat_trust
        middles = ((np.arange(squares) + 0.5) * briefing.rules.map_size / squares).astype(int)
        self._middles = np.ix_(middles, middles)
        self._kinds: Array | None = None  # of the squares
        self._shares = np.full(UNSEEN, 1 / UNSEEN)
        if self._chart.is_complete:
            self._kinds = self._chart.habitats[self._middles]
            reached = self._kinds[self._chart.way_home.table[self._middles] < np.inf]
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

    def beliefs(self) -> Array:
        """By species, the chance that each habitat is its own."""
        odds = 1 + _EVIDENCE * self.sightings
        chances: Array = odds / odds.sum(axis=1, keepdims=True)
        return chances

    def richness(self, worth_by_species: Array) -> Array:
        """For each square: what a km of it is worth, against the richest habitat."""
        density = worth_by_species @ self.beliefs() / self._shares
        density = np.append(density, density @ self._shares / self._shares.sum())
        factors = 1 - self._trust * (1 - density / (density.max() or 1))
        kinds = self._chart.habitats[self._middles] if self._kinds is None else self._kinds
        richness: Array = factors.astype(np.float32).take(kinds)
        return richness
