"""What the tools know of a user's subclass of `NoahModel`: the game, and its own parameters."""

from dataclasses import MISSING, replace
from functools import cached_property

from noah_mesa.core.code import Code
from noah_mesa.core.constructor import Constructor
from noah_mesa.core.declaration import Spec
from noah_mesa.core.parameters import Parameter, arguments_of, values_of
from noah_mesa.core.spec import OF_ANY_RUN, Values
from noah_mesa.model.model import NoahModel as NoahModel
from noah_mesa.model.parameters import PARAMETERS, WORLD, is_usual, values_in
from noah_mesa.model.rules import RULES, checked_rules
from noah_mesa.model.spec import CLASSES, CONTROLS, NoahSpec

_GAME_ARGUMENTS = arguments_of(NoahModel).keys() - {"terrain"}  # short for a rule


class SubclassSpec(NoahSpec):
    model: Code

    def __init__(self, declared: Spec, model: Code) -> None:
        super().__init__(declared, model)
        self._constructor = Constructor(model.make, NoahModel)
        #: The arguments that it names, and whether it takes `**game` for the others.
        self._named, self._takes_all = self._constructor.arguments, self._constructor.takes_all

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        ours = {name: one for name, one in PARAMETERS.items() if self._reaches_model(one)}
        ours |= {name: replace(ours[name], default=one) for name, one in self._defaults.items()}
        own = {name: one for name, one in self._named.items() if name not in _GAME_ARGUMENTS}
        return self.with_own(ours, own, takes_all=False, reserved=CONTROLS)

    def checked(self, values: Values) -> Values:
        self.require_sound()
        return super().checked(self._defaults | values)

    def keywords(self, values: Values, seed: int) -> Values:
        game = super().keywords(values, seed)
        # What it names must be given by that name, or its own default would override the scenario.
        named = {name: one for name, one in vars(game["scenario"]).items() if name in self._named}
        if "rng" in self._named and "seed" not in self._named:
            game["rng"] = game.pop("seed")
        if "strategy" in game and "strategy" not in self._named and is_usual(game["strategy"]):
            # Then it plays as it does by hand, where it may pass on a strategy of its own.
            game = {n: v for n, v in game.items() if n != "strategy" and (v or n != "settings")}
        arguments = {name: value for name, value in game.items() if self._takes(name)} | named
        return arguments | self.own_arguments(values)

    def from_columns(self, cells: Values) -> Values:
        """In a row of an earlier release, a rule may have the name `rules.NAME`."""
        rules = {n: one for n in RULES if (one := cells.get(f"rules.{n}")) is not None}
        return super().from_columns(cells) | {
            n: v for n, v in rules.items() if n in self.parameters
        }

    def _takes(self, argument: str) -> bool:
        return self._takes_all or argument in self._named

    def _reaches_model(self, parameter: Parameter) -> bool:
        if parameter.name in ("strategy", *CLASSES):
            return self._takes(parameter.name)
        argument = parameter.group or (parameter.name if parameter.name in WORLD else "populations")
        return parameter.name in OF_ANY_RUN or self._takes(argument) or self._takes("scenario")

    @cached_property
    def _defaults(self) -> Values:
        """Those that it gives to arguments of the game, as `helpers=2` or `rules=SMALL`."""
        usual = {name: one.default for name, one in self._named.items() if name in _GAME_ARGUMENTS}
        given = {n: v for n, v in usual.items() if not (v is None or v is MISSING or v is ...)}
        found = values_in(given["scenario"]) if "scenario" in given else {}
        if "rules" in given:
            found |= values_of(checked_rules(given["rules"]))
        return found | {name: value for name, value in given.items() if name in PARAMETERS}
