"""What Tyrrell's simulated environment declares about itself."""

from __future__ import annotations

from math import inf
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING

from noah_mesa.spec import Outcome, Preset, Spec, Suite

from .buttons import BUTTONS
from .live import FIXED, LIVE, editable, reseed
from .mind import Feelings
from .scene import death_in_words, scene_of
from .sky import STEPS_A_DAY

if TYPE_CHECKING:
    from .model import TyrrellModel

_WORLDS = {
    "standard": Preset("the usual world", {}),
    "hunted": Preset("three times the predators", {"feline_arrivals": 3, "avian_arrivals": 4.5}),
    "arid": Preset("little rain, and more thirst", {"rain_chance": 0.1, "water_use": 0.7}),
    "foggy": Preset("poor senses and reckoning", {"misperception": 0.12, "drift": 0.15}),
}
_NO_HARM = {"avian_arrivals": 0, "feline_arrivals": 0, "spotting": 0, "irrelevant_arrivals": 0}


def _summary(model: TyrrellModel) -> dict[str, str]:
    return {
        "Mind": model.strategy.name,
        "Matings": str(model.matings),
        "Lifetime": f"{model.lifetime:,} steps, or {model.lifetime / STEPS_A_DAY:.1f} days",
        "Died of": death_in_words(model),
    }


SPEC = Spec(
    name="tyrrell",
    title="Tyrrell's animal",
    about="One animal must eat, drink, hide, sleep and find its way home, to live and to mate.",
    help=(
        "# Tyrrell's simulated environment",
        "One animal has twelve problems, and can do one thing in each step. Its **mind** chooses "
        "which. Its fitness is the number of times that it **mates** before it dies.",
        "The left map is the truth. The right one has the places that the animal **remembers**, "
        "the animals that it **believes** it sees, and a circle of two standard errors round the "
        "spot where it thinks it is. A paler square has less food or water.",
        "The bars are its needs. A level outside the marks costs health, and so does dirt.",
    ),
    baseline="drives",
    manual="tyrrell.md",
    starter=Path(__file__).with_name("starter.py"),
    outcomes={
        "matings": Outcome("matings", attrgetter("matings"), 0, (0, inf)),
        "lifetime": Outcome("lifetime in steps", attrgetter("lifetime"), 0, (0, inf)),
        "cause_of_death": Outcome("cause of death", attrgetter("cause_of_death"), is_number=False),
    },
    goal="matings",
    beside_goal=("matings", "lifetime"),
    presets=_WORLDS,
    suites={
        "standard": Suite(lambda: {"standard": {}}),
        "worlds": Suite(lambda: {name: world.values for name, world in _WORLDS.items()}),
    },
    trials={
        "usual": Preset("two days in the usual world", {"days": 2}),
        "safe": Preset("nothing hunts it", {"days": 2, **_NO_HARM}),
        "blind": Preset("it sees only its own cell", {"days": 1, "sight": 0, "misperception": 1}),
        "amnesia": Preset("it remembers nothing", {"days": 1, "memory_size": 0, "drift": 0.5}),
        "phantoms": Preset("it sees what is not there", {"days": 1, "phantoms": 1, "confusion": 1}),
        "teeming": Preset(
            "mates and predators abound", {"days": 1, "mates": 100, "avian_arrivals": 20}
        ),
    },
    length=lambda values: values["days"] * STEPS_A_DAY,
    series_only=lambda _: (*Feelings._fields, "variance", "action"),
    scene=scene_of,
    charts=[{name: name for name in ("health", "water", "fat", "temperature")}],
    summary=_summary,
    live=LIVE,
    fixed=FIXED,
    buttons=BUTTONS,
    editable=editable,
    reseed=reseed,
)
