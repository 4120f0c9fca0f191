"""The Mesa model: builds the world, plays it turn by turn, and keeps the score."""

from collections.abc import Collection, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from numbers import Integral
from os import PathLike
from typing import Any, Self

import mesa

from noah_mesa.agents.animal import Animal
from noah_mesa.agents.ark import Ark
from noah_mesa.agents.checks import InputError, shown
from noah_mesa.agents.geometry import Cell
from noah_mesa.agents.helper import Helper
from noah_mesa.agents.noah import Noah
from noah_mesa.agents.observation import Briefing, Signal, View
from noah_mesa.agents.person import Person
from noah_mesa.agents.strategies import DEFAULT
from noah_mesa.agents.strategy import StrategyMaker
from noah_mesa.core.mesa_base import BaseModel, settle_seed
from noah_mesa.core.parameters import checked_seed, checked_settings
from noah_mesa.core.scene import Circles
from noah_mesa.core.tables import Tables
from noah_mesa.model.collector import Collector
from noah_mesa.model.dice import Dice
from noah_mesa.model.grid import Landscape
from noah_mesa.model.own_collector import OwnCollector
from noah_mesa.model.parameters import ANIMAL_CLASS, HELPER_CLASS, STRATEGY
from noah_mesa.model.rules import Rules, checked_rules, loads, require_same_world
from noah_mesa.model.scenario import Scenario
from noah_mesa.model.scheduler import Scheduler
from noah_mesa.model.spec import SPEC
from noah_mesa.model.tables import tables_of
from noah_mesa.model.what_ifs import WHAT_IFS, WhatIf


class NoahModel(BaseModel):
    """One game of Noah's helpers, as a Mesa model.

        model = NoahModel(helpers=8, populations=[2, 6, 20, 100], seed=1)
        model.run_model()  # or model.step(), for one turn
        print(model.score, model.tables["species"])

    To change the game, subclass it. Give your class arguments of its own and `**game` for those
    below, and `sweep(..., model_class=Yours)` can vary them all.

    Args:
        scenario: The next six as one `Scenario`. Any that is given beside it overrides it.
        helpers: How many there are, not counting Noah. The default is 8.
        populations: The number of animals of each species. The default is 16, from 2 to 100.
        ark: The Ark's cell, (x, y). The default is the centre.
        turns: T, the number of turns until the flood. By default it is drawn from the seed.
        rules: The game's constants and what-ifs, as `Rules(sight=10)`.
        names: One name for each species.
        terrain: Short for the rule of that name: "lakes", "islands", "mountains", "maze", or a
            map, as a file or from `load_map`.
        strategy: A built-in name, "file.py[:Class]", or a subclass of `Strategy`.
        settings: Values for the strategy's settings, by name.
        seed: A whole number, which repeats the game exactly. By default one is drawn.
        rng: Mesa's name for the seed. It may also be a NumPy generator.
        animal_class: Your subclass of `Animal`.
        helper_class: Your subclass of `Helper`.
        model_reporters: More columns for `tables["turns"]`, as for `mesa.DataCollector`.
        agent_reporters: Columns for `tables["agents"]`, which has every agent in every turn.
        agenttype_reporters: Likewise by type: `{Helper: {"km": "distance"}}` fills
            `tables["Helper"]`.
        track_every: Record the helpers' positions every so many turns, in `tables["tracks"]`.
        keep_tables: "notes", "signals" or a list of both, which `tables` then has too.
        fast: False calls every agent in every turn, with no compiled loop. The game is the same.

    Attributes:
        turn: The number of turns played.
        turns: T. Likewise `seed`, `rules`, `populations`, `names` and `scenario` are as played.
        grid: The map, a Mesa `MultiGrid`.
        terrain: Its open and blocked cells, for `find_path`, or None on the plain.
        species_habitats: With the rule `habitats`, the name of each species' habitat.
    """

    spec = SPEC
    scenario: Scenario
    terrain: Any = None
    species_habitats: tuple[str, ...] | None = None
    branch_seed: int | None = None
    own_collector: OwnCollector | None = None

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
        terrain: Any = None,
        strategy: str | PathLike[str] | StrategyMaker = DEFAULT,
        settings: Mapping[str, Any] | None = None,
        seed: int | None = None,
        rng: Any = None,
        animal_class: type[Animal] = Animal,
        helper_class: type[Helper] = Helper,
        model_reporters: Mapping[str, Any] | None = None,
        agent_reporters: Mapping[str, Any] | None = None,
        agenttype_reporters: Mapping[type, Mapping[str, Any]] | None = None,
        track_every: int | None = None,
        keep_tables: Collection[str] | None = None,
        fast: bool = True,
    ) -> None:
        scenario = _overridden(
            scenario,
            terrain,
            helpers=helpers,
            populations=populations,
            ark=ark,
            turns=turns,
            rules=rules,
            names=names,
        )
        animal_class = ANIMAL_CLASS.load(animal_class).make
        helper_class = HELPER_CLASS.load(helper_class).make
        self.strategy = STRATEGY.load(strategy)
        self.settings = checked_settings(self.strategy, settings)
        self.seed = settle_seed(seed, rng)
        self.dice = Dice(self.seed)

        self._rules = scenario.rules
        self.populations = tuple(scenario.populations)
        self.names = scenario.species_names
        self.turns = scenario.turns or self.dice.turns(self.rules)
        self.turn = 0  # the next to be played
        self.ark = Ark(scenario.ark_cell)
        self.signals: dict[int, Signal] = {}
        self.signal_meanings: dict[int, str] = {}

        super().__init__(self.seed, self._expected_bytes())
        self.scenario = replace(scenario, ark=self.ark.pos, turns=self.turns)
        self.grid = Landscape(self.rules.map_size, self.ark, self)
        self.scheduler = Scheduler(self, fast)
        self.game_collector = Collector()
        self.what_ifs: list[WhatIf] = []
        self._switched_off: list[WhatIf] = []
        self._switch_what_ifs()
        self.game_collector.add(
            track_every,
            model_reporters=model_reporters,
            agent_reporters=agent_reporters,
            agenttype_reporters=agenttype_reporters,
        )
        self._helper_class = helper_class
        for person_id in range(scenario.helpers + 1):
            self._create_person(helper_class if person_id else Noah, person_id)
        self._create_animals(animal_class)
        self.game_collector.keep(self, keep_tables)

    def step(self) -> None:
        """Play one turn, and record it. Does nothing once the game is over."""
        if self.flooded:
            return
        if not isinstance(self.grid, Landscape):
            raise InputError("grid", "the game needs its own. Put your agents on that one")
        self._collect_if_due()  # a subclass's step may play several turns
        self.scheduler.step()
        self.game_collector.end_turn(self)
        if self.own_collector:
            self.own_collector.end_turn()
        self.turn += 1
        if self.flooded:
            self.running = False

    def run_model(self) -> None:
        """Play to the flood."""
        self.game_collector.require_room(self, self.turns - self.turn)
        super().run_model()

    def add_helper(self) -> Helper:
        """Add a helper on the Ark, with the next id and the game's strategy, and return it."""
        helper: Helper = self._create_person(self._helper_class, self._last_person + 1)
        return helper

    def branch(self, seed: int | None = None) -> Self:
        """Return a copy of the game as it stands, with other luck from here on.

        The flood's date stays the same. For a copy with the same luck, use `copy.deepcopy`.

        Args:
            seed: A whole number, which repeats this future. By default one is drawn. It is kept
                as `branch_seed`.
        """
        twin = deepcopy(self)
        twin.branch_seed = checked_seed(seed)
        twin.dice.reseed(self.turn, twin.branch_seed, twin.random, twin.rng)
        return twin

    def reset_randomizer(self, seed: int | None = None) -> None:
        """As in Mesa, and the game's own dice start again too."""
        super().reset_randomizer(seed)
        self.dice.restart(_as_seed(seed, deepcopy(self.random).getrandbits(63)))

    def reset_rng(self, rng: Any = None) -> None:
        """Likewise."""
        super().reset_rng(rng)
        self.dice.restart(_as_seed(rng, int(deepcopy(self.rng).integers(2**63))))

    @property
    def rules(self) -> Rules:
        """You may replace them between two turns, and every strategy is then told."""
        return self._rules

    @rules.setter
    def rules(self, rules: Rules) -> None:
        rules = checked_rules(rules)
        if not hasattr(self, "what_ifs"):  # the game is not built yet
            self._rules = rules
        elif rules != self._rules:
            require_same_world(self._rules, rules)
            for load in loads(len(self.helpers), len(self.agents), rules):
                load.require()
            self._change_rules(rules)

    @property
    def raining(self) -> bool:
        """Whether the next turn is wet."""
        return bool(self.turn >= self.turns - self.rules.rain_warning)

    @property
    def flooded(self) -> bool:
        """Whether the game is over."""
        return self.turn >= self.turns

    @property
    def score(self) -> int:
        """What is aboard, or 0 if a helper is away. In mid-game: if the flood came now."""
        return self.score_aboard if self.helpers_home == len(self.helpers) else 0

    @property
    def score_aboard(self) -> int:
        """The points for what is aboard, wherever the helpers are."""
        return self.ark.score

    @property
    def species_saved(self) -> int:
        """How many species have both genders aboard."""
        return self.ark.species_saved

    @property
    def species_half_saved(self) -> int:
        """How many have only one."""
        return self.ark.species_half_saved

    @property
    def helpers(self) -> mesa.agent.AgentSet:
        """The helpers, without Noah."""
        return self.scheduler.helpers

    @property
    def helpers_home(self) -> int:
        """How many helpers stand on the Ark's cell."""
        return self.grid.count_helpers(self.ark.pos)

    @property
    def stranded(self) -> list[int]:
        """The ids of the helpers whom the flood caught away from the Ark."""
        return [helper.id for helper in self.helpers if not helper.home] if self.flooded else []

    @property
    def datacollector(self) -> mesa.DataCollector:
        """The game's own, unless you have set another."""
        return self.own_collector.theirs if self.own_collector else self.game_collector

    @datacollector.setter
    def datacollector(self, theirs: mesa.DataCollector) -> None:
        if not (self.own_collector and self.own_collector.theirs is theirs):
            self.own_collector = None if isinstance(theirs, Collector) else OwnCollector(theirs)

    @property
    def tables(self) -> Tables:
        """The game so far as DataFrames, by name: `model.tables["species"]`."""
        return tables_of(self)

    def record(
        self, event: str, agent: mesa.Agent, animal: Animal | None = None, **more: Any
    ) -> None:
        """Add a row to `tables["events"]`, as `model.record("eaten", wolf, sheep, hunger=3)`.

        Args:
            event: What happened, in a word.
            agent: Who did it. The row has its cell.
            animal: The animal that it happened to, if any.
            more: Columns of your own.
        """
        self.game_collector.add_event(self.turn, event, agent, animal, more)

    def view_of(self, person: Person) -> View:
        """For `person.view`, where the scheduler has not set it."""
        look = self.scheduler.sight
        if look is None or (view := look.view_of(person)) is None:
            raise AttributeError("nobody has looked yet. In your model's step, call super().step()")
        return view

    def circles(self) -> list[Circles]:
        """Those that the what-ifs draw on the map."""
        return [one for what_if in self.what_ifs for one in what_if.circles()]

    def register_agent(self, agent: mesa.Agent) -> None:
        if isinstance(agent, Person) and agent not in self.grid.walkers.playing:
            raise InputError("agent", "a person who was removed cannot return. Use add_helper()")
        super().register_agent(agent)
        self.scheduler.add(agent)

    def deregister_agent(self, agent: mesa.Agent) -> None:
        """An animal or a person leaves the map too, or it would play on there."""
        if isinstance(agent, Animal | Person) and agent in self.agents:
            for animal in getattr(agent, "flock", ()):
                animal.pos = agent.pos
            self.grid.remove_agent(agent)
        super().deregister_agent(agent)
        self.scheduler.remove(agent)

    def _collect_if_due(self) -> None:
        if self.own_collector:
            self.own_collector.collect_if_due(self)

    def _change_rules(self, rules: Rules) -> None:
        self.grid.walkers.wake_all()  # first, since what a dry turn proves depends on the rules
        self._rules = rules
        self._switch_what_ifs()
        for what_if in self.what_ifs:
            what_if.rules_changed()
        for person in self.scheduler.people:
            person.rebrief(self._briefing_for(person.id))

    def _switch_what_ifs(self) -> None:
        """One that has been on before goes on with its own dice."""
        made = {type(one): one for one in (*self.what_ifs, *self._switched_off)}
        self.what_ifs = [
            made.pop(kind) if kind in made else kind(self)
            for kind in WHAT_IFS
            if kind.is_on(self.rules)
        ]
        self._switched_off = list(made.values())
        for what_if in self._switched_off:
            what_if.switch_off()
        for what_if in self.what_ifs:
            self.game_collector.add_shares(what_if)

    def _briefing_for(self, person_id: int, flood_turn: int | None = None) -> Briefing:
        first_warning = self.scenario.rules.rain_warning
        briefing = Briefing(
            id=person_id,
            helpers=max(self.scenario.helpers, person_id),
            populations=self.populations,
            ark=self.ark.pos,
            rules=self.rules,
            settings=self.settings,
            rng=self.dice.for_person(person_id),
            first_warning=None if first_warning == self.rules.rain_warning else first_warning,
            flood_turn=flood_turn,
        )
        for what_if in self.what_ifs:
            briefing = what_if.briefed(briefing)
        return briefing

    def _create_person(self, kind: type[Noah | Helper], person_id: int) -> Any:
        briefing = self._briefing_for(person_id, self.turns if self.raining else None)
        self._last_person = person_id
        person = kind(self, briefing, self.strategy.make)
        for transcript in self.game_collector.transcripts.values():
            transcript.add_person(person)
        return person

    def _create_animals(self, animal_class: type[Animal]) -> None:
        species = [i for i, population in enumerate(self.populations) for _ in range(population)]
        genders = self.dice.genders(self.populations)
        cells = self.dice.cells(len(species), self.rules.map_size)
        for what_if in self.what_ifs:
            cells = what_if.starting_cells(species, cells)
        for kind, gender, cell in zip(species, genders, cells, strict=True):
            self.grid.place_agent(animal_class(self, kind, gender), cell)

    def _expected_bytes(self) -> int:
        return int(8 * self.rules.map_size**2 + 600 * sum(self.populations) + 200 * self.turns)


def _as_seed(given: object, drawn: int) -> int | None:
    """Mesa also takes text, a fraction or a generator. For those, a number drawn with it serves."""
    if given is None:
        return None
    return int(given) if isinstance(given, Integral) and int(given) >= 0 else drawn


def _overridden(scenario: object, terrain: object, **given: Any) -> Scenario:
    if not isinstance(scenario, Scenario | None):
        raise InputError(
            "scenario", f"must be a Scenario (see load_scenario), not {shown(scenario)}"
        )
    changes = {name: value for name, value in given.items() if value is not None}
    scenario = scenario or Scenario()
    if terrain is not None:
        rules = checked_rules(changes.get("rules", scenario.rules))
        changes["rules"] = replace(rules, terrain=terrain)
    return replace(scenario, **changes)
