"""Changes to a running model of the library: by a list, by hand, and in a student's own form."""

import shutil
from dataclasses import dataclass, fields, replace
from pathlib import Path

import pytest

import noah_mesa
from noah_mesa import OrganismsModel, Spec, StrategyError, TyrrellModel, animate
from noah_mesa.library.organisms import STAY, Brain, buttons
from noah_mesa.library.tyrrell import buttons as wild_buttons

POND = {"width": 8, "height": 8, "rounds": 60, "food_appears": 0.05, "rivals": ["farmer"]}
POND_FLAGS = "--model organisms --param width=8 --param height=8 --param rounds=60 "
POND_FLAGS += "--param food_appears=0.05 --param rivals=farmer"


def pond(**more):
    return OrganismsModel(seed=1, **POND | more)


def wild(**more):
    """At sunrise, when the animal wakes."""
    model = TyrrellModel("priorities", seed=1, days=1, **more)
    model.run_for(110)
    return model


def change(model, **values):
    model.parameters = replace(model.parameters, **values)


def state(model):
    table = model.datacollector.get_model_vars_dataframe().to_csv()
    return table, [(one.unique_id, one.cell.coordinate) for one in model.agents]


def played(model, steps, *changes):
    animate(model, steps, frames=2, change_list=changes)
    return model


def by_id(model, number):
    return next(one for one in model.agents if one.unique_id == number)


def thirsty(model):
    model.animal.body.stores["water"] = 0.1


@pytest.mark.parametrize(
    ("make", "step", "line", "by_hand"),
    [
        (pond, 20, "food_appears=0.3", lambda m: change(m, food_appears=0.3)),
        (pond, 20, "max_energy=150", lambda m: change(m, max_energy=150)),
        (pond, 20, "cull(share=0.4)", lambda m: buttons.cull(m, 0.4)),
        (pond, 20, "drop_food(cell=[1, 2], units=9)", lambda m: buttons.drop_food(m, (1, 2), 9)),
        (pond, 0, "release(cell=[1, 2], brain=1)", lambda m: buttons.release(m, (1, 2), 1)),
        (pond, 0, "agent 0 energy=5", lambda m: setattr(by_id(m, 0), "energy", 5)),
        (wild, 115, "water_use=5", lambda m: change(m, water_use=5)),
        (wild, 115, "dry_up(share=1)", lambda m: wild_buttons.dry_up(m, 1)),
        (wild, 115, "carry_animal(cell=[1, 2])", lambda m: wild_buttons.carry_animal(m, (1, 2))),
        (
            wild,
            115,
            "release_predators(cell=[9, 9], count=3, kind='avian')",
            lambda m: wild_buttons.release_predators(m, (9, 9), 3, "avian"),
        ),
        (wild, 115, "agent {animal} water=0.1", thirsty),
    ],
)
def test_a_listed_change_is_the_one_made_by_hand(make, step, line, by_hand):
    listed, handled, unchanged = make(), make(), make()
    line = line.format(animal=listed.animal.unique_id if make is wild else None)
    end = step + 40
    played(listed, end - listed.steps, f"{step}: {line}")
    handled.run_until(step)
    by_hand(handled)
    handled.run_until(end)
    unchanged.run_until(end)
    assert state(listed) == state(handled) != state(unchanged)


@pytest.mark.parametrize("kind", [OrganismsModel, TyrrellModel])
def test_each_parameter_is_live_or_has_a_reason(kind):
    live, fixed = kind.spec.live, kind.spec.fixed
    assert sorted([*live, *fixed]) == sorted(field.name for field in fields(kind.Parameters))
    assert not any("`live`" in why for why in fixed.values())


def test_tyrrells_world_keeps_none_of_the_old_parameters():
    """A change before the first step gives the run that began with those values."""
    first = {"rain_chance", "weather_swing", "feeling_noise", "leanest", "fruit_days"}
    first |= {"cover_protection", "shade_protection", "fruit_protection"}  # all in its first view
    usual = vars(TyrrellModel.Parameters())
    values = {name: usual[name] * 2 for name in TyrrellModel.spec.live if name not in first}
    values = {name: min(v, TyrrellModel.spec.parameters[name].high) for name, v in values.items()}
    changed, built = TyrrellModel(seed=2), TyrrellModel(seed=2, **values)
    change(changed, **values)
    for model in changed, built:
        model.run_for(200)
    assert state(changed) == state(built)

    change(changed, cover_protection=0.1, shelter=0.2, rain_chance=0, weather_swing=0)
    cover = next(one for one in changed.places.values() if one.kind == "cover")
    assert (cover.thickness, cover.protection, cover.shelter) == (0.1, 0.1, 0.2)
    for _ in range(3):
        changed.sky.new_day()
    assert (changed.sky.wetness, changed.sky.mean_temperature) == (0, 0.5)


def test_fruit_goes_on_from_where_its_cycle_is():
    model = wild()
    before = [source.value for source in model.sources]
    change(model, fruit_days=0.3)
    assert [source.value for source in model.sources] == pytest.approx(before)


@pytest.mark.parametrize("end", ["low", "high"])
@pytest.mark.parametrize(
    ("make", "steps"),
    [
        (lambda: pond(rivals=["random", "black_plague", "purple_pestilence", "farmer"]), 8),
        (wild, 2),
    ],
    ids=["organisms", "tyrrell"],
)
def test_each_live_parameter_can_take_its_extremes(make, steps, end):
    model = make()
    for name in model.spec.live:
        model = model if model.running else make()
        one, now = model.spec.parameters[name], model.steps
        played(model, steps, f"{now}: {name}={getattr(one, end)}")
        assert getattr(model.parameters, name) == getattr(one, end)
        change(model, **{name: one.default})


def test_what_is_over_a_lowered_limit_is_lost_at_once():
    model = pond()
    buttons.drop_food(model, (1, 2), 100)
    assert model.food[1, 2] == 80
    change(model, max_food=7, max_energy=120)
    assert (model.food.sum(), model.agents.get("energy")) == (7, [120, 120])


@pytest.mark.parametrize(
    ("values", "problem"),
    [
        ({"food_appears": 2, "move_cost": 5}, "food_appears: must be .* from 0 to 1, not 2"),
        ({"move_cost": 2.5}, "move_cost: must be a whole number"),
        ({"width": 9}, "width: cannot change in mid-run: the grid is made from it"),
    ],
)
def test_a_bad_change_by_hand_changes_nothing(values, problem):
    model = pond()
    with pytest.raises(ValueError, match=problem):
        change(model, **values)
    with pytest.raises(ValueError, match=r"dataclasses\.replace"):
        model.parameters = values
    assert model.parameters == pond().parameters


class Attentive(Brain):
    def __init__(self, briefing):
        super().__init__(briefing)
        self.news = []

    def rules_changed(self, old):
        self.news.append((old.move_cost, self.briefing.move_cost))
        self.byte = 255 // (self.briefing.move_cost - 1)


def test_a_brain_is_told_only_of_what_its_briefing_holds():
    model = pond(strategy=Attentive)
    played(model, 5, "1: food_appears=0", "2: move_cost=4", "3: move_cost=4", "4: move_cost=6")
    assert (by_id(model, 0).brain.news, by_id(model, 0).byte) == ([(10, 4), (4, 6)], 51)
    with pytest.raises(StrategyError, match=r"step 5: rules_changed\(\) raised ZeroDivisionError"):
        change(model, move_cost=1)


def test_a_brain_that_skips_the_usual_init_can_be_told():
    class Bare(Brain):
        def __init__(self, briefing):
            pass

        def act(self, view):
            return STAY

    model = played(pond(strategy=Bare), 2, "1: move_cost=4", "1: luck 1")
    assert by_id(model, 0).brain.briefing.move_cost == 4


@pytest.mark.parametrize(
    ("make", "own"),
    [(pond, lambda m: by_id(m, 0).brain), (lambda: TyrrellModel(seed=1), lambda m: m.animal.mind)],
    ids=["organisms", "tyrrell"],
)
def test_other_luck_reaches_every_generator(make, own):
    def draws(*changes):
        model = played(make(), 1, *changes)
        return model.random.random(), model.rng.random(), own(model).rng.random()

    assert draws("0: luck 1") == draws("0: luck 1")
    assert len({*draws(), *draws("0: luck 1"), *draws("0: luck 2")}) == 9


def test_the_buttons_of_organisms():
    model = pond()
    assert buttons.release(model, (1, 2), 1) == "Organism 2 is a new farmer on (1, 2)."
    buttons.release(model, (1, 3))
    assert [species.population for species in model.species] == [2, 2]
    assert buttons.cull(model, 0.75) == "It killed 3 of 4 organisms."
    assert sum(species.population for species in model.species) == len(model.agents) == 1


def test_the_buttons_of_tyrrell():
    model, twin = wild(), wild()
    assert wild_buttons.dry_up(model, 0.25).startswith("It dried up ")
    water = [one.value for one in model.sources if one.kind == "water"]
    assert water.count(0) == round(len(water) / 4)
    assert model.random.getstate() == twin.random.getstate()

    wild_buttons.carry_animal(model, (1, 2))
    assert model.animal.cell.coordinate == (1, 2)
    assert model.animal.navigation.x == twin.animal.navigation.x

    wild_buttons.release_predators(model, (9, 9), 3, "avian")
    assert [one.kind for one in model.grid[9, 9].agents].count("avian") == 3
    with pytest.raises(ValueError, match=r"count: the map has room for only 19\d avian"):
        wild_buttons.release_predators(model, (9, 9), 200, "avian")


def test_the_edits_of_tyrrell():
    model = wild(fat_use=0, warming=0)
    animal, source = model.animal.unique_id, model.sources[-1]
    edits = [f"{animal} fat=0.3", f"{animal} temperature=0.7", f"{animal} cleanliness=0.5"]
    played(model, 1, *(f"110: agent {one}" for one in [*edits, f"{source.unique_id} amount=0.1"]))
    assert (model.state.fat, model.state.temperature) == (0.3, 0.7)
    assert (model.state.cleanliness, source.value) == pytest.approx((0.5, 0.1), abs=0.005)


@pytest.mark.parametrize(
    ("make", "line", "problem"),
    [
        (pond, "rounds=9", "cannot change in mid-run: the length of a run is set as it starts"),
        (pond, "cull(share=1.5)", "share: must be .* from 0 to 1"),
        (pond, "drop_food(cell=[8, 0])", "has no cell"),
        (pond, "drop_food(cell=[1, 0], units=2.5)", "units: must be a whole number"),
        (pond, "release(cell=[1, 2], brain=2)", "brain: must be a whole number from 0 to 1"),
        (pond, "release(cell=[1, 2])", r"\(1, 2\) is occupied"),
        (pond, "agent 0 energy=501", "energy: must be a whole number from 1 to 500"),
        (pond, "agent 0 byte=300", "'byte' is not a number of it"),
        (wild, "mates=9", "Change mate_arrivals"),
        (wild, "release_predators(cell=[1, 2], kind='cow')", "'cow' is not a choice"),
        (wild, "agent 0 amount=1.5", "amount: must be a number from 0 to 0"),
        (wild, "agent {last} water=0.8", "water: must be a number from 0 to 0.75"),
        (wild, "agent {den} shelter=0", "has no number that can be edited"),
    ],
)
def test_what_cannot_be_done_is_refused(make, line, problem):
    model = make()
    if make is pond:
        buttons.release(model, (1, 2))
    else:
        line = line.format(last=model.animal.unique_id, den=model.animal.den.agents[0].unique_id)
    with pytest.raises(ValueError, match=problem):
        played(model, 1, f"{model.steps}: {line}")


@pytest.mark.parametrize(
    ("flags", "changes"),
    [
        (POND_FLAGS, ["0: agent 1 energy=9", "9: move_cost=3", "20: cull()", "30: luck 2"]),
        ("--model tyrrell --steps 130", ["9: fat_use=3", "20: dry_up()", "100: luck 2"]),
    ],
    ids=["organisms", "tyrrell"],
)
def test_a_run_folder_replays_its_changes(noah, flags, changes):
    lines = " ".join(f"--change '{one}'" for one in changes)
    first = noah.outcome(f"{flags} --seed 1 {lines} --out first", rules="")
    assert noah.outcome("first --out again", rules="") == first
    assert noah(f"run {flags} --seed 1 --out plain").status == 0
    tables = [Path(one, "steps.csv").read_text() for one in ("first", "again", "plain")]
    assert tables[0] == tables[1] != tables[2]


class Taxed(OrganismsModel):
    spec = Spec(live=["tax"], fixed={"max_food": "the barns are built for it"})

    @dataclass(frozen=True)
    class Parameters(OrganismsModel.Parameters):
        tax: int = 0
        energy: int = 1  # an organism has an attribute of this name

    def step(self):
        for organism in self.agents:
            organism.energy -= self.parameters.tax
        super().step()


def test_a_subclass_says_which_of_its_own_parameters_are_live():
    model = played(Taxed(seed=1, food_appears=0, strategy=Brain), 3, "1: tax=20", "2: move_cost=3")
    assert (model.agents.get("energy"), model.parameters.move_cost) == ([457], 3)
    with pytest.raises(ValueError, match=r"energy: cannot change .* does not name it in `live`"):
        played(model, 1, "3: energy=5")
    with pytest.raises(ValueError, match="the barns are built for it"):
        change(model, max_food=5)
    change(model, energy=5)  # its author knows best
    assert model.parameters.energy == 5


def test_a_copy_with_a_further_parameter_and_button(noah):
    shutil.copytree(Path(noah_mesa.__file__).parent / "library" / "organisms", "copy")
    with Path("copy/parameters.py").open("a") as file:
        file.write("    tax: int = 0\n")
    with Path("copy/buttons.py").open("a") as file:
        file.write(
            "from dataclasses import replace\n"
            "def famine(model): model.parameters = replace(model.parameters, food_appears=0)\n"
            "BUTTONS['famine'] = famine\n"
        )
    flags = f"{POND_FLAGS} --seed 1 --change '9: move_cost=3' --change '9: cull()'"
    copied = flags.replace("organisms", "copy")
    assert "does not name it in `live`" in noah.refusal(f"run {copied} --change '9: tax=1'")
    noah.outcome(f"{flags} --change '20: food_appears=0' --out ours", rules="")
    noah.outcome(f"{copied} --change '20: famine' --out copied", rules="")
    assert Path("ours/steps.csv").read_text() == Path("copied/steps.csv").read_text()
    noah.outcome("copied --trust --out again", rules="")
    assert Path("again/steps.csv").read_text() == Path("copied/steps.csv").read_text()
