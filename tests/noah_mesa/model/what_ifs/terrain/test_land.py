from dataclasses import replace
from math import dist

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from noah_mesa import (
    NoahModel,
    Rules,
    Strategy,
    centre,
    find_path,
    plot_levels,
    plot_map,
    plot_tracks,
)
from tests.helpers_model import Chaotic, animals, history, lively, person, play, put
from tests.helpers_terrain import WALLED, drawn, open_cells, staged, terrains


def moved(picture, start, goal, speed=10):
    model = staged(picture, ark=(int(start[0]), int(start[1])), speed=speed)
    helper = person(model, 1, at=start)
    helper.strategy.goal = goal
    play(model, 1)
    return helper.position


def test_a_move_stops_just_short_of_a_blocked_cell_and_does_not_jump_it():
    assert moved("..@..", (0.5, 0.5), (4.5, 0.5)) == pytest.approx((2, 0.5), abs=1e-5)
    assert moved("..@..", (0.5, 0.5), (4.5, 0.5))[0] < 2
    assert moved("..@..", (4.5, 0.5), (0.5, 0.5))[0] >= 3


@pytest.mark.parametrize(
    ("picture", "start", "goal"),
    [
        (".@ @.", (0.5, 0.5), (1.5, 1.5)),
        (".@ @.", (0.5, 0.5), (1.0, 1.0)),
        (".@ @.", (1.0, 1.0), (0.5, 0.5)),
        ("@. .@", (0.5, 1.5), (1.5, 0.5)),
        ("@. .@", (1.25, 0.5), (0.75, 1.5)),
    ],
)
def test_a_move_never_slips_between_two_cells_that_touch_at_a_corner(picture, start, goal):
    assert tuple(map(int, moved(picture, start, goal))) == tuple(map(int, start))


@pytest.mark.parametrize("picture", [".@ ..", ".. @."])
def test_a_move_may_graze_one_corner(picture):
    assert moved(picture, (0.5, 0.5), (1.5, 1.5)) == (1.5, 1.5)


@settings(max_examples=30)
@given(
    terrain=terrains(14), speed=st.sampled_from([1, 0.5, 4]), herding=st.booleans(), data=st.data()
)
def test_nobody_ever_leaves_the_ground_that_the_ark_can_be_reached_from(
    terrain, speed, herding, data
):
    ark = data.draw(st.sampled_from(open_cells(terrain)))
    allowed = {cell for cell in open_cells(terrain) if find_path(terrain, ark, cell)}
    rules = Rules(rain_warning=15, speed=speed, herding=herding, habitats=True, blocking=True)
    model = lively(terrain=terrain, ark=ark, rules=rules, turns=30, strategy=Chaotic)
    while not model.flooded:
        before = [helper.position for helper in model.helpers]
        assert {agent.pos for agent in play(model, 1).agents} <= allowed
        assert max(map(dist, before, (one.position for one in model.helpers))) <= speed + 1e-9
        away = [helper.pos for helper in model.helpers if not helper.home]
        assert len(away) == len(set(away))


def test_a_fleeing_animal_runs_along_an_obstacle_and_never_through_it():
    model = staged(
        "......@.. " * 9, ark=(0, 4), herding={"flight": 180, "memory": 50, "vision": 3.9}
    )
    sheep, cells = put(model, (3, 4)), set()
    for _ in range(14):
        play(model, 1)
        cells.add(sheep.pos)
    assert max(x for x, _ in cells) == 5
    assert max(abs(y - 4) for _, y in cells) >= 3


def test_nothing_can_be_put_on_a_blocked_cell():
    model = staged()
    with pytest.raises(ValueError, match=r"\(5, 3\) is a blocked cell"):
        put(model, (5, 3))
    with pytest.raises(ValueError, match="blocked cell"):
        person(model, 1, at=(5.5, 3.5))


@pytest.mark.parametrize("habitats", [True, False])
def test_species_start_in_their_habitats_and_keep_to_them(habitats):
    rules = Rules(map_size=60, habitats=habitats)
    model = NoahModel(terrain="lakes", rules=rules, populations=[20] * 4, strategy=Strategy, seed=1)
    chart = person(model, 1).strategy.briefing.chart
    first = {animal: chart.habitat(animal.pos) for animal in animals(model)}
    play(model, 600)
    stayed = np.mean([chart.habitat(animal.pos) == kind for animal, kind in first.items()])
    if habitats:
        assert all(kind == model.species_habitats[one.species] for one, kind in first.items())
        assert len(set(model.species_habitats)) == 4
    assert stayed > 0.9 if habitats else stayed < 0.6


def test_a_move_onto_a_taken_cell_fails_but_the_ark_holds_all():
    model = staged(helpers=2, blocking=True)
    first, second = person(model, 1, at=(2.5, 4.5)), person(model, 2, at=(2.5, 2.5))
    first.strategy.goal = second.strategy.goal = 2.5, 3.5
    play(model, 1)
    assert (first.pos, second.position) == ((2, 3), (2.5, 2.5))
    assert model.tables["events"][["event", "helper"]].to_numpy().tolist() == [["blocked", 2]]
    first.strategy.goal = second.strategy.goal = centre((2, 6))
    assert play(model, 6).helpers_home == 2


@pytest.mark.parametrize("shared_mind", [False, True])
def test_without_a_chart_one_knows_what_it_has_seen_or_with_a_shared_mind_what_any_has(shared_mind):
    model = staged(helpers=2, chart=False, sight=1, shared_mind=shared_mind)
    person(model, 2).strategy.goal = centre((4, 2))
    play(model, 8)
    stayer, walker = (person(model, i).strategy.briefing for i in (1, 2))
    assert [walker.chart.is_open(cell) for cell in [(5, 2), (4, 1), (6, 2)]] == [False, True, None]
    assert stayer.chart.is_open((5, 2)) is (False if shared_mind else None)
    assert (walker.chart.habitat((6, 2)), walker.rules.terrain) == (None, "plain")
    assert find_path(walker.chart.terrain, (4, 6), (6, 6)).length == 2  # through the unseen wall


def test_refinement_on_an_unknown_map_goes_by_what_has_been_seen_since():
    model = staged(chart=False, sight=1)
    terrain = person(model, 1).strategy.briefing.chart.terrain
    assert find_path(terrain, (4, 3), (9, 3), "refine").length == 5
    model.rules = replace(model.rules, sight=20)
    play(model, 1)
    assert terrain.node((9, 3), 2) != terrain.node((4, 3), 2)
    assert find_path(terrain, (4, 3), (9, 3), "refine") is None


def test_people_with_the_chart_share_no_object_to_write_on():
    one, other = (helper.strategy.briefing.chart for helper in staged(helpers=2).helpers)
    one.message = "lions to the north"
    assert not hasattr(other, "message")


def test_the_rules_of_the_land_cannot_change_in_mid_game_but_others_can():
    model = staged()
    model.rules = replace(model.rules, sight=2)
    with pytest.raises(ValueError, match="chart: cannot change once the map is made"):
        model.rules = replace(model.rules, chart=False)
    plain = lively()
    with pytest.raises(ValueError, match="terrain: cannot change"):
        plain.rules = replace(plain.rules, terrain="maze")


def test_on_the_bare_plain_the_other_rules_of_terrain_change_nothing():
    rules = Rules(map_size=10, rain_warning=20, chart=False, roughness=1)
    assert history(play(lively(rules=rules))) == history(play(lively()))


def test_too_many_charts_are_refused():
    with pytest.raises(ValueError, match="would hold about 201,000,000 cells of charts"):
        NoahModel(terrain="lakes", helpers=200, rules=Rules(chart=False))


def labels(ax):
    return {text.get_text() for text in ax.get_legend().get_texts()}


def test_the_figures_draw_the_land_the_safe_range_the_path_and_what_was_explored():
    rules = Rules(map_size=100, rain_warning=40, chart=False)
    model = play(NoahModel(terrain="islands", rules=rules, seed=1, track_every=1), 10)
    wanted = {"water", "forest", "beyond the safe range", "not seen by helper 2"}
    assert labels(plot_map(model, helper=2)) >= wanted | {"planned path"}
    assert labels(plot_tracks(model, helpers=2)) >= wanted
    assert not plot_map(model).yaxis_inverted()
    assert plot_map(staged()).yaxis_inverted()  # as the file has it


def test_a_wall_at_one_edge_of_the_map_casts_no_shadow_on_the_other():
    def east_edge(west):
        model = staged(f"{west}{'.' * 98}@ " * 100, ark=(50, 50))
        return plot_map(model).images[0].get_array()[:, -1].tolist()

    assert east_edge("@") == east_edge(".")


def test_the_figure_of_levels_has_a_panel_for_each():
    titles = [ax.get_title() for ax in plot_levels(drawn(WALLED)).axes]
    assert titles == [
        "Level 0: 81 open cells",
        "Level 1: 8 nodes, squares of 4 km",
        "Level 2: 2 nodes, squares of 16 km",
    ]
