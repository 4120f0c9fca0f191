"""What can be wrong with a strategy, in words that a student can act on."""

from __future__ import annotations

import re
import traceback
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from math import dist
from pathlib import Path
from typing import TYPE_CHECKING

from noah_mesa.agents.geometry import centre
from noah_mesa.agents.strategy import StrategyError

if TYPE_CHECKING:
    from noah_mesa.model.model import NoahModel

_MOST_FRAMES, _LONGEST_LINE = 4, 300
_UNPLAYABLE = "Nothing to play"


@dataclass(frozen=True)
class Fault:
    title: str
    what: str
    advice: str
    #: Faults with one title and one cause are reported once, however many games show them.
    cause: str = ""
    #: Whether `noah run` shows it. The others take the checker to see.
    shows_in_a_run: bool = True
    #: Whether more games would only repeat it, or take too long.
    ends_the_check: bool = False


def of_error(error: BaseException, files: Collection[str], loading: bool, manual: str) -> Fault:
    """`files` are the names of the strategy's own, whose lines are quoted."""
    raised = error.__cause__ if isinstance(error, StrategyError) else error
    if raised is None:
        rule = re.sub(
            r"(returned|chose|bequeathed|to) .*, but|kept .*, which",
            "",
            str(error).partition(": ")[2],
        )
        advice = f'See "The contract" in docs/{manual} for what each method may return.'
        return Fault("Illegal answer", str(error), advice, cause=rule)

    frames = traceback.extract_tb(raised.__traceback__)
    own = [frame for frame in frames if Path(frame.filename).name in files][-_MOST_FRAMES:]
    lines = [f"  {Path(f.filename).name}, line {f.lineno}: {f.line}" for f in own]
    what = str(error) if isinstance(error, StrategyError) else f"raised {error!r}"
    return Fault(
        "Exception",
        "\n".join([what, *lines]),
        "In marking, a game that raises an exception scores 0.",
        cause=f"{type(raised).__name__}{lines[-1:]}",
        ends_the_check=loading,
    )


def stranding(model: NoahModel) -> Fault:
    home = centre(model.ark.pos)
    helper = max(model.helpers, key=lambda helper: (not helper.home, dist(helper.position, home)))
    (x, y), km = helper.position, dist(helper.position, home)
    what = (
        f"{len(model.stranded)} of {len(model.helpers)} helpers missed the Ark at {model.ark.pos}, "
        f"so the score is 0. The flood found helper {helper.id} at ({x:.1f}, {y:.1f}), "
        f"{km:,.1f} km away."
    )
    advice = (
        "In every move(), before all else: if homing.must_return(view), return homing.home. "
        "Turning back when the rain begins is too late from far away. "
        "And move() returns a point on the map, not a direction."
    )
    return Fault("Stranded helper", what, advice)


def typo(name: str, meant: str) -> Fault:
    what = f"Nothing calls {name}(), and your class has no {meant}() of its own."
    advice = f"Rename it to {meant}. If you mean to keep it unused, give it a name less alike."
    return Fault("Misspelt method", what, advice, cause=name, shows_in_a_run=False)


def sharing(name: str, turn: int) -> Fault:
    return Fault(
        "Shared state",
        f"{name} had changed by turn {turn}, and all agents with this strategy share it.",
        "The rules allow no such shared memory. Create it in __init__ and keep it on self. "
        "If it only saves work, use functools.cache on a function.",
        cause=name,
        shows_in_a_run=False,
    )


def difference(turn: int, used_global_dice: bool) -> Fault:
    advice = (
        "It draws from the random module or from numpy.random. Use self.briefing.rng instead."
        if used_global_dice
        else "Take all chance from self.briefing.rng. Look for a generator with no seed, for the "
        "time of day, and for a loop over a set, whose order can differ from run to run."
    )
    what = f"Two games with one seed went different ways in turn {turn}."
    return Fault("Results differ on one seed", what, advice, shows_in_a_run=False)


def broken_promise(turn: int) -> Fault:
    what = f"The game went another way in turn {turn} when stands_until() was believed."
    advice = (
        "Its Until must name every reason for which signal() or move() could give another answer. "
        "Return None where you are unsure. See docs/resting.md."
    )
    return Fault("Broken promise", what, advice, shows_in_a_run=False)


def slowness(what: str) -> Fault:
    advice = (
        "In marking, a game that runs out of time scores 0. Look for a loop that never ends, and "
        "for work that is done in every turn but could be done once."
    )
    return Fault("Slow thinking", what, advice, shows_in_a_run=False, ends_the_check=True)


def meddling(name: str) -> Fault:
    advice = "A strategy may only answer. In marking it plays apart, where this has no effect."
    what = f"It replaces {name}, which is a part of the game."
    return Fault("Changes the game", what, advice, cause=name, shows_in_a_run=False)


def endless(timeout: float | None, how: str) -> Fault:
    """Its process was ended, by this limit of time or else in another way."""
    if timeout:
        return slowness(f"The game was not over after {timeout:g} seconds.")
    advice = "Look for os._exit, for a crash in a library, and for memory that grows without end."
    return Fault("Crash", f"The game never ended: {how}.", advice, ends_the_check=True)


def unplayable(problem: str) -> Fault:
    return Fault(_UNPLAYABLE, problem, "Hand in one file that defines one strategy.")


def titles(faults: Iterable[Fault]) -> str:
    each = (one.what if one.title == _UNPLAYABLE else one.title.lower() for one in faults)
    return ", ".join(dict.fromkeys(each))[:_LONGEST_LINE]
