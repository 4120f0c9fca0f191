"""Code that was named at the start, and is read again at each Reset."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from os import PathLike
from typing import Any

from noah_mesa.core.code import Code, CodeParameter, split_file_and_class, with_class
from noah_mesa.core.errors import CodeError, InputError
from noah_mesa.core.spec import MODEL, BoundSpec, spec_of
from noah_mesa.dashboard.play.watchdog import Watchdog

LOADING_SECONDS = 20.0
# Loading a file changes sys.path, which all tabs share.
_LOADING = threading.Lock()


class Source:
    def __init__(self, parameter: CodeParameter, given: Any, loaded: Code | None = None) -> None:
        self._parameter, self._given, self._latest = parameter, given, loaded
        self._text = loaded.sources if loaded else ()  # it is empty while the file has a fault
        self.loads = self.edits = 0

    @classmethod
    def of(cls, parameter: CodeParameter, code: Code) -> "Source":
        return cls(parameter, path_of(code) or code, code)

    def load(self, beside: Code | None = None) -> Code:
        """Afresh, so that an edit counts."""
        code = None
        try:
            with _limited() if self._is_file else nullcontext():
                self._latest = code = self._parameter.load(self._given, beside=beside)
        finally:
            before, self._text = self._text, code.sources if code else ()
            self.edits += self._text != before
        self.loads += 1
        return code

    def latest(self) -> Code | None:
        """This runs no file, which might never end. It is None for one that has never loaded."""
        return self._latest or (None if self._is_file else self.load())

    @property
    def _is_file(self) -> bool:
        given = self._given
        return isinstance(given, str | PathLike) and not self._parameter.is_built_in(str(given))


class ModelSource:
    def __init__(self, spec: BoundSpec) -> None:
        #: As it last loaded.
        self.spec = spec
        self._source = Source.of(MODEL, spec.model) if spec.model else None
        self.loads = 0

    def load(self) -> BoundSpec:
        if self._source and self.spec.model and self.spec.model.file:
            spec = spec_of(replace(self._source.load(), name=self.spec.model.name))
            if spec.name != self.spec.name:
                raise InputError("model", "is of another kind now; start the dashboard again")
            try:
                _ = spec.own  # here, where a fault in the class can be shown
            except InputError as error:
                raise CodeError(str(error)) from None
            except Exception as error:
                raise CodeError(f"model {spec.model_title} cannot be read: {error}") from error
            self.spec, self.loads = spec, self.loads + 1
        return self.spec

    @property
    def edits(self) -> int:
        return self._source.edits if self._source else 0


def path_of(code: Code) -> str:
    """How its file is named from the present folder. It is empty if it has none."""
    return with_class(str(code.file), split_file_and_class(code.name)[1]) if code.file else ""


@contextmanager
def _limited() -> Iterator[None]:
    """One file at a time, and an endless loop in it is stopped."""
    with _LOADING:
        watchdog = Watchdog(threading.current_thread(), LOADING_SECONDS)
        call_off = watchdog.watch()
        try:
            with watchdog.timing():
                yield
        finally:
            call_off()
