"""Loads a submission once, in the sandbox, to learn whether and how it can be played."""

import sys
from pathlib import Path
from typing import Any, NamedTuple

from noah_mesa.core.code import CodeParameter
from noah_mesa.core.ownership import is_installed
from noah_mesa.core.parameters import checked_settings, settings_of
from noah_mesa.seats.service import Source


class Findings(NamedTuple):
    sources: list[str]  # its own files that it has imported
    #: Those of the given ones that it has, as it reads them. None stands for any other type.
    settings: dict[str, bool | int | float | str | None]
    needs_libraries: bool  # which each of its seats would have to import
    bases: list[str]  # the modules of the classes that it derives from


class Examination:
    def examine(self, source: Source, given: dict[str, Any]) -> Findings:
        before = _libraries()
        code = source.load(CodeParameter)
        own = {name: value for name, value in given.items() if name in settings_of(code)}
        checked = checked_settings(code, own)
        read = {name: getattr(checked, name) for name in own}
        read = {n: one if type(one) in (bool, int, float, str) else None for n, one in read.items()}
        bases = [kind.__module__ for kind in getattr(code.make, "__mro__", ())]
        return Findings([name for name, _ in code.sources], read, _libraries() > before, bases)


def _libraries() -> set[str]:
    tops = {name.partition(".")[0] for name in sys.modules} - sys.stdlib_module_names
    return {
        n for n in tops if is_installed(Path(getattr(sys.modules.get(n), "__file__", None) or ""))
    }
