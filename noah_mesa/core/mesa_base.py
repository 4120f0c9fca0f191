"""`mesa.Model`, with the traps of Mesa 3.3 and 3.5 mended, so that the game need not know them."""

import gc
from typing import Any, ClassVar

import mesa

from noah_mesa.core.errors import CodeError

_SWEEP_AFTER_BYTES = 40_000_000


class BaseModel(mesa.Model):
    # Hides Mesa 3.5's property of this name, which would write to our frozen Scenario.
    scenario: Any = None
    running: bool
    step: Any

    _bytes_since_sweep: ClassVar[int] = 0

    def __init__(self, seed: int, expected_bytes: int) -> None:
        self._sweep_old_games(expected_bytes)
        # Mesa 3.5's `run_for` goes straight to the `step` that it finds here.
        self._own_step, self.step = self.step, self._watched_step
        super().__init__(rng=seed)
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

    def run_model(self) -> None:
        """Play to the end."""
        self._refuse_if_broken()
        super().run_model()

    def _guarded_step(self) -> None:
        self._refuse_if_broken()
        if self.running:
            self._counted_step()

    def _watched_step(self) -> None:
        try:
            self._own_step()
        except BaseException as error:
            # Half a turn has been played, and Mesa 3.5 would ignore every later call.
            self.running, self._failure = False, error
            raise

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
