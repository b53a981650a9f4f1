"""Reading a file so that a later write can tell whether it is still the same."""

import os
import stat
import time
from dataclasses import dataclass, field
from pathlib import Path

from ._errors import FileChanged, StorageError, file_error
from ._opening import attempts, open_regular

# With no lease, only time can tell a finished save from one that is between two chunks.
SETTLE_SECONDS = 0.05
AWAY_SECONDS = 0.2
MAX_FILE_BYTES = 16 * 2**20
_TOO_LARGE = "The file is over the limit of 16 MiB."


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A file's bytes, and which file they came from."""

    path: Path
    data: bytes = field(repr=False)
    identity: tuple[int, int]
    mode: int


@dataclass(frozen=True, slots=True)
class FileChange:
    """What a file should become, provided that it is still as it was read."""

    before: Snapshot
    after: bytes = field(repr=False)


def read_snapshot(path: Path) -> Snapshot:
    """Reads a regular file of at most 16 MiB. Raises StorageError, which is FileChanged if it is missing."""
    try:
        descriptor = open_regular(path, os.O_RDONLY)
        try:
            status = os.fstat(descriptor)
            if status.st_size > MAX_FILE_BYTES:
                raise StorageError(_TOO_LARGE)
            data = read_all(descriptor, status.st_size)
        finally:
            os.close(descriptor)
    except OSError as error:
        raise file_error(error, "read") from error
    return Snapshot(path, data, identity(status), stat.S_IMODE(status.st_mode))


def wait_for_return(*paths: Path) -> bool:
    """Gives files that were missing a moment to come back, and returns whether any has.

    Some editors save by moving the old file away, and then writing a new one.
    """
    for _ in attempts(AWAY_SECONDS):
        if any(map(os.path.lexists, paths)):
            time.sleep(SETTLE_SECONDS)
            return True
    return False


def read_patiently(path: Path) -> Snapshot:
    """Reads a file that should be there, and may be away for a save. Raises as `read_snapshot` does."""
    try:
        return read_snapshot(path)
    except FileChanged:
        wait_for_return(path)
        return read_snapshot(path)


def identity(status: os.stat_result) -> tuple[int, int]:
    return status.st_dev, status.st_ino


def read_all(descriptor: int, expected_size: int) -> bytes:
    """Returns everything in the file, however much that turns out to be, within the limit."""
    os.lseek(descriptor, 0, os.SEEK_SET)
    data = os.read(descriptor, expected_size + 1)
    while more := os.read(descriptor, 2**16):
        data += more
        if len(data) > MAX_FILE_BYTES:
            raise StorageError(_TOO_LARGE)
    return data
