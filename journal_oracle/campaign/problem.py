"""Something wrong at a place in the player's files."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class Problem(NamedTuple):
    """Prints as `file:line: message`. Line 0 is the file as a whole."""

    path: Path
    line: int
    message: str

    def __str__(self) -> str:
        return f"{place(self.path, self.line)}: {self.message}"


class OracleError(Exception):
    """A file, a setting or a directive that cannot be used. The message is for the player."""

    def __init__(self, cause: Problem | str) -> None:
        super().__init__(str(cause))
        self.problem = cause if isinstance(cause, Problem) else None

    def problem_at(self, path: Path) -> Problem:
        """An error that already knows its place keeps it."""
        return self.problem or Problem(path, 0, str(self))


def bug_message(error: Exception) -> str:
    return f"This is a bug in Journal Oracle: {error!r}."


def is_debugging() -> bool:
    return bool(os.environ.get("JOURNAL_ORACLE_DEBUG"))


def place(path: Path, line: int = 0) -> str:
    """`path` as the player would type it from here."""
    shown = str(path)
    # Another drive has no relative path, and the working folder may be gone.
    with suppress(ValueError, OSError):
        relative = os.path.relpath(path)
        shown = shown if relative.startswith(os.pardir) else relative
    return f"{shown}:{line}" if line else shown
