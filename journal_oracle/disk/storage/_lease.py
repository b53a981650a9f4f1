"""Linux's write lease: granted only if nobody else has the file open, and others wait until it ends."""

import enum
import io
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

from ._opening import attempts, open_regular

if sys.platform == "linux":
    import fcntl

# These refuse a lease that their server has not granted, in the same words as for a file that is open elsewhere.
_NETWORK_SHARES = ("nfs", "nfs4", "cifs", "smb3")
_MOUNTS = Path("/proc/self/mountinfo")


class Lease(enum.Enum):
    HELD = enum.auto()
    BUSY = enum.auto()  # Another program has the file open, if only to read.
    UNAVAILABLE = enum.auto()  # macOS, another owner's file, or a file system without leases.


def take(descriptor: int, patience: float) -> Lease:
    """Asks for the lease, for up to `patience` seconds while the file is busy."""
    for _ in attempts(patience):
        if (lease := _ask(descriptor)) is not Lease.BUSY:
            return lease
    return Lease.BUSY


def is_open_for_writing(path: Path) -> bool:
    """Whether any program is known to have the file open to write it. Close our own descriptor first."""
    if sys.platform == "linux":
        with io.FileIO(open_regular(path, os.O_RDONLY)) as file:
            lease = _ask_linux(file.fileno(), fcntl.F_RDLCK)
            release(file.fileno())
            return lease is Lease.BUSY
    return False


def _ask(descriptor: int) -> Lease:
    if sys.platform == "linux":
        return _ask_linux(descriptor, fcntl.F_WRLCK)
    # On Windows, the way in which the file was opened keeps other writers out.
    return Lease.HELD if sys.platform == "win32" else Lease.UNAVAILABLE


def _ask_linux(descriptor: int, kind: int) -> Lease:
    if sys.platform == "linux":
        try:
            # When someone opens a leased file, the kernel sends the holder SIGIO, which kills. Ignoring it
            # takes the main thread and the host program's handler. So ask for a signal that is harmless by
            # default, then name nobody to receive it, which is only possible once the lease is held.
            fcntl.fcntl(descriptor, fcntl.F_SETSIG, signal.SIGURG)
            fcntl.fcntl(descriptor, fcntl.F_SETLEASE, kind)
            fcntl.fcntl(descriptor, fcntl.F_SETOWN, 0)
            return Lease.HELD
        except BlockingIOError:
            return Lease.UNAVAILABLE if _is_on_a_share(descriptor) else Lease.BUSY
        except OSError:
            pass
    return Lease.UNAVAILABLE


def _is_on_a_share(descriptor: int) -> bool:
    if sys.platform == "linux":
        disk = os.fstat(descriptor).st_dev
        number = f"{os.major(disk)}:{os.minor(disk)}"
        with suppress(OSError):
            mounts = map(str.split, _MOUNTS.read_text("utf-8", "replace").split("\n")[:-1])
            return any(mount[2] == number and mount[mount.index("-") + 1] in _NETWORK_SHARES for mount in mounts)
    return False


def release(descriptor: int) -> None:
    """Ends the lease, if there is one. Closing is not enough if a forked child shares the descriptor."""
    if sys.platform == "linux":
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_SETLEASE, fcntl.F_UNLCK)
