import shlex
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

import pytest
import solara
from noah_mesa.agents.checks import InputError

from noah_mesa import NoahModel, Scenario, Strategy, load_results, show_dashboard
from noah_mesa.cli import main
from noah_mesa.core.files.scenario_file import read_setup
from noah_mesa.dashboard.choose import link as links
from noah_mesa.dashboard.choose.recipes import scenario_file
from noah_mesa.dashboard.choose.setup_panel import restored, suggestions
from noah_mesa.dashboard.choose.uploads import with_upload
from noah_mesa.dashboard.explore.archive import Findings
from noah_mesa.dashboard.explore.form import asked
from noah_mesa.dashboard.explore.points import points
from noah_mesa.dashboard.launch import launch_of
from noah_mesa.model.presets import PRESETS
from tests.helpers_dashboard import fields_of, noah_kit

KIT = noah_kit()
MENU = KIT.menu
START, OTHER = replace(KIT.first, seed=2**100), replace(KIT.first, seed=7)


def read_link(link, menu, launched):
    query = link if isinstance(link, str) else urlencode(link)
    return links.read_link(dict(parse_qsl(query)), menu, launched)


def query_of(choices):
    return links.query_of(choices, MENU)


def shown(choices, control):
    return fields_of(KIT, choices)[control]["value"]


def changed(**values):
    choices = START
    for name, value in values.items():
        choices = choices.changed(name.replace("__", "."), value, MENU)
    return choices


def test_the_first_choices_are_the_defaults_of_the_model():
    model = NoahModel(seed=START.seed)
    assert (
        replace(
            START.world.scenario, ark=START.world.scenario.ark_cell, turns=shown(START, "turns")
        )
        == model.scenario
    )
    assert START.strategy == model.strategy.name


def test_every_control_takes_its_own_value_back():
    for name, control in fields_of(KIT, START).items():
        assert fields_of(KIT, START.changed(name, str(control["value"]), MENU))[name] == control


def test_one_choice_makes_way_for_another():
    assert shown(changed(rarest=150), "commonest") == 150
    assert shown(changed(rarest=50, commonest=10), "rarest") == 10
    assert changed(ark_x=999, map_size=100).world.scenario.ark == (99, 50)
    assert changed(turns=2016, rain_warning=2000).world.scenario.turns == 4000
    assert changed(herding__vision=9).world.scenario.rules.herding.enabled
    assert changed(herding__vision=9, herding__enabled=False) == START
    assert changed(settings__hope=1, strategy="greedy").settings == {}


def with_table(rows):
    text = "species,population\n" + "".join(f"{name},{size}\n" for name, size in rows.items())
    return with_upload(START, "zoo.csv", text.encode(), MENU)[0]


def nudged(choices, *changes):
    for name, value in changes:
        choices = choices.changed(name, value, MENU)
    return dict(zip(choices.world.scenario.names, choices.world.scenario.populations, strict=True))


def test_the_sliders_keep_a_users_table_and_sliding_back_gives_it_back():
    rows = {"rabbit": 1000, "unicorn": 2, "species 3": 37}
    zoo = with_table(rows)
    assert nudged(zoo, ("commonest", 1100)) == {"rabbit": 1100, "unicorn": 2, "species 3": 39}
    assert nudged(zoo, ("species", 4)) == rows | {"species 4": 1000}
    assert nudged(zoo, ("species", 1), ("species", 3)) == rows
    assert nudged(zoo, ("commonest", 2), ("commonest", 1000)) == rows
    assert nudged(zoo, ("rarest", 900), ("rarest", 2)) == rows


def test_a_long_list_of_names_stays_in_the_link_and_in_the_code(capsys):
    zoo = with_table({f"the {i}th 'kind'": 2 for i in range(640)}).changed("turns", 2016, MENU)
    assert read_link(query_of(zoo), MENU, OTHER).choices == zoo
    python, command = KIT.recipe([zoo.changed("helpers", 1, MENU)])
    assert repr(list(zoo.world.scenario.names)) in python
    assert main([*shlex.split(command)[1:], "--param", "steps=1"]) == 0
    assert "the 0th 'kind'" in capsys.readouterr().out


def test_the_standard_rules_leave_the_ark_and_the_flood_where_they_are():
    world = {"ark_x": 10, "turns": 3000}
    assert restored(changed(**world, sight=9, herding__vision=2), "rules", MENU) == changed(**world)


def test_both_sides_have_settings_and_names_that_differ():
    both = changed(rival="planner", rival__hope=1)
    assert [side.label for side in both.sides(True, MENU)] == ["planner", "planner (hope=1.0)"]
    assert [side.settings for side in both.sides(True, MENU)] == [{}, {"hope": 1}]
    assert len({side.label for side in changed(rival="planner").sides(True, MENU)}) == 2
    assert read_link(query_of(both), MENU, OTHER).choices == both


def test_the_sides_are_named_only_by_what_differs():
    both = changed(
        rival="planner", settings__hope=1, rival__hope=1, rival__sight=9, rival__helpers=8
    )
    assert [side.label for side in both.sides(True, MENU)] == [
        "planner (sight=5.0)",
        "planner (sight=9.0)",
    ]


def after_presets(choices, *names):
    for name in names:
        choices = KIT.with_preset(choices, name)[0]
    return choices


def test_a_strategy_leaves_with_the_preset_that_brought_it():
    own = changed(settings__hope=1)
    herding = after_presets(own, "sheepdog", "sheepdog").changed("helpers", 3, MENU)
    assert (herding.strategy, herding.settings) == ("sheepdog", {})
    assert after_presets(herding, "default") == own
    launched = launch_of(read_setup("sheepdog")).first
    assert after_presets(launched, "corner").strategy == "planner"


def test_a_strategy_that_the_user_chose_outlasts_a_preset():
    chosen = after_presets(START, "sheepdog").changed("strategy", "greedy", MENU)
    assert after_presets(chosen, "corner").strategy == "greedy"
    assert after_presets(changed(strategy="sheepdog"), "sheepdog", "corner").strategy == "sheepdog"


def test_an_uploaded_strategy_is_shown_the_way_in():
    with pytest.raises(InputError, match=r"noah dashboard --strategy 'my best\.py'"):
        with_upload(START, "my best.py", b"", MENU)


@pytest.mark.parametrize(
    "choices",
    [START.taken_from(read_setup(name), MENU) for name in PRESETS]
    + [changed(name__1="a&b=é", population__3=77, settings__hope="0,5", herding__memory=3)],
)
def test_a_link_and_a_scenario_file_give_the_same_choices_back(choices):
    assert read_link(query_of(choices), MENU, OTHER) == (choices, [], [])
    assert with_upload(OTHER, "saved.json", scenario_file(choices, MENU), MENU)[0] == choices


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("scenario=world.json", "is not a parameter"),
        ("helper=3", "Did you mean 'helpers'"),
        ("populations=2x99999", "from 1 to 10,000"),
        ("populations=9000x10", "over the dashboard's limit of 50,000"),
        ("turns=900000", "over the dashboard's limit of 100,000"),
        ("names=[", "is not a JSON list"),
        ("settings.hop=1", "Did you mean 'hope'"),
        ("population.99=5", "from 0 to 15"),
        ("name.x=5", "from 0 to 15"),
        ("sight=nan", "must be a number"),
    ],
)
def test_a_bad_link_says_what_is_wrong_and_keeps_the_rest(query, message):
    link = read_link(f"{query}&seed=5&helpers=3&map_size=90", MENU, START)
    [fault] = link.faults
    assert message in fault
    assert link.choices == changed(seed=5, helpers=3, map_size=90)


@pytest.mark.parametrize(
    ("more", "lacking"),
    [
        ("", []),
        ("&strategy=mine.py&settings.daring=3", ["mine.py"]),
        ("&rival=yours.py", ["yours.py"]),
    ],
)
def test_a_link_with_no_strategy_of_ours_keeps_its_world_for_that_of_the_launch(more, lacking):
    link = read_link(f"seed=5&helpers=3{more}", MENU, changed(strategy="sectors", species=2))
    assert link == (changed(seed=5, helpers=3, strategy="sectors"), lacking, [])


@pytest.mark.parametrize(("axis", "strategy"), [("strategy", "greedy"), ("helpers", "mine.py")])
def test_the_explore_form_cannot_name_a_file(axis, strategy):
    with pytest.raises(InputError, match="is not a"):
        asked(START, KIT, [[axis, "mine.py"]], [strategy], "1")


def test_every_suggestion_of_the_explore_form_can_be_played():
    for name, values in suggestions(START, MENU).items():
        form = asked(replace(START, seed=1), KIT, [[name, values]], ["planner"], "1")
        assert len(form.planned()[0]) > 1, name


def test_the_command_of_a_sweep_gives_its_runs_and_they_give_its_points(tmp_path):
    small = changed(map_size=30, rain_warning=15, species=3, seed=4)
    form = asked(small, KIT, [["settings.hope", "1,2"]], ["planner", "greedy"], "2")
    words = shlex.split(form.recipe().command)[1:]
    assert main([*words, "--out", str(tmp_path / "runs.db"), "--workers", "1"]) == 0
    runs = load_results(tmp_path / "runs.db")
    assert len(runs) == len(form.planned()[0]) == 6
    assert set(runs["seed"]) == {4, 5}
    means = points(Findings(runs, form.columns), "score")["means"]
    assert [(mean["strategy"], *mean["at"]) for mean in means] == [
        ("greedy", None),
        ("planner", 1),
        ("planner", 2),
    ]
    assert means[0]["value"] == runs.query("strategy == 'greedy'")["score"].mean()


def test_a_notebook_gets_the_page_with_its_own_class(until):
    class Mine(Strategy):
        pass

    page, context = solara.render(show_dashboard(Scenario(helpers=2), strategy=Mine, seed=5))

    def worlds(widget):
        own = [widget.get_state("world")["world"]] if hasattr(widget, "world") else []
        return own + [one for child in getattr(widget, "children", ()) for one in worlds(child)]

    world = until(lambda: worlds(page))[0]
    context.close()
    assert (world["strategy"], world["helpers"]) == ("Mine", 2)
