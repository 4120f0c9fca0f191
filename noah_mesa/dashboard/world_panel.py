"""The controls that say which game to play."""

from collections.abc import Callable
from functools import partial
from typing import Any

import solara

from agents.checks import InputError
from agents.strategies import BUILT_IN
from noah_mesa.dashboard.choices import SLIDERS, Choices, new_seed
from noah_mesa.dashboard.sliders import Slider
from noah_mesa.files.numbers import number_if_text
from noah_mesa.scenario import checked_seed


@solara.component
def WorldPanel(choices: Choices, change: Callable[[str, Any], None]) -> None:
    def choose_strategy(name: str) -> None:
        if name in BUILT_IN:  # any other text would be taken for the name of a file to run
            change("strategy", name)

    for field in SLIDERS:
        label, low, high = (field.metadata[key] for key in ("doc", "low", "high"))
        Slider(label, getattr(choices, field.name), low, high, partial(change, field.name))
    solara.v.Checkbox(
        label="Draw T from the seed",
        v_model=choices.turns_from_seed,
        on_v_model=partial(change, "turns_from_seed"),
        dense=True,
        hide_details=True,
        class_="mt-0 mb-4",
    )
    solara.Select("Strategy", list(BUILT_IN), choices.strategy, choose_strategy, dense=True)
    SeedField(choices.seed, partial(change, "seed"))


@solara.component
def SeedField(seed: int, on_seed: Callable[[int], None]) -> None:
    text, set_text = solara.use_state(str(seed))
    problem, set_problem = solara.use_state("")

    def enter(typed: str | None) -> None:
        set_text(typed or "")
        try:
            on_seed(checked_seed(number_if_text("seed", typed or "", whole=True)))
            set_problem("")
        except InputError as error:
            set_problem(f"The seed {error.problem}")

    with solara.Row(gap="8px", style={"align-items": "baseline"}):
        solara.v.TextField(
            label="Seed", v_model=text, on_v_model=enter, error_messages=problem, dense=True
        )
        solara.Button("New seed", on_click=lambda: enter(str(new_seed())), text=True, small=True)
