"""One of Mesa's examples in SolaraViz, for any_model.py to time. EXAMPLE names it."""

import os

from mesa import examples
from mesa.visualization import SolaraViz, SpaceRenderer, make_plot_component
from mesa.visualization.components import AgentPortrayalStyle

from noah_mesa.core.spec import spec_of
from noah_mesa.dashboard.server import keep_offline

_simulation = spec_of(getattr(examples, os.environ["EXAMPLE"])).start({}, 42)
_model = _simulation.model
_renderer = SpaceRenderer(_model, backend="matplotlib")
_renderer.render(agent_portrayal=lambda agent: AgentPortrayalStyle(color="tab:blue"))
_reporters = list(_simulation.recorder.columns())

Page = SolaraViz(_model, _renderer, [make_plot_component(_reporters)] if _reporters else [])
keep_offline()
