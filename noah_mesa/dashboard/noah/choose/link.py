"""A scenario as part of the query of a URL."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from urllib.parse import quote_plus

from noah_mesa.core.attachments import attached, label_of
from noah_mesa.core.errors import InputError
from noah_mesa.core.parameters import count
from noah_mesa.core.spec import Values
from noah_mesa.dashboard.noah.choose.scenarios import ARK, SPREAD_RANGES, overridden, spread_of
from noah_mesa.dashboard.noah.limits import require_watchable
from noah_mesa.model.rules import RULES
from noah_mesa.model.scenario import MAX_NAMES_BYTES, MAX_SPECIES, Scenario, spread

# A proxy refuses a very long address. A longer list is packed, and if need be left out.
_LONGEST_NAMES, _LONGEST_PACKED_NAMES = 2000, 6000
_PLAIN = ("helpers", "turns", "names")
TOGETHER = (*RULES, *SPREAD_RANGES, "populations", *_PLAIN, "packed_names", *ARK)
_PARTS_OF = {"populations": [*SPREAD_RANGES], "names": ["packed_names"], "ark": [*ARK]}


def query_of(scenario: Scenario, rules: Values) -> Values:
    values: Values = {"helpers": scenario.helpers}
    if scenario.populations == spread(**spread_of(scenario)):
        values |= spread_of(scenario)
    else:
        alike = [(size, len(list(group))) for size, group in groupby(scenario.populations)]
        values["populations"] = ",".join(f"{n}x{k}" if k > 1 else str(n) for n, k in alike)
    if scenario.ark:
        values["ark_x"], values["ark_y"] = scenario.ark
    if scenario.turns:
        values["turns"] = scenario.turns
    files = {name: label_of(file) for name, file in attached(RULES, rules).items()}
    return values | rules | files | names_in_link(scenario.names)


@lru_cache(8)
def names_in_link(names: Sequence[str] | None) -> dict[str, str]:
    if names and len(quote_plus(text := json.dumps(names, ensure_ascii=False))) <= _LONGEST_NAMES:
        return {"names": text}
    packed = urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode() if names else ""
    return {"packed_names": packed} if 0 < len(packed) <= _LONGEST_PACKED_NAMES else {}


def scenario_from(given: dict[str, str], usual: Values, faults: list[str]) -> Scenario:
    """It starts from the `usual` values. The parts at fault are taken out of `given`."""
    while True:
        try:
            world = _world(given, usual.get("map_size", RULES["map_size"].default))
            kept = {n: v for n, v in usual.items() if n != "names" or "populations" not in world}
            require_watchable(scenario := overridden(Scenario(), kept | world))
            return scenario
        except InputError as error:
            faults.append(str(error))
            field = error.field.removeprefix("rules.")
            related = _PARTS_OF.get(field, ())
            for name in [name for name in given if name in (field, *related)] or list(given):
                del given[name]


def _world(given: dict[str, str], map_size: int) -> Values:
    world: Values = {n: given[n] for n in (*RULES, *_PLAIN) if n in given}
    if not given.keys().isdisjoint(ARK):
        middle = count("map_size", given.get("map_size", map_size)) // 2
        world["ark"] = [given.get(name, middle) for name in ARK]
    if "packed_names" in given:
        try:
            packed = urlsafe_b64decode(given["packed_names"])
            world["names"] = zlib.decompressobj().decompress(packed, MAX_NAMES_BYTES).decode()
        except (ValueError, zlib.error):
            raise InputError("names", "the link has been cut short or changed") from None
    if given.keys().isdisjoint({"populations", *SPREAD_RANGES}):
        return world
    usual = spread_of(Scenario())
    sizes = {
        name: count(name, given.get(name, usual[name]), *SPREAD_RANGES[name]) for name in usual
    }
    listed = given.get("populations")
    return world | {"populations": _populations(listed) if listed else spread(**sizes)}


def _populations(text: str) -> list[int]:
    """2,100x3 is one species of 2 animals and three of 100."""
    populations: list[int] = []
    for part in text.split(","):
        size, _, times = part.partition("x")
        room = MAX_SPECIES - len(populations)
        populations += [count("populations", size)] * count("populations", times or 1, 1, room)
    return populations
