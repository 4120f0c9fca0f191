"""Finds the built-in strategies that a student's files import, so that marking can say so.

It reads the source and runs nothing. It finds an honest import, and not a copy or a disguise.
"""

import ast
from collections.abc import Iterator

from noah_mesa.core.code import Code, CodeParameter


def built_ins_imported(strategy: Code, parameter: CodeParameter) -> tuple[str, ...]:
    """Their names, such as "greedy"."""
    paths = {path for _, source in strategy.sources for path in _ours_in(ast.parse(source))}
    return tuple(
        name
        for name, kind in parameter.built_in.items()
        if any(
            kind.__name__ in path.split(".") or f"{path}.".startswith(f"{kind.__module__}.")
            for path in paths
        )
    )


def _ours_in(tree: ast.Module) -> Iterator[str]:
    """What it imports or uses of our package, by its full name, as "noah_mesa.Greedy"."""
    nodes, bound, starred = list(ast.walk(tree)), {}, ""
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0):
            module = getattr(node, "module", None)
            for alias in node.names:
                path = f"{module}.{alias.name}" if module else alias.name
                if (root := path.partition(".")[0]) != "noah_mesa":
                    continue
                yield path
                if alias.name == "*":
                    starred = str(module)
                elif module or alias.asname:
                    bound[alias.asname or alias.name] = path
                else:
                    bound[root] = root
    own = {node.name for node in nodes if isinstance(node, ast.ClassDef)}
    for node in nodes:
        if isinstance(node, ast.Attribute):
            first, _, rest = ast.unparse(node).partition(".")
            if first in bound:
                yield f"{bound[first]}.{rest}"
        elif starred and isinstance(node, ast.Name) and node.id not in own:
            yield f"{starred}.{node.id}"
