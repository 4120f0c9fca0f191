"""The user's own model class and reporters."""

from collections.abc import Mapping

from agents.checks import InputError, shown
from noah_mesa.experiments.fingerprint import of_object
from noah_mesa.experiments.parcels import packed
from noah_mesa.experiments.rows import is_taken
from noah_mesa.experiments.store import Store


class Instruments:
    def __init__(self, model_class: object, reporters: object) -> None:
        if not (isinstance(reporters, Mapping) and all(isinstance(n, str) for n in reporters)):
            problem = f"must map column names to reporters, not {shown(reporters)}"
            raise InputError("model_reporters", problem)
        self.reporters = dict(reporters)
        if reporters:
            from noah_mesa.collection import TURN_REPORTERS  # Mesa is slow to import

            self.require_no_clash(TURN_REPORTERS)
        self.labels = {} if model_class is None else {"model": model_label(model_class)}
        self.parcel = packed("model_class or model_reporters", (model_class, self.reporters))

    def require_no_clash(self, columns: Mapping[str, object]) -> None:
        for name in self.reporters:
            if is_taken(name) or name in columns:
                raise InputError("model_reporters", f"{name!r} is already a column; rename yours")

    def register(self, store: Store) -> None:
        """One column must not hold the measurements of two different reporters."""
        earlier = store.note("reporters") or {}
        hashes = {name: of_object(reporter) for name, reporter in self.reporters.items()}
        for name, code in hashes.items():
            if earlier.get(name, code) != code:
                problem = f"{name!r} differs from the reporter of that name in {store.path}"
                raise InputError("model_reporters", f"{problem}; rename it, or name another file")
        if hashes:
            store.set_note("reporters", earlier | hashes)


def model_label(model_class: object) -> str:
    from noah_mesa.model import NoahModel

    if not (isinstance(model_class, type) and issubclass(model_class, NoahModel)):
        problem = f"must be a subclass of NoahModel, not {shown(model_class)}"
        raise InputError("model_class", problem)
    return f"{model_class.__name__}@{of_object(model_class)[:8]}"
