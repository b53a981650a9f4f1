"""Mending the files of a batch that never finished."""

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

from journal_oracle.journal.problem import Problem

from . import _later_look, _old_files, _retention
from ._batch import Warn, write
from ._errors import FileBusy, FileChanged, StorageError
from ._lock import try_lock
from ._overwrite import is_cut_short
from ._pack import DamagedPack, Pack, PackedCopy, Progress
from ._snapshot import FileChange, read_snapshot
from ._state import state_error, state_folder

_SEE_RESTORE = "`journal-oracle restore` has the copy from before that write."


def repair(*roots: Path) -> list[Problem]:
    """Puts back the torn files at or under `roots`, and leaves alone any that were saved since. Says what it found.

    Back, not forward: that needs no room in the file, and the entry numbers in the lost answers may
    have been handed out again.
    """
    repairs = look_for_crossing_saves(*roots)
    try:
        with ExitStack() as stack:
            # If someone else has the lock, the packs may be theirs and still in use.
            if _retention.unfinished_packs() and try_lock(stack):
                # Newest first, so that a repair which was itself cut short is unwound before its cause.
                for path in _retention.unfinished_packs():
                    if path not in _retention.in_use:
                        with suppress(FileNotFoundError):  # Pruned by an earlier turn of this loop.
                            repairs += _repair_pack(path, _starts(roots), repairs.append)
    except OSError as error:
        raise state_error(state_folder(), error) from error
    return repairs


def look_for_crossing_saves(*roots: Path) -> list[Problem]:
    """Looks at the old files of our own swaps, and finishes the swaps at or under `roots` that others left."""
    try:
        with ExitStack() as stack:
            if not (_old_files.are_any_recorded() and try_lock(stack)):
                return []
            ours, starts = _later_look.awaited(), _starts(roots)
            others = set(_old_files.recorded()).difference(ours)
            left = [old for old in others if _is_under((old.note, old.real_note), starts) and old.is_abandoned()]
            return _later_look.look_now(ours) + _later_look.wait_and_look(left)
    except OSError as error:
        raise state_error(state_folder(), error) from error


def _repair_pack(path: Path, starts: tuple[str, ...], warn: Warn) -> Iterator[Problem]:
    try:
        with path.open("r+b") as file:
            pack = Pack.read(file)
            for index, (entry, progress) in enumerate(zip(pack.entries, pack.progress(), strict=True)):
                if progress is Progress.CHECKED or not _is_under((entry.path, entry.real_path), starts):
                    continue
                try:
                    message = _mend(entry, *pack.versions(entry), progress is Progress.MID_WRITE, warn)
                except DamagedPack:
                    message = None  # The pack was never synced, so no file was touched.
                except StorageError as error:
                    yield Problem(Path(entry.path), 0, f"A write was cut short and is not mended yet. {error}")
                    continue
                pack.mark(index, Progress.CHECKED)
                if message:
                    yield Problem(Path(entry.path), 0, message)
            finished = all(progress is Progress.CHECKED for progress in pack.progress())
    except DamagedPack:
        path.unlink()
        return
    if finished:
        _retention.shelve(path, pack.entries, just_written=False)


def _starts(roots: Iterable[Path]) -> tuple[str, ...]:
    """Returns how the paths under `roots` start, with links followed and not."""
    names = (name for root in roots for name in (str(root.absolute()), os.path.realpath(root)))
    return tuple(os.path.normcase(name).rstrip(os.sep) + os.sep for name in names)


def _is_under(names: Iterable[str | Path], starts: tuple[str, ...]) -> bool:
    """Whether a file is under a root by any of its names, since a link may lead into the campaign or out."""
    return any((os.path.normcase(name) + os.sep).startswith(starts) for name in names)


def _mend(entry: PackedCopy, before: bytes, after: bytes, mid_write: bool, warn: Warn) -> str | None:
    try:
        present = read_snapshot(Path(entry.real_path))
    except FileBusy:
        raise
    except StorageError:
        return f"A write was cut short, and the file is now gone or unreadable. {_SEE_RESTORE}"
    if present.data in (before, after):
        return None
    # A new blank line at the end can look like the start of our growth. It is more likely the player's.
    only_blanks = present.data.rstrip() in (before.rstrip(), after.rstrip())
    if not only_blanks and is_cut_short(present.data, before, after, mid_write=mid_write):
        with suppress(FileChanged):
            write(FileChange(present, before), warn=warn)
            return "A write was cut short. The file is back as it was before."
    return (
        "A write was cut short, and the file has been saved since, so it is left as it is. "
        f"If it looks wrong, {_SEE_RESTORE}"
    )
