"""What Organisms declares about itself."""

from __future__ import annotations

from functools import partial
from math import inf
from operator import itemgetter
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any

from noah_mesa.spec import Outcome, Preset, Spec, Suite

from .buttons import BUTTONS
from .live import FIXED, LIVE, editable, reseed
from .scene import FOOD, scene_of

if TYPE_CHECKING:
    from .model import OrganismsModel

_Count = partial(Outcome, limits=(0, inf))
_FIELD = ["grazer", "black_plague", "purple_pestilence", "farmer"]

_WORLDS = {
    "standard": Preset("the course's usual world", {}),
    "rich": Preset("food comes and doubles fast", {"food_appears": 0.05, "food_doubles": 0.1}),
    "poor": Preset("food is scarce", {"food_appears": 0.002, "food_doubles": 0.004}),
    "costly": Preset("a meal pays for under three moves", {"move_cost": 20, "food_energy": 50}),
}


def _suite(**more: Any) -> dict[str, dict[str, Any]]:
    return {name: world.values | {"rounds": 2000} | more for name, world in _WORLDS.items()}


def population(model: OrganismsModel, species: int | None = None) -> int:
    counted = model.species if species is None else [model.species[species]]
    return sum(one.population for one in counted)


def total_food(model: OrganismsModel) -> int:
    return int(model.food.sum())


def _mean_population(model: OrganismsModel) -> float:
    """Without the first fifth of the run, in which the world fills."""
    history = model.species[0].history
    return fmean(history[len(history) // 5 :] or [population(model, 0)])


def _is_largest(model: OrganismsModel) -> bool:
    own, *others = (species.population for species in model.species)
    return own > max(others, default=0)


def _summary(model: OrganismsModel) -> dict[str, str]:
    world = model.parameters
    counts = ", ".join(f"{one.name} {one.population:,}" for one in model.species)
    return {
        "Organisms": f"{model.steps:,} rounds on {world.width} x {world.height} cells",
        "Population": counts,
        "Mean": f"{model.species[0].name} {_mean_population(model):,.1f}, without the first "
        "fifth of the rounds",
        "Food": f"{total_food(model):,} units",
    }


def _charts(model: OrganismsModel) -> list[dict[str, str]]:
    own, *rivals = (species.name for species in model.species)
    populations = {"own_population": own} | {f"{name} population": name for name in rivals}
    return [populations, {"food": "units of food"}]


SPEC = Spec(
    name="organisms",
    title="Organisms",
    about="Brains compete for food that appears and doubles on a grid that wraps.",
    help=(
        "# Organisms",
        "In each round **food** appears on bare cells and doubles on vacant ones, and an organism "
        "eats a unit of what lies under it. Then each organism stays, moves or divides, as its "
        "**brain** decides. All three cost energy, and at none it dies.",
        "Food is green. An organism has the colour of its brain, and grows with its energy. "
        "Name **rivals** to put several brains into one world.",
    ),
    baseline="grazer",
    manual="organisms.md",
    starter=Path(__file__).with_name("starter.py"),
    outcomes={
        "own_population": _Count("the strategy's population", partial(population, species=0), 0),
        "mean_population": _Count("its mean population", _mean_population, 0),
        "survived": _Count("whether it survived", lambda model: population(model, 0) > 0, 0),
        "largest": _Count("whether it outnumbers each rival", _is_largest, 0),
        "population": _Count("population of all brains", population),
        "food": _Count("units of food", total_food),
    },
    goal="own_population",
    beside_goal=("own_population", "survived"),
    presets=_WORLDS
    | {
        "duel": Preset(
            "Purple Pestilence against Black Plague",
            {"strategy": "purple_pestilence", "rivals": ["black_plague"]},
        ),
        "crowd": Preset("four brains in one world", {"strategy": _FIELD[0], "rivals": _FIELD[1:]}),
        "farm": Preset("farmers, with nobody to rob them", {"strategy": "farmer"}),
    },
    suites={"alone": Suite(_suite), "rivals": Suite(partial(_suite, rivals=_FIELD))},
    trials={
        "usual": Preset("the usual world", {"rounds": 200}),
        "tiny": Preset(
            "so small that it is soon boxed in",
            {"width": 5, "height": 5, "food_appears": 0.1, "rounds": 300},
        ),
        "famine": Preset("no food ever comes", {"food_appears": 0, "rounds": 600}),
        "glut": Preset(
            "more food than it can eat",
            {"food_appears": 0.1, "food_doubles": 0.2, "max_energy": 1000, "rounds": 100},
        ),
        "costly": Preset(
            "a move costs more than a meal gives",
            {"move_cost": 20, "food_energy": 10, "max_energy": 100, "rounds": 200},
        ),
        "crowd": Preset("rivals that show other bytes", {"rivals": _FIELD, "rounds": 200}),
    },
    length=itemgetter("rounds"),
    series_only=lambda model: list(_charts(model)[0]),
    colours={"food": FOOD},
    scene=scene_of,
    charts=_charts,
    summary=_summary,
    live=LIVE,
    fixed=FIXED,
    buttons=BUTTONS,
    editable=editable,
    reseed=reseed,
)
