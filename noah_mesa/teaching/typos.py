"""Finds a method that was meant for the game, which never calls it because of a typo."""

import difflib
import re
from collections.abc import Collection, Iterator
from inspect import isfunction

from noah_mesa.core.code import Code
from noah_mesa.core.ownership import is_users


def misspelt_methods(strategy: Code, contract: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each with the name that was probably meant."""
    classes = [c for c in getattr(strategy.make, "__mro__", ()) if is_users(c.__module__)]
    methods = {name: None for c in classes for name, value in vars(c).items() if isfunction(value)}
    missing = [name for name in contract if name not in methods]
    text = b"\n".join(source for _, source in strategy.sources)
    for name in methods:
        is_used = re.search(rb"[.'\"]%s\b" % re.escape(name.encode()), text)
        meant = difflib.get_close_matches(name.lower(), missing, n=1, cutoff=0.8)
        if meant and not is_used:
            yield name, meant[0]
