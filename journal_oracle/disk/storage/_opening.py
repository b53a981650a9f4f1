"""Opening a player's file, and setting its time, in each system's way."""

import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ._errors import FileBusy, StorageError

PATIENCE_SECONDS = 2.0

_SHARING_VIOLATION = 32


def open_regular(path: Path, flags: int, *, as_only_writer: bool = False) -> int:
    """Opens a regular file. Raises OSError, StorageError, or FileBusy if another program does not let go of it.

    On Windows, `as_only_writer` waits until no other program may write it, and then keeps them all out.
    """
    # Look before opening: merely opening a pipe or a device can block, or disturb whoever uses it.
    if not stat.S_ISREG(path.stat().st_mode):
        raise StorageError("This is not a regular file.")
    if sys.platform == "win32":
        from . import _windows

        for _ in attempts(PATIENCE_SECONDS):
            try:
                return _windows.open_file(path, flags, as_only_writer=as_only_writer)
            except OSError as error:
                if error.winerror != _SHARING_VIOLATION:
                    raise
        raise FileBusy
    try:
        return os.open(path, flags | os.O_NONBLOCK)
    except BlockingIOError:  # Another program holds a lease, and has now been asked to give it up.
        return os.open(path, flags)


def status_on_windows(path: str) -> tuple[os.stat_result, int]:
    """Returns a file's status and its change time, since `st_ctime` is the time of creation there. Raises OSError."""
    if sys.platform == "win32":
        from . import _windows

        with suppress(OSError):  # `os.stat` has other ways to see a file that it may not open.
            return _windows.status_and_change_time(path)
    return Path(path).stat(), 0


def set_modification_time(descriptor: int, nanoseconds: int) -> None:
    """Sets it for an open file. Raises OSError."""
    if sys.platform == "win32":
        from . import _windows

        _windows.set_modification_time(descriptor, nanoseconds)
    else:
        os.utime(descriptor, ns=(os.fstat(descriptor).st_atime_ns, nanoseconds))


def attempts(seconds: float) -> Iterator[None]:
    """Yields at once, and then after ever longer pauses until the time is up."""
    deadline = time.monotonic() + seconds
    pause = 0.0005
    yield
    while time.monotonic() < deadline:
        time.sleep(pause)
        pause = min(pause * 2, 0.02)
        yield
