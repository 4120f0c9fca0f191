"""An exception as the page shows it."""

import traceback
from pathlib import Path

import mesa

from noah_mesa.core.errors import CodeError, InputError
from noah_mesa.core.ownership import AGENTS, PACKAGE

_MOST_PLACES = 8


def explained(error: BaseException) -> str:
    """Its message, then the file and line of each call inside the user's code."""
    is_ours = isinstance(error, InputError | CodeError)
    cause = error.__cause__ if is_ours else error
    frames: list[traceback.FrameSummary] = []
    while cause and len(frames) < 1000:  # Mesa raises an error of its own from a reporter's
        frames, cause = frames + traceback.extract_tb(cause.__traceback__), cause.__cause__
    theirs = [frame for frame in frames if not _is_plumbing(Path(frame.filename))]
    message = str(error) if is_ours else f"{type(error).__name__}: {error}"
    return "\n".join([message, "".join(traceback.format_list(theirs[-_MOST_PLACES:]))]).strip()


def _is_plumbing(file: Path) -> bool:
    """Students edit and call the agents and the strategies, so those are shown."""
    if file.is_relative_to(AGENTS):
        return file == AGENTS / "person.py"
    return file.is_relative_to(PACKAGE) or file.is_relative_to(Path(mesa.__file__).parent)
