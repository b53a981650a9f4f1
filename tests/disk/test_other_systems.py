"""What the disks of Windows and macOS do, and those of Linux do not."""

import os
import subprocess
import sys
import time
import unicodedata
from types import SimpleNamespace

import pytest

from journal_oracle.disk import discovery, spelling, storage
from journal_oracle.disk.storage import _batch
from journal_oracle.frontends.watcher.events import Listener
from journal_oracle.frontends.watcher.polling import Poller
from tests.disk.storage.support import Overriding
from tests.disk.watching.support import Table
from tests.support import SAM, open_campaign, read, symlink, until, write

COMPOSED = "Caf\u00e9.md"
DECOMPOSED = unicodedata.normalize("NFD", COMPOSED)


@pytest.mark.parametrize(
    ("on_disk", "typed"),
    [("Tale/Journal.md", "tale/journal.MD"), (DECOMPOSED, COMPOSED), (COMPOSED, DECOMPOSED.upper())],
)
def test_a_path_is_spelled_as_on_disk_where_any_spelling_finds_it(folder, monkeypatch, on_disk, typed):
    write(folder / on_disk, "")
    monkeypatch.setattr(spelling, "os", Overriding(os, path=Overriding(os.path, lexists=lambda path: True)))
    assert str(spelling.as_on_disk(folder / typed)) == str(folder / on_disk)


def test_a_name_that_finds_nothing_and_a_link_stay_as_they_are(folder):
    assert spelling.as_on_disk(folder / "new" / "J.md") == folder / "new" / "J.md"
    symlink(folder / "link.md", write(folder / "real.md", ""))
    assert spelling.as_on_disk(folder / "link.md") == folder / "link.md"


def test_a_note_named_in_another_case_is_watched_and_restored(folder, cli):
    write(folder / "Tale" / "Journal.md", "!roll d6\n")
    if not (folder / "tale").exists():
        pytest.skip("this disk tells letter cases apart")
    table = Table(folder, folder / "tale" / "journal.md")
    assert table.save(table.text("Tale/Journal.md") + "\n!roll d8\n", "Tale/Journal.md").count("→ **") == 2
    assert "Journal.md: Brought back" in cli("restore", "TALE/JOURNAL.MD", 2)[1]
    assert read(folder / "Tale" / "Journal.md") == "!roll d6\n"


def rewrite_in_disguise(path, old, new):
    """Keeps the file's size, time and number."""
    status = path.stat()
    time.sleep(0.02)  # The change time is coarse.
    with path.open("r+b") as file:
        data = file.read().replace(old, new)
        file.seek(0)
        file.write(data)
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def test_a_rewrite_in_disguise_is_seen_by_a_refresh_and_by_polling(folder):
    note, settings = write(folder / "j.md", "Day 1.\n"), write(folder / "oracle.toml", "quiet_ms = 1\n")
    campaign = open_campaign(folder)
    assert campaign.notes[note].text == "Day 1.\n"
    poller = Poller(campaign)
    assert campaign.refresh() == poller.wait(0) == []
    rewrite_in_disguise(note, b"1", b"2")
    rewrite_in_disguise(settings, b"1", b"2")
    assert campaign.refresh() == [note] and campaign.notes[note].text == "Day 2.\n"
    assert set(poller.wait(0)) == {note, settings}


def test_the_watcher_hears_of_a_rewrite_in_disguise_and_sees_one_that_it_did_not_hear_of(folder):
    sheet = write(folder / "Sam.md", SAM)
    table = Table(folder)
    listener = Listener(table.campaign)
    try:
        rewrite_in_disguise(sheet, b"grit: 6", b"grit: 9")
        until(lambda: sheet in listener.wait(0.1))
    finally:
        listener.close()
    assert "Grit 9 → 8" in table.save("!lose grit 1\n")


def with_status(monkeypatch, call, names, **fields):
    """Makes the system report more of the files with those names."""

    def status(path):
        real = getattr(os, call)(path)
        known = {name: getattr(real, name) for name in dir(real) if name.startswith("st_")}
        return SimpleNamespace(**known | fields) if str(path).endswith(names) else real

    monkeypatch.setattr(discovery, "os", Overriding(os, **{call: status}))
    monkeypatch.setattr(storage, "status_on_windows", lambda path: (status(path), 0))


def test_a_junction_is_not_walked(folder, monkeypatch):
    for name in ("linked/a.md", "plain/b.md"):
        write(folder / name, "")
    with_status(monkeypatch, "lstat", "linked", st_reparse_tag=0xA0000003)
    assert [path.name for path in open_campaign(folder).notes] == ["b.md"]


@pytest.mark.parametrize("on_a_terminal", [False, True])
def test_notes_in_the_cloud_are_announced_and_read(folder, cli, monkeypatch, on_a_terminal):
    write(folder / "Sam.md", SAM)
    write(folder / "a.md", "!lose grit 1\n")
    write(folder / "here.md", "")
    with_status(monkeypatch, "stat", ("Sam.md", "a.md"), st_flags=0x40000000, st_file_attributes=0x400000)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: on_a_terminal)
    _, output, errors = cli("sheet")
    assert "Sam" in output and errors.count("\n") == 1
    assert ("0 of 2.\r" in errors and errors.endswith("2 of 2.\n")) if on_a_terminal else "2 notes" in errors


@pytest.mark.parametrize(("platform", "keeps"), [("linux", True), ("win32", False), ("darwin", False)])
def test_the_time_is_kept_by_default_only_on_linux(platform, keeps):
    script = (
        "import importlib, sys, journal_oracle.campaign.settings as settings;"
        f"sys.platform = {platform!r}; print(importlib.reload(settings).Settings().keep_mtime)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == str(keeps)


@pytest.mark.parametrize(("module", "call"), [(storage, "read_snapshot"), (_batch, "open_regular")])
def test_the_watcher_says_once_that_a_note_is_busy_and_answers_when_it_is_free(folder, monkeypatch, module, call):
    write(folder / "Sam.md", SAM)
    table, real = Table(folder), getattr(module, call)
    first = table.save("!lose grit 1\n")

    def busy(path, *arguments, **options):
        if path.name == "j.md":
            raise storage.FileBusy
        return real(path, *arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(module, call, busy)
        table.save(first + "\n!lose grit 1\n")
        table.wait(10)
        assert table.said.count("Another program") == 1
        assert "Sam #2" in table.save("!lose grit 1\n", "k.md")
    table.wait(2)
    assert "Sam #3" in table.text()
