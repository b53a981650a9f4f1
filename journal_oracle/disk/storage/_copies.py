"""Listing the copies kept of a file, and bringing one back."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from . import _retention
from ._batch import Warn, write
from ._create import create
from ._errors import FileChanged, StorageError, reason
from ._pack import DamagedPack, Pack, PackedCopy
from ._snapshot import FileChange, read_patiently
from ._state import state_error, state_folder


@dataclass(frozen=True, slots=True)
class KeptCopy:
    """A file as it was just before one of our writes, unless `label` says otherwise. `when` is in local time."""

    when: datetime
    size: int
    label: str
    _pack_path: Path = field(repr=False)
    _entry: PackedCopy = field(repr=False)

    def read(self) -> bytes:
        try:
            with self._pack_path.open("rb") as file:
                return Pack.read(file).versions(self._entry)[0]
        except DamagedPack as error:
            raise StorageError("That copy is damaged.") from error
        except OSError as error:
            raise StorageError(f"That copy could not be read: {reason(error)}.") from error


def kept_copies(path: Path) -> list[KeptCopy]:
    """Returns the copies kept of the file at `path`, which need not exist any more. Newest first."""
    real_path = os.path.normcase(os.path.realpath(path))
    try:
        pack_paths = _retention.packs_that_may_hold(real_path)
    except OSError as error:
        raise state_error(state_folder(), error) from error
    copies = []
    for pack_path in pack_paths:
        with suppress(OSError, DamagedPack), pack_path.open("rb") as file:
            pack = Pack.read(file)
            when = datetime.fromtimestamp(pack.when).astimezone()
            copies += [
                KeptCopy(when, entry.before_size, pack.label, pack_path, entry)
                for entry in pack.entries
                if os.path.normcase(entry.real_path) == real_path and pack.is_intact(entry)
            ]
    return copies


def restore(path: Path, copy: KeptCopy, *, warn: Warn = print) -> None:
    """Brings back a copy. The present bytes become the newest copy, so this can be undone."""
    data = copy.read()
    try:
        present = read_patiently(path)
    except FileChanged:
        try:
            create(Path(os.path.realpath(path)), data, copy._entry.mode)
        except OSError as error:
            raise StorageError(f"The file could not be written: {reason(error)}.") from error
    else:
        write(FileChange(present, data), warn=warn)
