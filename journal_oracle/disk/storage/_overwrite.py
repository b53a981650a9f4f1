"""Turning one file's bytes into others in place, and knowing the states that this passes through."""

import os
import sys
from contextlib import suppress

from journal_oracle.journal.edits import shared_length

from ._snapshot import read_all

# The smallest unit that a disk writes whole. A power cut leaves each one old or new, in any order.
_SECTOR = 512


def overwrite(descriptor: int, before: bytes, after: bytes) -> None:
    # The growth goes first: it is the step that needs room, and it touches none of the old bytes.
    _write_at(descriptor, after, len(before), len(after))
    _write_at(descriptor, after, shared_length(before, after), min(len(before), len(after)))
    if len(after) < len(before):
        os.ftruncate(descriptor, len(after))


def overwrite_unguarded(descriptor: int, before: bytes, after: bytes) -> bool:
    """Overwrites a file while others may write too. Returns whether the file then has our bytes, and no others.

    The growth is appended, so it cannot land on words that were just added, and where it lands gives those away.
    """
    growth = after[len(before) :]
    if sys.platform != "win32" and growth and sys.platform != "emscripten":  # Pyodide cannot turn appending off.
        import fcntl

        flags = fcntl.fcntl(descriptor, fcntl.F_GETFL)
        fcntl.fcntl(descriptor, fcntl.F_SETFL, flags | os.O_APPEND)
        try:
            _write_at(descriptor, after, len(before), len(after))
        finally:
            fcntl.fcntl(descriptor, fcntl.F_SETFL, flags)
        end = os.lseek(descriptor, 0, os.SEEK_CUR)
        if end != len(after):
            # At the very start, it is in a file just emptied for a save, which will cover it.
            if len(growth) < end == os.fstat(descriptor).st_size:
                os.ftruncate(descriptor, end - len(growth))
            return False
        before += growth
    overwrite(descriptor, before, after)
    return read_all(descriptor, len(after)) == after


def take_back(descriptor: int, before: bytes, after: bytes) -> bool:
    """Undoes an `overwrite` that stopped part way. True if the file is now whole, old or new."""
    with suppress(OSError):
        present = read_all(descriptor, len(before))
        if not is_cut_short(present, before, after, mid_write=True):
            return present in (before, after)
        _write_at(descriptor, before, shared_length(present, before), len(before))
        os.ftruncate(descriptor, len(before))
    # Looked at, not assumed: a write that fails at the same offset as the first has still undone it.
    with suppress(OSError):
        return read_all(descriptor, len(before)) == before
    return False


def _write_at(descriptor: int, data: bytes, start: int, end: int) -> None:
    if start < end:
        os.lseek(descriptor, start, os.SEEK_SET)  # Windows has no pwrite.
    while start < end:
        start += os.write(descriptor, memoryview(data)[start:end])


def is_cut_short(present: bytes, before: bytes, after: bytes, *, mid_write: bool) -> bool:
    """Whether `present` is a state that `overwrite` or `take_back` can leave, and not somebody's save.

    A file known to have been `mid_write` may be cut at any byte. Any other can only have been torn by
    a power cut, between sectors, so a player who trims an answer or changes a digit back is told apart.
    """
    if present in (before, after):
        return False
    grown = before + after[len(before) :]
    if mid_write and len(present) > len(before) and grown.startswith(present):
        return True
    size = len(present)
    if size not in (len(before), len(after)) and not (len(before) < size < len(after) and size % _SECTOR == 0):
        return False
    uncut = after + before[len(after) :]
    unfilled = before.ljust(size, b"\0")  # The new size reached the disk, but the growth did not.
    for start in range(0, size, _SECTOR):
        sector = slice(start, min(start + _SECTOR, size))
        found, old, new = present[sector], grown[sector], uncut[sector]
        if found in (old, new, unfilled[sector]):
            continue
        if not (mid_write and size == len(grown) and all(map(_is_either, found, old, new))):
            return False
    # A shorter file with nothing new in it is the player's own cut.
    return size >= len(before) or not before.startswith(present)


def _is_either(byte: int, old: int, new: int) -> bool:
    return byte in (old, new)
