"""Which notes an editor answers by itself, and the entries in them that are not saved yet.

Each editor has one file in the state folder, so that nothing lands in a campaign or travels to another device. It is a
JSON object, from the path of each open note to its unsaved entries. The editor renews the file's time every few
seconds, and the claim lapses when that stops. `editors/src/claims/` does the same for the engine inside an editor.

The installed server can also hold a lock beside its file. That tells at once whether it has crashed or is only
suspended, so where there is a lock, the time is not looked at.
"""

import os
import time
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from journal_oracle.campaign.campaign import Campaign
from journal_oracle.campaign.skipping import would_list
from journal_oracle.disk import storage
from journal_oracle.disk.spelling import as_on_disk
from journal_oracle.journal.document import Document
from journal_oracle.journal.entries import find_entries
from journal_oracle.journal.names import folded

RENEW_SECONDS = 2.0
_LAPSE_SECONDS = 10.0
_FOLDER = "editors"
_UNSAVED = "(not yet saved in an editor)"

# A note, and its unsaved entries.
Claim = tuple[Path, Sequence[str]]


def is_open_in_server(path: Path) -> bool:
    """Whether an editor answers this note in its buffer, so that a watcher should not."""
    return any(_is_same_note(claimed, path) for claimed, _ in _standing_claims())


def count_unsaved_entries(campaign: Campaign, *, apart_from: "EditorClaims | None" = None) -> None:
    """Counts the editors' unsaved entries, in place of those counted last time. Call it under the lock."""
    count_claimed(campaign, _standing_claims(apart_from.file if apart_from else None))


def count_claimed(campaign: Campaign, claims: Iterable[Claim]) -> None:
    """Counts the entries of those claims that are on the campaign's notes."""
    entries = [entry for path, unsaved in claims if unsaved and _belongs(path, campaign) for entry in unsaved]
    # Under no roll, so that each passes for a copy of itself once it is saved.
    document = Document("\n\n".join(f"→ · {entry}" for entry in entries))
    campaign.hold_entries(_UNSAVED, [found.entry for found in find_entries(document)] if entries else [])


class EditorClaims:
    """One server's claims. No method waits. Each raises StorageError or OSError if the state folder is closed."""

    def __init__(self) -> None:
        self.file: Path | None = None
        self._notes: dict[str, list[str]] = {}
        self._is_written = True
        self._lock = ExitStack()

    def claim(self, path: Path, unsaved_entries: Iterable[str] = ()) -> None:
        self._notes[str(path)] = list(unsaved_entries)
        self._write()

    def release(self, path: Path) -> None:
        self._notes.pop(str(path), None)
        self._write()

    def renew(self) -> None:
        if not self._is_written:
            self._write()
        elif self.file:
            os.utime(self.file)

    def close(self) -> None:
        file, self.file = self.file, None
        self._lock.close()
        if file:
            _clear_away(file)

    def _write(self) -> None:
        import json

        self._is_written = False
        self.file = self.file or self._arrive()
        # Put in place whole, since others may be reading it.
        draft = self.file.with_suffix(".draft")
        draft.write_text(json.dumps(self._notes), encoding="utf-8")
        draft.replace(self.file)
        self._is_written = True

    def _arrive(self) -> Path:
        import filelock

        _standing_claims()  # Which clears away those that have ended.
        file = storage.state_folder() / _FOLDER / f"{os.urandom(8).hex()}.json"
        file.parent.mkdir(exist_ok=True)
        self._lock.enter_context(filelock.FileLock(file.with_suffix(".lock")).acquire(blocking=False))
        return file


def _standing_claims(apart_from: Path | None = None) -> list[Claim]:
    """Returns the claims of the editors that are still there, and clears away those of the others."""
    claims: list[Claim] = []
    for file in _files():
        if file == apart_from:
            continue
        with suppress(OSError, ValueError):  # It has just gone, or a crash of the system has left it empty.
            if _has_ended(file):
                _clear_away(file)
            else:
                claims += _read(file)
    return claims


def _read(file: Path) -> list[Claim]:
    import json

    return [(Path(name), unsaved) for name, unsaved in json.loads(file.read_bytes()).items()]


def _files() -> list[Path]:
    try:
        return [path for path in (storage.state_folder() / _FOLDER).iterdir() if path.suffix == ".json"]
    except (OSError, storage.StorageError):
        return []


def _has_ended(file: Path) -> bool:
    lock = file.with_suffix(".lock")
    if lock.exists():
        return _is_free(lock)
    return abs(time.time() - file.stat().st_mtime) > _LAPSE_SECONDS  # The clock may have been set back.


def _is_free(lock: Path) -> bool:
    """Whether nobody holds a server's lock. It never waits: while another holds the campaign's lock, none is free."""
    import filelock

    # One at a time, or a look at the lock could itself pass for a server that holds it.
    with ExitStack() as stack, suppress(filelock.Timeout):
        if storage.try_lock(stack):
            stack.enter_context(filelock.FileLock(lock).acquire(blocking=False))
            return True
    return False


def _clear_away(file: Path) -> None:
    for suffix in (".json", ".draft", ".lock"):
        with suppress(OSError):
            file.with_suffix(suffix).unlink()


def _is_same_note(one: Path, other: Path) -> bool:
    """Whether two paths name one file: through links, or in a letter case that the disk ignores."""
    one, other = Path(os.path.realpath(one)), Path(os.path.realpath(other))
    return folded(one.name) == folded(other.name) and as_on_disk(one) == as_on_disk(other)  # The first is quick.


def _belongs(path: Path, campaign: Campaign) -> bool:
    root, source = campaign.root, campaign.source
    return bool(root and would_list(root, campaign.settings.ignore, source.is_recursive, as_on_disk(path)))
