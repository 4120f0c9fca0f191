"""Tables, figures and pages, made from runs with `analysis`."""

from noah_mesa.core.ownership import require_ours

require_ours("analysis")
