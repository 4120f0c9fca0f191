"""What the tools know of Noah's game."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cache, cached_property
from itertools import accumulate
from math import inf
from operator import or_
from os import PathLike
from typing import Any, ClassVar, cast

from noah_mesa.agents.checks import InputError
from noah_mesa.agents.rules import RULES_VERSION
from noah_mesa.core.changes import CHANGE_LIST, Change, parsed, values_set
from noah_mesa.core.code import Code
from noah_mesa.core.declaration import Spec, found_by
from noah_mesa.core.files.numbers import number_if_text
from noah_mesa.core.files.scenario_file import read_setup
from noah_mesa.core.ownership import AGENTS, PACKAGE
from noah_mesa.core.parameters import Parameter, count, values_of
from noah_mesa.core.scene import Scene
from noah_mesa.core.spec import RESERVED, BoundSpec, Values
from noah_mesa.model import buttons, flags, live, summary
from noah_mesa.model.outcomes import OUTCOMES, TURN_REPORTERS, most
from noah_mesa.model.parameters import PARAMETERS, WORLD, scenario_of, values_in
from noah_mesa.model.presets import PRESETS, SUITES, mixed
from noah_mesa.model.rules import DECIDING, RULES, Rules, illegal
from noah_mesa.model.scenario import MAX_ANIMALS, MAX_HELPERS, MIN_POPULATION, Scenario, spread
from noah_mesa.model.what_ifs import WHAT_IFS

_BY_SPECIES = ("score", "share", "score_aboard", "species_saved", "species_half_saved")
CLASSES = ("animal_class", "helper_class")


def load_scenario(source: str | PathLike[str]) -> Scenario:
    """Read a world, without its strategy and its seed. No code is ever loaded.

    Args:
        source: A JSON or TOML file, a run folder, a preset such as "corner", or a suite's
            scenario such as "course20/n2-h1".
    """
    return scenario_of(read_setup("" if source is None else source, NoahSpec()).checked())


def _scene_of(model: Any) -> Scene:
    from noah_mesa.model.scene import scene_of  # NumPy is slow to import

    return scene_of(model)


def _bound(declared: Spec, model: Code | None) -> BoundSpec:
    if model is None:
        return NoahSpec(declared)
    return cast(BoundSpec, found_by("noah_mesa.model.subclass_spec:SubclassSpec")(declared, model))


SPEC = Spec(
    name="noah",
    title="Noah's helpers",
    about="Bring a male and a female of each species to the Ark, "
    "and get every helper home before the flood.",
    outcomes=OUTCOMES,
    goal="share",
    scene=_scene_of,
    summary=summary.summary,
    live=live.LIVE,
    fixed=live.FIXED,
    buttons=buttons.BUTTONS,
    editable=live.editable,
    reseed=live.reseed,
    presets=PRESETS,
    suites=SUITES,
    baseline="greedy",
    grades="A=planner,B=0.5*greedy+0.5*planner,C=greedy,D=0.8*greedy,F",
    starter=PACKAGE / "teaching" / "starter.py",
    manual="strategies.md",
    simulation="noah_mesa.model.simulation:NoahSimulation",
    binding=_bound,
    panels="noah_mesa.dashboard.noah.panels:PANELS",
    room="noah_mesa.room.noah.stage:NoahStage",
)
#: The page has controls of these names too, so a subclass's own is `parameters.NAME`.
CONTROLS = ("rival", "ark_x", "ark_y", "rarest", "commonest", "turns_from_seed")
_TAKEN = {*PARAMETERS, *OUTCOMES, *TURN_REPORTERS, "turns_drawn", "strategy_hash"}


class NoahSpec(BoundSpec):
    preload = "noah_mesa.model.warm"
    folders = (AGENTS, PACKAGE / "model")
    rules_version = RULES_VERSION
    series = "turns"
    remarks = ("turns_drawn",)
    aliases: ClassVar = {"animals": "populations", "num_helpers": "helpers", "t": "turns"}

    add_flags = staticmethod(flags.add_flags)
    from_flags = staticmethod(flags.from_flags)

    def __init__(self, declared: Spec = SPEC, model: Code | None = None) -> None:
        super().__init__(declared, model)

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        return PARAMETERS

    def listed(self) -> list[Parameter]:
        return list(self.own.values())

    def is_taken(self, column: str) -> bool:
        return column in RESERVED or column in _TAKEN

    def spelled_out(self, name: str, value: Any) -> Values:
        if isinstance(value, Scenario) and name == "scenario":
            return values_in(value)
        if isinstance(value, Rules) and name == "rules":  # all of them, in place of any earlier
            usual = {name: one.default for name, one in self.parameters.items()}
            changes = {n: v for n, v in values_of(value).items() if v != usual.get(n)}
            return {name: dict.fromkeys(RULES) | changes}
        if name == "num_helpers" and value is not None:
            try:
                return {"helpers": count("helpers", value, 2, MAX_HELPERS + 1) - 1}
            except InputError as error:
                why = f"it counts Noah, and the limit is {MAX_HELPERS:,} helpers"
                raise InputError("helpers", f"{error.problem} ({why})") from None
        name, more = self.aliases.get(name, name), {}
        if name == "populations" and isinstance(value, Mapping):
            more, value = {"names": list(value)}, list(value.values())
        elif name == "ark" and isinstance(value, Mapping):
            axes = {str(axis).strip().lower(): at for axis, at in value.items()}
            value = [axes["x"], axes["y"]] if sorted(axes) == ["x", "y"] else value
        if name in ("populations", "ark") and isinstance(value, list):
            value = [number_if_text(name, entry, whole=True) for entry in value]
        return {name: value} | more

    def outdated(self, new: Values) -> Collection[str]:
        if new.get("populations") is None:
            return ["names"] if new.get("species") else []
        return ["names", "species", "population"]

    def checked(self, values: Values) -> Values:
        values = dict(values)
        if values.keys() & {"species", "population"}:
            values["populations"] = _populations(values)
        return values | values_in(scenario_of(values))

    def usual_ranges(self, values: Values) -> dict[str, tuple[float, float]]:
        """The team and its abilities, each from half to twice what the scenario has."""
        ranges = {}
        for name in ("helpers", "sight", "speed", "flock_size"):
            one, value = PARAMETERS[name], values[name]
            half = value // 2 if one.kind is int else value / 2
            ranges[name] = max(one.low, half), min(one.high, 2 * value or 1)
        return ranges | {"animal_move_probability": (0, 1)}

    def keywords(self, values: Values, seed: int) -> Values:
        given = {name: values[name] for name in ("strategy", "settings") if name in values}
        classes = {name: values[name].make for name in CLASSES if name in values}
        return {"scenario": scenario_of(values), "seed": seed} | given | classes

    def libraries(self) -> list[str]:
        return []

    def bounds(self, outcome: str, runs: Any) -> tuple[float, ...] | None:
        if any(outcome in what_if.shares for what_if in WHAT_IFS):
            return 0, 1
        if outcome not in (*OUTCOMES, *TURN_REPORTERS):
            return super().bounds(outcome, runs)
        if not {"species", "helpers"} <= {*runs}:
            return 0, inf
        may_grow = any("send_helpers" in str(one) for one in runs.get(CHANGE_LIST.name, ()))
        helpers = inf if may_grow else runs["helpers"].max()
        top = most(outcome, species := runs["species"].max(), helpers)
        return (0, top, top / species) if outcome in _BY_SPECIES else (0, top)

    def columns(self, asked: Values, played: Values) -> Values:
        values = asked | played
        # A rule that came after this run was stored is at its default.
        rules = {name: values.get(name, rule.default) for name, rule in RULES.items()}
        populations, middle = values["populations"], rules["map_size"] // 2
        return {
            "strategy": values.get("strategy"),
            "helpers": values["helpers"],
            "species": len(populations),
            "population": populations[0] if len(set(populations)) == 1 else None,
            "populations": populations,
            "ark": values["ark"] or [middle, middle],
            "turns": values["turns"],
            **rules,
            **{n: v for n, v in values.items() if n not in WORLD or (n == "names" and v)},
            "turns_drawn": asked["turns"] is None,
        }

    def illegal(self, columns: Values) -> str | None:
        """At the start, or after any of its changes."""
        lines = columns.get(CHANGE_LIST.name)
        changes: list[Change] = []
        with suppress(InputError):  # in a row of an earlier release it may be a subclass's own
            changes = parsed(lines and CHANGE_LIST.read(lines))
        moments = accumulate((values_set([one]) for one in changes), or_, initial=columns)
        found = (_illegal(tuple((n, now[n]) for n in DECIDING if n in now)) for now in moments)
        return next(filter(None, found), None)

    def from_columns(self, cells: Values) -> Values:
        drawn = ["turns"] if cells.get("turns_drawn") else []
        values = super().from_columns(cells)
        return {n: v for n, v in values.items() if n not in ("species", "population", *drawn)}


@cache
def _illegal(rules: tuple[tuple[str, Any], ...]) -> str:
    return illegal(scenario_of(dict(rules)).rules)


def _populations(values: Values) -> list[int]:
    """Takes `species` and `population` out of the values, and gives what they stand for."""
    usual = Scenario(populations=values.get("populations", Scenario.populations)).populations
    species, population = values.pop("species", len(usual)), values.pop("population", None)
    if population is None:
        return list(spread(species, min(usual), max(usual)))
    if population == "mixed":
        return mixed(species)
    return [count("population", population, MIN_POPULATION, MAX_ANIMALS)] * species
