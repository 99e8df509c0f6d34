"""An argument parser whose errors are one message that says what to type."""

import argparse
from difflib import get_close_matches
from typing import Any, NoReturn

from ofakind.errors import InputError


class Parser(argparse.ArgumentParser):
    """Each command refuses its own stray words, since only it knows what they might have meant."""

    def error(self, message: str) -> NoReturn:
        self._refuse(f"{message}.")

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> tuple[Any, list[str]]:
        parsed, stray = super().parse_known_args(args, namespace)
        if unknown := [word for word in stray if word.startswith("-")]:
            option = unknown[0].partition("=")[0]
            self._refuse(f"there is no option {option}.{self._nearest(option)}")
        if stray:
            self._place(stray, parsed)
        return parsed, []

    def _place(self, stray: list[str], parsed: argparse.Namespace) -> None:
        """Let a list of arguments go on after an option, where argparse would end it."""
        for action in self._actions:
            if not action.option_strings and action.nargs in ("*", "+"):
                setattr(parsed, action.dest, [*getattr(parsed, action.dest), *stray])
                return
        advice = " Put quotes round text with spaces, and write a list as a,b,c."
        self._refuse(f"{' '.join(stray)!r} was not expected.{self._nearest(stray[0]) or advice}")

    def _nearest(self, word: str) -> str:
        names = [option.lstrip("-") for option in self._option_string_actions if option[2:]]
        # A bare word is more often a value than an option, so it must be the option's very name.
        cutoff = 0.7 if word.startswith("-") else 1.0
        close = get_close_matches(word.lstrip("-").lower(), names, n=1, cutoff=cutoff)
        return f" Did you mean --{close[0]}?" if close else ""

    def _refuse(self, sentences: str) -> NoReturn:
        raise InputError(f"{sentences} See `{self.prog} --help`.")
