import json
import time
from datetime import UTC, datetime, timedelta

import pytest

from journal_oracle.disk.storage import StorageError, kept_copies, restore
from journal_oracle.disk.storage import _retention as _retention
from tests.disk.storage.support import AFTER, BEFORE, Overriding, write, write_all
from tests.support import posix_only


def history(path):
    return [copy.read() for copy in kept_copies(path)]


def notes(folder, *names, data=BEFORE):
    for name in names:
        (folder / name).write_bytes(data)
    return [folder / name for name in names]


def test_copies_from_single_writes_and_batches_come_newest_first(note):
    [other] = notes(note.parent, "другой день.md", data=b"other")
    write(note, b"one")
    write_all({note: b"two", other: b"changed"})
    write(note, b"three")
    assert history(note) == [b"two", b"one", BEFORE]
    assert history(other) == [b"other"]
    assert [copy.size for copy in kept_copies(note)] == [3, 3, len(BEFORE)]
    assert abs(kept_copies(note)[0].when - datetime.now(UTC)) < timedelta(minutes=5)


def test_the_order_survives_a_clock_set_back(note, monkeypatch):
    write(note, b"one")
    monkeypatch.setattr(_retention, "time", Overriding(time, time_ns=lambda: 5))
    write(note, b"two")
    assert history(note) == [b"one", BEFORE]


@posix_only
def test_copies_are_found_by_any_symbolic_name(note, monkeypatch):
    link = note.with_name("link.md")
    link.symlink_to(note)
    monkeypatch.chdir(note.parent)
    write(link.relative_to(note.parent), AFTER)
    assert history(note) == history(link) == [BEFORE]


def test_restoring_can_be_undone(note):
    write(note, AFTER)
    restore(note, kept_copies(note)[0])
    assert note.read_bytes() == BEFORE
    restore(note, kept_copies(note)[0])
    assert note.read_bytes() == AFTER


@posix_only
def test_a_deleted_file_comes_back_with_its_folder_and_mode(tmp_path):
    (tmp_path / "camp").mkdir()
    [note] = notes(tmp_path / "camp", "secret.md")
    note.chmod(0o600)
    write(note, AFTER)
    note.unlink()
    note.parent.rmdir()
    restore(note, kept_copies(note)[0])
    assert (note.read_bytes(), note.stat().st_mode & 0o777) == (BEFORE, 0o600)


def test_a_damaged_copy_is_not_restored(note, state):
    write(note, AFTER)
    [copy], [pack] = kept_copies(note), state.glob("copies/*")
    pack.write_bytes(pack.read_bytes().replace(b"Day 7", b"Day 8"))
    with pytest.raises(StorageError, match="damaged"):
        restore(note, copy)
    assert note.read_bytes() == AFTER


def test_a_copy_from_before_copies_had_labels_is_restored(note, state):
    write(note, AFTER)
    [pack] = state.glob("copies/*")
    header, rest = pack.read_bytes().split(b"\n", 1)
    pack.write_bytes(json.dumps({key: json.loads(header)[key] for key in ("when", "entries")}).encode() + b"\n" + rest)
    restore(note, kept_copies(note)[0])
    assert note.read_bytes() == BEFORE


def test_a_file_keeps_its_latest_copies(note, monkeypatch):
    monkeypatch.setattr(_retention, "COPIES_PER_FILE", 3)
    for number in range(6):
        write(note, b"%d" % number)
    assert history(note) == [b"4", b"3", b"2"]


@pytest.mark.parametrize(("limit", "value"), [("MAX_PACKS", 4), ("MAX_BYTES", 15_000)])
def test_a_busy_file_makes_room_from_its_own_copies(note, state, monkeypatch, limit, value):
    monkeypatch.setattr(_retention, limit, value)
    [quiet] = notes(note.parent, "quiet.md")
    write(quiet, AFTER)
    for number in range(12):
        write(note, b"%d" % number + BEFORE)
    assert history(quiet) == [BEFORE]
    assert history(note)[0] == b"10" + BEFORE
    assert len(list(state.glob("copies/*"))) == 4


def test_a_huge_batch_neither_evicts_others_nor_goes_at_the_next_save(note, monkeypatch):
    monkeypatch.setattr(_retention, "MAX_BYTES", 20_000)
    small, huge = notes(note.parent, "a", "b"), notes(note.parent, "c", "d", data=BEFORE * 20)
    write(note, AFTER)
    write_all(dict.fromkeys(small, AFTER))
    write_all(dict.fromkeys(huge, AFTER))
    write(note, BEFORE)
    assert [len(history(path)) for path in (note, *small, *huge)] == [2, 1, 1, 1, 1]
    write_all(dict.fromkeys(small, BEFORE))
    assert history(huge[0]) == []
