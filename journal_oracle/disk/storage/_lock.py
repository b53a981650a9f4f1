"""The lock by which a user's processes take turns, and saying who has it.

All of a user's campaigns share one lock. Roots can lie inside one another, and links can put one
file under two of them, so different roots do not prove different files.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING

from ._state import state_error, state_folder

if TYPE_CHECKING:
    from filelock import BaseFileLock

SILENT_WAIT_SECONDS = 1.0
_POLL_SECONDS = 0.005
_FOREVER = -1
# Not the lock file itself, which Windows lets nobody else read.
_HOLDER_FILE = "lock-holder"
_HOLDER_BYTES = 100

# filelock counts nested holds per object and per thread, so each lock file needs exactly one object.
_locks: dict[tuple[int, Path], "BaseFileLock"] = {}
_our_name = ContextVar("our_name", default="a Python script")
_tell: ContextVar[Callable[[str], None]] = ContextVar("tell", default=lambda message: None)


@contextmanager
def known_as(name: str, tell: Callable[[str], None]) -> Iterator[None]:
    """Gives the name by which others wait for us, and has `tell` called when we wait long for them."""
    with ExitStack() as stack:
        stack.callback(_our_name.reset, _our_name.set(name))
        stack.callback(_tell.reset, _tell.set(tell))
        yield


@contextmanager
def lock() -> Iterator[None]:
    """Waits until no other thread or process is at work on a campaign. Holds may nest."""
    with ExitStack() as stack:
        if not try_lock(stack, SILENT_WAIT_SECONDS):
            _tell.get()(waiting_message())
            try_lock(stack, _FOREVER)
        yield


def try_lock(stack: ExitStack, seconds: float = 0) -> bool:
    """Holds the lock until `stack` closes. Returns False if another still has it after `seconds`."""
    import filelock

    folder = state_folder()
    key = (os.getpid(), folder)  # A forked child must not count its parent's hold as its own.
    file_lock = _locks.get(key) or _locks.setdefault(key, filelock.FileLock(folder / "lock"))
    try:
        stack.enter_context(file_lock.acquire(timeout=seconds, poll_interval=_POLL_SECONDS))
    except filelock.Timeout:
        return False
    except OSError as error:
        raise state_error(folder, error) from error
    if file_lock.lock_counter == 1:
        stack.callback(_record_holder, folder, "")
        _record_holder(folder, f"{_our_name.get()} (process {os.getpid()})")
    return True


def waiting_message() -> str:
    """Returns what to tell a player who is kept waiting for the lock."""
    holder = ""
    with suppress(OSError):
        holder = (state_folder() / _HOLDER_FILE).read_text("utf-8", "replace").strip()
    return (
        f"Waiting for {holder or 'another Journal Oracle process'} to finish its turn. "
        'If it was suspended with Ctrl-Z, type "fg" in its terminal, or close that terminal.'
    )


def _record_holder(folder: Path, holder: str) -> None:
    # Padded, since some file systems flush a file that was truncated, and every save takes the lock.
    with suppress(OSError), os.fdopen(os.open(folder / _HOLDER_FILE, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
        file.write(holder.encode().ljust(_HOLDER_BYTES))
