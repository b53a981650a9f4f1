import errno
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from journal_oracle.disk.storage import (
    Batch,
    FileBusy,
    FileChange,
    FileChanged,
    StorageError,
    Times,
    _batch,
    _lease,
    _overwrite,
    _sync,
    _times,
    kept_copies,
    read_snapshot,
    repair,
)
from tests.disk.storage.support import (
    AFTER,
    BEFORE,
    Overriding,
    in_child,
    write,
    write_all,
)
from tests.support import linux_only, posix_only


def before_overwriting(monkeypatch, action):
    def overwrite(*arguments):
        action()
        _overwrite.overwrite(*arguments)

    monkeypatch.setattr(_batch, "overwrite", overwrite)


@pytest.mark.parametrize("after", [AFTER, BEFORE[5:], BEFORE[:5], BEFORE + b"x", BEFORE.upper(), b""], ids=len)
def test_the_file_becomes_the_new_bytes(note, after, each_way):
    write(note, after)
    assert note.read_bytes() == after


@linux_only
def test_links_modes_and_attributes_survive(note, each_way):
    soft, hard = note.with_name("soft.md"), note.with_name("hard.md")
    soft.symlink_to(note)
    hard.hardlink_to(note)
    note.chmod(0o640)
    os.setxattr(note, "user.tag", b"red")
    write(soft, AFTER)
    assert soft.is_symlink()
    assert hard.read_bytes() == AFTER
    assert note.stat().st_mode & 0o777 == 0o640
    assert os.getxattr(note, "user.tag") == b"red"


@pytest.mark.parametrize(
    ("keep", "after", "kept"),
    [(True, AFTER, True), (True, BEFORE.upper(), False), (False, AFTER, False)],
    ids=["asked", "same size", "not asked"],
)
def test_the_old_time_is_put_back_if_asked_and_the_size_changed(note, keep, after, kept, each_way):
    os.utime(note, ns=(0, 10**18 + 500))
    write(note, after, times=Times(are_kept=keep))
    assert (note.stat().st_mtime_ns == 10**18 + 500) == kept


def test_after_a_fresh_save_a_kept_time_goes_back_a_second_and_returns(note, monkeypatch, each_way):
    monkeypatch.setattr(_times, "FRESH_SECONDS", 3600)
    times, saved_at = Times(are_kept=True), note.stat().st_mtime_ns
    write(note, AFTER, times=times)
    seen = [note.stat().st_mtime_ns]
    while not times.are_settled:
        times.step()
        seen.append(note.stat().st_mtime_ns)
    assert seen == [saved_at, saved_at - 10**9, saved_at]


def test_after_a_fresh_save_a_new_time_moves_on_once_more(note, monkeypatch, each_way):
    monkeypatch.setattr(_times, "FRESH_SECONDS", 3600)
    write(note, AFTER, times=(times := Times()))
    first = note.stat().st_mtime_ns
    times.step()
    assert note.stat().st_mtime_ns > first
    assert times.are_settled


def test_a_later_save_keeps_its_own_time(note, monkeypatch):
    monkeypatch.setattr(_times, "FRESH_SECONDS", 3600)
    write(note, AFTER, times=(times := Times(are_kept=True)))
    os.utime(note, ns=(0, 2 * 10**18))
    times.settle()
    assert note.stat().st_mtime_ns == 2 * 10**18


def replace_with_same_bytes(path):
    path.with_suffix(".tmp").write_bytes(BEFORE)
    path.with_suffix(".tmp").replace(path)


@pytest.mark.parametrize("meddle", [lambda path: path.write_bytes(BEFORE.upper()), replace_with_same_bytes, os.unlink])
def test_a_changed_file_is_left_alone_and_the_batch_goes_on(note, meddle, each_way):
    other = note.with_name("other.md")
    other.write_bytes(BEFORE)
    changes = [FileChange(read_snapshot(path), AFTER) for path in (note, other)]
    with Batch(changes) as batch:
        meddle(note)
        saved = note.exists() and note.read_bytes()
        with pytest.raises(FileChanged):
            batch.write(changes[0])
        batch.write(changes[1])
    assert (note.exists() and note.read_bytes()) == saved
    assert other.read_bytes() == AFTER


def test_a_read_only_file_is_left_alone_and_leaves_no_copy(note):
    note.chmod(0o444)
    with pytest.raises(StorageError, match="read-only"):
        write(note, AFTER)
    assert note.read_bytes() == BEFORE
    assert kept_copies(note) == []


def test_a_file_is_not_grown_past_what_can_be_read_again(note):
    with pytest.raises(StorageError, match="16 MiB"):
        write(note, bytes(16 * 2**20 + 1))
    assert note.read_bytes() == BEFORE


def test_nothing_is_written_without_a_copy(note, state):
    with Batch([]) as batch, pytest.raises(ValueError, match="no copy"):
        batch.write(FileChange(read_snapshot(note), AFTER))
    (state / "unfinished").touch()
    with pytest.raises(StorageError, match="Copies cannot be kept"):
        write(note, AFTER)
    assert note.read_bytes() == BEFORE


@pytest.mark.parametrize("room", [0, 7, len(AFTER) - len(BEFORE), 900])
@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, ""), KeyboardInterrupt(), SystemExit()], ids=repr)
def test_a_write_that_fails_part_way_is_taken_back(note, monkeypatch, room, error, each_way):
    def failing_write(descriptor, data):
        nonlocal room
        if room == 0:
            room = 10**6
            raise error
        done = os.write(descriptor, data[:room])
        room -= done
        return done

    monkeypatch.setattr(_overwrite, "os", Overriding(os, write=failing_write))
    full = isinstance(error, OSError)
    with pytest.raises(StorageError if full else type(error), match="disk is full" if full else None):
        write(note, AFTER)
    assert note.read_bytes() == BEFORE


def test_what_cannot_be_taken_back_is_left_for_repair(note, monkeypatch):
    def dead_disk(*_):
        raise OSError(errno.EIO, "Input/output error")

    with monkeypatch.context() as patch, pytest.raises(StorageError, match="input/output"):
        patch.setattr(_overwrite, "os", Overriding(os, ftruncate=dead_disk))
        note.write_bytes(AFTER)
        patch.setattr(_batch, "take_back", lambda *_: False)
        write(note, BEFORE)
    assert note.read_bytes() not in (BEFORE, AFTER)
    assert len(repair(note.parent)) == 1
    assert note.read_bytes() == AFTER


@posix_only
@pytest.mark.parametrize("limit", [100, len(BEFORE) + 7])
@pytest.mark.parametrize("after", [AFTER, BEFORE[5:]], ids=["grows", "shrinks"])
@pytest.mark.parametrize("strikes", ["the copy", "the file"])
def test_a_real_limit_on_file_size_harms_nothing(note, limit, after, strikes):
    import resource

    def child():
        change = FileChange(read_snapshot(note), after)
        if strikes == "the copy":
            resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
        with pytest.raises(StorageError, match="too large"), Batch([change]) as batch:
            lowest = min(limit, len(after) - 1)
            resource.setrlimit(resource.RLIMIT_FSIZE, (lowest, lowest))
            batch.write(change)

    assert in_child(child) == 0
    assert note.read_bytes() == BEFORE
    assert repair(note.parent) == []


@linux_only
@pytest.mark.parametrize("in_thread", [False, True])
def test_an_editor_waits_for_the_lease_and_no_handler_is_touched(note, monkeypatch, in_thread):
    editors, signals = [], []

    def start_editor():
        script = "import sys; print(flush=True); open(sys.argv[1], 'ab').write(b'typed')"
        editors.append(subprocess.Popen([sys.executable, "-S", "-c", script, note], stdout=subprocess.PIPE))
        editors[0].stdout.readline()
        with pytest.raises(subprocess.TimeoutExpired):
            editors[0].wait(0.1)

    def handler(number, _):
        signals.append(number)

    before_overwriting(monkeypatch, start_editor)
    previous = signal.signal(signal.SIGIO, handler)
    try:
        if in_thread:
            with ThreadPoolExecutor() as pool:
                pool.submit(write, note, AFTER).result()
        else:
            write(note, AFTER)
    finally:
        assert signal.signal(signal.SIGIO, previous) is handler
    editors[0].communicate()
    assert note.read_bytes() == AFTER + b"typed"
    assert signals == []


@linux_only
def test_a_reader_is_waited_for(note):
    warnings = []
    reader = note.open("rb")
    threading.Timer(0.05, reader.close).start()
    write(note, AFTER, warn=warnings.append)
    assert reader.closed
    assert (note.read_bytes(), warnings) == (AFTER, [])


@linux_only
def test_a_reader_that_stays_is_reported_and_written_past(note, monkeypatch):
    monkeypatch.setattr(_batch, "PATIENCE_SECONDS", 0.01)
    warnings = []
    with note.open("rb"):
        write(note, AFTER, warn=warnings.append)
    assert note.read_bytes() == AFTER
    assert warnings == [(note, 0, "Another program keeps the file open; writing it all the same.")]


@posix_only
@pytest.mark.parametrize("saved", [BEFORE + b"More.", BEFORE * 2, BEFORE[9:]], ids=len)
def test_in_place_with_no_lease_a_save_that_changes_the_size_is_not_written_over(note, monkeypatch, no_swaps, saved):
    warnings, overwrite = [], _batch.overwrite_unguarded
    monkeypatch.setattr(_batch, "overwrite_unguarded", lambda *given: note.write_bytes(saved) and overwrite(*given))
    with pytest.raises(FileChanged):
        write(note, AFTER, warn=warnings.append)
    assert note.read_bytes() == saved and "at the same moment" in warnings[0].message


@posix_only
def test_in_place_with_no_lease_a_later_clash_is_caught_by_reading_back(note, monkeypatch, no_swaps):
    warnings, overwrite = [], _overwrite.overwrite
    monkeypatch.setattr(_overwrite, "overwrite", lambda *given: note.write_bytes(BEFORE * 2) and overwrite(*given))
    with pytest.raises(FileChanged):
        write(note, AFTER, warn=warnings.append)
    assert "at the same moment" in warnings[0].message


@linux_only
def test_a_writer_that_stays_keeps_the_file(note, monkeypatch):
    monkeypatch.setattr(_batch, "PATIENCE_SECONDS", 0.01)
    with note.open("ab") as writer:
        with pytest.raises(FileBusy):
            write(note, AFTER)
        writer.write(b"An hour later.")
    assert note.read_bytes() == BEFORE + b"An hour later."


@posix_only
def test_with_no_lease_a_save_in_progress_is_given_time_to_show(note, monkeypatch, no_leases):
    monkeypatch.setattr(_batch, "SETTLE_SECONDS", 60)
    monkeypatch.setattr(_batch, "time", Overriding(time, sleep=lambda _: note.write_bytes(BEFORE + b"rest")))
    with pytest.raises(FileChanged):
        write(note, AFTER)
    assert note.read_bytes() == BEFORE + b"rest"


@posix_only
def test_a_save_by_renaming_during_the_write_means_starting_over(note, monkeypatch):
    before_overwriting(monkeypatch, lambda: replace_with_same_bytes(note))
    with pytest.raises(FileChanged):
        write(note, AFTER)
    assert note.read_bytes() == BEFORE


def test_the_copy_is_synced_before_the_write_and_the_file_after(note, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda fd: synced.append((os.fstat(fd).st_ino, note.read_bytes())))
    write(note, AFTER)
    assert (kept_copies(note)[0]._pack_path.stat().st_ino, BEFORE) in synced
    assert synced[-1] == (note.stat().st_ino, AFTER)


@pytest.mark.parametrize(("platform", "fsyncs"), [pytest.param("linux", 0, marks=linux_only), ("win32", 40)])
def test_many_files_are_synced_together_where_the_system_can(tmp_path, monkeypatch, no_swaps, platform, fsyncs):
    paths = [tmp_path / f"{number}.md" for number in range(40)]
    for path in paths:
        path.write_bytes(BEFORE)
    synced = []
    monkeypatch.setattr(_sync, "sys", Overriding(sys, platform=platform))
    monkeypatch.setattr(_sync, "os", Overriding(os, fsync=lambda fd: synced.append(os.fstat(fd).st_ino)))
    write_all(dict.fromkeys(paths, AFTER))
    assert {path.read_bytes() for path in paths} == {AFTER}
    assert sum(path.stat().st_ino in synced for path in paths) == fsyncs


@posix_only
@pytest.mark.parametrize("error", [None, OSError(errno.ENOTSUP, "")], ids=["a drive", "a share"])
def test_on_macos_the_drives_cache_is_emptied_for_the_copy_and_after_the_last_file(note, monkeypatch, error):
    import fcntl

    other, emptied = note.with_name("other.md"), []
    other.write_bytes(BEFORE)

    def control(descriptor, command):
        emptied.append((command, note.read_bytes(), other.read_bytes()))
        if error:
            raise error

    monkeypatch.setattr(_sync, "sys", Overriding(sys, platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", Overriding(fcntl, F_FULLFSYNC=51, fcntl=control))
    write_all({note: AFTER, other: AFTER})
    assert emptied == [(51, BEFORE, BEFORE), (51, AFTER, AFTER)]


@linux_only
@pytest.mark.parametrize(("kind", "is_blamed"), [("nfs4", False), ("cifs", False), ("ext4", True)])
def test_a_share_that_refuses_every_lease_is_not_waited_for(note, monkeypatch, kind, is_blamed):
    disk, mounts, warnings = note.stat().st_dev, note.with_name("mountinfo"), []
    mounts.write_text(
        "22 1 0:999 / /other rw - nfs4 server:/other rw\n"
        f"36 1 {os.major(disk)}:{os.minor(disk)} / /mnt/my\\040notes rw shared:1 - {kind} server:/notes rw\n"
    )
    monkeypatch.setattr(_lease, "_MOUNTS", mounts)
    monkeypatch.setattr(_batch, "PATIENCE_SECONDS", 0.01)
    with note.open("rb"):
        write(note, AFTER, warn=warnings.append)
    assert (note.read_bytes(), bool(warnings)) == (AFTER, is_blamed)
