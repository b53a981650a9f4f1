"""Writing with no lease: a new file trades places with the old one, of which no byte is touched."""

import errno
import os
from collections.abc import Callable, Iterator
from pathlib import Path

from . import _exchange
from ._errors import FileChanged
from ._later_look import look_later_at
from ._old_files import OldFile, records_folder
from ._overwrite import overwrite
from ._snapshot import FileChange

# What is wrong with the disk, and not with swapping on it. Writing in place would fare no better.
_DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)


def swap_in(descriptor: int, change: FileChange, last_step: Callable[[int], None]) -> OldFile | None:
    """Puts a new file in the place of an open one. Returns None if it cannot. Raises OSError or FileChanged.

    `last_step` is given the new file's descriptor just before the swap, and may raise FileChanged.
    """
    status = os.fstat(descriptor)
    if not _exchange.CAN_EXCHANGE or status.st_nlink > 1:  # The other names would keep the old text.
        return None
    real_note = Path(os.path.realpath(change.before.path))
    for folder in _folders(real_note, status.st_dev):
        old = OldFile.planned(change, real_note, folder)
        look_later_at(old)  # From here on, that clears up after Ctrl-C.
        try:
            old.write_record()
            _make_and_swap(descriptor, change, old, last_step)
        except FileChanged:
            old.discard()
            raise
        except OSError as error:
            old.discard()
            if error.errno in _DISK_FAULTS:
                raise
        else:
            old.start_waiting()
            return old
    return None


def _folders(real_note: Path, disk: int) -> Iterator[Path]:
    """Yields where the new file may be made. Best is out of sight of the player and their sync tool."""
    if records_folder().parent.stat().st_dev == disk:
        yield records_folder()
    yield real_note.parent


def _make_and_swap(descriptor: int, change: FileChange, old: OldFile, last_step: Callable[[int], None]) -> None:
    new = os.open(old.draft, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600)
    try:
        _fill(new, descriptor, change.after, old)
        last_step(new)
    finally:
        os.close(new)
    try:
        _exchange.exchange(old.real_note, old.path)
    except FileNotFoundError:
        raise FileChanged from None


def _fill(new: int, descriptor: int, data: bytes, old: OldFile) -> None:
    """Makes the draft whole, and moves it to `old.path`."""
    _exchange.copy_metadata(descriptor, new)
    overwrite(new, b"", data)
    os.fsync(new)
    # Moved by a swap, to try that on files of our own. A disk that only renames leaves no draft to remove.
    old.path.touch(0o600, exist_ok=False)
    _exchange.exchange(old.draft, old.path)
    old.draft.unlink()
