"""Checks a model: does it repeat from its seed, and does it keep state between runs?"""

from collections.abc import Iterator
from contextlib import ExitStack, closing
from hashlib import sha256
from typing import NamedTuple

from noah_mesa.core.data import is_same
from noah_mesa.core.errors import as_sentence
from noah_mesa.core.setup import Setup
from noah_mesa.core.simulation import Simulation
from noah_mesa.core.spec import Values, spec_of
from noah_mesa.core.things import fingerprint_of
from noah_mesa.experiments.runner.pool import Pool
from noah_mesa.experiments.runner.worker import described

STEPS, _TIMEOUT = 50, 120

_DIFFERS = (
    "With one seed, two processes differed from step {} on. Look for a generator that is not made "
    "from the seed, for the time of day, and for a loop over a set, whose order changes."
)
_KEEPS_STATE = (
    "Played again in the same process, one seed differed from step {} on. Look for a list or a "
    "counter on a class or in a module, and make it in __init__ instead."
)
_CHANGES_DEFAULT = (
    "It changes {}, whose default all runs share when you build the model by hand. Copy it in "
    "__init__."
)
_ONLY_HERE = "only in noah-mesa's tools"


class Finding(NamedTuple):
    question: str
    answer: str
    fault: str = ""


class _Trace(NamedTuple):
    steps: list[str]  # a hash of each
    notices: list[str]
    changed_defaults: list[str]


def findings(model: str, given: Values, steps: int) -> Iterator[Finding]:
    with ExitStack() as pools:  # two, since forked workers would all put a set in the same order
        both = [pools.enter_context(closing(Pool(1, _TIMEOUT, start_method="spawn"))) for _ in "ab"]
        calls = [
            p.call(_traces, model, given, steps, s)
            for p, s in zip(both, ([1, 2, 1], [1]), strict=True)
        ]
        answers = [pool.result(call) for pool, call in zip(both, calls, strict=True)]
    for answer in (one for one in answers if not isinstance(one, list)):
        yield Finding("Does it run?", "no", answer if isinstance(answer, str) else answer.error)
        return
    (first, other, again), (elsewhere,) = answers
    yield Finding("Does it run?", f"yes, for {len(first.steps) - 1:,} steps")
    question = "Does it repeat from its seed?"
    if (step := _first_difference(first, elsewhere)) is not None:
        yield Finding(question, "no", _DIFFERS.format(step))
        return
    words = " ".join(map(as_sentence, first.notices))
    if "outside" not in words and first.steps != other.steps:  # it does use the seed
        words = ""
    yield Finding(question, _ONLY_HERE if "outside" in words else "yes", words)
    step = _first_difference(first, again)
    fault = "" if step is None else _KEEPS_STATE.format(step)
    answer = "no" if fault else "yes"
    if first.changed_defaults and not fault:
        answer, fault = _ONLY_HERE, _CHANGES_DEFAULT.format(" and ".join(first.changed_defaults))
    yield Finding("Does each run start afresh?", answer, fault)
    yield Finding(
        "Does another seed give another run?", "no" if first.steps == other.steps else "yes"
    )


def _traces(model: str, given: Values, steps: int, seeds: list[int]) -> list[_Trace] | str:
    """In a worker. All are played by the same classes, as a script's loop would play them."""
    files: list[str] = []
    try:
        spec = spec_of(model)
        files = [name for name, _ in spec.model.sources] if spec.model else []
        values = Setup(spec).changed(given).arguments()
        return [_trace(spec.start(values, seed), steps) for seed in seeds]
    except Exception as error:
        return described(error, *files)


def _trace(simulation: Simulation, steps: int) -> _Trace:
    hashes = [_hash_of(simulation)]
    while simulation.model.running and len(hashes) <= steps:
        simulation.step()
        hashes.append(_hash_of(simulation))
    simulation.finish()
    defaults, given = simulation.spec.defaults.items(), simulation.given
    unset = [n for n, usual in defaults if n in given and is_same(simulation.values[n], usual)]
    changed = [name for name in unset if not is_same(simulation.values[name], given[name])]
    return _Trace([*hashes[:-1], _hash_of(simulation)], simulation.notices, changed)


def _hash_of(simulation: Simulation) -> str:
    """Of all that can be seen: the map, the agents' attributes, and what is reported."""
    reported = simulation.recorder.latest(None).items()
    # An object's text may hold its address.
    plain = [v for n, v in reported if simulation.spec.repeats(n) and " at 0x" not in repr(v)]
    return fingerprint_of(simulation.scene()) + sha256(repr(plain).encode()).hexdigest()


def _first_difference(one: _Trace, other: _Trace) -> int | None:
    pairs = enumerate(zip([*one.steps, ""], [*other.steps, ""], strict=False))
    return next((step for step, (first, second) in pairs if first != second), None)
