"""The scenario of Noah's game in Set up. Changing one of its controls may move another."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self, cast

from noah_mesa.core.attachments import file_names
from noah_mesa.core.data import flattened, nested
from noah_mesa.core.errors import InputError
from noah_mesa.core.files.text import MAX_FILE_BYTES, as_file
from noah_mesa.core.parameters import Parameter, count, values_of
from noah_mesa.core.spec import BoundSpec, Values
from noah_mesa.dashboard.choose.choices import Choices
from noah_mesa.dashboard.choose.controls import Control, pairs
from noah_mesa.dashboard.choose.world import World
from noah_mesa.dashboard.noah.choose import controls, link
from noah_mesa.dashboard.noah.choose.scenarios import (
    ARK,
    SPREAD_RANGES,
    overridden,
    spread_of,
    turns_of,
    with_rules,
)
from noah_mesa.dashboard.noah.choose.table import Table
from noah_mesa.dashboard.noah.limits import require_watchable
from noah_mesa.model.parameters import PARAMETERS, WORLD, scenario_of, values_in
from noah_mesa.model.rules import RULES, WITH_FILES, Rules
from noah_mesa.model.scenario import MIN_POPULATION, Scenario, spread
from noah_mesa.model.species_table import read_species

_TURNS = ("turns", "turns_from_seed")
_CONTROLS = {"helpers", *_TURNS, *ARK, *SPREAD_RANGES, *RULES}
_TABLES = (".csv", ".tsv", ".txt", ".xlsx")


@dataclass(frozen=True)
class NoahWorld(World):
    parameters = PARAMETERS.keys()
    in_link = link.TOGETHER
    folds: ClassVar = {"rules": "Rules and what-ifs"}
    files: ClassVar = {
        "a species table": _TABLES,
        **{f"a {name}": (rule.suffix,) for name, rule in WITH_FILES.items()},
    }
    most_bytes = max(rule.most_bytes for rule in WITH_FILES.values())

    scenario: Scenario = field(default_factory=Scenario)
    #: The species as the user gave them, from which the three sliders start.
    species: Table | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        require_watchable(self.scenario)

    @classmethod
    def of(cls, values: Values) -> Self:
        return cls(scenario_of(values))

    @classmethod
    def from_link(cls, given: dict[str, str], spec: BoundSpec, faults: list[str]) -> Self:
        return cls(link.scenario_from(given, _own_defaults(spec, [*RULES, *WORLD]), faults))

    def values(self) -> Values:
        return values_in(self.scenario)

    def query(self, spec: BoundSpec) -> Values:
        return link.query_of(self.scenario, self._rules(spec))

    def keywords(self, spec: BoundSpec) -> Values:
        scenario, rules = self.scenario, self._rules(spec)
        return {
            "helpers": scenario.helpers,
            "populations": list(scenario.populations),
            "names": list(scenario.names or ()),
            "ark": scenario.ark,
            "turns": scenario.turns,
            "rules": nested(rules | file_names(RULES, rules)),
        }

    @staticmethod
    def flags(keywords: Values) -> list[str]:
        words = []
        for name in (
            name for name in ("helpers", "populations", "ark", "turns") if name in keywords
        ):
            values = value if isinstance(value := keywords[name], list | tuple) else [value]
            words += ["--animals" if name == "populations" else f"--{name}", *map(str, values)]
        words += pairs("--param", {name: keywords[name] for name in keywords.keys() & {"names"}})
        return words + pairs("--rule", flattened(keywords.get("rules", {})))

    def has_control(self, name: str) -> bool:
        return name in _CONTROLS or name.startswith(("population.", "name."))

    def parameter_of(self, control: str) -> str:
        stands_for = dict.fromkeys([*SPREAD_RANGES, "population"], "populations")
        stands_for |= dict.fromkeys(ARK, "ark") | dict.fromkeys(_TURNS, "turns") | {"name": "names"}
        return stands_for.get(control.partition(".")[0], control)

    def controls(self, spec: BoundSpec, seed: int, is_right: bool = False) -> list[Control]:
        species = controls.of_species(self.scenario) if is_right else []
        return controls.of_scenario(self.scenario, seed, _own_defaults(spec, RULES)) + species

    def table(self) -> Values:
        names = self.scenario.names
        found: Values = {"populations": list(self.scenario.populations), "names": list(names or ())}
        if names and not link.names_in_link(names):
            found["hint"] = "The names are too many for the link. scenario.json has them."
        return found

    def suggestions(self) -> dict[str, str]:
        return controls.suggestions(self.scenario)

    def value_of(self, control: str, seed: int) -> object:
        scenario, (group, _, member) = self.scenario, control.partition(".")
        if group == "population":
            return dict(enumerate(scenario.populations)).get(int(member))
        ark = dict(zip(ARK, scenario.ark_cell, strict=True))
        turns = {"turns": turns_of(scenario, seed), "turns_from_seed": scenario.turns is None}
        return (self.values() | spread_of(scenario) | ark | turns)[control]

    def changed(self, control: str, value: object, seed: int) -> Self:
        if control in SPREAD_RANGES:
            return self._with_spread(control, count(control, value, *SPREAD_RANGES[control]))
        if control in RULES:
            return replace(self, scenario=with_rules(self.scenario, {control: value}))
        if control == "turns_from_seed":
            is_drawn = Parameter(control, bool).read(value)
            return self._with({"turns": None if is_drawn else turns_of(self.scenario, seed)})
        return self._with(self._stands_for({control: value}))

    def with_file(self, name: str, data: bytes) -> tuple[Self, str]:
        for rule in (rule for rule in WITH_FILES.values() if name.lower().endswith(rule.suffix)):
            with as_file(name, data, rule.most_bytes, rule.suffix) as path:
                rules = {rule.name: rule.read_file(path, name)}
            return replace(self, scenario=with_rules(self.scenario, rules)), f"Read {name}."
        notices: list[str] = []
        with as_file(name, data, MAX_FILE_BYTES, f".{name.rpartition('.')[2].lower()}") as path:
            names, populations = read_species(path, notices.append)
        word = "; ".join([f"Read {len(names):,} species from {name}", *notices])
        return self._with({"names": names, "populations": populations}), f"{word}."

    def restored(self, fold: str, spec: BoundSpec) -> Self:
        usual = values_of(Rules()) | _own_defaults(spec, RULES) if fold == "rules" else {}
        return replace(self, scenario=with_rules(self.scenario, usual))

    def side_effects(self, before: Self, control: str, seed: int) -> str:
        return controls.side_effects(before.scenario, self.scenario, control, seed)

    def differing(self, right: Values) -> Self:
        if not right:
            return self
        world, usual = self, spread_of(self.scenario)
        # Fewer animals first, so that no world on the way is over a limit.
        sizes = [name for name in SPREAD_RANGES if name in right]
        for name in sorted(sizes, key=lambda name: right[name] > usual[name]):
            world = world._with_spread(name, right[name])
        rules = {name: value for name, value in right.items() if name in RULES}
        others = {name: value for name, value in right.items() if name in ("helpers", "turns")}
        others |= {"turns": None} if "turns_from_seed" in right else {}
        world = replace(world, scenario=with_rules(world.scenario, rules, others))
        cells = {n: v for n, v in right.items() if n in ARK or n.startswith("population.")}
        return world._with(world._stands_for(cells))

    def right_after(self, right: Values, control: str, value: object, seed: int) -> Values:
        if control.startswith("name."):
            raise InputError(control, "is the same on both sides")
        if control in SPREAD_RANGES:  # it sets every population
            right = {name: one for name, one in right.items() if not name.startswith("population.")}
        after = self.differing(right).changed(control, value, seed)
        if control in _TURNS:
            control = "turns" if after.scenario.turns else "turns_from_seed"
            right = {name: one for name, one in right.items() if name not in _TURNS}
        # Of the rarest and the commonest, one may have pushed the other.
        names = [control, *(SPREAD_RANGES.keys() & right if control in SPREAD_RANGES else ())]
        return right | {name: after.value_of(name, seed) for name in names}

    def _with(self, values: Values) -> Self:
        return replace(self, scenario=overridden(self.scenario, values))

    def _stands_for(self, given: Mapping[str, object]) -> Values:
        """The parameters that these controls set."""
        scenario, found = self.scenario, dict[str, object]()
        ark: list[object] = [*scenario.ark_cell]
        names, populations = list(scenario.species_names), list(scenario.populations)
        for control, value in given.items():
            group, _, member = control.partition(".")
            if control in ARK:
                ark[ARK.index(control)], found["ark"] = value, ark
            elif group == "name":
                names[count("species", member, 0, len(names) - 1)] = str(value).strip()
                found["names"] = names
            elif group == "population":
                size = count(group, value, MIN_POPULATION)
                populations[count("species", member, 0, len(names) - 1)] = size
                found |= {"populations": populations, "names": scenario.names}
            else:
                found[control] = value
        return found

    def _with_spread(self, name: str, number: int) -> Self:
        old = self.scenario
        values = spread_of(old) | {name: number}
        if values["rarest"] > values["commonest"] or values["species"] == 1:
            size = values["commonest"] if name == "species" else number
            values["rarest"] = values["commonest"] = size
        table = self.species if self.species and self.species.gives(old) else None
        if not (table or old.names or old.populations != spread(**spread_of(old))):
            return replace(self, scenario=replace(old, populations=spread(**values)))
        table = table or Table.of(old)
        if name == "species":
            table = table.with_species(number)
        else:
            table = table.between(values["rarest"], values["commonest"])
        return replace(self, scenario=replace(old, **table.shown()), species=table)

    def _rules(self, spec: BoundSpec) -> Values:
        """Those that a link or a command must name."""
        rules, own = values_of(self.scenario.rules).items(), _own_defaults(spec, RULES)
        return {name: one for name, one in rules if name in own or one != RULES[name].default}


def scenario_in(choices: Choices) -> Scenario:
    return cast(NoahWorld, choices.world).scenario


def _own_defaults(spec: BoundSpec, names: Iterable[str]) -> Values:
    """Those that a changed game has in place of the standard ones."""
    usual = {name: spec.parameters[name].default for name in names if name in spec.parameters}
    return {name: one for name, one in usual.items() if one != PARAMETERS[name].default}
