"""The files that a swap took from their place, and the records by which any later process finds them."""

import json
import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from ._snapshot import FileChange
from ._state import state_folder

# A program that opened a note before the swap writes into the old file. It has this long to do so.
HOLD_SECONDS = 1.0


class OldFile(NamedTuple):
    """A note's file that a swap took from its place.

    The record is made before the file and removed after it, so that no file is ever left unaccounted for.
    """

    record: Path
    path: Path  # Holds our new bytes until the swap, and again after a swap back.
    note: Path
    real_note: Path
    before_digest: str
    after_digest: str
    process: int

    @classmethod
    def planned(cls, change: FileChange, real_note: Path, folder: Path) -> Self:
        """Chooses the names for a swap by way of `folder`."""
        name = os.urandom(8).hex()
        return cls(
            record=records_folder() / f"{name}.json",
            path=folder / f".journal-oracle-{name}.old",
            note=change.before.path.absolute(),
            real_note=real_note,
            before_digest=digest(change.before.data),
            after_digest=digest(change.after),
            process=os.getpid(),
        )

    @classmethod
    def read(cls, record: Path) -> Self:
        path, note, real_note, *rest = json.loads(record.read_bytes())
        return cls(record, Path(path), Path(note), Path(real_note), *rest)

    @property
    def draft(self) -> Path:
        """Where the new file is made. While that is there, nothing has been swapped."""
        return self.path.with_suffix(".new")

    def write_record(self) -> None:
        self.record.parent.mkdir(mode=0o700, exist_ok=True)
        with self.record.open("x", encoding="ascii") as file:
            json.dump(self[1:], file, default=str)
            if self.path.parent != self.record.parent:  # Or a power cut could leave a file among the notes for good.
                file.flush()
                os.fsync(file.fileno())

    def start_waiting(self) -> None:
        with suppress(OSError):  # It then waits from a moment earlier.
            os.utime(self.record)

    def seconds_left(self) -> float:
        try:
            age = time.time() - self.record.stat().st_mtime
        except OSError:
            return 0
        return max(0, HOLD_SECONDS - abs(age))  # Clocks get set back.

    def is_abandoned(self) -> bool:
        """Whether the process that made it has ended, or is late for its look."""
        if self.seconds_left() == 0 or sys.platform == "win32":  # There, `kill` would send Ctrl-C.
            return True
        try:
            os.kill(self.process, 0)  # Sends nothing.
        except OSError:
            return True
        return False

    def discard(self) -> None:
        for path in (self.path, self.draft, self.record):
            if os.path.lexists(path):
                path.unlink()


def records_folder() -> Path:
    return state_folder() / "swapped"


def are_any_recorded() -> bool:
    return any(records_folder().glob("*.json"))


def recorded() -> list[OldFile]:
    """Returns the old files of every process, and clears away records that were cut short. Call it under the lock."""
    found = []
    for record in records_folder().glob("*.json"):
        try:
            found.append(OldFile.read(record))
        except (ValueError, TypeError):
            for path in [*records_folder().glob(f".*-{record.stem}.*"), record]:
                path.unlink()
    return found


def digest(data: bytes) -> str:
    import hashlib

    return hashlib.sha256(data).hexdigest()
