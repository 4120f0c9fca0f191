"""What can change in mid-run: which parameters, which numbers of an agent, and the mind's luck."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from noah_mesa.spec import Number

from .animal import Animal
from .body import HIGH
from .places import Place, Source
from .wildlife import Wanderer

if TYPE_CHECKING:
    from .model import TyrrellModel

#: They are named one by one, so that a parameter that you add is not taken to be live.
LIVE = [
    *("misperception", "drift", "failure", "feline_arrivals", "avian_arrivals", "mate_arrivals"),
    # Places and weather
    *("leanest", "fruit_days", "rain_chance", "daily_swing", "weather_swing", "shelter"),
    *("cover_protection", "shade_protection", "fruit_protection"),
    # Body
    *("fat_use", "carbohydrate_use", "protein_use", "water_use", "sleep_effort", "rest_effort"),
    *("hard_effort", "effort_heat", "warming", "mouthful", "prey_meal", "vomit_harm"),
    *("food_toxin", "toxin_delay", "healing", "incapacitated", "dying_failure"),
    # Other animals
    *("prey_arrivals", "irrelevant_arrivals", "leaving", "turning", "pace", "feline_speed"),
    *("avian_speed", "avian_harm", "spotting", "freeze_visibility", "losing", "predator_pause"),
    *("escape", "running_escape", "pounce_success", "heat_steps", "mate_patience"),
    # Perception
    *("sight", "scan_errors", "gaze_errors", "busy_errors", "ill_errors", "obscuring"),
    *("confusion", "phantoms", "feeling_noise"),
    # Navigation
    *("memory_size", "memory_days", "faintest", "blur", "visit_gap"),
]
FIXED = {
    "days": "the length of a run is set as it starts",
    "landmarks": "the map is laid out from it",
    "poorest": "each source's richness is drawn at the start",
    "toxin_shows": "whether a source shows its toxin is drawn at the start",
    "rain_days": "the sky has kept the rain of only so many days",
    "mates": "it counts the mates at the start. Change mate_arrivals",
}


def editable(agent: object) -> dict[str, Number] | None:
    if isinstance(agent, Animal):
        body = agent.body
        # It vomits whatever would take a store above HIGH.
        stores = {name: (level, HIGH) for name, level in body.stores.items()}
        others = {"temperature": (body.temperature, 1), "cleanliness": (body.cleanliness, 1)}
        return {
            name: Number(float(level), partial(_set_level, agent, name), 0, most)
            for name, (level, most) in (stores | others).items()
        }
    if isinstance(agent, Source):
        return {"amount": Number(float(agent.value), partial(_set_amount, agent), 0, agent.full)}
    return {} if isinstance(agent, Place | Wanderer) else None


def reseed(model: TyrrellModel, seed: int) -> None:
    """The model's own dice have been reseeded by now, and the mind's follow from those."""
    model.animal.reseed(model.random.getrandbits(64))


def _set_level(animal: Animal, name: str, level: float) -> None:
    if name in animal.body.stores:
        animal.body.stores[name] = level
    else:
        setattr(animal.body, name, level)
    animal.model.state = animal.body.state


def _set_amount(source: Source, amount: float) -> None:
    source.consumed = source.full - amount
