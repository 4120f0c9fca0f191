"""Which parameters of Noah's game and which numbers of its agents can change, and how."""

from dataclasses import fields, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from noah_mesa.core.declaration import Number
from noah_mesa.model.placing import put_animal, put_helper
from noah_mesa.model.rules import RULES
from noah_mesa.model.what_ifs import WHAT_IFS

if TYPE_CHECKING:
    from noah_mesa.model.model import NoahModel

_OF_THE_MAP = {rule.name for one in WHAT_IFS if one.is_fixed for rule in fields(one.Rules)}

FIXED = {
    **{name: "the world is made from it" for name in RULES if name.split(".")[0] in _OF_THE_MAP},
    **dict.fromkeys(["map_size", "ark", "names"], "the world is made from it"),
    **dict.fromkeys(["turns", "rain_warning"], "the dates of the rain and the flood are set"),
    **dict.fromkeys(
        ["populations", "species", "population"], "the animals are placed at the start"
    ),
    "helpers": "the team is briefed at the start. The button send_helpers adds to it",
}


def _set_rule(name: str, model: "NoahModel", value: Any) -> None:
    group, _, member = name.partition(".")
    if member:  # to tune a group of rules is to switch it on, as it is at the start
        switch = {} if value == RULES[name].default else {"enabled": True}
        value = vars(getattr(model.rules, group)) | switch | {member: value}
    model.rules = replace(model.rules, **{group: value})


LIVE = {name: partial(_set_rule, name) for name in RULES if name not in FIXED}


def editable(agent: Any) -> dict[str, Number] | None:
    """The place of a helper, in km, and the cell of a free animal."""
    from noah_mesa.agents.animal import Animal  # Mesa is slow to import
    from noah_mesa.agents.helper import Helper
    from noah_mesa.agents.person import Person

    model = agent.model
    if isinstance(agent, Helper) and agent.pos is not None:
        (x, y), edge = agent.position, model.rules.map_size - 0.001
        return {
            "x": Number(x, lambda new: put_helper(model, agent, (new, y)), 0, edge),
            "y": Number(y, lambda new: put_helper(model, agent, (x, new)), 0, edge),
        }
    if isinstance(agent, Animal) and (cell := model.grid.cell_of_free(agent)):
        (i, j), last = cell, model.rules.map_size - 1
        return {
            "x": Number(i, lambda new: put_animal(model, agent, (new, j)), 0, last, is_whole=True),
            "y": Number(j, lambda new: put_animal(model, agent, (i, new)), 0, last, is_whole=True),
        }
    return {} if isinstance(agent, Animal | Person) else None


def reseed(model: "NoahModel", seed: int) -> None:
    """The flood's date stays, as in `NoahModel.branch`."""
    model.dice.reseed(model.turn, seed)
