"""The query in a tab's address bar, and what a link may do to a tab that it opens."""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from noah_mesa.core.changes import CHANGE_LIST
from noah_mesa.core.errors import InputError, shown, unknown
from noah_mesa.core.parameters import OWN
from noah_mesa.dashboard.choose.choices import Choices
from noah_mesa.dashboard.choose.link import query_of
from noah_mesa.dashboard.hosting.free_text import (
    Allowed,
    changes_in,
    free_text,
    is_declared,
    require_allowed,
)
from noah_mesa.dashboard.kit import Kit

VIEWS = ("watch", "compare", "explore")
_NOT_OURS = re.compile(r"token|utm_\w+|\w*clid")  # as mail programs and sites add
#: A link gives a model's parameter of such a name as `parameters.NAME`.
_TAKEN = re.compile(f"view|model|{_NOT_OURS.pattern}")
_RISK = "The code that plays may take text for a file's name or a command."
_EDITS = (
    "Your link has {}. A link may only set numbers and choices and press buttons, "
    "so its changes wait until you agree."
)


class Opened(NamedTuple):
    choices: Choices
    view: str
    offered: dict[str, str]  # what waits until the user agrees, by its control
    notices: dict[str, str]


def address_of(kit: Kit, choices: Choices, model: str, view: str) -> str:
    game = {_in_link(name): value for name, value in query_of(choices, kit.menu).items()}
    first, last = {"model": model} if model else {}, {} if view == VIEWS[0] else {"view": view}
    return urlencode(first | game | last, safe=",")


def own_query(query: str) -> str:
    """Without the token, which must not stay in the address bar."""
    pairs = parse_qsl(query, keep_blank_values=True)
    return urlencode([pair for pair in pairs if not _NOT_OURS.fullmatch(pair[0])], safe=",")


def opened(kit: Kit, query: str, own_model: str, allowed: Allowed) -> Opened:
    given, own = dict(parse_qsl(query, keep_blank_values=True)), kit.spec.own
    if "view" in own and given.get("view", VIEWS[0]) not in VIEWS:  # as older links have it
        given[_in_link("view")] = given.pop("view")
    view, model = given.pop("view", "") or VIEWS[0], given.pop("model", "") or own_model
    names = {_in_link(name): name for name in own}
    given = {names.get(name, name): text for name, text in given.items()}
    given = {name: text for name, text in given.items() if text or _takes_text(kit, name)}

    # Any site can lead a browser to a link.
    edits = [one for one in changes_in(kit, given) if not is_declared(kit, one)]
    offered: dict[str, str] = {}
    refused, notices = [], {}
    for name in [*free_text(kit, given), *[CHANGE_LIST.name] * bool(edits)]:
        try:
            require_allowed(kit, part := {name: given.pop(name)}, allowed)
            offered |= part
        except InputError as error:
            refused.append(f"A part of your link was left out. {error}.")
    if texts := [f"{n} to {text!r}" for n, text in offered.items() if n != CHANGE_LIST.name]:
        notices["text"] = f"Your link would set {' and '.join(texts)}. {_RISK}"
    if CHANGE_LIST.name in offered:
        notices["edits"] = _EDITS.format("; ".join(map(str, edits)))

    choices, words = kit.from_link(given, compares=view == "compare")
    words += refused
    if view not in VIEWS:
        words.append(f"{unknown('a view', view, VIEWS)}.")
    if model not in (own_model, kit.spec.name):
        words.append(f"This dashboard lacks the model {shown(model)}.")
    notices |= {"link": " ".join(words)} if words else {}
    return Opened(choices, view if view in VIEWS else VIEWS[0], offered, notices)


def _takes_text(kit: Kit, control: str) -> bool:
    return any(one.is_text for one in kit.users_parameters(control))


def _in_link(control: str) -> str:
    return f"{OWN}.{control}" if _TAKEN.fullmatch(control) else control
