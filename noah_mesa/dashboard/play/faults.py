"""An exception as the page shows it."""

import traceback
from pathlib import Path

from noah_mesa.core.errors import CodeError, InputError
from noah_mesa.core.ownership import ROOT

_PLUMBING = (ROOT / "noah_mesa", ROOT / "agents" / "person.py")
_MOST_PLACES = 8


def explained(error: BaseException) -> str:
    """Its message, then the file and line of each call inside the user's code."""
    is_ours = isinstance(error, InputError | CodeError)
    cause = error.__cause__ if is_ours else error
    frames = traceback.extract_tb(cause.__traceback__) if cause else []
    theirs = [f for f in frames if not any(map(Path(f.filename).is_relative_to, _PLUMBING))]
    message = str(error) if is_ours else f"{type(error).__name__}: {error}"
    return "\n".join([message, "".join(traceback.format_list(theirs[-_MOST_PLACES:]))]).strip()
