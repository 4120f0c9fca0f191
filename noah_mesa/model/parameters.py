"""The parameters of Noah's game, gathered from `Scenario`, `Rules` and `NoahModel`."""

from dataclasses import replace
from typing import Any

from noah_mesa.agents.strategies import BUILT_IN, DEFAULT
from noah_mesa.agents.strategy import StrategyError
from noah_mesa.core.code import Code, CodeParameter
from noah_mesa.core.data import nested
from noah_mesa.core.parameters import LIST, Parameter, parameters_of, values_of
from noah_mesa.core.spec import OF_ANY_RUN, Values
from noah_mesa.model.rules import RULES
from noah_mesa.model.scenario import MAX_SPECIES, Scenario

STRATEGY = CodeParameter(
    "strategy",
    default=DEFAULT,
    doc=f"{', '.join(BUILT_IN)}, or FILE.py[:CLASS]",
    base="noah_mesa:Strategy",
    built_in=BUILT_IN,
    takes_functions=True,
    error=StrategyError,
    seating="noah_mesa.model.seating:Seating",
    remote="noah_mesa.model.remote:NoahRemote",
)
ANIMAL_CLASS = CodeParameter("animal_class", doc="FILE.py[:CLASS]", base="noah_mesa:Animal")
HELPER_CLASS = CodeParameter("helper_class", doc="FILE.py[:CLASS]", base="noah_mesa:Helper")

# `Scenario` checks these together, so each is only read here.
_KINDS = {"helpers": int, "populations": LIST, "ark": LIST, "turns": int, "names": LIST}
WORLD = {name: replace(parameters_of(Scenario)[name], kind=kind) for name, kind in _KINDS.items()}

#: These two stand for `populations`.
SPECIES = Parameter("species", int, None, "how many, from rare to common", 1, MAX_SPECIES)
POPULATION = Parameter("population", Any, None, "of every species, or mixed")

PARAMETERS: dict[str, Parameter] = {
    parameter.name: parameter
    for parameter in (
        *(STRATEGY, *WORLD.values(), SPECIES, POPULATION),
        *(*RULES.values(), ANIMAL_CLASS, HELPER_CLASS, *OF_ANY_RUN.values()),
    )
}


def scenario_of(values: Values) -> Scenario:
    rules: Any = nested({name: value for name, value in values.items() if name in RULES})
    return Scenario(**{name: values[name] for name in WORLD if name in values}, rules=rules)


def values_in(scenario: Scenario) -> Values:
    return {name: getattr(scenario, name) for name in WORLD} | values_of(scenario.rules)


def is_usual(strategy: Code) -> bool:
    """Whether it is the one that the game plays when it is given none."""
    return strategy.make is BUILT_IN[DEFAULT]
