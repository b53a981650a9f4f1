"""Looking at the old file after a swap, for a save that went into it."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import replace

from journal_oracle.journal.problem import Problem

from . import _exchange, _retention
from ._errors import FileChanged, StorageError, reason
from ._lock import lock
from ._old_files import OldFile, digest
from ._snapshot import Snapshot, read_snapshot

# With the time, since the watcher says nothing twice.
_IN_THE_NOTE = (
    "A save crossed our write at {}. The note has that save. "
    "What we had written is taken back, and `journal-oracle restore` lists it."
)
_IN_A_COPY = (
    "A save crossed our write at {}, and the note has changed since. "
    "That save is not in the note: `journal-oracle restore` lists it."
)
_NOT_CHECKED = "A save may have crossed our write, and gone into {}. That could not be checked: {}."
_OUR_WRITE, _CROSSING_SAVE = "our write, taken back", "a save that crossed our write"
_MOST_WAITS = 3  # A swap back leaves an old file in its turn.

# The old files that the outermost `looking_later` has yet to see to.
_awaited: ContextVar[list[OldFile] | None] = ContextVar("awaited", default=None)


@contextmanager
def looking_later(warn: Callable[[Problem], object]) -> Iterator[None]:
    """Ends with the last look at each old file. Where these nest, only the outermost waits for that."""
    if _awaited.get() is not None:
        yield
        return
    old_files: list[OldFile] = []
    token = _awaited.set(old_files)
    try:
        yield
    finally:
        _awaited.reset(token)
        for problem in wait_and_look(old_files):
            warn(problem)


def look_later_at(old: OldFile) -> None:
    old_files = _awaited.get()
    assert old_files is not None, "a batch is always looking later"
    old_files.append(old)


def awaited() -> list[OldFile]:
    """Returns the old files that we made, and that are still there."""
    old_files = _awaited.get() or []
    old_files[:] = [old for old in old_files if old.record.exists()]
    return old_files.copy()


def seconds_to_last_look() -> float | None:
    """Returns when `repair` can let go of our old files, if there are any."""
    return max((old.seconds_left() for old in awaited()), default=None)


def look_now(old_files: Iterable[OldFile]) -> list[Problem]:
    """Looks at each, and lets go of those whose time is up. Call it under the lock."""
    return [problem for old in old_files if (problem := _look_or_explain(old, is_last=old.seconds_left() == 0))]


def wait_and_look(old_files: list[OldFile]) -> list[Problem]:
    """Waits, once for all, until their time is up. Then looks at each and lets go of it."""
    problems = []
    for _ in range(_MOST_WAITS):
        old_files = [old for old in old_files if old.record.exists()]
        if not old_files:
            break
        time.sleep(max(old.seconds_left() for old in old_files))
        with lock():
            problems += [problem for old in old_files if (problem := _look_or_explain(old, is_last=True))]
    return list(dict.fromkeys(problems))


def look(old: OldFile, *, is_last: bool) -> Problem | None:
    """Brings a save that went into the old file to the note, or else to a kept copy, and says which.

    Raises OSError or StorageError.
    """
    save = _save_in(old)
    if save and (ours := _swap_back(old)):
        _retention.keep(replace(ours, path=old.note), _OUR_WRITE)
        return Problem(old.note, 0, _IN_THE_NOTE.format(time.strftime("%H:%M:%S")))
    if not is_last:  # The save may not be whole yet.
        return None
    if save:
        _retention.keep(replace(save, path=old.note), _CROSSING_SAVE)
    old.discard()
    return Problem(old.note, 0, _IN_A_COPY.format(time.strftime("%H:%M:%S"))) if save else None


def _look_or_explain(old: OldFile, *, is_last: bool) -> Problem | None:
    try:
        return look(old, is_last=is_last)
    except (OSError, StorageError) as error:
        with suppress(ValueError):
            (_awaited.get() or []).remove(old)  # It is left to repair, or the watcher would never rest.
        why = reason(error if isinstance(error, OSError) else OSError(error))
        return Problem(old.note, 0, _NOT_CHECKED.format(old.path, why))


def _save_in(old: OldFile) -> Snapshot | None:
    """Returns the old file if another program wrote it."""
    if old.draft.exists():
        return None
    try:
        found = read_snapshot(old.path)
    except FileChanged:
        return None
    return None if digest(found.data) in (old.before_digest, old.after_digest) else found


def _swap_back(old: OldFile) -> Snapshot | None:
    """Gives the old file its place again, if the note is still as we wrote it. Returns the note as it was.

    The file itself goes back, not its bytes, so that the rest of a save under way reaches the note too.
    """
    try:
        ours = read_snapshot(old.real_note)
        if digest(ours.data) != old.after_digest:
            return None
        _exchange.exchange(old.real_note, old.path)
    except (OSError, StorageError):
        return None
    old.start_waiting()
    return ours
