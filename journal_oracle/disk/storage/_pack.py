"""A pack: one file that holds a batch's old bytes, and enough of the new to recognise a torn write.

a line of JSON      when, an Entry for each file, and what kind of copy it is
a byte a file       its Progress, updated in place
for each file       all its old bytes, then its new bytes from the first changed one
"""

import enum
import json
import os
import time
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, NamedTuple, Self

from journal_oracle.journal.edits import shared_length

from ._snapshot import FileChange
from ._sync import sync


class DamagedPack(Exception):
    """The pack was itself cut short, or is not ours."""


class Progress(enum.Enum):
    """Not synced, so it is exact after a killed process, and only a hint after a power cut."""

    IDLE = b"."
    MID_WRITE = b"W"
    CHECKED = b"C"  # Repair has dealt with this file.


class PackedCopy(NamedTuple):
    path: str  # Absolute, as it was given.
    real_path: str
    mode: int
    offset: int
    before_size: int
    shared_size: int
    tail_size: int
    checksum: int


@dataclass(frozen=True)
class Pack:
    file: BinaryIO
    when: float
    entries: Sequence[PackedCopy]
    header_size: int
    label: str  # Empty for the files as they were before a write.

    @classmethod
    def write(cls, file: BinaryIO, changes: Sequence[FileChange], label: str = "") -> Self:
        """Fills a new file and syncs it."""
        entries = []
        parts: list[bytes | memoryview] = []
        offset = 0
        real_folders: dict[str, str] = {}
        for change in changes:
            path, before = change.before.path.absolute(), change.before.data
            shared = shared_length(before, change.after)
            tail = memoryview(change.after)[shared:]
            sizes = len(before), shared, len(tail)
            checksum = zlib.crc32(tail, zlib.crc32(before))
            real = _real_path(path, real_folders)
            entries.append(PackedCopy(str(path), real, change.before.mode, offset, *sizes, checksum))
            parts += before, tail
            offset += len(before) + len(tail)
        when = time.time()
        header = json.dumps({"when": when, "entries": entries, "label": label}).encode() + b"\n"
        file.writelines([header, Progress.IDLE.value * len(entries), *parts])
        file.flush()
        sync(file.fileno())
        return cls(file, when, entries, len(header), label)

    @classmethod
    def read(cls, file: BinaryIO) -> Self:
        header = file.readline()
        try:
            fields = json.loads(header)
            entries = [PackedCopy(*row) for row in fields["entries"]]
            return cls(file, fields["when"], entries, len(header), fields.get("label", ""))
        except (ValueError, TypeError, KeyError) as error:
            raise DamagedPack from error

    def versions(self, entry: PackedCopy) -> tuple[bytes, bytes]:
        """Returns the file's bytes before the write and after it."""
        self.file.seek(self.header_size + len(self.entries) + entry.offset)
        before, tail = self.file.read(entry.before_size), self.file.read(entry.tail_size)
        if zlib.crc32(tail, zlib.crc32(before)) != entry.checksum:
            raise DamagedPack
        return before, before[: entry.shared_size] + tail

    def is_intact(self, entry: PackedCopy) -> bool:
        try:
            self.versions(entry)
        except DamagedPack:
            return False
        return True

    def progress(self) -> list[Progress]:
        self.file.seek(self.header_size)
        marks = self.file.read(len(self.entries))
        try:
            return [Progress(marks[index : index + 1]) for index in range(len(self.entries))]
        except ValueError as error:
            raise DamagedPack from error

    def mark(self, index: int, progress: Progress) -> None:
        self.file.seek(self.header_size + index)
        self.file.write(progress.value)
        self.file.flush()


def _real_path(path: Path, real_folders: dict[str, str]) -> str:
    """Resolves each folder once, which matters for a thousand files."""
    if path.is_symlink():
        return os.path.realpath(path)
    folder, name = os.path.split(path)
    if folder not in real_folders:
        real_folders[folder] = os.path.realpath(folder)
    return os.path.join(real_folders[folder], name)  # noqa: PTH118
