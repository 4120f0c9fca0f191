"""A user's code as it was when the experiment began, in a form that any worker can play."""

import inspect
import pickle
import tempfile
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from types import FunctionType
from typing import Any

from noah_mesa.core import fingerprint
from noah_mesa.core.code import FILE_MODULE, Code, CodeParameter, split_file_and_class, with_class
from noah_mesa.core.files.output import write_files
from noah_mesa.core.ownership import is_users, replaced_methods
from noah_mesa.core.pickling import packed
from noah_mesa.core.spec import BoundSpec


class Copies(ExitStack):
    """Temporary folders for code that is no longer where it was, or is on another machine."""

    def __init__(self) -> None:
        super().__init__()
        self.originals: dict[Path, Path] = {}

    def of(self, folder: Path) -> Path:
        copy = Path(self.enter_context(tempfile.TemporaryDirectory())).resolve()
        self.originals[copy] = folder
        return copy


@dataclass(frozen=True)
class Snapshot:
    name: str
    hash: str
    sources: tuple[tuple[str, bytes], ...] = ()
    folder: str = ""  # where the sources, or the module of a class, were found
    pickled: bytes = b""  # if there are no sources, and it is not built in
    parts: "tuple[Snapshot, ...] | None" = None  # of a list of code

    @property
    def identity(self) -> dict[str, str]:
        """Whatever else decides its runs, for their record."""
        return {}

    def seating(self, parameter: Any, copies: Copies, values: dict[str, Any]) -> Any:
        """The `Seating` of code that must not be loaded here, or else None."""

    def load(self, parameter: Any, copies: Copies, beside: Code | None = None) -> Code:
        """Run its code afresh, so that nothing is left of an earlier run."""
        if self.parts is not None:
            return Code.of_parts(part.load(parameter.each, copies, beside) for part in self.parts)
        if not self.sources:
            pickled = self.pickled
            return Code(
                self.name, pickle.loads(pickled) if pickled else parameter.built_in[self.name]
            )
        folder = Path(self.folder)  # there it finds its data files too
        if not self._is_unchanged():
            folder = copies.of(folder)
            write_files(folder, self.sources)
        assert isinstance(parameter, CodeParameter)
        file = with_class(self.sources[0][0], split_file_and_class(self.name)[1])
        return replace(parameter.load(file, folder, beside), name=self.name)

    def _is_unchanged(self) -> bool:
        try:
            return all(Path(self.folder, name).read_bytes() == text for name, text in self.sources)
        except OSError:
            return False


def snapshot_of(field: str, code: Code, parameter: object = None) -> Snapshot:
    """What is built into `parameter` goes by its name, since the model's own code has it."""
    if code.parts is not None:
        each = getattr(parameter, "each", None)
        parts = tuple(snapshot_of(field, part, each) for part in code.parts)
        return Snapshot(code.name, hash_of(code), code.sources, parts=parts)
    if code.file:
        return Snapshot(code.name, hash_of(code), code.sources, str(code.file.parent.resolve()))
    file = getattr(inspect.getmodule(code.make), "__file__", None)
    folder = str(Path(file).parent.resolve()) if file else ""
    if isinstance(parameter, CodeParameter) and parameter.built_in.get(code.name) is code.make:
        return Snapshot(code.name, hash_of(code), folder=folder)
    return Snapshot(code.name, hash_of(code), folder=folder, pickled=packed(field, code.make))


def hash_of(code: Code) -> str:
    if code.parts is not None:
        return fingerprint.of_sources(hash_of(part).encode() for part in code.parts)
    if code.sources:
        return fingerprint.of_sources(source for _, source in code.sources)
    if isinstance(code.make, type) and not is_users(code.make.__module__):
        return fingerprint.of_class(code.make)
    return fingerprint.of_object(code.make)


def model_label(kind: type) -> str:
    return f"{kind.__name__}@{hash_of(Code('', kind))[:8]}"


def model_hash(spec: BoundSpec, ours: str) -> str:
    """Of all the model's code: a library's, the user's, and `ours`, the hash of its folders."""
    parts = [ours, *spec.libraries()]
    if spec.model:
        parts += [hash_of(spec.model), model_label(spec.model.make)]
    if replaced := replacements(spec):
        parts.append(fingerprint.of_object(replaced))
    return fingerprint.of_sources(part.encode() for part in parts)


def replacements(spec: BoundSpec) -> list[tuple[type, str, FunctionType]]:
    """The methods that a script has replaced. A user's file replaces its own in each worker."""
    found = []
    for kind, name, one in replaced_methods(spec.folders):
        if not one.__globals__.get("__name__", "").startswith(FILE_MODULE):
            # After functools.wraps, it would itself be pickled as the method that it replaces.
            copy = FunctionType(
                one.__code__, one.__globals__, name, one.__defaults__, one.__closure__
            )
            copy.__kwdefaults__ = one.__kwdefaults__
            found.append((kind, name, copy))
    return found
