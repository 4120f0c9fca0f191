"""What the tools know of Tyrrell's simulated environment."""

from operator import attrgetter
from pathlib import Path
from typing import ClassVar

from noah_mesa.core.scene import Scene
from noah_mesa.core.spec import Outcome, Preset, Suite, Values
from noah_mesa.library.spec import LibrarySpec

from .mind import Feelings
from .model import TyrrellModel
from .scene import scene_of
from .sky import STEPS_A_DAY

_WORLDS = {
    "standard": Preset("the usual world", {}),
    "hunted": Preset("three times the predators", {"feline_arrivals": 3, "avian_arrivals": 4.5}),
    "arid": Preset("little rain, and more thirst", {"rain_chance": 0.1, "water_use": 0.7}),
    "foggy": Preset("poor senses and reckoning", {"misperception": 0.12, "drift": 0.15}),
}
_NO_HARM = {"avian_arrivals": 0, "feline_arrivals": 0, "spotting": 0, "irrelevant_arrivals": 0}


class TyrrellSpec(LibrarySpec):
    name = "tyrrell"
    title = "Tyrrell's animal"
    about = "One animal must eat, drink, hide, sleep and find its way home, to live and to mate."
    help = (
        "# Tyrrell's simulated environment",
        "One animal has twelve problems, and can do one thing in each step. Its **mind** chooses "
        "which. Its fitness is the number of times that it **mates** before it dies.",
        "The left map is the truth. The right one has the places that the animal **remembers**, "
        "the animals that it **believes** it sees, and a circle of two standard errors round the "
        "spot where it thinks it is. A paler square has less food or water.",
        "The bars are its needs. A level outside the marks costs health, and so does dirt.",
    )
    baseline = "drives"
    manual = "tyrrell.md"
    model_class = TyrrellModel
    preload = __name__
    folders = (Path(__file__).resolve().parent,)
    starter = Path(__file__).with_name("starter.py")
    outcomes: ClassVar = {
        "matings": Outcome("matings", attrgetter("matings"), 0),
        "lifetime": Outcome("lifetime in steps", attrgetter("lifetime"), 0),
        "cause_of_death": Outcome("cause of death", attrgetter("cause_of_death"), is_number=False),
    }
    reporters = (*Feelings._fields, "variance", "action")
    sizes = ("days",)
    goal = "matings"
    beside_goal = ("matings", "lifetime")
    taken = frozenset(outcomes)
    presets: ClassVar = _WORLDS
    suites: ClassVar = {
        "standard": Suite(lambda: {"standard": {}}),
        "worlds": Suite(lambda: {name: world.values for name, world in _WORLDS.items()}),
    }
    trials: ClassVar = {
        "usual": Preset("two days in the usual world", {"days": 2}),
        "safe": Preset("nothing hunts it", {"days": 2, **_NO_HARM}),
        "blind": Preset("it sees only its own cell", {"days": 1, "sight": 0, "misperception": 1}),
        "amnesia": Preset("it remembers nothing", {"days": 1, "memory_size": 0, "drift": 0.5}),
        "phantoms": Preset("it sees what is not there", {"days": 1, "phantoms": 1, "confusion": 1}),
        "teeming": Preset(
            "mates and predators abound", {"days": 1, "mates": 100, "avian_arrivals": 20}
        ),
    }

    def scene(self, model: TyrrellModel) -> Scene:
        return scene_of(model)

    def length(self, values: Values) -> int:
        return int(values.get("days", self.parameters["days"].default)) * STEPS_A_DAY

    def summary(self, model: TyrrellModel) -> dict[str, str]:
        return {
            "Mind": model.strategy.name,
            "Matings": str(model.matings),
            "Lifetime": f"{model.lifetime:,} steps, or {model.lifetime / STEPS_A_DAY:.1f} days",
            "Died of": model.cause_of_death or "",
        }

    def charts(self, model: TyrrellModel) -> list[dict[str, str]]:
        return [{name: name for name in ("health", "water", "fat", "temperature")}]
