"""A Mesa project as people write them: a page, a model and its agents."""

import json
import subprocess
import sys

AGENTS = """from mesa.discrete_space import FixedAgent

class Tree(FixedAgent):
    def __init__(self, model, cell):
        super().__init__(model)
        self.cell, self.state = cell, "Burning" if cell.coordinate[0] == 0 else "Fine"

    def step(self):
        from model import Forest  # here, since that file imports this one

        assert isinstance(self.model, Forest)
        if self.state == "Burning":
            for other in self.cell.neighborhood.agents:
                other.state = "Burning" if other.state == "Fine" else other.state
            self.state = "Burnt"
"""
MODEL = """import mesa
from mesa.discrete_space import OrthogonalMooreGrid
from agents import Tree

class Forest(mesa.Model):
    built = 0

    def __init__(self, size=30, density=0.6, wind="none", seed=None):
        super().__init__(rng=seed)
        Forest.built += 1
        self.grid = OrthogonalMooreGrid((size, size), random=self.random)
        self.grid.create_property_layer("damp", default_value=0.0).data[:, 0] = 2
        self.grid.create_property_layer("unseen", default_value=1.0)
        for cell in self.grid.all_cells:
            if self.random.random() < density:
                Tree(self, cell)
        count = lambda state: lambda m: sum(tree.state == state for tree in m.agents)
        self.datacollector = mesa.DataCollector(
            {state: count(state) for state in ("Fine", "Burning", "Burnt")} | {"built": "built"}
        )
        self.datacollector.collect(self)

    def step(self):
        self.agents.shuffle_do("step")
        self.datacollector.collect(self)
        self.running = any(tree.state == "Burning" for tree in self.agents)
"""
APP = """from mesa.visualization import Slider, SolaraViz, make_plot_component, make_space_component
from model import Forest

Forest.built = 100
COLOURS = {"Fine": "#00AA00", "Burning": "red", "Burnt": "black"}

def portrayal(tree):
    return {"color": COLOURS[tree.state], "marker": "s"}

def verdict(model):
    raise AssertionError("only Mesa's page calls this")

page = SolaraViz(
    Forest(size=5),
    components=[
        make_space_component(portrayal, {"damp": {"color": "blue", "vmin": 0, "vmax": 4}}),
        make_plot_component(COLOURS),
        verdict,
    ],
    model_params={
        "seed": {"type": "InputText", "value": 42, "label": "Seed"},
        "size": 8,
        "density": Slider("Tree density:", 0.75, 0.25, 1.0, 0.05),
        "wind": {"type": "Select", "value": "east", "values": ["east", "west"], "label": "Wind"},
    },
    name="Forest fire",
)
"""


def write_forest(folder):
    folder.mkdir()
    for name, text in ("agents", AGENTS), ("model", MODEL), ("app", APP):
        (folder / f"{name}.py").write_text(text)
    return folder


def by_hand(folder, **values):
    """Its last row, from a script in its own folder that knows nothing of us."""
    script = (
        f"from model import Forest; Forest.built = 100; model = Forest(**{values}); "
        "model.run_model(); "
        "print(model.datacollector.get_model_vars_dataframe().iloc[-1].to_json())"
    )
    return json.loads(subprocess.check_output([sys.executable, "-c", script], cwd=folder))
