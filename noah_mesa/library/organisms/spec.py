"""What the tools know of Organisms."""

from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any, ClassVar

from noah_mesa.core.scene import Board, Marks, Raster, Scene
from noah_mesa.core.spec import Outcome, Preset, Suite, Values
from noah_mesa.library.spec import LibrarySpec

from .model import OrganismsModel, population, total_food

_FOOD = "#5aa83c"
_FIELD = ["grazer", "black_plague", "purple_pestilence", "farmer"]

_WORLDS = {
    "standard": Preset("the course's usual world", {}),
    "rich": Preset("food comes and doubles fast", {"food_appears": 0.05, "food_doubles": 0.1}),
    "poor": Preset("food is scarce", {"food_appears": 0.002, "food_doubles": 0.004}),
    "costly": Preset("a meal pays for under three moves", {"move_cost": 20, "food_energy": 50}),
}


def _suite(**more: Any) -> dict[str, Values]:
    return {name: world.values | {"rounds": 2000} | more for name, world in _WORLDS.items()}


def _mean_population(model: OrganismsModel) -> float:
    """Without the first fifth of the run, in which the world fills."""
    history = model.species[0].history
    return fmean(history[len(history) // 5 :] or [population(model, 0)])


def _is_largest(model: OrganismsModel) -> bool:
    own, *others = (species.population for species in model.species)
    return own > max(others, default=0)


class OrganismsSpec(LibrarySpec):
    name = "organisms"
    title = "Organisms"
    about = "Brains compete for food that appears and doubles on a grid that wraps."
    help = (
        "# Organisms",
        "In each round **food** appears on bare cells and doubles on vacant ones, and an organism "
        "eats a unit of what lies under it. Then each organism stays, moves or divides, as its "
        "**brain** decides. All three cost energy, and at none it dies.",
        "Food is green. An organism has the colour of its brain, and grows with its energy. "
        "Name **rivals** to put several brains into one world.",
    )
    baseline = "grazer"
    manual = "organisms.md"
    model_class = OrganismsModel
    preload = __name__
    folders = (Path(__file__).resolve().parent,)
    starter = Path(__file__).with_name("starter.py")
    outcomes: ClassVar = {
        "own_population": Outcome("the strategy's population", partial(population, species=0), 0),
        "mean_population": Outcome("its mean population", _mean_population, 0),
        "survived": Outcome("whether it survived", lambda model: population(model, 0) > 0, 0),
        "largest": Outcome("whether it outnumbers each rival", _is_largest, 0),
        "population": Outcome("population of all brains", population),
        "food": Outcome("units of food", total_food),
    }
    sizes = ("width", "height", "rounds")
    goal = "own_population"
    beside_goal = ("own_population", "survived")
    taken = frozenset(outcomes)
    presets: ClassVar = _WORLDS | {
        "duel": Preset(
            "Purple Pestilence against Black Plague",
            {"strategy": "purple_pestilence", "rivals": ["black_plague"]},
        ),
        "crowd": Preset("four brains in one world", {"strategy": _FIELD[0], "rivals": _FIELD[1:]}),
        "farm": Preset("farmers, with nobody to rob them", {"strategy": "farmer"}),
    }
    suites: ClassVar = {"alone": Suite(_suite), "rivals": Suite(partial(_suite, rivals=_FIELD))}
    trials: ClassVar = {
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
    }

    def length(self, values: Values) -> int:
        return int(values.get("rounds", self.parameters["rounds"].default))

    def summary(self, model: OrganismsModel) -> dict[str, str]:
        world = model.parameters
        counts = ", ".join(f"{one.name} {one.population:,}" for one in model.species)
        return {
            "Organisms": f"{model.steps:,} rounds on {world.width} x {world.height} cells",
            "Population": counts,
            "Mean": f"{model.species[0].name} {_mean_population(model):,.1f}, without the first "
            "fifth of the rounds",
            "Food": f"{total_food(model):,} units",
        }

    def scene(self, model: OrganismsModel) -> Scene:
        world, layers = model.parameters, []
        everyone = list(model.agents_by_type[model.organism_class])
        for colour, species in enumerate(model.species):
            own = [one for one in everyone if one.species is species]
            points, energies = [one.cell.coordinate for one in own], [one.energy for one in own]
            layers.append(
                Marks(species.name, points, colour, "disc", energies, world.max_energy, "energy")
            )
        food = Raster("food", model.food.copy(), _FOOD, world.max_food)
        facts = {one.name: f"{one.population:,}" for one in model.species}
        board = Board("", (world.width, world.height), [food, *layers])
        return Scene([board], facts | {"Units of food": f"{total_food(model):,}"})

    def charts(self, model: OrganismsModel) -> list[dict[str, str]]:
        own, *rivals = (species.name for species in model.species)
        populations = {"own_population": own} | {f"{name} population": name for name in rivals}
        return [populations, {"food": "units of food"}]
