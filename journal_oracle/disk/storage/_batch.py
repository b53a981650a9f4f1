"""The one way that a player's file is written: keep a copy, compare, write under a lease or swap, sync."""

import io
import os
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import Self

from journal_oracle.journal.problem import Problem

from . import _lease, _retention, _swap
from ._errors import FileBusy, FileChanged, StorageError, file_error, reason
from ._later_look import look, looking_later
from ._lease import Lease
from ._lock import lock
from ._opening import PATIENCE_SECONDS, open_regular
from ._overwrite import overwrite, overwrite_unguarded, take_back
from ._pack import Pack, Progress
from ._snapshot import MAX_FILE_BYTES, SETTLE_SECONDS, FileChange, Snapshot, identity, read_all
from ._state import state_error, state_folder
from ._sync import sync_files, sync_folder
from ._times import Times

_READ_ONLY = "The file is read-only."
_KEPT_OPEN = "Another program keeps the file open; writing it all the same."
_CLASH = (
    "Another program wrote to the file at the same moment, {}. If it looks wrong, "
    "save it again from your editor, or see `journal-oracle restore`."
)

Warn = Callable[[Problem], object]


class Batch:
    """Writes some files under one pack of kept copies.

        with Batch(changes) as batch:
            for change in changes:
                batch.write(change)

    It holds the lock while open, which is how repair knows that its pack is not abandoned.
    If it swapped a file, closing waits for the last look at the old one, unless a `looking_later` around it will.
    """

    def __init__(self, changes: Iterable[FileChange], *, times: Times | None = None, warn: Warn = print) -> None:
        self._changes = [change for change in changes if change.after != change.before.data]
        self._indexes = {change.before.path: index for index, change in enumerate(self._changes)}
        self._times = times
        self._warn = warn
        self._patience = PATIENCE_SECONDS
        self._touched: list[Snapshot] = []
        self._maybe_torn: set[int] = set()
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        if not self._changes:
            return self
        with ExitStack() as stack:
            stack.enter_context(looking_later(self._warn))
            stack.enter_context(lock())
            try:
                self._path = _retention.new_pack_path()
                _retention.in_use.add(self._path)
                stack.callback(_retention.in_use.discard, self._path)
                stack.callback(self._finish)
                file = stack.enter_context(_retention.create_pack(self._path))
                sync_folder(self._path.parent)
                self._pack = Pack.write(file, self._changes)
            except OSError as error:
                with suppress(OSError):  # Closing tries the failed write again.
                    stack.close()
                raise state_error(state_folder(), error) from error
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        with suppress(OSError):  # A progress mark that could not be written is tried again on closing.
            self._cleanup.close()

    def write(self, change: FileChange) -> tuple[int, int]:
        """Writes one of the batch's changes, and returns the file's identity, which a swap changes.

        Raises FileChanged or StorageError; the others can go on.
        """
        if change.after == change.before.data:
            return change.before.identity
        index = self._indexes.get(change.before.path)
        if index is None or self._changes[index] != change:
            raise ValueError("This change is not in the batch, so no copy was kept for it.")
        if len(change.after) > MAX_FILE_BYTES:
            raise StorageError("The answers would take the file over the limit of 16 MiB.")
        try:
            return self._open_and_write(change)
        except (FileNotFoundError, NotADirectoryError) as error:  # Some editors move it away as they save.
            raise FileChanged from error
        except OSError as error:
            if isinstance(error, PermissionError) and not change.before.mode & 0o222:
                raise StorageError(_READ_ONLY) from error
            raise file_error(error, "written") from error

    def _open_and_write(self, change: FileChange) -> tuple[int, int]:
        path = change.before.path
        # Closing ends the lease too, should Ctrl-C skip the release: a stray one stalls all for 45 s.
        with _open_to_write(change.before) as file:
            try:
                _check_writable(file.fileno(), change.before)
                lease = _lease.take(file.fileno(), self._patience)
                if lease is Lease.HELD:
                    return self._write_in_place(file.fileno(), change, is_guarded=True)
                if lease is Lease.UNAVAILABLE:
                    return self._write_with_no_lease(file.fileno(), change)
            finally:
                _lease.release(file.fileno())
        self._patience = 0  # A program that holds every file open costs one wait.
        if _lease.is_open_for_writing(path):  # It could write into the old file long after our last look.
            raise FileBusy
        self._warn(Problem(path, 0, _KEPT_OPEN))
        with _open_to_write(change.before) as file:
            return self._write_with_no_lease(file.fileno(), change)

    def _write_with_no_lease(self, descriptor: int, change: FileChange) -> tuple[int, int]:
        before = written = change.before
        _let_a_save_show_itself(descriptor)

        def last_step(new: int) -> None:
            nonlocal written
            written = replace(before, identity=identity(os.fstat(new)))
            self._set_time(new, change, os.fstat(descriptor))
            _check_place(before)
            _check_bytes(descriptor, before)
            self._touched.append(before)

        old = _swap.swap_in(descriptor, change, last_step)
        if not old:
            return self._write_in_place(descriptor, change, is_guarded=False)
        if crossing := look(old, is_last=False):
            self._warn(crossing)
            raise FileChanged
        _check_place(written)
        return written.identity

    def _write_in_place(self, descriptor: int, change: FileChange, *, is_guarded: bool) -> tuple[int, int]:
        before, after = change.before, change.after
        index = self._indexes[before.path]
        status = os.fstat(descriptor)
        if identity(status) != before.identity:
            raise FileChanged
        _check_place(before)
        self._pack.mark(index, Progress.MID_WRITE)  # Now, so that nothing parts the compare from the write.
        self._maybe_torn.add(index)
        whole, has_clashed = True, False
        try:
            _check_bytes(descriptor, before)
            whole = False
            self._touched.append(before)
            if is_guarded:
                overwrite(descriptor, before.data, after)
            else:
                has_clashed = not overwrite_unguarded(descriptor, before.data, after)
            whole = True
        except BaseException:  # Ctrl-C as much as a full disk.
            whole = whole or take_back(descriptor, before.data, after)
            raise
        finally:
            if whole:
                self._maybe_torn.discard(index)
                with suppress(OSError):
                    self._pack.mark(index, Progress.IDLE)
        if has_clashed:
            self._warn(Problem(before.path, 0, _CLASH.format(time.strftime("%H:%M:%S"))))
            raise FileChanged
        _check_place(before)  # A lease does not hold back an editor that saves by renaming.
        self._set_time(descriptor, change, status)
        return before.identity

    def _set_time(self, descriptor: int, change: FileChange, earlier: os.stat_result) -> None:
        if self._times:
            self._times.written(descriptor, change, earlier.st_mtime_ns)

    def _finish(self) -> None:
        """Syncs the files and marks the pack as finished.

        Whatever fails here leaves the pack unfinished, for repair to look at.
        """
        if not self._touched:
            with suppress(OSError):
                self._path.unlink()
            return
        try:
            sync_files(self._touched)
            if not self._maybe_torn:
                _retention.shelve(self._path, self._pack.entries, just_written=True)
        except OSError as error:
            doubt = f"The answers may not have reached the disk: {reason(error)}."
            self._warn(Problem(self._touched[0].path, 0, doubt))


def write(change: FileChange, *, warn: Warn) -> None:
    """Writes a batch of one. Raises FileChanged or StorageError."""
    with Batch([change], warn=warn) as batch:
        batch.write(change)


def _open_to_write(before: Snapshot) -> io.FileIO:
    return io.FileIO(open_regular(before.path, os.O_RDWR, as_only_writer=True), "r+")


def _check_writable(descriptor: int, before: Snapshot) -> None:
    status = os.fstat(descriptor)
    if not status.st_mode & 0o222:  # The system lets root write all the same.
        raise StorageError(_READ_ONLY)
    if status.st_size != len(before.data):  # Not worth waiting for.
        raise FileChanged


def _let_a_save_show_itself(descriptor: int) -> None:
    age = time.time() - os.fstat(descriptor).st_mtime
    if abs(age) < SETTLE_SECONDS:
        time.sleep(SETTLE_SECONDS - max(age, 0))


def _check_place(snapshot: Snapshot) -> None:
    """Raises FileChanged unless the file is still at its path."""
    with suppress(FileNotFoundError, NotADirectoryError):
        if identity(snapshot.path.stat()) == snapshot.identity:
            return
    raise FileChanged


def _check_bytes(descriptor: int, before: Snapshot) -> None:
    if read_all(descriptor, len(before.data)) != before.data:
        raise FileChanged
