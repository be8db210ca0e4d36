"""What goes wrong: bad input from the GM, or a mistake in the way that a rule is written."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Input that cannot be used. The message says why, and `name` says which input, where one is to blame."""

    def __init__(self, message: str, name: str = "") -> None:
        super().__init__(message)
        self.name = name


class RuleError(Exception):
    """A rule is written so that its rolls and its odds could differ. The message is for its author."""


def quoted(text: str) -> str:
    """Returns the user's text in quotes, cut to fit a one-line message."""
    line = " ".join(text.split())
    return f'"{line}"' if len(line) <= 40 else f'"{line[:39]}…"'


@contextmanager
def at(place: str) -> Iterator[None]:
    """Puts the place in the file before the message of any InputError."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from error
