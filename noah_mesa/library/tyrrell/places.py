"""What can lie on a cell."""

from math import sin, tau
from typing import Any, ClassVar

from mesa.discrete_space import Cell, FixedAgent

from .mind import Kind
from .parameters import Parameters
from .sky import STEPS_A_DAY


class Place(FixedAgent):
    """Cover, shade, a dangerous place, the den or a landmark. A cell has at most one place."""

    def __init__(self, model: Any, cell: Cell, kind: Kind) -> None:
        super().__init__(model)
        self.cell, self.kind = cell, kind
        model.places[cell.coordinate] = self
        self._take_parameters()

    def parameters_changed(self, old: Parameters) -> None:
        self._take_parameters()

    def _take_parameters(self) -> None:
        """These are asked for in every step, so they are worked out beforehand."""
        ours, kind = self.model.parameters, self.kind
        #: How thick its vegetation is.
        self.thickness: float = {
            Kind.COVER: ours.cover_protection,
            Kind.SHADE: ours.shade_protection,
            Kind.FRUIT: ours.fruit_protection,
        }.get(kind, 0)
        #: From predators, and from heat and cold.
        self.protection = 1 if kind is Kind.DEN else self.thickness
        shelters = {Kind.DEN: 1, Kind.COVER: ours.shelter, Kind.SHADE: ours.shelter}
        self.shelter: float = shelters.get(kind, 0)

    @property
    def looks(self) -> Kind:
        return self.kind

    @property
    def value(self) -> float:
        return self.protection or 1


class Source(Place):
    """Water or food. It recovers from being consumed, and may be toxic."""

    toxic_chance: ClassVar[float]
    toxicity_change: ClassVar[float]  # the chance in a step
    recovery: ClassVar[float]  # in a step

    def __init__(self, model: Any, cell: Cell, kind: Kind) -> None:
        super().__init__(model, cell, kind)
        self.richness: float = self.random.uniform(model.parameters.poorest, 1)
        self.consumed = 0.0
        self.is_toxic: bool = self.random.random() < self.toxic_chance
        self.shows_toxin: bool = self.random.random() < model.parameters.toxin_shows

    def step(self) -> None:
        if self.consumed:
            self.consumed = max(0, self.consumed - self.recovery)
        if self.random.random() < self.toxicity_change:
            self.is_toxic = not self.is_toxic

    def take(self, wanted: float) -> float:
        amount = min(wanted, self.value)
        self.consumed += amount
        return amount

    @property
    def looks(self) -> Kind:
        return Kind.TOXIC if self.is_toxic and self.shows_toxin else self.kind

    @property
    def value(self) -> float:
        return max(0, self.full - self.consumed)

    @property
    def full(self) -> float:
        """What it would hold in this season, if nothing had been taken."""
        leanest: float = self.model.parameters.leanest
        return self.richness * (leanest + (1 - leanest) * self.season)

    @property
    def season(self) -> float:
        """From 0 at its leanest to 1 at its best."""
        wetness: float = self.model.sky.wetness
        return wetness


class Water(Source):
    toxic_chance, toxicity_change, recovery = 0.05, 0.005 / 100, 0.03 / 10


class Cereal(Source):
    toxic_chance, toxicity_change, recovery = 0.05, 0.005 / 100, 0.2 / STEPS_A_DAY


class Fruit(Source):
    """It follows a cycle of its own, whatever the weather."""

    toxic_chance, toxicity_change, recovery = 0.10, 0.002 / 100, 0.3 / STEPS_A_DAY

    def __init__(self, model: Any, cell: Cell, kind: Kind) -> None:
        super().__init__(model, cell, kind)
        self.phase = self.random.random()

    def parameters_changed(self, old: Parameters) -> None:
        """At a new pace, its cycle goes on from where it is."""
        super().parameters_changed(old)
        days = self.model.sky.clock / STEPS_A_DAY
        self.phase += days / old.fruit_days - days / self.model.parameters.fruit_days

    @property
    def season(self) -> float:
        cycles = self.model.sky.clock / STEPS_A_DAY / self.model.parameters.fruit_days
        return 0.5 + 0.5 * sin(tau * (cycles + self.phase))
