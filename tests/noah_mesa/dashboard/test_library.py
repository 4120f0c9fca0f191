"""Organisms and Tyrrell's world in the page, which knows them only by their specs."""

import json
import shlex
from base64 import b64decode

import numpy as np
import pytest
from playwright.sync_api import expect

from noah_mesa import OrganismsModel, TyrrellModel
from noah_mesa.cli import main
from noah_mesa.core.errors import InputError
from noah_mesa.core.setup import Setup
from noah_mesa.core.spec import spec_of
from noah_mesa.dashboard.choose.recipes import scenario_file
from noah_mesa.dashboard.explore.form import asked
from noah_mesa.dashboard.launch import launch_of
from noah_mesa.dashboard.play.timeline import Timeline

DUEL = "seed=2&width=8&height=6&rounds=80&food_appears=0.05&rivals=farmer&settings.fertile=0.5"
LIFE = "seed=3&strategy=priorities&steps=200&settings.scan_steps=4"

pytestmark = pytest.mark.usefixtures("quick_collections")


def duel():
    world = {"width": 8, "height": 6, "rounds": 80, "food_appears": 0.05}
    model = OrganismsModel(rivals=["farmer"], settings={"fertile": 0.5}, seed=2, **world)
    model.run_model()
    return model


def numbers(text):
    return np.frombuffer(b64decode(text), "<f4")


def points(board, name):
    [layer] = [one for one in board["layers"] if one.get("name") == name]
    return [tuple(point) for point in numbers(layer["points"]).reshape(-1, 2)]


def test_food_and_organisms_are_drawn_where_they_are(open_model, played):
    [frame], model = played(open_model("organisms", DUEL)), duel()
    [board] = frame.scene["boards"]
    food, grazers, _ = board["layers"]
    assert numbers(food["values"]).reshape(6, 8).tolist() == model.food.T.tolist()
    drawn = dict(zip(points(board, "grazer"), numbers(grazers["values"]), strict=True))
    own = [one for one in model.agents if one.species.name == "grazer"]
    assert drawn == {one.cell.coordinate: one.energy for one in own} != {}
    assert [list(chart) for chart in frame.charts] == [["grazer", "farmer"], ["units of food"]]
    assert next(iter(frame.comparable)) == "own_population"


def test_the_inspector_has_what_an_organism_saw_and_did():
    kit = launch_of(Setup(spec_of("organisms")))
    game, camera = kit.start(kit.from_link({"seed": "2"}, compares=False)[0])
    [founder] = game.simulation.model.agents
    camera.inspected = founder.unique_id
    game.step()
    facts = dict(camera.frame(1).inspection["facts"])
    assert (facts["energy"], facts["saw"].count(";")) == (str(founder.energy), 4)
    assert facts["did"].split()[0] == {"stay": "stayed", "move": "moved"}.get(
        founder.answer.verb, "reproduced"
    )
    assert dict(camera.frame(0).inspection["facts"])["did"] == "nothing yet"


def test_each_of_the_last_steps_of_a_short_life_can_be_reached():
    kit = launch_of(Setup(spec_of("tyrrell")))
    choices, _ = kit.from_link({"seed": "3", "strategy": "random"}, compares=False)
    timeline = Timeline(choices, kit, with_rival=False)
    while not timeline.at_end:
        timeline.advance()
    actions = timeline.games[0].tables["steps"]["action"]
    assert timeline.span == timeline.reached == len(actions) - 1 < 100
    assert "died of a collision with a large animal" in timeline.frames(True)[0].scene["words"]
    for step in reversed(actions.index):
        timeline.go_to(step)
        [frame] = timeline.frames(True)
        assert frame.turn == step
        assert dict(frame.scene["facts"])["Action"].startswith(actions[step].replace("_", " "))


def test_the_truth_stands_beside_what_the_animal_believes(open_model, played):
    [frame] = played(open_model("tyrrell", f"{LIFE}&drift=0.2"))
    model = TyrrellModel("priorities", {"scan_steps": 4}, seed=3, drift=0.2)
    model.run_for(200)
    animal, (true, believed) = model.animal, frame.scene["boards"]
    assert points(true, "the animal") == [animal.cell.coordinate]
    [reckoned] = points(believed, "the animal")
    assert reckoned == pytest.approx(np.add(animal.den.coordinate, animal.view.position))
    assert reckoned != animal.cell.coordinate
    assert 0 < len(points(believed, "cereal")) < len(points(true, "cereal"))
    assert dict(frame.scene["facts"])["Action"] == animal.chosen.replace("_", " ")
    assert {one["name"]: one["value"] for one in frame.scene["gauges"]} == model.state._asdict()


@pytest.mark.parametrize(("model", "query"), [("organisms", DUEL), ("tyrrell", LIFE)])
def test_the_link_the_code_and_the_scenario_repeat_the_run(
    open_model, played, capsys, model, query
):
    tab = open_model(model, query)
    played(tab)
    shown = tab.player.table("steps").drop(columns="step")
    assert open_model(model, tab.address).shown == tab.shown

    recipe, made = tab.kit.recipe([tab.shown]), {}
    exec(recipe.python, made)
    assert made["model"].datacollector.get_model_vars_dataframe().equals(shown)
    capsys.readouterr()
    assert main([*shlex.split(recipe.command)[1:], "--json"]) == 0
    goal = tab.kit.spec.declared.goal
    assert json.loads(capsys.readouterr().out)[goal] == shown[goal].iloc[-1]

    saved = scenario_file(tab.shown, tab.kit.menu)
    assert tab.kit.with_upload(tab.kit.first, "s.json", saved)[0] == tab.shown


def test_a_run_of_an_experiment_opens_in_watch(open_model, played, until):
    tab = open_model("organisms", DUEL)
    form = asked(tab.choices.value, tab.kit, [["move_cost", "3, 15"]], ["grazer"], "1")
    tab.explorer.start(form)
    until(lambda: not tab.explorer.activity.value)
    row = tab.explorer.findings.runs.iloc[-1]
    tab.watch_run(row["run"])
    until(lambda: tab.shown.values.get("move_cost") == 15)
    played(tab)
    assert tab.shown.values["rivals"] == "farmer"
    last = tab.player.table("steps").iloc[-1]
    assert (last["own_population"], last["food"]) == (row["own_population"], row["food"])


def test_the_next_preset_brings_ones_own_strategy_back(open_model):
    tab = open_model("organisms", "seed=1&strategy=random")
    choices, strategies = tab.choices.value, []
    for preset in ("duel", "farm", "rich"):
        choices, _ = tab.kit.with_preset(choices, preset)
        strategies.append(choices.strategy)
    assert strategies == ["purple_pestilence", "farmer", "random"]


def test_neither_a_link_nor_an_upload_loads_a_rivals_file(open_model, tmp_path):
    (file := tmp_path / "trap.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    tab = open_model("organisms", f"seed=1&rounds=5&rivals={file}")
    assert tab.shown.values == {"rounds": 5}
    with pytest.raises(InputError, match="is not a strategy of this dashboard"):
        tab.kit.with_upload(tab.shown, "s.json", json.dumps({"rivals": [str(file)]}).encode())
    assert not (tmp_path / "ran").exists()


def test_both_models_play_in_the_browser(chromium, serve, open_tab, until, tmp_path):
    words = ["--model", "organisms", "--port", "0", "--no-open"]
    url = serve("noah_mesa", "dashboard", *words, cwd=tmp_path)
    tab = open_tab(url, query=DUEL.replace("&rivals=farmer", ""), showing="Step 0")
    tab.get_by_role("checkbox", name="farmer").click()
    tab.wait_for_url("**rivals=farmer**")
    first = tab.picture()
    tab.click("Run to end")
    tab.shows("Step 80")
    until(lambda: tab.picture() != first)
    assert (
        tab.table("steps")["population"].tolist() == duel().datacollector.model_vars["population"]
    )

    tab.select("Model", "tyrrell")
    tab.shows("Lost by")
    tab.click("Step")
    tab.shows("Step 1")
    expect(tab.get_by_role("meter", name="water")).to_have_attribute("aria-valuenow", "0.50")
    expect(tab.get_by_role("img", name="As the animal believes it")).to_be_visible()

    tab.select("Model", "pd_grid")
    tab.shows("PDAgent, move = C")
    tab.locator(".noah-boards canvas").click()
    expect(tab.get_by_role("region", name="Inspector")).to_contain_text("score")
