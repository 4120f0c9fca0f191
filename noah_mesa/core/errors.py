"""Errors and notices. The checks lie in `agents`, which needs them and can import nothing."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from noah_mesa.agents.checks import CodeError as CodeError
from noah_mesa.agents.checks import InputError as InputError
from noah_mesa.agents.checks import RelayedError as RelayedError
from noah_mesa.agents.checks import StrategyError as StrategyError
from noah_mesa.agents.checks import checked as checked
from noah_mesa.agents.checks import counted as counted
from noah_mesa.agents.checks import is_finite as is_finite
from noah_mesa.agents.checks import shown as shown
from noah_mesa.agents.checks import unknown as unknown
from noah_mesa.agents.checks import whole_number as whole_number


class ModelError(InputError):
    """Something that no run of this model can get past, so that an experiment stops at once."""


class SandboxError(ModelError):
    """Submissions cannot be played in seats, through no fault of theirs."""


class UntrustedError(InputError):
    """A file names code, which the command or the call does not."""

    def __init__(self, field: str, code: str) -> None:
        self.refusal = f"names the Python code {shown(code)}, which would run with your rights"
        super().__init__(field, f"{self.refusal}. If you trust it, give trust=True")


def say(notice: str) -> None:
    """What a user should know, though nothing has gone wrong. It stays out of the results."""
    print(f"noah: {notice}", file=sys.stderr)


def as_sentence(notice: str) -> str:
    return f"{notice[:1].upper()}{notice[1:]}."


@contextmanager
def pointing_at(origins: Mapping[str, str]) -> Iterator[None]:
    """Bad input is named as its user wrote it: "map.json: animals", or "--helpers"."""
    try:
        yield
    except InputError as error:
        raise InputError(origins.get(error.field, error.field), error.problem) from None
