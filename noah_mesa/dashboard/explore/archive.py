"""One browser's experiments on one model, in a results file that outlasts the server."""

import os
import tempfile
from contextlib import closing
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from time import time

import pandas as pd

from noah_mesa.core.errors import InputError
from noah_mesa.core.spec import BoundSpec
from noah_mesa.dashboard.choose.recipes import Recipe
from noah_mesa.experiments.store import cache
from noah_mesa.experiments.store.results import table_of
from noah_mesa.experiments.store.store import Store

MOST_KEPT = 20
_NOTE = "explore:"


@dataclass(frozen=True, eq=False)
class Findings:
    runs: pd.DataFrame = field(default_factory=pd.DataFrame)
    varied: list[str] = field(default_factory=list)  # columns of `runs`, other than the strategy
    total: int = 0
    title: str = ""
    source: str = ""  # the name of an opened file
    recipe: Recipe | None = None
    values: dict[str, str] = field(default_factory=dict)  # those that were varied, and Set up's
    shortfalls: list[str] = field(default_factory=list)  # of an experiment with a precision

    @property
    def is_tournament(self) -> bool:
        return bool(len(self.runs)) and self.runs["experiment"].iloc[0] == "tournament"


class Archive:
    def __init__(self, owner: str, spec: BoundSpec) -> None:
        """With no `owner`, or no cache that can be written, it lasts as long as this object."""
        model = spec.model and (
            spec.model.file and spec.model.file.resolve(),
            spec.model.make.__name__,
        )
        self.file = cache.file_for("explore", owner, spec.name, model)
        if not (owner and os.access(self.file.parent, os.W_OK)):
            self._folder = tempfile.TemporaryDirectory(prefix="noah-", ignore_cleanup_errors=True)
            self.file = Path(self._folder.name, "results.db")

    def findings(self) -> list[Findings]:
        """The oldest first."""
        if not self.file.exists():
            return []
        try:
            with closing(Store(self.file)) as store:
                notes = sorted(store.notes(_NOTE).values(), key=lambda note: note["time"])
                return [
                    Findings(
                        table_of(store.rows(note["runs"])),
                        **{name: note[name] for name in ("varied", "total", "title")},
                        recipe=Recipe(*note["recipe"]),
                        values=note.get("values", {}),
                        shortfalls=note.get("shortfalls", []),
                    )
                    for note in notes
                ]
        except InputError:  # it is damaged, and would refuse every new experiment
            self.file = cache.file_for(self.file.name)
            return self.findings()

    def put(self, findings: Findings, store: Store) -> None:
        """It takes the place of an earlier one of the same runs. `store` is that of the file."""
        name = _NOTE + sha256(repr((findings.title, findings.recipe)).encode()).hexdigest()[:16]
        kept = "varied", "total", "title", "recipe", "values", "shortfalls"
        note = {name: getattr(findings, name) for name in kept}
        store.set_note(name, note | {"runs": list(findings.runs["run"]), "time": time()})

    def tidy(self, store: Store) -> None:
        """Only the last experiments stay, with their runs."""
        notes = store.notes(_NOTE)
        newest = sorted(notes, key=lambda name: notes[name]["time"])[-MOST_KEPT:]
        if older := notes.keys() - newest:
            needed = {run for name in newest for run in notes[name]["runs"]}
            store.remove({run for name in older for run in notes[name]["runs"]} - needed, older)
        cache.make_room(but=self.file)
