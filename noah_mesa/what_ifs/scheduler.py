"""Where each what-if enters the turn. A game without any never comes here."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mesa.agent import AgentSet

from noah_mesa.scheduler import Scheduler
from noah_mesa.what_ifs.herding import Herd
from noah_mesa.what_ifs.legs import Legs
from noah_mesa.what_ifs.senses import Senses
from noah_mesa.what_ifs.shared_mind import share_views
from noah_mesa.what_ifs.shuffling import Shuffler

if TYPE_CHECKING:
    from noah_mesa.model import NoahModel


class WhatIfScheduler(Scheduler):
    def __init__(self, model: NoahModel, fast: bool) -> None:
        super().__init__(model, fast)
        rules = model.rules
        self.shuffler = Shuffler(model) if rules.shuffle else None
        self.senses = Senses(model) if rules.miss_probability or rules.mistake_probability else None
        self.legs = Legs(model) if rules.stumble_probability else None
        self.herd = Herd(model) if rules.herding.enabled else None

    def step(self) -> None:
        if self.legs:
            self.legs.trip()
        super().step()

    def look(self) -> None:
        super().look()
        if self.senses:
            for person in self.people:
                self.senses.blur(person)
        if self.model.rules.shared_mind:
            share_views(list(self.people))

    def activate(self, people: AgentSet, method: str) -> None:
        if self.shuffler:
            self.shuffler.activate(people, method)
        else:
            super().activate(people, method)

    def wander(self) -> None:
        if self.herd:
            self.herd.flee()
        if self.shuffler:
            self.shuffler.wander(self.animals_with_own_step)
        else:
            super().wander()
