"""The card of changes, the effect of one, and what a map needs in order to take part."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import MISSING
from typing import Any

import solara

from noah_mesa.core.buttons import BoundButton
from noah_mesa.core.changes import Change
from noah_mesa.core.data import is_data
from noah_mesa.core.errors import InputError, checked, unknown, whole_number
from noah_mesa.core.parameters import Parameter
from noah_mesa.core.spec import Values
from noah_mesa.dashboard.choose.controls import as_text, control
from noah_mesa.dashboard.play.hand import Changes, Hand
from noah_mesa.dashboard.play.player import Showing
from noah_mesa.dashboard.tab import Tab
from noah_mesa.dashboard.views.part import Orders, part

_card = part(
    "changes", ["buttons", "moments", "others", "beside", "aim", "answer", "notices", "compares"]
)
_effect = part("effect", ["picture", "unit"])


def changes(tab: Tab, showing: Showing) -> None:
    _Card(tab, showing.changes, showing.compares, tab.reloads.value)
    if not showing.compares and (picture := tab.effect.picture.value):
        orders: Orders = {"outcome": tab.effect.show_outcome, "close": tab.effect.close}
        _effect(picture=picture, unit=tab.kit.spec.series.removesuffix("s"), orders=orders)


def on_map(
    tab: Tab, showing: Showing, side: int, inspection: Values | None
) -> tuple[Values, Orders]:
    """The props `aim` and `inspection`, and their orders. Only the run itself can be changed."""
    if side or showing.compares:
        return {"aim": "", "inspection": inspection and inspection | {"numbers": {}}}, {}
    if inspection and (numbers := inspection.get("numbers")):  # their fields show them
        inspection = inspection | {"facts": [f for f in inspection["facts"] if f[0] not in numbers]}

    def edit(agent: object, name: object, text: object) -> None:
        change = Change(0, "edit", {str(name): str(text)}, number=whole_number("agent", agent, 0))
        _do(tab, change, lambda hand: hand.edit(change.number, str(name), str(text)))

    def point(x: object, y: object) -> None:
        tab.player.point(checked("x", float, x, -1e6, 1e6), checked("y", float, y, -1e6, 1e6))

    aim = showing.changes.aim
    on = tab.kit.spec.buttons[aim.button].on if aim else ""
    return {"aim": on, "inspection": inspection}, {"edit": edit, "point": point}


@solara.component
def _Card(tab: Tab, shown: Changes, compares: bool, reloads: int) -> None:
    player, buttons = tab.player, {}
    with suppress(InputError):  # its game says what is wrong
        buttons = {n: one for n, one in tab.kit.spec.buttons.items() if not (one.on and compares)}

    def press(name: object, texts: Mapping[str, object]) -> None:
        if name not in buttons:
            raise InputError("button", unknown("a button", name, buttons))
        button = buttons[str(name)]
        given = {n: _argument(button, n, str(texts[n])) for n in button.arguments if n in texts}
        _do(
            tab, Change(0, "press", given, button.name), lambda hand: hand.press(button.name, given)
        )

    def measure(step: object) -> None:
        moment = whole_number("step", step, 0)
        player.apply(lambda timeline: tab.effect.measure(timeline.futures, moment))

    _card(
        buttons=list(map(_described, buttons.values())),
        moments=list(shown.moments.items()),
        others=list(shown.others.items()),
        beside=shown.beside,
        aim=shown.aim and shown.aim.button,
        answer=None if shown.answer.control else shown.answer._asdict(),
        notices=shown.notices,
        compares=compares,
        orders={
            "press": press,
            "measure": measure,
            "switch": lambda key: player.do(lambda hand: hand.switch_to(str(key))),
            "beside": lambda key: player.do(lambda hand: hand.show_beside(key and str(key))),
            "warm_up": tab.curve.warm_up,
        },
    )


def _do(tab: Tab, change: Change, deed: Callable[[Hand], object]) -> None:
    try:
        tab.require_allowed(change)
    except InputError as error:
        words = f"{error}."
        tab.player.do(lambda hand: hand.refuse(words))
    else:
        tab.player.do(deed)


def _argument(button: BoundButton, name: str, text: str) -> Any:
    choices = button.arguments[name].choices
    return next((one for one in choices if as_text(one) == text), text)


def _described(button: BoundButton) -> Values:
    plain = {
        n: one
        for n, one in button.arguments.items()
        if one.choices or one.default is MISSING or is_data(one.default)
    }
    return {
        "name": button.name,
        "label": button.label,
        "about": button.about,
        "on": button.kind or button.on,
        "arguments": [control(name, one, _first(one)) for name, one in plain.items()],
    }


def _first(argument: Parameter) -> object:
    return (
        argument.choices[0]
        if argument.choices and argument.default is MISSING
        else argument.default
    )
