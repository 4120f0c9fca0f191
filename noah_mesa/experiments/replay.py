"""Plays a stored run again, or says why it would not be the same one."""

import json
import re
from collections.abc import Collection, Mapping
from math import isclose
from typing import Any, NamedTuple

from noah_mesa.analysis.columns import ROLES, roles_among
from noah_mesa.analysis.twin_columns import AT_START, CHANGED
from noah_mesa.core import fingerprint
from noah_mesa.core.attachments import FileParameter
from noah_mesa.core.code import Code, CodeParameter
from noah_mesa.core.data import plain
from noah_mesa.core.errors import InputError, is_finite, say, shown
from noah_mesa.core.parameters import OWN
from noah_mesa.core.setup import Setup
from noah_mesa.core.simulation import Simulation
from noah_mesa.core.snapshot import hash_of, model_hash, model_label
from noah_mesa.core.spec import DEFAULT, MODELS, VERSIONS, BoundSpec, Values, spec_of
from noah_mesa.core.versions import versions

_NO_CODE = "A results file never loads code, so give that yourself"
_ANOTHER = "this would be another game"
_NOT_A_ROW = "must be one whole row of a table of runs: runs.iloc[0]"


class Rerun(NamedTuple):
    spec: BoundSpec
    values: Values
    seed: int
    doubt: str  # what has changed that may make it another run, if anything


def replay(
    row: Any,
    *,
    strategy: Any = None,
    model_class: Any = None,
    track_every: int | None = None,
    keep_tables: Collection[str] | None = None,
    **code: Any,
) -> Any:
    """Play a stored run again, and return the finished model.

    A row never names code to load. If its run had code of yours, give that again.

    Args:
        row: One row of a table of runs, such as `runs.iloc[0]`.
        strategy: Your strategy, if it was not a built-in one.
        model_class: Your model, if it was not a built-in one as it stands.
        track_every: Record the helpers' positions every so many turns, for `plot_tracks`.
        keep_tables: "notes", "signals" or a list of both, as for `NoahModel`.
        code: Any other parameter that was a class, a function or an object, as `animal_class`.
            A row from a CSV file also needs its map again, as `terrain="city.map"`.
    """
    rerun = rerun_of(row, model_class, strategy=strategy, **code)
    return replayed(rerun, row, track_every=track_every, keep_tables=keep_tables).model


def replayed(rerun: Rerun, row: Any, **record: Any) -> Simulation:
    spec, values, seed, doubt = rerun
    if doubt:
        say(doubt)
    simulation = spec.start(values, seed)
    simulation.record(**record)
    simulation.play(values.get("steps"))
    for name, now in plain(simulation.outcomes(), str).items():
        stored = row.get(f"{name}_outcome", row.get(name))
        if spec.repeats(name) and is_finite(stored) and is_finite(now) and not isclose(stored, now):
            say(f"this was another game: it had a {name} of {now:,}, and the stored run {stored:,}")
            break
    return simulation


def rerun_of(row: Any, model_class: Any = None, **code: Any) -> Rerun:
    try:
        cells = _at_start({name: _cell(value) for name, value in dict(row).items()})
        seed, settings = int(cells["seed"]), json.loads(cells["settings"] or "{}")
        own = json.loads(cells.get(OWN) or "{}")
        outcomes = roles_among(list(cells), [cells.get(ROLES)]).outcomes
    except (KeyError, TypeError, ValueError):
        raise InputError("row", _NOT_A_ROW) from None
    spec = _spec_for(str(cells.get("model") or DEFAULT), model_class)
    # An outcome may have the name of a parameter that has no column.
    values = spec.from_columns({n: cell for n, cell in cells.items() if n not in outcomes} | own)

    now = versions(spec.rules_version)
    must_match: Values = {}
    may_differ: Values = {}
    is_code = {name for name in values if isinstance(spec.parameters.get(name), CodeParameter)}
    for name in [name for name in values if name in is_code or cells.get(f"{name}_hash")]:
        if not (stored := cells.get(f"{name}_hash")):
            raise InputError("row", _NOT_A_ROW)
        called = without_hash(values[name])
        loaded, is_ours = _code_for(spec, name, called, code.pop(name, None))
        values[name] = loaded if name in is_code else loaded.make
        if loaded.sources or not fingerprint.matches(stored, loaded.make):
            # A release may edit a built-in one, and its old text is then gone.
            checks = may_differ if is_ours else must_match
            checks[f"the {name}'s source"] = stored[:12], hash_of(loaded)[:12]
    for name in [name for name in code if code[name] is not None and name in values]:
        if isinstance(parameter := spec.parameters[name], FileParameter):
            stored, values[name] = values[name], parameter.load(code.pop(name))
            hashes = (str(label).rpartition("@")[2] for label in (stored, values[name]))
            must_match[f"the {name}"] = tuple(hashes)
    must_match["the version of the rules"] = cells.get("rules_version"), now["rules"]
    if differences := _differences(must_match):
        raise InputError("replay", f"{_ANOTHER}: {differences}")
    for name in (name for name, given in code.items() if given is not None):
        raise InputError(name, f"was not code in this run, so {_ANOTHER}")

    if stored := cells.get("model_hash"):
        ours = fingerprint.of_folders(*spec.folders)
        may_differ["the model's code"] = stored[:12], model_hash(spec, ours)[:12]
    may_differ |= {name: (cells.get(column), now[name]) for column, name in VERSIONS.items()}
    doubt = _differences(may_differ)
    setup = Setup(spec).changed(values | ({"settings": settings} if settings else {}), "row")
    return Rerun(spec, setup.arguments(), seed, doubt and f"{doubt}; the game may differ")


def without_hash(label: object) -> str:
    """The name of code in a table, where two versions are told apart as NAME@HASH."""
    return re.sub("@[0-9a-f]{8}$", "", str(label))


def _at_start(cells: Values) -> Values:
    """The column of a parameter that a sweep has changed holds the value that it changed to."""
    changed = str(cells.get(CHANGED) or "").split()
    kept = {name: cell for name, cell in cells.items() if name not in changed}
    return kept | {name: cells[AT_START + name] for name in changed if AT_START + name in cells}


def _spec_for(label: str, model_class: Any) -> BoundSpec:
    """`label` is a built-in name, or a class's with its hash. After a + it may have another."""
    label = label.partition("+")[0]
    spec = spec_of(label if model_class is None and label in MODELS else model_class)
    stored = label.partition("@")[2]
    kind = spec.model.make if spec.model else model_class
    now = model_label(kind) if spec.model else spec.name
    if label != now and not (stored and kind and fingerprint.matches(stored, kind)):
        advice = f". {_NO_CODE}, as model_class (--model)" if stored and not model_class else ""
        raise InputError("replay", f"{_ANOTHER}: the model was {label} and is now {now}{advice}")
    return spec


def _code_for(spec: BoundSpec, name: str, called: str, given: Any) -> tuple[Code, bool]:
    """The code for one parameter, and whether it is the built-in one that the row names."""
    parameter = spec.parameters[name]
    is_built_in = isinstance(parameter, CodeParameter) and parameter.is_built_in(called)
    given = spec.given_defaults.get(name) if given is None else given
    if given is None and not is_built_in:
        raise InputError(name, f"this run had {shown(called)}. {_NO_CODE}")
    if not isinstance(parameter, CodeParameter):
        return Code(called, given), False
    loaded = parameter.load(called if given is None else given, beside=spec.model)
    return loaded, is_built_in and loaded.name == called


def _differences(pairs: Mapping[str, tuple[object, object]]) -> str:
    return "; ".join(
        f"{what} was {old} and is now {new}" for what, (old, new) in pairs.items() if old != new
    )


def _cell(value: Any) -> Any:
    """Where pandas has no value it puts NaN, which is unequal to itself."""
    value = plain(value, str)
    return value if value == value else None
