"""An exception as the page shows it."""

import traceback
from pathlib import Path

import agents
import noah_mesa

_PLUMBING = (Path(noah_mesa.__file__).parent, Path(agents.__file__).with_name("person.py"))
_MOST_PLACES = 8


def explained(error: Exception) -> str:
    """Its message, then the file and line of each call inside the strategy."""
    frames = traceback.extract_tb(error.__cause__.__traceback__) if error.__cause__ else []
    theirs = [f for f in frames if not any(map(Path(f.filename).is_relative_to, _PLUMBING))]
    return "\n".join([str(error), "".join(traceback.format_list(theirs[-_MOST_PLACES:]))]).strip()
