"""A scenario as the controls and a link see it."""

from collections.abc import Mapping

from noah_mesa.core.errors import InputError
from noah_mesa.core.setup import Setup
from noah_mesa.core.spec import Values, spec_of
from noah_mesa.dashboard.noah.limits import MAX_ANIMALS
from noah_mesa.model.dice import Dice
from noah_mesa.model.parameters import scenario_of, values_in
from noah_mesa.model.scenario import MAX_SPECIES, MIN_POPULATION, Scenario

ARK = ("ark_x", "ark_y")
SPREAD_RANGES = {
    "species": (1, MAX_SPECIES),
    "rarest": (MIN_POPULATION, MAX_ANIMALS),
    "commonest": (MIN_POPULATION, MAX_ANIMALS),
}


def spread_of(scenario: Scenario) -> dict[str, int]:
    sizes = scenario.populations
    return dict(zip(SPREAD_RANGES, (len(sizes), min(sizes), max(sizes)), strict=True))


def turns_of(scenario: Scenario, seed: int) -> int:
    return scenario.turns or Dice(seed).turns(scenario.rules)


def overridden(scenario: Scenario, given: Mapping[str, object]) -> Scenario:
    """As flags would override a file. A value may be text."""
    if not given:
        return scenario
    setup = Setup(spec_of(), values := values_in(scenario), from_file=frozenset(values))
    return scenario_of(setup.changed(given).checked())


def with_rules(old: Scenario, changes: Values, others: Values | None = None) -> Scenario:
    """The Ark keeps its place on a map of another size, and T stays long enough."""
    rules, fitted = overridden(Scenario(rules=old.rules), changes).rules, dict[str, object]()
    if old.ark:
        x, y = (at * rules.map_size // old.rules.map_size for at in old.ark)
        try:
            fitted["ark"] = Scenario(helpers=1, rules=rules, ark=(x, y)).ark
        except InputError:  # that place is blocked now
            fitted["ark"] = None
    if old.turns:
        fitted["turns"] = max(old.turns, rules.shortest_game)
    return overridden(old, changes | fitted | (others or {}))
