"""Picks from a notebook's top-level statements those that a strategy needs."""

import ast
import re
import symtable
import warnings
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from noah_mesa.submissions.source import bases_of, parsed

_DEFINITION = ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef
_IMPORT = ast.Import | ast.ImportFrom
# What plays games or draws.
_EXPERIMENT = re.compile(
    r"sweep|tournament|tune|sensitivity|batch_run|[A-Z]\w*Model"
    r"|animate|replay|report|export|show_dashboard|display|plt|plot_\w+"
)


class Statement(NamedTuple):
    node: ast.stmt
    text: str
    #: Global names that it reads, binds, and alters as `TABLE[1] = 2` or `TABLE.add(1)` does.
    uses: set[str]
    binds: set[str]
    alters: set[str]


def statements_in(cell: str) -> list[Statement]:
    lines, found = cell.encode().splitlines(keepends=True), []
    for node in parsed(cell).body:
        first = min(one.lineno for one in [node, *getattr(node, "decorator_list", [])])
        *whole, last = lines[first - 1 : node.end_lineno]
        text = b"".join([*whole, last[: node.end_col_offset]])[node.col_offset :].decode()
        with warnings.catch_warnings(action="ignore"):
            table = symtable.symtable(text, "cell", "exec")
        binds = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
        uses = set(_globals(table))
        found.append(Statement(node, text, uses, binds, set(_altered(node)) & uses))
    return found


def strategies_in(statements: list[Statement]) -> list[str]:
    """In the order of their last definitions."""
    classes: dict[str, bool] = {}
    for node in (one.node for one in statements):
        if isinstance(node, ast.ClassDef):
            is_strategy = any(classes.get(base, True) for base in bases_of(node))
            classes.pop(node.name, None)
            classes[node.name] = is_strategy
    return [name for name, is_strategy in classes.items() if is_strategy]


def script_for(strategy: str, statements: list[Statement]) -> tuple[str, list[str]]:
    """The script, and any names that it needs and that an experiment would have set."""
    setters, set_by_experiments = _setters(statements)
    kept = {at for at, one in enumerate(statements) if _is_unnamed_import(one.node)}
    needed, waiting = {strategy}, [strategy]
    while waiting:
        for at in setters[waiting.pop()]:
            kept.add(at)
            waiting += statements[at].uses - needed
            needed |= statements[at].uses
    order = sorted(kept, key=lambda at: (not _is_future(statements[at].node), at))
    script = "\n\n".join(statements[at].text for at in order)
    return f"{script}\n", sorted(needed & set_by_experiments)


def _setters(statements: list[Statement]) -> tuple[dict[str, list[int]], set[str]]:
    """Where each name is set, and the names that are set by code which must not run."""
    setters: dict[str, list[int]] = defaultdict(list)
    definitions: dict[str, Statement] = {}
    imported: set[str] = set()
    built_on: set[str] = set()
    experiments: set[str] = set()  # the notebook's own functions that run one
    set_by_experiments: set[str] = set()
    for at, one in enumerate(statements):
        node = one.node
        own = {name for name in one.uses if name in setters and name not in imported}
        mentioned = (one.uses - own) | set(_module_attributes(node, imported))
        runs = bool(one.uses & experiments or any(map(_EXPERIMENT.fullmatch, mentioned)))
        sets = one.binds
        if isinstance(node, _IMPORT):
            imported |= sets
        elif isinstance(node, _DEFINITION):
            built_on |= one.uses
            if node.name not in built_on:  # nothing has used the earlier one of this name
                setters[node.name].clear()
            built_on.discard(node.name)
            definitions[node.name] = one
            if runs and not isinstance(node, ast.ClassDef):
                experiments.add(node.name)
        else:
            called = (definitions.get(name) for name in _called(node))
            altered = one.alters.union(*(function.alters for function in called if function))
            sets = sets | (altered - imported)
            if runs:
                set_by_experiments |= sets
                continue
            built_on |= one.uses
        for name in sets:
            setters[name].append(at)
    return setters, set_by_experiments


def _globals(table: symtable.SymbolTable) -> Iterator[str]:
    is_function = isinstance(table, symtable.Function)
    for symbol in table.get_symbols():
        if symbol.is_declared_global() or (
            symbol.is_referenced() and (symbol.is_global() or not is_function)
        ):
            yield symbol.get_name()
    for child in table.get_children():
        yield from _globals(child)


def _altered(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        if isinstance(node, ast.Global):
            yield from node.names
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            target: ast.AST = node.value.func
        elif isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
            target = node
        else:
            continue
        while isinstance(target, ast.Attribute | ast.Subscript):
            target = target.value
            if isinstance(target, ast.Name):
                yield target.id


def _called(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            yield node.func.id


def _module_attributes(statement: ast.stmt, modules: set[str]) -> Iterator[str]:
    """Such as the sweep of `noah_mesa.sweep`."""
    for node in ast.walk(statement):
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") in modules:
            yield node.attr


def _is_unnamed_import(node: ast.stmt) -> bool:
    return _is_future(node) or (isinstance(node, ast.ImportFrom) and node.names[0].name == "*")


def _is_future(node: ast.stmt) -> bool:
    return isinstance(node, ast.ImportFrom) and node.module == "__future__"
