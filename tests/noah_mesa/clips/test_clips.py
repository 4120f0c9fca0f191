"""`animate`, read back from the files that it saves."""

import base64
import gzip
import html
import json
import os
import re
import shutil
import subprocess

import mesa
import numpy as np
import pytest
from mesa.discrete_space import CellAgent, OrthogonalMooreGrid
from mesa.examples import BoidFlockers, Schelling, VirusOnNetwork
from mesa.experimental.devs import DEVSimulator
from mesa.visualization.components import AgentPortrayalStyle
from PIL import Image

from noah_mesa import NoahModel, OrganismsModel, Rules, TyrrellModel, animate, load_scenario, sweep
from noah_mesa.spec import Portrayal, Spec
from tests.helpers_model import history, play
from tests.helpers_terrain import WALLED, staged


def small(**changes):
    rules = Rules(map_size=40, rain_warning=30)
    world = {"helpers": 3, "populations": [2, 6, 30], "turns": 90, "rules": rules, "seed": 1}
    return NoahModel(**world | changes)


def page_of(clip):
    return html.unescape(re.search(r'srcdoc="([^"]*)"', clip._repr_html_())[1])


def data_of(clip):
    packed = re.search(r'application/gzip">(.*?)<', page_of(clip))[1]
    return json.loads(gzip.decompress(base64.b64decode(packed)))


def numbers(packed):
    return np.frombuffer(base64.b64decode(packed), "<f4")


def points(scene, name):
    layers = [one for one in scene["boards"][0]["layers"] if one.get("name") == name]
    return np.concatenate([numbers(one["points"]) for one in layers]).reshape(-1, 2)


def legend(data):
    return [entry["name"] for entry in data["legend"]]


class Walker(CellAgent):
    def step(self):
        x, y = self.cell.coordinate
        self.cell = self.model.grid[(x + 1) % 10, y]
        self.km += 1


class Walk(mesa.Model):
    """One agent walks east round a torus, over ground that is rich in one cell."""

    def __init__(self, rng=1):
        super().__init__(rng=rng)
        self.grid = OrthogonalMooreGrid((10, 4), torus=True, random=self.random)
        self.grid.create_property_layer("gold", default_value=0.0).data[2, 3] = 5
        walker = Walker(self)
        walker.cell, walker.km = self.grid[0, 1], 0

    def step(self):
        self.agents.do("step")


@pytest.mark.parametrize("terrain", ["plain", "islands"])
def test_filming_changes_no_game(terrain):
    animate(filmed := small(terrain=terrain))
    assert filmed.flooded
    assert history(filmed) == history(play(small(terrain=terrain)))


class Days(mesa.Model):
    """It makes a simulator of its own, which each step runs for a day."""

    def __init__(self, rng=1):
        super().__init__(rng=rng)
        self.simulator, self.days = DEVSimulator(), 0
        self.simulator.setup(self)

    def step(self):
        self.simulator.run_for(24)
        self.days += 1


class Alarm(mesa.Model):
    """It is given a simulator, and does nothing unless that is run."""

    def __init__(self, simulator: DEVSimulator, rng=1):
        super().__init__(rng=rng)
        self.simulator, self.rings = simulator, 0
        simulator.setup(self)
        simulator.schedule_event_absolute(self.ring, 2)

    def ring(self):
        self.rings += 1


HAS_STEPS = pytest.mark.skipif(
    hasattr(mesa.Model, "run_for"), reason="in Mesa 3.5 a DEVSimulator switches step off"
)


@pytest.mark.filterwarnings("ignore:DEVSimulator is deprecated")
@pytest.mark.parametrize(
    ("make", "name", "right"),
    [pytest.param(Days, "days", 3, marks=HAS_STEPS), (lambda: Alarm(DEVSimulator()), "rings", 1)],
)
def test_a_model_with_a_simulator_is_played_alike_by_a_clip_and_a_sweep(make, name, right):
    animate(model := make(), steps=3)
    runs = sweep(model_class=type(model), steps=3, seeds=1, model_reporters={name: name})
    assert getattr(model, name) == runs[name][0] == right


def test_a_frame_shows_everyone_where_the_tables_have_them_with_north_up():
    data = data_of(animate(model := small(), steps=25))
    last, animals = data["scenes"][-1], model.tables["animals"]
    helpers = model.tables["helpers"][["x", "y"]].to_numpy()
    assert points(last, "helper") == pytest.approx(helpers * [1, -1] + [-0.5, 39.5], abs=1e-4)
    names = [*model.names, "already saved"]
    drawn = sorted(tuple(point) for name in names for point in points(last, name).tolist())
    free = animals.query("state == 'free'")
    assert drawn == sorted(zip(free["x"], 39 - free["y"], strict=True))
    assert len(points(last, "led animal")) == (animals["state"] == "carried").sum() > 0
    assert {"Ark", "helper", "trail", "led animal", "species 0"} <= set(legend(data))


def test_a_map_file_is_drawn_from_its_top_left_corner():
    data = data_of(animate(staged(WALLED, ark=(4, 1)), steps=1))
    assert points(data["scenes"][0], "Ark").tolist() == [[4, 1]]
    assert data["pictures"][0].startswith("data:image/png")


@pytest.mark.parametrize(
    ("steps", "frames"), [(1, 2), (7, 2), (50, 3), (9, 10), (10, 10), (333, 20)]
)
def test_the_frames_are_evenly_spaced_from_the_start_to_the_end(steps, frames):
    scenes = data_of(animate(Walk(), steps, frames=frames))["scenes"]
    shown = [int(scene["words"].split()[1].rstrip(".")) for scene in scenes]
    assert (shown[0], shown[-1]) == (0, steps)
    assert frames / 2 <= len(shown) <= frames
    assert len(set(np.diff(shown[:-1]))) <= 1
    assert [points(scene, "Walker")[0, 0] for scene in scenes] == [step % 10 for step in shown]


def test_a_trail_breaks_at_the_edge_of_a_torus_and_can_be_left_out():
    trail = points(data_of(animate(Walk(), 11))["scenes"][-1], "trail")
    np.testing.assert_array_equal(trail[:, 0], [*range(10), np.nan, 0, 1, np.nan])
    assert "trail" not in legend(data_of(animate(Walk(), 11, trails=False)))


def test_a_property_layer_lies_under_the_agents_the_same_way_up():
    scene = data_of(animate(Walk(), 1))["scenes"][0]
    gold = numbers(scene["boards"][0]["layers"][0]["values"]).reshape(4, 10)
    assert np.argwhere(gold).tolist() == [[0, 2]]
    assert points(scene, "Walker").tolist() == [[0, 2]]


def test_whole_numbers_get_a_colour_each_until_they_are_many():
    few = data_of(animate(Walk(), 15, colour_by="km", trails=False))
    assert set(legend(few)) == {*(f"km = {km}" for km in range(16)), "gold, 0 to 5"}
    assert len({entry["colour"] for entry in few["legend"]}) == 17
    many = data_of(animate(Walk(), 50, colour_by="km"))["scenes"][15]["boards"][0]["layers"][-1]
    assert (many["ramp"][1:], numbers(many["values"]).tolist()) == ([0, 50], [15])


def test_a_clip_of_part_of_a_game_gives_no_false_length():
    assert data_of(animate(small(), 50))["scenes"][-1]["words"] == "Turn 50."
    assert data_of(animate(small()))["scenes"][-1]["words"].startswith("Turn 90 of 90.")


def test_no_trail_cuts_through_a_wall():
    model = small(terrain="maze", turns=400)
    for scene in data_of(animate(model, frames=8))["scenes"][1:]:
        trail = points(scene, "trail")
        along = trail[:-1] + np.diff(trail, axis=0) * np.linspace(0.1, 0.9, 9)[:, None, None]
        x, y = np.round(along[np.isfinite(along[..., 0])]).astype(int).T
        assert all(model.terrain.is_open((a, 39 - b)) for a, b in zip(x, y, strict=True))


@pytest.mark.parametrize(
    ("make", "shown"),
    [
        (lambda: OrganismsModel(rivals=["farmer"], seed=1), {"grazer", "farmer", "food"}),
        (lambda: TyrrellModel("random", seed=1), {"the animal", "den", "water", "trail"}),
        (Schelling, {"type = 0", "type = 1"}),
        (BoidFlockers, {"Boid", "trail"}),
        (VirusOnNetwork, {"link", "state = INFECTED"}),
        (lambda: small(rules=Rules(map_size=40, rain_warning=9, herding=True)), {"fleeing animal"}),
        (lambda: small(terrain="lakes"), {"water", "forest"}),
    ],
)
def test_each_kind_of_model_gives_a_gif_that_moves(make, shown, tmp_path):
    clip = animate(make(), steps=6, frames=3)
    assert shown <= set(legend(data_of(clip)))
    clip.save(tmp_path / "clip.gif")
    with Image.open(tmp_path / "clip.gif") as gif:
        first = np.array(gif.convert("RGB"))
        gif.seek(1)
        assert first[0, 0].tolist() == [255, 255, 255]
        assert (np.array(gif.convert("RGB")) != first).any()


def test_a_gif_shows_the_water_rise(tmp_path):
    model = small(rules=Rules(map_size=40, rain_warning=30, rising_water=0.6))
    animate(model, frames=2).save(tmp_path / "clip.gif")
    with Image.open(tmp_path / "clip.gif") as gif:
        blues = []
        for frame in range(2):
            gif.seek(frame)
            red, _, blue = np.array(gif.convert("RGB"), int)[90:-40, 15:475].T
            blues.append((blue > red + 60).mean())
    assert blues == pytest.approx([0, 0.6], abs=0.06)


def test_a_gif_draws_an_agent_on_its_cell(tmp_path):
    animate(Walk(), 4, frames=2, trails=False).save(tmp_path / "clip.gif")
    with Image.open(tmp_path / "clip.gif") as gif:
        xs = []
        for frame in range(2):
            gif.seek(frame)
            board = np.array(gif.convert("RGB"), int)[90:-40, 15:475]
            xs.append(np.argwhere(np.abs(board - [0, 114, 178]).max(axis=2) < 12)[:, 1].mean())
    assert np.array(xs) / 46 == pytest.approx([0.5, 4.5], abs=0.1)


def test_a_video_has_every_frame(tmp_path):
    if not shutil.which("ffprobe"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs ffmpeg")
    animate(Walk(), 4).save(tmp_path / "clip.mp4")
    asked = ["-v", "error", "-show_entries", "stream=nb_frames,pix_fmt", "-of", "csv=p=0"]
    found = subprocess.check_output(["ffprobe", *asked, tmp_path / "clip.mp4"], text=True)
    assert found.strip() == "yuv420p,5"


def test_the_longest_default_game_is_a_page_of_under_5_mb(tmp_path):
    model = NoahModel(scenario=load_scenario("default"), turns=8064, seed=1)
    animate(model).save(tmp_path / "game.html")
    assert (tmp_path / "game.html").stat().st_size < 5_000_000


def test_users_words_stay_text(tmp_path):
    names = ["</script><b>", "$\\nonsense$", "_李"]
    model = type("<i>Mine", (NoahModel,), {"__module__": __name__})(
        scenario=small(names=names).scenario
    )
    clip = animate(model, steps=1)
    assert set(names) <= set(legend(data_of(clip)))
    assert "<h1>&lt;i&gt;Mine</h1>" in page_of(clip)
    clip.save(tmp_path / "clip.gif")


@pytest.mark.parametrize(
    ("call", "why"),
    [
        (lambda: animate(Walk), r"Make one first, as Walk\(\)"),
        (lambda: animate(play(small())), "has already ended"),
        (lambda: animate(Walk(), 0), "steps"),
        (lambda: animate(Walk(), frames=1), "frames"),
        (lambda: animate(Walk(), 1, colour_by="kn"), "km"),
        (lambda: animate(small(), colour_by="species"), "has colours of its own"),
        (lambda: animate(Walk(), 1).save("clip.avi"), r"\.html or \.gif or \.mp4"),
    ],
)
def test_bad_input_is_named(call, why):
    with pytest.raises(ValueError, match=why):
        call()


def test_a_portrayal_places_sizes_and_names_its_agents_through_a_whole_clip():
    def portrayal(walker):
        colour = "red" if walker.km else "white"
        size = 0 if walker.unique_id == 3 else 50
        return AgentPortrayalStyle(9, 3, colour, size=size, edgecolors="black")

    class Pair(Walk):
        spec = Spec(scene=Portrayal(portrayal))

        def __init__(self):
            super().__init__()
            for _ in range(2):
                other = CellAgent(self)
                other.cell, other.km = self.grid[0, 0], 0
            (late := Walker(self)).cell, late.km, late.step = self.grid[0, 0], 0, lambda: None

    first, last = data_of(animate(Pair(), 1))["scenes"]
    resting, walking = "Walker, km = 0", "Walker, km = 1"
    assert dict(first["facts"]) == {resting: "2", walking: "0", "CellAgent": "1"}
    assert dict(last["facts"]) == {resting: "1", walking: "1", "CellAgent": "1"}
    assert points(last, walking).tolist() == [[9, 0]]
    assert {layer["edge"] for layer in last["boards"][0]["layers"]} == {"#000000"}
