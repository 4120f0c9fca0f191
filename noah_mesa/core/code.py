"""Finds the code that a user names: a built-in name, a file, a module, or the thing itself."""

import ast
import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from noah_mesa.core.declaration import Spec
from noah_mesa.core.errors import CodeError, InputError, UntrustedError, shown, unknown
from noah_mesa.core.files.text import read_bytes, user_path
from noah_mesa.core.neighbours import FILE_MODULE as FILE_MODULE
from noah_mesa.core.neighbours import importing_from, on_path, sources_of
from noah_mesa.core.parameters import Parameter

#: The name of an empty list of code.
NO_CODE = "none"
#: For a model whose strategies have only `act(view)`.
REMOTE = "noah_mesa.seats.remote:Remote"
_IN_A_MODULE = re.compile(r"\w+(\.\w+)*:\w+")

Sources = tuple[tuple[str, bytes], ...]


@dataclass(frozen=True, eq=False)
class Code:
    """A class or a function that has been loaded."""

    name: str
    make: Any
    #: For a user's file: its text, then that of the modules beside it which it imported.
    sources: Sources = ()
    file: Path | None = None
    #: For a `CodeListParameter`: its entries.
    parts: "tuple[Code, ...] | None" = None
    #: The modules beside its file, which are not left in `sys.modules`.
    neighbours: dict[str, ModuleType] = field(default_factory=dict)
    #: For a model that was named by its Mesa page: what that declares, and what we leave out.
    declared: Spec | None = None
    remarks: tuple[str, ...] = ()

    def importing(self) -> AbstractContextManager[object]:
        """While its code runs, an import within a function finds the modules beside its file."""
        if not (self.file and self._imports_later):
            return nullcontext()
        return importing_from(self.file.resolve().parent, self.neighbours)

    @cached_property
    def _imports_later(self) -> bool:
        sources = () if answers_file(self.name) else self.sources
        nodes = (node for _, source in sources for node in ast.walk(ast.parse(source)))
        inner = (n for one in nodes if isinstance(one, ast.FunctionDef) for n in ast.walk(one))
        return any(isinstance(node, ast.Import | ast.ImportFrom) for node in inner)

    @classmethod
    def of_parts(cls, parts: "Iterable[Code]") -> "Code":
        parts = tuple(parts)
        name = "+".join(part.name for part in parts) or NO_CODE
        sources = tuple(source for part in parts for source in part.sources)
        return cls(name, tuple(part.make for part in parts), sources, parts=parts)


@dataclass(frozen=True)
class CodeParameter(Parameter):
    """One whose value is a subclass of `base`. That is given by name, as it is slow to import."""

    base: str = ""
    built_in: Mapping[str, Any] = field(default_factory=dict)
    takes_functions: bool = False
    error: type[CodeError] = CodeError
    #: The class that plays such code in seats, where it gets only what it is told.
    seating: str = "noah_mesa.seats.seating:Seating"
    #: The class that plays it from other computers, and again from a file of answers.
    remote: str = ""
    #: For that: what checks each part of an answer, and raises ValueError for an illegal one.
    referee: Mapping[str, Callable[[object], object]] = field(default_factory=dict)

    def read(self, given: Any) -> Any:
        """Reading never runs code: `load` does."""
        return given.strip() if isinstance(given, str) else given

    def is_built_in(self, name: str) -> bool:
        return name.lower() in self.built_in or name == self.base.partition(":")[2]

    def require_built_in(self, given: Any, origin: str) -> None:
        """For a value from a file that nobody has trusted. People pass those round as data."""
        names = [one for one in self.entries(given) if isinstance(one, str)]
        for name in (name for name in names if not self.is_built_in(name)):
            if code_file(name) or _IN_A_MODULE.fullmatch(name):  # `load` refuses any other
                raise UntrustedError(origin, name)

    def entries(self, given: Any) -> list[Any]:
        return [given]

    def load(self, given: Any, folder: Path = Path(), beside: Code | None = None) -> Code:
        """`folder` is where a relative path starts from. The file of `beside` is not run again."""
        if isinstance(given, Code):
            return given
        if not isinstance(given, str | os.PathLike):
            names = (name for name, thing in self.built_in.items() if thing is given)
            return Code(next(names, called(given)), self._checked(given))
        name = str(given)
        if name.lower() in self.built_in:
            return Code(name.lower(), self.built_in[name.lower()])
        if self.is_built_in(name):  # the base class itself
            return Code(name, resolve_name(self.base))
        if self.remote and (path := answers_file(name, folder)):  # data, which needs no trust
            make, source = resolve_name(self.remote).replay(self, path)
            return Code(name, make, ((path.name, source),), path)
        path = code_file(name, folder)
        if not (path or _IN_A_MODULE.fullmatch(name)):
            raise InputError(self.name, self._not_found(name, folder))
        source = read_bytes(path) if path else b""
        if path is None:
            return Code(name, self._checked(self._imported(name), functions=False))
        if beside and beside.sources[:1] == ((path.name, source),) and not beside.declared:
            module, sources = sys.modules[beside.make.__module__], beside.sources
            return self.code_in(module, name, path, sources)
        neighbours: dict[str, ModuleType] = {}
        module = self._run(name, path, source, neighbours)
        sources = (path.name, source), *sources_of(neighbours, path.resolve().parent)
        return replace(self.code_in(module, name, path, sources), neighbours=neighbours)

    def run(self, module: ModuleType, source: bytes, path: Path) -> None:
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))

    def importing(
        self, folder: Path, neighbours: dict[str, ModuleType]
    ) -> AbstractContextManager[object]:
        return importing_from(folder, neighbours)

    def code_in(self, module: ModuleType, name: str, path: Path, sources: Sources) -> Code:
        member = self._member(module, path, split_file_and_class(name)[1])
        return Code(name, self._checked(member), sources, path)

    @property
    def _base_name(self) -> str:
        return self.base.replace(":", ".")

    def _checked(self, given: Any, functions: bool = True) -> Any:
        if self.takes_functions and functions and callable(given):
            return given
        base = resolve_name(self.base)
        if isinstance(given, type) and issubclass(given, base):
            return given
        problem = f"must be a name, a file or a subclass of {self._base_name}, not {shown(given)}"
        advice = ". Give the class itself" if isinstance(given, base) else ""
        raise InputError(self.name, problem + advice)

    def _not_found(self, name: str, folder: Path) -> str:
        if os.path.isfile(folder / f"{name}.py"):  # noqa: PTH113 (it takes any text, however long)
            return f"{shown(name)} is not a {self.name}. Did you mean {name}.py?"
        others = "path/to/file.py[:Class] or package.module:Class"
        if not self.built_in:
            return f"must be {others}, not {shown(name)}"
        return f"{unknown(f'a {self.name}', name, self.built_in)}, or {others}"

    @contextmanager
    def loading(self, name: str) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            problem = f"could not be loaded: {type(error).__name__}: {error}"
            raise self.error(f"{self.name} {name} {problem}") from error

    def _imported(self, name: str) -> Any:
        module, _, member = name.partition(":")
        with on_path(Path.cwd()), self.loading(name):
            try:
                names = vars(resolve_name(f"{module}:"))
            except ModuleNotFoundError as error:
                if not f"{module}.".startswith(f"{error.name}."):
                    raise
                names = None
        if names is None:
            raise InputError(self.name, f"there is no module {module}, installed or in this folder")
        if member not in names:
            known = [name for name, thing in names.items() if isinstance(thing, type)]
            raise InputError(self.name, unknown(f"a class of {module}", member, known))
        return names[member]

    def _run(
        self, name: str, path: Path, source: bytes, neighbours: dict[str, ModuleType]
    ) -> ModuleType:
        """Afresh, so that an edit counts and no state is left from another run."""
        # Not under the file's own name, which may be agents.py or random.py.
        own = f"{FILE_MODULE}{sha256(os.fsencode(path.resolve())).hexdigest()[:12]}"
        module = sys.modules[own] = ModuleType(own)  # dataclasses and pickle look for it there
        folder = path.resolve().parent
        vars(module).update(__file__=str(path), __package__=own, __path__=[str(folder)])
        with self.importing(folder, neighbours), self.loading(name):
            self.run(module, source, path)
        return module

    def _member(self, module: ModuleType, path: Path, member: str) -> Any:
        base, names = resolve_name(self.base), vars(module)
        classes = dict.fromkeys(one for one in names.values() if isinstance(one, type))
        found = [c for c in classes if issubclass(c, base) and c.__module__ == module.__name__]
        known = [one.__name__ for one in found]
        if member and not callable(names.get(member)):
            raise InputError(str(path), unknown(f"a {self.name} in this file", member, known))
        if not (member or found):
            advice = next(filter(None, map(_model_of, classes)), "")
            raise InputError(str(path), f"defines no subclass of {self._base_name}{advice}")
        if not member and len(found) > 1:
            problem = f"defines several subclasses of {base.__name__} ({', '.join(known)})"
            raise InputError(str(path), f"{problem}; name one, as {path}:{known[-1]}")
        return names[member] if member else found[0]


@dataclass(frozen=True)
class CodeListParameter(CodeParameter):
    """One whose value is several such classes: a list, or text such as "grazer+mine.py"."""

    most: int = 15

    @property
    def each(self) -> CodeParameter:
        alike = {name: getattr(self, name) for name in ("base", "built_in", "error", "remote")}
        return CodeParameter(self.name, **alike)

    def is_built_in(self, name: Any) -> bool:
        return all(isinstance(e, str) and e.lower() in self.built_in for e in self.entries(name))

    def load(self, given: Any, folder: Path = Path(), beside: Code | None = None) -> Code:
        if isinstance(given, Code) and given.parts is not None:
            return given
        entries = self.entries(given)
        return Code.of_parts(self.each.load(one, folder, beside) for one in entries)

    def entries(self, given: Any) -> list[Any]:
        if isinstance(given, str) and given.startswith("["):
            with suppress(ValueError, RecursionError):
                given = json.loads(given)
        if isinstance(given, str):
            words = (word.strip(" []'\"") for word in re.split("[+,]", given))
            given = [word for word in words if word.lower() not in ("", NO_CODE)]
        entries = list(given) if isinstance(given, list | tuple) else [given]
        if len(entries) > self.most:
            raise InputError(self.name, f"may be at most {self.most}, not {len(entries):,}")
        return entries


def called(thing: object) -> str:
    """The name of a class, a function, a member of an enum, or else of its type."""
    return str(getattr(thing, "__name__", "") or getattr(thing, "name", "") or type(thing).__name__)


def _model_of(thing: type) -> str:
    """Advice for one who has written for a model of the library, and forgotten to name that."""
    found = re.match(r"noah_mesa\.library\.(\w+)\.", thing.__module__)
    return f". It seems to be written for --model {found[1]}" if found else ""


def code_file(name: str, folder: Path = Path()) -> Path | None:
    file, _ = split_file_and_class(name)
    return folder / user_path(file) if file.lower().endswith(".py") else None


def answers_file(name: str, folder: Path = Path()) -> Path | None:
    return folder / user_path(name) if name.lower().endswith(".csv") else None


def trust_flag(*given: object) -> list[str]:
    """For a command that plays a scenario file with this code in it."""
    parts = (part for one in given if isinstance(one, Code) for part in one.parts or [one])
    parts = (part for part in parts if not answers_file(part.name))
    return ["--trust"] * any(part.file or _IN_A_MODULE.fullmatch(part.name) for part in parts)


def name_from(folder: Path | None, code: Code) -> str | list[Any]:
    """As a scenario file in this folder must spell it. With no folder, it lies beside the code."""
    if code.parts is not None:
        return [name_from(folder, part) for part in code.parts]
    if code.file is None:
        return code.name
    file = code.file if folder else Path(code.file.name)
    with suppress(ValueError):  # on another drive it stays as it is
        file = Path(os.path.relpath(file, folder)) if folder else file
    return with_class(file.as_posix(), split_file_and_class(code.name)[1])


def with_class(file: str, member: str) -> str:
    return f"{file}:{member}" if member else file


def split_file_and_class(name: str) -> tuple[str, str]:
    file, _, member = name.rpartition(":")
    # Not every colon starts a class: see C:\mine.py.
    return (file, member) if file.lower().endswith(".py") else (name, "")


def line_with(code: Code | None, text: str) -> str:
    """Where this text first stands between quotes, as "town.py, line 12"."""
    quoted = re.compile(f"""(['"]){re.escape(text)}\\1(?!\\s*:)""".encode())
    for name, source in code.sources if code else ():
        for number, line in enumerate(source.splitlines(), 1):
            if quoted.search(line):
                return f"{name}, line {number}"
    return ""
