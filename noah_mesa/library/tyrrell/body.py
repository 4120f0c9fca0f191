"""The animal's stores, its temperature, its cleanliness, and the health that follows from them."""

from collections import Counter, defaultdict
from random import Random

from .mind import Feelings, Kind
from .parameters import Parameters
from .sky import STEPS_A_DAY

LOW, HIGH = 0.25, 0.75
#: What a unit of each adds to the stores.
CONTENTS = {
    Kind.CEREAL: {"fat": 0.27, "carbohydrate": 0.55, "protein": 0.18},
    Kind.FRUIT: {"fat": 0.35, "carbohydrate": 0.47, "protein": 0.18},
    Kind.PREY: {"fat": 0.40, "carbohydrate": 0.30, "protein": 0.30},
    Kind.WATER: {"water": 1.0},
}


class Body:
    def __init__(self, parameters: Parameters, random: Random) -> None:
        self.parameters, self.random = parameters, random
        self.stores = dict.fromkeys(("fat", "carbohydrate", "protein", "water"), 0.5)
        self.temperature = 0.5
        self.cleanliness = 1.0
        #: The health that each cause has taken. Wounds heal, and scars do not.
        self.wounds: dict[str, float] = defaultdict(float)
        self.scars: dict[str, float] = defaultdict(float)
        self.toxins: list[tuple[int, float]] = []  # the steps until each acts, and its harm

    @property
    def burdens(self) -> Counter[str]:
        """What each cause takes from its health now. A need takes nothing once it is met."""
        fat, carbohydrate, protein, water = self.stores.values()
        burdens: Counter[str] = Counter()
        burdens.update(
            {
                "hunger": _lack(fat) + _lack(carbohydrate) + _lack(protein),
                "thirst": _lack(water),
                "cold": _lack(self.temperature),
                "heat": _lack(1 - self.temperature),
                "dirt": (1 - self.cleanliness) / 2,
            }
        )
        burdens.update(self.wounds)
        burdens.update(self.scars)
        return burdens

    @property
    def health(self) -> float:
        return max(0, 1 - self.burdens.total())

    @property
    def state(self) -> Feelings:
        """As it truly is."""
        fat, carbohydrate, protein, water = self.stores.values()
        rest = self.temperature, self.cleanliness, self.health
        return Feelings(fat, carbohydrate, protein, water, *rest)

    def live(self, effort: float, outside: float) -> None:
        """One step, at this effort and in surroundings of this temperature."""
        ours = self.parameters
        uses = ours.fat_use, ours.carbohydrate_use, ours.protein_use, ours.water_use
        for name, use in zip(self.stores, uses, strict=True):
            self.stores[name] = max(0, self.stores[name] - effort * use / STEPS_A_DAY)
        change = ours.warming * (outside + ours.effort_heat * (effort - 1) - self.temperature)
        self.temperature = min(1, max(0, self.temperature + change))
        self.cleanliness = max(0, self.cleanliness - self.random.uniform(0, 0.002))

        if hurt := sum(self.wounds.values()):
            for cause in self.wounds:
                self.wounds[cause] *= max(0, 1 - ours.healing / STEPS_A_DAY / hurt)
        for harm in (harm for steps, harm in self.toxins if steps == 0):
            self.wound("toxin", harm)
        self.toxins = [(steps - 1, harm) for steps, harm in self.toxins if steps]

    def swallow(self, kind: Kind, amount: float, is_toxic: bool = False) -> None:
        for name, share in CONTENTS[kind].items():
            self.stores[name] += share * amount
        if max(self.stores.values()) > HIGH:
            self.stores = {name: min(HIGH, level) for name, level in self.stores.items()}
            self.wound("vomiting", self.parameters.vomit_harm)
        if is_toxic and amount:
            worst = 0.2 if kind is Kind.WATER else self.parameters.food_toxin
            self.toxins.append((self.parameters.toxin_delay, self.random.uniform(0, worst)))

    def clean(self) -> None:
        self.cleanliness += 0.15 * (1 - self.cleanliness)

    def wound(self, cause: str, harm: float) -> None:
        self.wounds[cause] += harm

    def maim(self, cause: str, harm: float) -> None:
        self.scars[cause] += harm


def _lack(level: float) -> float:
    """From 0 at a level of 0.25 or more, to 1 at a level of 0."""
    return ((LOW - level) / LOW) ** 2 if level < LOW else 0
