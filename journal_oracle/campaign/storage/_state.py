"""The user's state folder, and the lock that lives in it."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ._errors import StorageError, reason

if TYPE_CHECKING:
    from filelock import BaseFileLock

_POLL_SECONDS = 0.005

# filelock counts nested holds per object and per thread, so each lock file needs exactly one object.
_locks: dict[tuple[int, Path], "BaseFileLock"] = {}


def state_folder() -> Path:
    """The folder for kept copies and the lock, made on first use and private to the user."""
    if chosen := os.environ.get("JOURNAL_ORACLE_STATE"):
        folder = Path(chosen).absolute()
    else:
        import platformdirs

        folder = platformdirs.user_state_path("journal-oracle", appauthor=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise state_error(folder, error) from error
    return folder


def state_error(folder: Path, error: OSError) -> StorageError:
    return StorageError(
        f"Copies cannot be kept in {folder}: {reason(error)}. JOURNAL_ORACLE_STATE can name another folder."
    )


@contextmanager
def lock() -> Iterator[None]:
    """Waits until no other thread or process is at work on a campaign. Holds may nest.

    All of a user's campaigns share one lock. Roots can lie inside one another, and links can put one
    file under two of them, so different roots do not prove different files.
    """
    with ExitStack() as stack:
        take_lock(stack, wait=True)
        yield


def take_lock(stack: ExitStack, *, wait: bool) -> bool:
    """Hold the lock until `stack` closes. False if another holds it and we were not to wait."""
    import filelock

    folder = state_folder()
    key = (os.getpid(), folder)  # A forked child must not count its parent's hold as its own.
    file_lock = _locks.get(key) or _locks.setdefault(key, filelock.FileLock(folder / "lock"))
    try:
        stack.enter_context(file_lock.acquire(blocking=wait, poll_interval=_POLL_SECONDS))
    except filelock.Timeout:
        return False
    except OSError as error:
        raise state_error(folder, error) from error
    return True
