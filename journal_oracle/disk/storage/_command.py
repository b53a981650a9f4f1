"""What a command that writes does around its work."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ._later_look import looking_later
from ._lock import known_as


@contextmanager
def taking_turns_as(name: str, tell: Callable[[str], None]) -> Iterator[None]:
    """Runs a command that others wait for by `name`. No write in it waits for its last look: the command's end does.

    `tell` is called when we wait long for the lock, and with what that look finds.
    """
    with known_as(name, tell), looking_later(lambda problem: tell(str(problem))):
        yield
