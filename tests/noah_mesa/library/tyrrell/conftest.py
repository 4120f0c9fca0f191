import pytest

from noah_mesa import TyrrellModel
from noah_mesa.library.tyrrell import Action, Kind, Mind
from noah_mesa.library.tyrrell.places import Cereal, Fruit, Place, Water
from noah_mesa.library.tyrrell.wildlife import Wanderer

MIDDLE, NOON = 12, 250
STILL = dict.fromkeys(
    [
        *("misperception", "drift", "failure", "feeling_noise", "phantoms", "blur", "healing"),
        *(f"{kind}_arrivals" for kind in ("prey", "irrelevant", "feline", "avian", "mate")),
        *(f"{store}_use" for store in ("fat", "carbohydrate", "protein", "water")),
        *("pace", "warming"),
    ],
    0,
)


class Puppet(Mind):
    order = Action.REST

    def act(self, view):
        return self.order


def _wanderers(kind=Wanderer):
    for one in kind.__subclasses__():
        yield one
        yield from _wanderers(one)


class Stage:
    """A bare world at noon, with the animal in the middle. Nothing errs, moves, comes or runs low.

    A test turns on what it is about. Cells are given from the middle, and the den is at -5, 0.
    """

    def __init__(self, strategy=Puppet, seed=1, **parameters):
        self.model = model = TyrrellModel(strategy, seed=seed, **STILL | parameters)
        self.animal, self.body = model.animal, model.animal.body
        for other in [*model.wildlife, *model.places.values()]:
            other.remove()
        model.places.clear()
        model.sources.clear()
        model.sky.clock = NOON
        self.animal.den = self.put(Kind.DEN, -5, 0).cell
        self.way = self.animal.navigation
        self.way.den = self.animal.den.coordinate
        self.way.memories.clear()
        self.set_down(0, 0)

    def set_down(self, x, y):
        self.animal.cell = self.model.grid[MIDDLE + x, MIDDLE + y]
        self.way.x, self.way.y = x + 5, y

    def put(self, kind, x=0, y=0, **state):
        cell = self.model.grid[MIDDLE + x, MIDDLE + y]
        animals = {one.kind: one for one in _wanderers() if "kind" in vars(one)}
        if kind in animals:
            thing = animals[kind](self.model, cell)
        elif source := {Kind.WATER: Water, Kind.CEREAL: Cereal, Kind.FRUIT: Fruit}.get(kind):
            self.model.sources.append(thing := source(self.model, cell, kind))
            thing.is_toxic, thing.richness = False, 1
        else:
            thing = Place(self.model, cell, kind)
        vars(thing).update(state)
        return thing

    def do(self, *actions):
        """A step for each. It gives the view after the last."""
        for self.animal.mind.order in actions:
            self.model.step()
        return self.animal.view

    @property
    def at(self):
        x, y = self.animal.cell.coordinate
        return x - MIDDLE, y - MIDDLE

    def harms(self, event, times=3000):
        """For each of many such events, the harm that heals and the harm that stays."""
        found = []
        for _ in range(times):
            event()
            found.append((sum(self.body.wounds.values()), sum(self.body.scars.values())))
            self.body.wounds.clear()
            self.body.scars.clear()
        return zip(*found, strict=True)


@pytest.fixture
def stage():
    return Stage
