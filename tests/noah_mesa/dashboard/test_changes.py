import gc
import json
import os
import random
import threading
import weakref
from dataclasses import replace
from urllib.parse import parse_qs, urlencode

import mesa
import numpy as np
import pytest
from playwright.sync_api import expect

from noah_mesa import NoahModel, OrganismsModel, Rules, Spec, replay, sweep
from noah_mesa.core.setup import Setup
from noah_mesa.core.spec import spec_of
from noah_mesa.dashboard.choose.recipes import scenario_file
from noah_mesa.dashboard.launch import launch_of
from noah_mesa.dashboard.tab import Tab
from noah_mesa.model.buttons import carry_home, move_pair, send_helpers
from noah_mesa.spec import Button, InputError, Outcome

SMALL = "map_size=60&rain_warning=60&turns=120&helpers=3&species=4&commonest=20&seed=1"

pytestmark = pytest.mark.usefixtures("quick_collections")


def small_game():
    rules = Rules(map_size=60, rain_warning=60)
    return NoahModel(helpers=3, populations=[2, 4, 9, 20], turns=120, seed=1, rules=rules)


def set_rules(model, **rules):
    model.rules = replace(model.rules, **rules)


class Run:
    """A tab on the server alone. Each method waits until the player has done what it asks."""

    def __init__(self, tab, until):
        self.tab, self._until = tab, until

    @property
    def showing(self):
        done = []
        self.tab.player.apply(lambda _: done.append(self.tab.showing.number))
        self._until(lambda: done and self.tab.showing.number > done[0])
        self.tab.player.apply(done.append)  # by now the tab has followed that showing
        self._until(lambda: len(done) > 1)
        return self.tab.showing

    @property
    def lines(self):
        return self.showing.choices.change_list

    @property
    def answer(self):
        return self.showing.changes.answer.words

    def steps(self, count):
        for _ in range(count):
            self.tab.player.step()

    def finish(self):
        self.tab.player.run_to_end()
        self._until(lambda: self.showing.at_end)
        assert {frame.failure for frame in self.showing.frames} == {""}

    def do(self, deed, *given):
        self.tab.player.do(lambda hand: getattr(hand, deed)(*given))

    def other(self, words):
        return next(key for key, one in self.showing.changes.others.items() if one == words)

    def table(self, name):
        return self.showing and self.tab.player.table(name)

    def effect(self, step):
        self.tab.player.apply(lambda timeline: self.tab.effect.measure(timeline.futures, step))
        self._until(lambda: self.showing and self.tab.effect.picture.value.get("busy") is False)
        return self.tab.effect.picture.value


@pytest.fixture
def start(open_model, until):
    def start_(model=None, query=SMALL, view="watch"):
        tab = open_model(model, query, view)
        tab.curve.switch(False)
        return Run(tab, until)

    return start_


class Bank(mesa.Model):
    spec = Spec(
        outcomes={"savings": Outcome("savings", limits=(0, np.inf))},
        buttons={"note": Button(lambda model, text="hello": text)},
    )

    def __init__(self, wage=1.0, gift=0.0, owner="me", size=3, rng=None):
        super().__init__(rng=rng)
        self.wage, self.gift, self.owner, self.savings = wage, gift, owner, gift
        self.datacollector = mesa.DataCollector({"savings": "savings"})

    def step(self):
        self.savings += self.wage * self.luck()
        self.datacollector.collect(self)

    def luck(self):
        return self.random.random()


class Casino(Bank):
    def luck(self):
        return int.from_bytes(os.urandom(4))


class Vault(Bank):
    def __deepcopy__(self, memo):
        raise TypeError("it cannot be copied")


def test_sliders_buttons_and_edits_in_noahs_game_equal_those_made_by_hand(start):
    run, model = start(), small_game()
    run.steps(20)
    run.tab.change("sight", "9")
    run.do("press", "send_helpers", {"count": "2"})
    run.steps(10)
    run.do("press", "move_pair", {"species": "1"})
    run.tab.player.point(31.7, 30.2)
    run.do("edit", 1, "x", "4.5")
    run.steps(10)
    run.tab.change("speed", "0.5")
    run.do("press", "carry_home", {})
    run.tab.player.pick(
        0, lambda camera: camera.pick(camera.focus._replace(kind="person", number=5))
    )
    run.finish()

    model.run_for(20)
    set_rules(model, sight=9)
    send_helpers(model, 2)
    model.run_for(10)
    move_pair(model, (31, 30), 1)
    helpers = list(model.helpers)
    helpers[0].position = 4.5, helpers[0].position[1]
    model.run_for(10)
    set_rules(model, speed=0.5)
    carry_home(model, helpers[4])
    model.run_model()
    assert len(run.lines) == 6
    for name in ("turns", "events"):
        assert run.table(name).equals(model.tables[name])
    assert list(run.table("helpers")["distance"]) == model.helpers.get("distance")

    # A moment shows the world as it was then.
    for turn, (team, sight) in {19: (3, 5), 20: (5, 9)}.items():
        run.tab.player.go_exactly_to(turn)
        world = run.showing.frames[0].world
        assert (world["helpers"], world["sight"]) == (team, sight)
        assert run.tab.choices.value.world.scenario.rules.sight == sight


@pytest.mark.parametrize("is_fork", [False, True])
@pytest.mark.parametrize(
    ("name", "query", "control", "value"),
    [
        ("organisms", "rounds=30", "food_appears", 0.08),
        ("schelling", "steps=12&homophily=0.7", "homophily", 0.9),
        ("virus_on_network", "steps=12&num_nodes=60", "virus_check_frequency", 1.0),
    ],
)
def test_a_slider_of_any_model_equals_the_change_made_by_hand(
    start, name, query, control, value, is_fork
):
    run = start(name, f"seed=1&{query}")
    run.steps(9 if is_fork else 4)
    run.tab.player.go_exactly_to(4)
    run.tab.change(control, str(value))
    run.finish()

    [setup] = run.tab.kit.setups([replace(run.showing.choices, changes=())])
    tables = []
    for is_changed in (True, False):
        random.seed(1)  # the tools do so, and one example draws its network from there
        model = setup.spec.model_class(**setup.spec.keywords(setup.arguments(), 1))
        for step in range(run.showing.reached):
            if step == 4 and is_changed and isinstance(model, OrganismsModel):
                model.parameters = replace(model.parameters, **{control: value})
            elif step == 4 and is_changed:
                for holder in (one for one in (model, *model.agents) if hasattr(one, control)):
                    setattr(holder, control, value)
            model.step()
        tables.append(model.datacollector.get_model_vars_dataframe())
    assert run.table("steps")[tables[0].columns].equals(tables[0])
    assert not tables[0].equals(tables[1])


def test_what_cannot_act_says_why_and_waits_for_reset(start):
    run = start()
    run.steps(5)
    run.tab.change("map_size", "80")
    assert run.answer == "This waits for Reset: the world is made from it."
    assert run.lines == []
    assert {"sight", "map_size"} & run.showing.changes.live == {"sight"}
    run.tab.change("sight", "7")
    assert run.lines == ["5: sight=7"]
    run.tab.restore("rules")
    assert run.lines == ["5: sight=7", "5: sight=5"]
    run.tab.change("speed", "2")
    run.tab.player.reset()
    rules = run.showing.choices.world.scenario.rules
    assert (rules.speed, rules.sight, run.lines) == (2, 5, [])

    bank = start(Bank, "seed=1&steps=3")
    bank.steps(1)
    bank.tab.change("size", "4")
    assert "neither the model nor an agent has" in bank.answer
    bank.tab.change("wage", "2")
    assert "It was set on the model." in bank.answer
    bank.finish()
    bank.tab.change("wage", "3")
    assert "Go back on the timeline" in bank.answer
    assert bank.lines == ["1: wage=2"]


def test_a_fork_keeps_both_futures_and_needs_no_copy(start):
    run = start(Vault, "seed=1&steps=10")
    run.steps(6)
    run.tab.change("wage", "5")
    run.finish()
    first = list(run.table("steps")["savings"])
    run.tab.player.go_exactly_to(3)
    run.tab.change("wage", "0")
    assert (run.lines, run.showing.reached) == (["3: wage=0"], 3)

    run.do("show_beside", run.other("With wage=5 at 6"))
    run.finish()
    both = {name: list(rows) for name, rows in run.table("steps").groupby("future")["savings"]}
    assert both == {"With wage=5 at 6": first, "With wage=0 at 3": first[:3] + first[2:3] * 7}

    run.do("switch_to", run.other("With wage=5 at 6"))
    assert [side.change_list for side in run.showing.sides] == [["6: wage=5"], ["3: wage=0"]]
    assert run.tab.choices.value.values["wage"] == 5
    run.do("show_beside", run.other("Without wage=5 at 6"))
    usual = sweep(model_class=Bank, steps=10, seeds=1, out=False)["savings"][0]
    assert run.table("steps")["savings"].iloc[-1] == usual

    # The future that was left last is offered first.
    run.do("switch_to", run.other("Without wage=5 at 6"))
    run.tab.player.go_exactly_to(8)
    run.tab.change("wage", "2")
    assert next(iter(run.showing.changes.others.values())) == "Without wage=2 at 8"


def test_a_model_that_does_not_repeat_is_changed_but_gets_no_twin(start):
    run = start(Casino, "seed=1&steps=10")
    run.steps(4)
    run.tab.change("wage", "2")
    run.steps(2)
    run.do("show_beside", run.other("Without wage=2 at 4"))
    assert "went another way" in run.answer
    assert len(run.showing.frames) == 1
    picture = run.effect(4)
    assert "went another way" in picture["problem"]
    assert "points" not in picture

    run.tab.player.go_exactly_to(2)
    run.tab.change("wage", "3")
    assert "went another way" in run.answer
    assert (run.lines, run.showing.reached) == (["4: wage=2"], 6)


def test_few_futures_stay_in_memory_and_any_can_come_back(start):
    run, models = start(Bank, "seed=1&steps=8"), []
    for wage in range(2, 17):
        run.finish()
        run.tab.player.go_exactly_to(2)
        run.tab.change("wage", str(wage))
        run.tab.player.apply(lambda t: models.append(weakref.ref(t.games[0].simulation.model)))
    others = list(run.showing.changes.others.values())
    gc.collect()
    assert sum(model() is not None for model in models) == 2
    assert others == [*(f"With wage={n} at 2" for n in range(15, 3, -1)), "Without wage=16 at 2"]
    run.do("switch_to", run.other("With wage=4 at 2"))
    assert run.lines == ["2: wage=2", "2: wage=3", "2: wage=4"]


def test_the_paired_futures_give_the_known_effect(start):
    run = start(Bank, "seed=1&steps=24")
    run.steps(4)
    run.tab.change("wage", "3")
    run.steps(2)
    run.tab.change("gift", "9")
    picture = run.effect(4)
    # In each of 20 steps it earns 2 more times a throw, whose variance is 1/12.
    step, mean, low, high = picture["points"][-1]
    error = 2 * (20 / 12 / 32) ** 0.5
    assert (step, picture["pairs"], picture["points"][0][:2]) == (24, 32, [4, 0])
    assert abs(mean - 20) < 3 * error
    assert 3 * error < high - low < 6 * error  # unpaired, it would be over half as wide again
    assert "only when it is built" in run.effect(6)["remark"]
    run.tab.player.reset()
    assert run.showing
    assert run.tab.effect.picture.value == {}


def test_the_link_the_file_and_the_code_of_a_changed_game_replay_it(start):
    run = start()
    run.steps(15)
    run.tab.change("flock_size", "1")
    run.do("press", "send_helpers", {"count": "1"})
    run.finish()
    events, choices, kit = run.table("events"), run.showing.choices, run.tab.kit

    linked, uploaded = start(query=run.tab.address), start(query="seed=7")
    uploaded.steps(2)
    uploaded.tab.upload("scenario.json", file := scenario_file(choices, kit.menu))
    uploaded.tab.player.reset()
    for other in (linked, uploaded):
        other.finish()
        assert other.table("events").equals(events)
    linked.tab.player.reset()
    assert linked.lines == []

    recipe, names = kit.recipe([choices]), {}
    exec(recipe.python, names)
    assert names["model"].tables["events"].equals(events)
    assert '--change "15: flock_size=1"' in recipe.command.replace("'", '"')
    assert json.loads(file)["change_list"] == ["15: flock_size=1", "15: send_helpers(count=1)"]

    row = names["runs"].iloc[0]
    assert kit.choices_of(row, kit.first)[0].changes == choices.changes
    assert replay(row).score == row["score"]


def link(*changes):
    return "seed=1&steps=5&" + urlencode({"change_list": json.dumps(changes)})


@pytest.mark.parametrize(
    "line", ["2: agent 1 km=3", '2: owner="/etc"', '2: note(text="x")', "2: luck 1"]
)
def test_a_link_alone_sets_only_numbers_and_presses_buttons(start, line):
    run = start(Bank, link("1: wage=2", line))
    assert run.lines == []
    assert line in run.tab.problems.value["edits"]
    assert parse_qs(run.tab.address) == parse_qs(link("1: wage=2", line))
    run.tab.accept_text()
    assert run.lines == ["1: wage=2", line]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("2: savings=5", "is not one that can change"),
        ("2: luck()", "is not a button"),
        ("2: __class__=1", "is not one that can change"),
        ("2: wage=1e9", "over the dashboard's limit"),
        ('2: owner="/etc"', "--allow-text owner"),
        ('2: note(text="x")', "--allow-text text"),
        ("2: agent 1 km=1e9", "1,000,000 at most"),
    ],
)
def test_a_visitors_link_is_refused_anything_else(line, words):
    tab = Tab(launch_of(Setup(spec_of(Bank))), link(line), allowed=[])
    assert words in tab.problems.value["link"]
    tab.accept_text()
    assert tab.choices.value.changes == ()


def test_in_compare_a_slider_changes_both_sides_unless_the_right_has_its_own(start):
    run = start(query=f"{SMALL}&rival.speed=2", view="compare")
    run.steps(10)
    run.tab.change("speed", "3")
    run.tab.player.go_exactly_to(10)
    run.steps(5)
    run.tab.player.go_exactly_to(12)
    run.tab.change("sight", "2")
    sides = [["10: speed=3", "12: sight=2"], ["12: sight=2"]]
    assert [side.change_list for side in run.showing.sides] == sides
    again = start(query=run.tab.address, view="compare")
    for one in (run, again):
        one.finish()
    assert again.table("turns").equals(run.table("turns"))


def test_a_fork_of_a_steered_game_has_its_past(start):
    run = start()
    run.tab.player.apply(lambda timeline: timeline.games[0].steer(1))
    run.tab.player.apply(lambda timeline: timeline.games[0].steered.head_for((2.0, 2.0)))
    run.steps(12)
    run.tab.player.go_exactly_to(8)
    before = run.showing.frames[0].scene["people"]
    run.tab.change("sight", "8")
    assert (run.lines, run.showing.frames[0].scene["people"]) == (["8: sight=8"], before)
    assert "steered" in run.effect(8)["problem"]


@pytest.fixture(scope="module")
def url(serve, tmp_path_factory):
    return serve(
        "noah_mesa", "dashboard", "--port=0", "--no-open", cwd=tmp_path_factory.mktemp("a")
    )


def test_the_page_changes_forks_and_measures(url, open_tab):
    tab = open_tab(url)
    tab.click("Run to end")
    tab.shows("Turn 120")
    tab.get_by_role("slider", name="Timeline").fill("20")
    tab.shows("Turn 20")
    tab.locator("summary", has_text="Rules and what-ifs").click()
    tab.type("sight", "1")
    tab.shows("Changed at 20.")
    tab.click("Move a pair")
    tab.shows("Click a cell on the map.", exact=False)
    tab.locator(".noah-map canvas").click()
    tab.shows("to (30, 30).", exact=False)
    tab.click("Move a pair")
    tab.select("Inspect", "2")
    tab.type("Edit y", "7")
    expect(
        tab.get_by_role("button", name="Go to the change at 20: sight=1, move_pair")
    ).to_be_visible()
    tab.click("Run to end")
    tab.shows("Turn 120")

    model = small_game()
    model.run_for(20)
    set_rules(model, sight=1)
    move_pair(model, (30, 30))
    helper = list(model.helpers)[1]
    helper.position = helper.position[0], 7
    model.run_model()
    assert tab.table("events").equals(model.tables["events"])

    tab.click("What did this change do?")
    tab.shows("over 32 pairs.", exact=False)
    tab.click("Side by side")
    expect(tab.locator(".noah-map canvas")).to_have_count(2)
    tab.get_by_role("button", name="Go to the change at 20").click()
    tab.shows("Turn 20")


def test_the_safe_range_on_terrain_is_drawn_for_the_speed_of_the_moment(start):
    run = start(query=f"{SMALL}&terrain=lakes")
    run.steps(8)
    run.tab.change("speed", "2")
    fast = run.showing.frames[0]
    run.tab.player.go_exactly_to(7)
    slow = run.showing.frames[0]
    assert (fast.scene["reach"], slow.scene["reach"]) == (120, 60)
    assert fast.landscape["way_home"]["km"] == 2 * slow.landscape["way_home"]["km"]


class Shop(Bank):
    spec = Spec(buttons={"spend": "spend", "rob": "rob"})

    def spend(self):
        if self.savings < 1:
            raise InputError("savings", "are too small")
        self.savings -= 1

    def rob(self):
        self.savings = -99
        raise RuntimeError("the alarm went off")


@pytest.mark.parametrize("turn", [3, 6])
def test_a_button_that_raises_costs_nothing(start, turn):
    run = start(Shop, "seed=1&steps=8")
    run.steps(6)
    run.tab.player.go_exactly_to(turn)
    run.do("press", "rob", {})
    assert "the alarm went off" in run.answer
    assert (run.lines, run.showing.reached) == ([], 6)
    run.finish()
    usual = sweep(model_class=Bank, steps=8, seeds=1, out=False)["savings"][0]
    assert run.table("steps")["savings"].iloc[-1] == usual


def test_in_compare_a_button_acts_on_both_sides_or_on_neither(start):
    run = start(Shop, "seed=1&steps=8&rival.wage=0.01", "compare")
    run.steps(6)
    run.do("press", "spend", {})
    assert run.answer == "savings: are too small."
    run.finish()
    left = run.table("steps")["savings"].iloc[:8]
    assert left.is_monotonic_increasing
    assert [side.changes for side in run.showing.sides] == [(), ()]


def test_a_change_before_the_first_step_gets_no_false_twin(start):
    run = start(Casino, "seed=1&steps=10")
    run.do("press", "note", {})
    run.steps(3)
    run.do("show_beside", *run.showing.changes.others)
    assert "went another way" in run.answer
    assert "went another way" in run.effect(0)["problem"]
    runs = sweep({"wage": [2.0]}, model_class=Casino, change_at=0, steps=3, seeds=2, out=False)
    assert runs.reindex(columns=["savings_unchanged"]).isna().all(axis=None)


def test_a_slider_has_the_value_of_the_moment_however_quick_the_hand(start):
    run, held = start(Bank, "seed=1&steps=8"), threading.Event()
    run.finish()
    run.tab.player.go_exactly_to(5)
    run.tab.player.apply(lambda _: held.wait())  # so that no frame comes between the next two
    run.tab.change("wage", "3")
    run.tab.player.go_exactly_to(2)
    held.set()
    assert (run.lines, run.tab.choices.value.values) == (["5: wage=3"], {})
