"""Small worlds for tests: staged ones that hold just what a test puts there, and lively ones."""

from hypothesis import strategies as st

from noah_mesa import Animal, Gender, NoahModel, Rules, Strategy

MALE, FEMALE = Gender.MALE, Gender.FEMALE
ARK = (30, 30)


class Puppet(Strategy):
    """Does what the test tells it to, and keeps all that it is told."""

    def __init__(self, briefing):
        super().__init__(briefing)
        self.byte = self.goal = None
        self.keep = lambda encounter: encounter.flock
        self.view = self.heard = self.encounter = None

    def signal(self, view):
        self.view = view
        return self.byte

    def move(self, view, heard):
        self.view, self.heard = view, heard
        return self.goal

    def choose(self, encounter):
        self.encounter = encounter
        return self.keep(encounter)


class Chaotic(Strategy):
    """Signals, walks into walls, stands on cell edges, grabs and releases, all at random."""

    def __init__(self, briefing):
        super().__init__(briefing)
        self.told = []

    def signal(self, view):
        self.told = [view]
        return self.briefing.rng.choice([None, 0, self.briefing.rng.randrange(256)])

    def move(self, view, heard):
        self.told += [view, heard]
        rng, size = self.briefing.rng, self.briefing.rules.map_size
        anywhere = rng.uniform(-size, 2 * size), rng.uniform(-size, 2 * size)
        corner = tuple(round(at) + rng.randint(-1, 1) for at in view.position)
        return rng.choice([None, anywhere, anywhere, corner, self.briefing.ark])

    def choose(self, encounter):
        self.told.append(encounter)
        rng, offered = self.briefing.rng, encounter.flock + encounter.here
        most = min(len(offered), self.briefing.rules.flock_size)
        return rng.sample(offered, rng.choice([most, rng.randint(0, most)]))


def stage(helpers=1, *, strategy=Puppet, turns=None, fast=True, seed=1, **rules):
    """A map with room for five species and no animals on it. Animals put there stand still."""
    rules = {"map_size": 40, "rain_warning": 20, "animal_move_probability": 0} | rules
    model = NoahModel(
        helpers=helpers,
        populations=[2] * 5,
        ark=ARK,
        turns=turns,
        rules=Rules(**rules),
        strategy=strategy,
        seed=seed,
        fast=fast,
    )
    for animal in animals(model):
        animal.remove()
    return model


def person(model, person_id, at=None):
    """The person with this id, moved to `at` if that is given."""
    (found,) = (agent for agent in model.agents if getattr(agent, "id", None) == person_id)
    if at is not None:
        found.position = float(at[0]), float(at[1])
    return found


def put(model, cell, species=0, gender=MALE):
    animal = Animal(model, species, gender)
    model.grid.place_agent(animal, cell)
    return animal


def give(helper, *kinds):
    """Play a turn in which the helper obtains new animals of these (species, gender)."""
    given = [put(helper.model, helper.pos, *kind) for kind in kinds]
    usual, helper.strategy.keep = helper.strategy.keep, take_all
    helper.model.step()
    helper.strategy.keep = usual
    return given


def take_all(encounter):
    return encounter.flock + encounter.here


def kinds(seen):
    return [(animal.species, animal.gender) for animal in seen]


def animals(model):
    return [agent for agent in model.agents if isinstance(agent, Animal)]


def lively(model_class=NoahModel, **changes):
    """A crowded little game in which every kind of event happens."""
    arguments = {
        "helpers": 4,
        "populations": [2, 6, 20, 40],
        "ark": (3, 4),
        "turns": 60,
        "rules": Rules(map_size=10, rain_warning=20),
        "strategy": Chaotic,
        "seed": 1,
    }
    return model_class(**arguments | changes)


def play(model, turns=None):
    if turns is None:
        model.run_model()
    for _ in range(turns or 0):
        model.step()
    return model


def history(model):
    """All that has happened in a game, timing aside, in a form that compares with ==."""
    return {
        name: table.drop(columns="thinking_seconds", errors="ignore").to_csv()
        for name, table in model.tables.items()
    }


@st.composite
def crowded_worlds(draw):
    """Arguments that both `NoahModel` and the stock-Mesa model take."""
    size = draw(st.integers(2, 14))
    rules = Rules(
        map_size=size,
        sight=draw(st.sampled_from([5, 0, 1, 2.5])),
        speed=draw(st.sampled_from([1, 0.4, 3])),
        flock_size=draw(st.sampled_from([4, 1, 7])),
        animal_move_probability=draw(st.sampled_from([0.5, 0, 0.3, 1])),
        rain_warning=10,
    )
    return {
        "helpers": draw(st.integers(1, 5)),
        "populations": draw(st.lists(st.integers(2, 20), min_size=1, max_size=5)),
        "ark": draw(st.tuples(*[st.integers(0, size - 1)] * 2)),
        "turns": draw(st.integers(20, 30)),
        "rules": rules,
        "seed": draw(st.integers(0, 2**32)),
    }
