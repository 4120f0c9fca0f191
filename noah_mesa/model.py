"""The Mesa model: builds the world, plays it turn by turn, and keeps the score."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any

import mesa

from agents.animal import Animal
from agents.ark import Ark
from agents.checks import InputError, shown
from agents.geometry import Cell
from agents.helper import Helper
from agents.noah import Noah
from agents.observation import Briefing, Signal
from agents.rules import Rules
from agents.strategies import DEFAULT
from agents.strategy import StrategyMaker
from agents.world import Event
from noah_mesa.collection import Collector
from noah_mesa.dice import Dice, settle_seed
from noah_mesa.landscape import Landscape
from noah_mesa.mesa_base import BaseModel
from noah_mesa.scenario import Scenario
from noah_mesa.scheduler import Scheduler
from noah_mesa.settings import checked_settings
from noah_mesa.strategy_loader import load_strategy
from noah_mesa.tables import Tables
from noah_mesa.what_ifs.scheduler import WhatIfScheduler


class NoahModel(BaseModel):
    """One game of Noah's helpers. docs/api.md describes the arguments.

    Those from `helpers` to `names` override the `scenario`, whose defaults are `Scenario()`.
    """

    scenario: Scenario

    def __init__(
        self,
        *,
        scenario: Scenario | None = None,
        helpers: int | None = None,
        populations: Sequence[int] | None = None,
        ark: Cell | None = None,
        turns: int | None = None,
        rules: Rules | None = None,
        names: Sequence[str] | None = None,
        strategy: str | PathLike[str] | StrategyMaker = DEFAULT,
        settings: Mapping[str, Any] | None = None,
        seed: int | None = None,
        rng: Any = None,
        animal_class: type[Animal] = Animal,
        helper_class: type[Helper] = Helper,
        model_reporters: Mapping[str, Any] | None = None,
        agent_reporters: Mapping[str, Any] | None = None,
        track_every: int | None = None,
        fast: bool = True,
    ) -> None:
        scenario = _overridden(
            scenario,
            helpers=helpers,
            populations=populations,
            ark=ark,
            turns=turns,
            rules=rules,
            names=names,
        )
        _require_subclass("animal_class", animal_class, Animal)
        _require_subclass("helper_class", helper_class, Helper)
        self.strategy = load_strategy(strategy)
        self.settings = checked_settings(self.strategy, settings)
        self.seed = settle_seed(seed, rng)
        self.dice = Dice(self.seed)

        self.rules = scenario.rules
        self.populations = tuple(scenario.populations)
        self.names = scenario.species_names
        self.turns = scenario.turns or self.dice.turns(self.rules)
        self.turn = 0  # the next to be played
        self.ark = Ark(scenario.ark_cell)
        self.signals: dict[int, Signal] = {}

        super().__init__(self.seed, self._expected_bytes())
        self.scenario = replace(scenario, ark=self.ark.pos, turns=self.turns)
        self.grid = Landscape(self.rules.map_size, self.ark, self)
        self.scheduler = (WhatIfScheduler if self.rules.has_what_ifs else Scheduler)(self, fast)
        self.datacollector = Collector(self.rules, model_reporters, agent_reporters, track_every)
        self._create_people(helper_class)
        self._create_animals(animal_class)

    def step(self) -> None:
        """Play one turn, and record it. Does nothing once the game is over."""
        if self.flooded:
            return
        self.scheduler.step()
        self.datacollector.collect(self)
        self.turn += 1
        if self.flooded:
            self.running = False

    @property
    def raining(self) -> bool:
        return self.turn >= self.turns - self.rules.rain_warning

    @property
    def flooded(self) -> bool:
        return self.turn >= self.turns

    @property
    def score(self) -> int:
        """What is aboard, or 0 if a helper is away. In mid-game: if the flood came now."""
        return self.score_aboard if self.helpers_home == len(self.helpers) else 0

    @property
    def score_aboard(self) -> int:
        return self.ark.score

    @property
    def species_saved(self) -> int:
        return self.ark.species_saved

    @property
    def species_half_saved(self) -> int:
        return self.ark.species_half_saved

    @property
    def helpers(self) -> mesa.agent.AgentSet:
        return self.scheduler.helpers

    @property
    def helpers_home(self) -> int:
        return sum(isinstance(agent, Helper) for agent in self.grid.standing_in(self.ark.pos))

    @property
    def stranded(self) -> list[int]:
        """The ids of the helpers whom the flood caught away from the Ark."""
        return [helper.id for helper in self.helpers if not helper.home] if self.flooded else []

    @property
    def tables(self) -> Tables:
        """The game so far as DataFrames, by name: `model.tables["species"]`."""
        return Tables(self)

    def record(self, event: Event, helper: Helper, animal: Animal) -> None:
        self.datacollector.add_event(self.turn, event, helper, animal)

    def register_agent(self, agent: mesa.Agent) -> None:
        super().register_agent(agent)
        self.scheduler.add(agent)

    def deregister_agent(self, agent: mesa.Agent) -> None:
        super().deregister_agent(agent)
        self.scheduler.remove(agent)

    def _create_people(self, helper_class: type[Helper]) -> None:
        for person_id in range(self.scenario.helpers + 1):
            briefing = Briefing(
                id=person_id,
                helpers=self.scenario.helpers,
                populations=self.populations,
                ark=self.ark.pos,
                rules=self.rules,
                settings=self.settings,
                rng=self.dice.for_person(person_id),
            )
            (helper_class if person_id else Noah)(self, briefing, self.strategy.make)

    def _create_animals(self, animal_class: type[Animal]) -> None:
        species = [i for i, population in enumerate(self.populations) for _ in range(population)]
        genders = self.dice.genders(self.populations)
        cells = self.dice.cells(len(species), self.rules.map_size)
        for kind, gender, cell in zip(species, genders, cells, strict=True):
            self.grid.place_agent(animal_class(self, kind, gender), cell)

    def _expected_bytes(self) -> int:
        return 8 * self.rules.map_size**2 + 600 * sum(self.populations) + 200 * self.turns


def _overridden(scenario: object, **given: Any) -> Scenario:
    if not isinstance(scenario, Scenario | None):
        raise InputError(
            "scenario", f"must be a Scenario (see load_scenario), not {shown(scenario)}"
        )
    changes = {name: value for name, value in given.items() if value is not None}
    return replace(scenario or Scenario(), **changes)


def _require_subclass(argument: str, given: object, base: type) -> None:
    if not (isinstance(given, type) and issubclass(given, base)):
        raise InputError(argument, f"must be a subclass of {base.__name__}, not {shown(given)}")
