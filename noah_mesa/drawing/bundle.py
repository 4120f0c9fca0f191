"""Joins a part's JavaScript modules into one script, since the widget library cannot import.

Each module keeps a scope of its own. Only the forms of `import` and `export` below are understood.
"""

import re
from pathlib import Path

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(.+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|function|async function) (\w+))", re.MULTILINE)


def bundled(vue_file: Path) -> str:
    markup, _, script = _read(vue_file).removesuffix("</script>\n").partition("<script>")
    code = _joined(script.replace("\nexport default ", "\nreturn "), vue_file)
    return f"{markup}<script>module.exports = {{...{code}}}</script>"


def script_of(file: Path) -> str:
    """For a page that must be one file."""
    return _joined(_read(file), file)


def _joined(script: str, file: Path) -> str:
    modules: dict[Path, str] = {}
    main = _scoped(script, file, modules)
    code = "\n".join(f"const module{i} = {one};" for i, one in enumerate(modules.values()))
    return f"(() => {{{code}\nreturn {main};}})()"


def _scoped(code: str, file: Path, modules: dict[Path, str]) -> str:
    """An expression that gives its exports. What it imports is added to `modules` before it."""

    def linked(match: re.Match[str]) -> str:
        other = (file.parent / match[2]).resolve()
        if other not in modules:
            modules[other] = _scoped(_read(other), other, modules)
        return f"const {match[1]} = module{list(modules).index(other)};"

    exports = ", ".join(name for _, name in _EXPORT.findall(code))
    code = _EXPORT.sub(r"\1", _IMPORT.sub(linked, code))
    return f'(() => {{"use strict";\n{code}\nreturn {{{exports}}};}})()'


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8")
