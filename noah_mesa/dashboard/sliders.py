"""A slider that shows its value."""

from collections.abc import Callable

import solara


@solara.component
def Slider(
    label: str, value: int, low: int, high: int, on_value: Callable[[int], None], text: str = ""
) -> None:
    with solara.Div(classes=["noah-slider"]):
        solara.v.Slider(
            label=label,
            v_model=value,
            on_v_model=lambda moved_to: on_value(int(moved_to)),
            min=low,
            max=high,
            dense=True,
            hide_details=True,
        )
        solara.Text(text or f"{value:,}", classes=["noah-slider-value"])
