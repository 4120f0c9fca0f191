"""Commands for a user to paste into a terminal."""

import re
import shlex
import sys

_BARE = re.compile(r"[\w+=:,./-]+")
# Between double quotes these mean something to sh, cmd or PowerShell.
_SPECIAL = re.compile(r'["$`!%\n\u201c-\u201e]|\\(\\|$)')


def command(*words: str, anywhere: bool = False) -> str:
    """For this computer's shell. With `anywhere`, for every shell as far as that can be done."""
    return " ".join(_quoted(word, anywhere) for word in words)


def _quoted(word: str, anywhere: bool) -> str:
    if sys.platform != "win32" and not anywhere:
        return shlex.quote(word)
    if _BARE.fullmatch(word):
        return word
    if not _SPECIAL.search(word):
        return f'"{word}"'
    if sys.platform != "win32":
        return shlex.quote(word)
    # No spelling serves both of Windows' shells. PowerShell is the one that its Terminal opens.
    return "'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", word) + "'"
