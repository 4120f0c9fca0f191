"""`mesa.Model`, with the traps of Mesa 3.3 and 3.5 mended, so that the game need not know them."""

import copy
import gc
import inspect
import sys
from math import floor, isfinite
from typing import Any, ClassVar, Self

import mesa
import numpy as np

from noah_mesa.core.collector import now_of
from noah_mesa.core.errors import CodeError, InputError
from noah_mesa.core.hooks import LISTENER
from noah_mesa.core.parameters import checked_seed
from noah_mesa.core.pickling import reduced

_SWEEP_AFTER_BYTES = 40_000_000


def settle_seed(seed: object, rng: Any) -> int:
    """A model's seed: the one given, one taken from Mesa's `rng=`, or else a new one."""
    if seed is not None and rng is not None:
        raise InputError("seed", "give either seed or rng, not both")
    if isinstance(rng, np.random.Generator | np.random.BitGenerator | np.random.SeedSequence):
        return int(np.random.default_rng(rng).integers(2**32))
    given = rng if seed is None else seed
    return checked_seed(LISTENER.get().lent_seed() if given is None else given)


def members(agents: mesa.agent.AgentSet) -> list[Any]:
    """Those that it has now, several times as quickly as `iter`. The caller keeps them alive."""
    return [reference() for reference in agents._agents.keyrefs()]


class _SeedSparingSignature:
    """Mesa 3.5's `batch_run` overwrites `seed` if it finds that in the signature, or else `rng`.

    So it alone is shown one with the name that its caller has not used.
    """

    def __get__(self, _: object, kind: type) -> inspect.Signature | None:
        frame: Any = sys._getframe(1)
        while frame.f_globals.get("__name__") == "inspect":
            frame = frame.f_back
        if frame.f_globals.get("__name__") != "mesa.batchrunner":
            return None
        used = {"seed", "rng"}.intersection(frame.f_locals.get("parameters", ()))
        if len(used) != 1:
            return None
        [spare] = {"seed", "rng"} - used
        takes = inspect.signature(kind.__init__).parameters  # type: ignore[misc]
        if spare not in takes and all(one.kind != one.VAR_KEYWORD for one in takes.values()):
            raise InputError(used.pop(), "Mesa would overwrite it; give batch_run(rng=[...]) those")
        return inspect.Signature([inspect.Parameter(spare, inspect.Parameter.KEYWORD_ONLY)])


class BaseModel(mesa.Model):
    __signature__ = _SeedSparingSignature()
    # Hides Mesa 3.5's property of this name, which would write to our frozen Scenario.
    scenario: Any = None
    running: bool
    step: Any
    is_in_step = False

    _bytes_since_sweep: ClassVar[int] = 0

    def __init__(self, seed: int, expected_bytes: int) -> None:
        self._sweep_old_games(expected_bytes)
        # Mesa 3.5's `run_for` goes straight to the `step` that it finds here.
        self._own_step, self.step = self.step, self._watched_step
        super().__init__(rng=seed)
        self._seed = seed  # Mesa 3.3 forgets it, and `reset_randomizer()` would draw another
        self._next_id = 0
        self._failure: BaseException | None = None
        # Mesa has just replaced `step` by a wrapper that counts the calls.
        self._counted_step, self.step = self.step, self._guarded_step

    def register_agent(self, agent: mesa.Agent) -> None:
        super().register_agent(agent)
        # Mesa 3.3 numbers agents from a table that keeps every model alive for good.
        getattr(mesa.Agent, "_ids", {}).pop(self, None)
        agent.unique_id = self._next_id  # from 0, so that a person's is its id
        self._next_id += 1

    def reset_rng(self, rng: Any = None) -> None:
        """Without an argument it goes back to its start, where Mesa 3.3 would draw a new seed."""
        if rng is None:
            rng = getattr(np.random, self._rng["bit_generator"])()
            rng.state = self._rng
        super().reset_rng(rng)

    def run_model(self) -> None:
        """Play to the end."""
        self._refuse_if_broken()
        super().run_model()

    def run_for(self, duration: float) -> None:
        """Play so many steps, or to the end if that comes first."""
        self.run_until(now_of(self) + duration)

    def run_until(self, end_time: float) -> None:
        """Play until so many steps have been played in all, or to the end if that comes first."""
        self._refuse_if_broken()
        if not hasattr(mesa.Model, "run_until"):  # Mesa 3.3 has no clock
            while self.running and self.steps + 1 <= end_time:
                self.step()
            return
        while self.running and self.time < end_time:
            super().run_until(min(end_time, floor(self.time) + 1))
        if self.time < end_time and isfinite(end_time):
            self.time: float = end_time  # a loop may be waiting for it

    def __reduce_ex__(self, protocol: Any) -> Any:
        return reduced(self)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """As for any object. It must not go by way of `__reduce_ex__`, which copies classes."""
        rebuild = copy._reconstruct  # type: ignore[attr-defined]
        twin: Self = rebuild(self, memo, *object.__reduce_ex__(self, 4))
        return twin

    def __copy__(self) -> Self:
        """A shallow copy would share its agents, and its `step` would play the original."""
        return copy.deepcopy(self)

    def _guarded_step(self) -> None:
        self._refuse_if_broken()
        if self.running:
            self._counted_step()

    def _watched_step(self) -> None:
        self.is_in_step = True
        try:
            self._own_step()
            self._collect_if_due()
        except BaseException as error:
            # Half a turn has been played, and Mesa 3.5 would ignore every later call.
            self.running, self._failure = False, error
            raise
        finally:
            self.is_in_step = False

    def _collect_if_due(self) -> None:
        """It is called after all of `step`, a subclass's part too."""

    def _refuse_if_broken(self) -> None:
        if self._failure is not None:
            kind = type(self._failure) if isinstance(self._failure, CodeError) else RuntimeError
            raise kind(
                f"this game broke off in mid-turn, so make a new model: {self._failure!r}"
            ) from self._failure

    @staticmethod
    def _sweep_old_games(expected_bytes: int) -> None:
        """A model and its agents refer to each other, so only the garbage collector frees them.

        It counts objects and not bytes, and would let hundreds of large arrays pile up.
        """
        if BaseModel._bytes_since_sweep > _SWEEP_AFTER_BYTES:
            gc.collect()
            BaseModel._bytes_since_sweep = 0
        BaseModel._bytes_since_sweep += expected_bytes
