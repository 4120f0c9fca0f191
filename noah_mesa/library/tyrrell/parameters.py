"""The numbers that the source does not give. All of them are our own choices.

Those that it does give stand in the code, beside the rules that use them.
"""

from dataclasses import dataclass
from typing import Any

from noah_mesa.core.parameters import option


def _ours(topic: str) -> Any:
    def declare(default: float, doc: str, low: float = 0, high: float = 1, **more: Any) -> Any:
        """A slider runs to four times the default, unless that is more than is allowed."""
        usual = low, min(high, 4 * default)
        return option(
            default, doc, **{"low": low, "high": high, "usual": usual} | more, topic=topic
        )

    return declare


_main, _land, _body = _ours(""), _ours("Places and weather"), _ours("Body")
_wild, _senses, _map = _ours("Other animals"), _ours("Perception"), _ours("Navigation")


@dataclass(frozen=True)
class Parameters:
    days: int = _main(20, "the longest life", 1, 200, usual=(1, 60), is_size=True)
    misperception: float = _main(0.04, "the chance of an error, for each cell of distance")
    drift: float = _main(0.06, "the standard error of its reckoning, for each cell that it moves")
    failure: float = _main(0.02, "the chance that an action fails")
    feline_arrivals: float = _main(1.0, "packs of feline predators that come in a day", 0, 100)
    avian_arrivals: float = _main(1.5, "avian predators that come in a day", 0, 100)
    mate_arrivals: float = _main(8.0, "mates that come in a day", 0, 100)

    landmarks: int = _land(15, "how many landmarks there are", 0, 100)
    poorest: float = _land(0.3, "what the poorest source holds at best; the richest holds 1")
    leanest: float = _land(0.4, "the share that a source holds in a drought, or out of season")
    fruit_days: float = _land(4.0, "the length of a fruit's cycle", 0.1, 1000)
    rain_chance: float = _land(0.5, "the chance of rain on a day")
    rain_days: int = _land(3, "for how many days rain feeds cereal and water", 1, 100)
    daily_swing: float = _land(0.25, "how much warmer noon is than the day's mean")
    weather_swing: float = _land(0.1, "the most by which a day's mean differs from 0.5")
    toxin_shows: float = _land(0.5, "the chance that a toxic source looks toxic")
    cover_protection: float = _land(0.8, "how thick cover is: it hides, protects and blocks sight")
    shade_protection: float = _land(0.4, "how thick shade is")
    fruit_protection: float = _land(0.3, "how thick fruit is")
    shelter: float = _land(0.7, "the share of heat or cold that cover and shade keep off")

    fat_use: float = _body(0.22, "the fat that a day of walking uses", 0, 10)
    carbohydrate_use: float = _body(0.36, "the carbohydrate that it uses", 0, 10)
    protein_use: float = _body(0.14, "the protein that it uses", 0, 10)
    water_use: float = _body(0.35, "the water that it uses", 0, 10)
    sleep_effort: float = _body(0.3, "the effort of sleep, where walking is 1", 0, 10)
    rest_effort: float = _body(0.6, "the effort of resting and freezing", 0, 10)
    hard_effort: float = _body(2.5, "the effort of moving fast, pouncing and mating", 0, 10)
    effort_heat: float = _body(0.1, "how much a unit of effort warms it")
    warming: float = _body(0.04, "the share of the way that its temperature moves in a step")
    mouthful: float = _body(0.08, "what it eats or drinks in a step")
    prey_meal: float = _body(0.3, "the food in one prey")
    vomit_harm: float = _body(0.05, "the health that vomiting costs")
    food_toxin: float = _body(0.2, "the most health that toxic food costs")
    toxin_delay: int = _body(50, "the steps until a toxin acts", 1, 10_000)
    healing: float = _body(0.3, "the health that injuries give back in a day", 0, 10)
    incapacitated: float = _body(0.2, "the health below which more actions fail")
    dying_failure: float = _body(0.5, "the chance that an action fails at a health of 0")

    mates: int = _wild(4, "how many mates there are at first", 0, 200)
    prey_arrivals: float = _wild(50.0, "prey that come in a day", 0, 500)
    irrelevant_arrivals: float = _wild(
        1.0, "packs of irrelevant animals that come in a day", 0, 100
    )
    leaving: float = _wild(0.2, "the chance that one who walks into the edge leaves")
    turning: float = _wild(0.25, "the chance that a wanderer turns as it moves")
    pace: float = _wild(0.25, "the cells that a wanderer moves in a step")
    feline_speed: float = _wild(1.0, "the cells that a chasing feline moves in a step", 0, 3)
    avian_speed: float = _wild(1.4, "the same for an avian predator", 0, 3)
    avian_harm: float = _wild(1.25, "how many times a feline's harm an avian predator does", 1, 10)
    spotting: float = _wild(0.25, "the chance in a step that a predator spots it in the open")
    freeze_visibility: float = _wild(0.2, "how visible it is when it freezes; otherwise 1")
    losing: float = _wild(0.5, "the chance in a step that a predator loses one who is invisible")
    predator_pause: int = _wild(30, "the steps after an attack without another", 0, 10_000)
    escape: float = _wild(0.5, "its chance to escape an attack in the open, if it is awake")
    running_escape: float = _wild(0.8, "the same while it moves fast")
    pounce_success: float = _wild(0.5, "the chance that a pounce catches prey")
    heat_steps: int = _wild(200, "the mean steps until a mate's mood is drawn anew", 1, 100_000)
    mate_patience: int = _wild(5, "the steps for which a courted mate waits", 1, 10_000)

    sight: float = _senses(2.3, "how far it sees unless it looks, which reaches 3 cells", 0, 3)
    scan_errors: float = _senses(0.5, "what errors are multiplied by when it looks around")
    gaze_errors: float = _senses(0.2, "the same in the direction in which it looks")
    busy_errors: float = _senses(2.0, "the same while it runs, feeds, cleans or courts", 1, 100)
    ill_errors: float = _senses(3.0, "the same at a health of 0", 1, 100)
    obscuring: float = _senses(0.6, "the chance that the thickest vegetation hides what is behind")
    confusion: float = _senses(0.2, "the share of errors in which it sees another kind of thing")
    phantoms: float = _senses(0.02, "the chance to see what is not there, as a share of errors")
    feeling_noise: float = _senses(0.01, "the standard error of its feelings")

    memory_size: int = _map(100, "the most places that it remembers", 0, 1000)
    memory_days: float = _map(2.0, "the days in which a memory loses half its strength", 0.01, 1000)
    faintest: float = _map(0.05, "the strength below which a memory is lost")
    blur: float = _map(0.2, "the standard error that a day adds to a remembered position", 0, 10)
    visit_gap: int = _map(20, "the steps after which seeing a place is a new visit", 1, 10_000)
