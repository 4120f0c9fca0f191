"""A strategy as it was when the experiment began, in a form that any worker can play."""

import pickle
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from agents.strategies import BUILT_IN
from agents.strategy import StrategyError
from noah_mesa.experiments import fingerprint
from noah_mesa.strategy_loader import (
    LoadedStrategy,
    load_strategy,
    split_file_and_class,
    with_class,
)


@dataclass(frozen=True)
class Entry:
    """With neither `sources` nor a `parcel`, it is the built-in strategy of that name."""

    name: str
    hash: str
    sources: tuple[tuple[str, bytes], ...] = ()
    folder: str = ""  # where the sources were found
    parcel: bytes = b""
    problem: str = ""  # why it cannot play at all

    @contextmanager
    def loaded(self) -> Iterator[LoadedStrategy]:
        """Run its code afresh, so that nothing is left of an earlier game."""
        if self.problem:
            raise StrategyError(self.problem)
        if self.parcel:
            yield LoadedStrategy(self.name, pickle.loads(self.parcel))
        elif not self.sources:
            yield load_strategy(self.name)
        elif self._is_unchanged():  # in its own folder it finds its data files too
            yield self._from(Path(self.folder))
        else:  # edited meanwhile, or this is another machine
            with tempfile.TemporaryDirectory() as folder:
                for name, source in self.sources:
                    Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                    Path(folder, name).write_bytes(source)
                yield self._from(Path(folder))

    def _is_unchanged(self) -> bool:
        try:
            return all(Path(self.folder, name).read_bytes() == text for name, text in self.sources)
        except OSError:
            return False

    def _from(self, folder: Path) -> LoadedStrategy:
        file, member = self.sources[0][0], split_file_and_class(self.name)[1]
        loaded = load_strategy(with_class(file, member), folder)
        return replace(loaded, name=self.name)


def entry_for(strategy: LoadedStrategy) -> Entry:
    name, code = strategy.name, hash_of(strategy)
    if strategy.file:
        return Entry(name, code, strategy.sources, str(strategy.file.absolute().parent))
    if BUILT_IN.get(name) is strategy.make:
        return Entry(name, code)

    from noah_mesa.experiments.parcels import packed

    return Entry(name, code, parcel=packed("strategy", strategy.make))


def hash_of(strategy: LoadedStrategy) -> str:
    if strategy.sources:
        return fingerprint.of_sources(source for _, source in strategy.sources)
    if strategy.make in BUILT_IN.values():
        return fingerprint.of_built_in(strategy.make.__module__)
    return fingerprint.of_object(strategy.make)
