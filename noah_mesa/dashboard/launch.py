"""From what the dashboard is started with to the kit that shows it."""

from concurrent.futures import ThreadPoolExecutor
from functools import cache
from urllib.parse import parse_qsl

from noah_mesa.core.declaration import found_by
from noah_mesa.core.model_code import examples
from noah_mesa.core.setup import Setup
from noah_mesa.core.spec import DEFAULT, MODEL, MODELS, spec_named, spec_of
from noah_mesa.dashboard.kit import Kit
from noah_mesa.dashboard.state import detached

_USUAL_PANELS = "noah_mesa.dashboard.general.panels:PANELS"


def launch_of(setup: Setup) -> Kit:
    """Bad input is refused now. A fault in a strategy's code is for the page to show."""
    return Kit(setup, found_by(setup.spec.declared.panels or _USUAL_PANELS))


def models_beside(launched: Kit) -> dict[str, str]:
    """The menu of models: each title by its name in a link. That of the launch has none."""
    others = [name for name in MODELS if launched.spec.model or name != launched.spec.name]
    mesas = {name: f"Mesa: {name.replace('_', ' ')}" for name in examples()}
    mesas.pop(launched.spec.model.name if launched.spec.model else "", None)
    return (
        {"": launched.spec.model_title} | {name: spec_named(name).title for name in others} | mesas
    )


def kit_for(launched: Kit | None, query: str) -> tuple[str, Kit]:
    """The built-in model that a link names, or else that of the launch."""
    launched, name = launched or built_in(DEFAULT), dict(parse_qsl(query)).get("model", "")
    return (name, built_in(name)) if name and name in models_beside(launched) else ("", launched)


@cache
def built_in(name: str) -> Kit:
    # Solara would add an example's own page to ours, if it were read in the thread that draws.
    with detached(), ThreadPoolExecutor(1) as other:
        kit = launch_of(Setup(spec_of(other.submit(MODEL.load, name).result())))
    kit.menu.beyond_the_slider = 1  # any link can open it, on a server that was meant for another
    return kit
