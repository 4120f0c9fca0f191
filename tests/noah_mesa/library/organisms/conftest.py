import pytest

from noah_mesa import OrganismsModel
from noah_mesa.library.organisms import STAY, Brain


class Puppet(Brain):
    """Gives the answers in its `plan`, and then stays. It keeps all that it has seen."""

    def __init__(self, briefing):
        super().__init__(briefing)
        self.plan, self.views = [], []

    def act(self, view):
        self.views.append(view)
        return self.plan.pop(0) if self.plan else STAY


class Stage:
    """An empty world of 7 x 5 cells, in which no food comes unless the test asks for that."""

    def __init__(self, strategy=Puppet, **parameters):
        still = {"width": 7, "height": 5, "food_appears": 0, "food_doubles": 0, "seed": 1}
        self.model = OrganismsModel(strategy, **still | parameters)
        self.food, self.step = self.model.food, self.model.step
        self.model.agents.do("remove")

    def put(self, at, energy, *plan):
        model = self.model
        organism = model.organism_class(model, model.species[0], model.grid[at], energy)
        organism.brain.plan = list(plan)
        return organism

    def at(self, cell):
        return next(iter(self.model.grid[cell].agents), None)

    @property
    def energies(self):
        return {one.cell.coordinate: one.energy for one in self.model.agents}


@pytest.fixture
def stage():
    return Stage
