"""State that outlives a connection. Solara's own belongs to one, and a reload makes another."""

import sys
import threading
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import solara
from solara.toestand import ValueBase


class _Value(ValueBase[Any]):
    def __init__(self, first: object) -> None:
        super().__init__()
        self._value, self._lock = first, threading.RLock()

    @property
    def lock(self) -> Any:
        return self._lock

    def get(self) -> Any:
        return self._value

    peek = get

    def set(self, value: object) -> None:
        old, self._value = self._value, value
        if not self.equals(old, value):
            self.fire(value, old)

    def _get_scope_key(self) -> str:
        return "any connection"


def reactive(first: object) -> Any:
    """As `solara.reactive`: a component that reads its `value` is drawn anew when that changes."""
    return solara.Reactive(_Value(first))


def connection() -> Any:
    """Solara's for this thread. In a notebook there is none."""
    kernels = sys.modules.get("solara.server.kernel_context")
    return kernels.get_current_context() if kernels and kernels.has_current_context() else None


def detached() -> AbstractContextManager[Any]:
    """Around the making of a thread, which would otherwise break when this connection ends."""
    kernels: Any = sys.modules.get("solara.server.kernel_context")
    return kernels.without_context() if connection() else nullcontext()
