"""Where packs are kept, and which of them make way for new ones.

A pack is born in `unfinished/` and moves to `copies/` once its files are whole and synced. There its
name says all that pruning needs, so pruning opens no file.
"""

import os
import re
import time
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from ._pack import Pack, PackedCopy
from ._snapshot import FileChange, Snapshot
from ._state import state_folder
from ._sync import sync_folder

COPIES_PER_FILE = 50
# Single files and batches each have these limits to themselves, so neither can crowd out the other.
MAX_PACKS = 500
MAX_BYTES = 128 * 2**20
# Unfinished packs wait for their own campaign's next start, which may never come.
MAX_UNFINISHED = 20

_KEPT_NAME = re.compile(r"(\d{20})-((?:file|batch)-[0-9a-f]{8})-(\d+)\.pack")

# The lock keeps repair away from other threads' and processes' open batches; this, from its own thread's.
in_use: set[Path] = set()


class _Kept(NamedTuple):
    name: str
    stamp: int
    subject: str  # The same for all packs of the same file, or the same set of files.
    size: int


def _unfinished_folder() -> Path:
    return state_folder() / "unfinished"


def _copies_folder() -> Path:
    return state_folder() / "copies"


def new_pack_path() -> Path:
    folder = _unfinished_folder()
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{time.time_ns():020}-{os.urandom(4).hex()}.pack"


def create_pack(path: Path) -> BinaryIO:
    return open(path, "x+b", buffering=2**18, opener=lambda name, flags: os.open(name, flags, 0o600))


def keep(snapshot: Snapshot, label: str) -> None:
    """Keeps a copy that belongs to no write. Raises OSError."""
    path = new_pack_path()
    with create_pack(path) as file:
        pack = Pack.write(file, [FileChange(snapshot, snapshot.data)], label)
    shelve(path, pack.entries, just_written=True)
    sync_folder(_copies_folder())


def unfinished_packs() -> list[Path]:
    """Returns the packs whose writes may have been cut short, newest first."""
    folder = _unfinished_folder()
    return [folder / name for name in _names(folder)]


def latest_write() -> str:
    """Returns a name that changes whenever a process that shares the state folder has written a file."""
    return " ".join(_names(_copies_folder())[:1] + _names(_unfinished_folder())[:1])


def packs_that_may_hold(real_path: str) -> list[Path]:
    """Returns the packs that may hold a copy of the file, newest first."""
    folder, own = _copies_folder(), _subject([real_path])
    kept = [folder / k.name for k in _kept(folder) if k.subject == own or k.subject.startswith("batch")]
    return sorted(unfinished_packs() + kept, key=lambda path: path.name, reverse=True)


def shelve(path: Path, entries: Sequence[PackedCopy], *, just_written: bool) -> None:
    """Marks a pack as finished, and prunes."""
    folder = _copies_folder()
    folder.mkdir(mode=0o700, exist_ok=True)
    others = _kept(folder)
    stamp = int(path.name[:20])
    if just_written and others:
        stamp = max(stamp, others[0].stamp + 1)  # Clocks are coarse, and get set back.
    subject = _subject(entry.real_path for entry in entries)
    path.replace(folder / f"{stamp:020}-{subject}-{path.stat().st_size}.pack")
    kind = subject.partition("-")[0]
    doomed = [folder / name for name in _surplus([k for k in others if k.subject.startswith(kind)], subject)]
    for old in doomed + unfinished_packs()[MAX_UNFINISHED:]:
        with suppress(OSError):
            old.unlink()


def _surplus(older: list[_Kept], newest_subject: str) -> list[str]:
    """Returns the packs that do not fit beside the newest, which always stays and is not counted in bytes.

    Room goes to every file's last copy first, then to every file's last but one, and so on.
    """
    seen = Counter([newest_subject])
    by_depth = []
    for pack in older:
        by_depth.append((seen[pack.subject], pack))
        seen[pack.subject] += 1
    by_depth.sort(key=lambda pair: pair[0])
    surplus = []
    count, size = 1, 0
    for depth, pack in by_depth:
        if depth < COPIES_PER_FILE and count < MAX_PACKS and size + pack.size <= MAX_BYTES:
            count, size = count + 1, size + pack.size
        else:
            surplus.append(pack.name)
    return surplus


def _subject(real_paths: Iterable[str]) -> str:
    paths = sorted(os.fsencode(os.path.normcase(path)) for path in real_paths)
    return f"{'file' if len(paths) == 1 else 'batch'}-{zlib.crc32(b' '.join(paths)):08x}"


def _kept(folder: Path) -> list[_Kept]:
    matches = map(_KEPT_NAME.fullmatch, _names(folder))
    return [_Kept(match[0], int(match[1]), match[2], int(match[3])) for match in matches if match]


def _names(folder: Path) -> list[str]:
    try:
        names = os.listdir(folder)  # noqa: PTH208 (a Path for each would cost more than the listing)
    except (FileNotFoundError, NotADirectoryError):
        return []
    return sorted((name for name in names if name.endswith(".pack") and name[:20].isdecimal()), reverse=True)
