"""An argument parser whose complaints are one line, like every other about bad input."""

import argparse
from typing import Any, NoReturn

from noah_mesa.core.errors import shown, unknown

_HELP = {"-h", "--help"}


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation in someone's script would break when a new flag begins alike.
        super().__init__(**options, allow_abbrev=False)

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        """Each command refuses what it does not know, since only it can suggest its own flags."""
        if (model_help := self.get_default("model_help")) and _HELP.intersection(args):
            words = [part for word in args if word not in _HELP for part in word.split("=", 1)]
            if "--model" in words[:-1]:
                self.epilog = model_help(words[words.index("--model") + 1])
        parsed, extra = super().parse_known_args(args, namespace)
        for word in extra:
            if word.startswith("-"):
                flags = [flag for action in self._actions for flag in action.option_strings]
                self.error(unknown("a flag", word.partition("=")[0], flags))
        if extra:
            self.error(f"{shown(extra[0])} is one argument too many")
        return parsed, extra

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"noah: {message}. See {self.prog} --help\n")
