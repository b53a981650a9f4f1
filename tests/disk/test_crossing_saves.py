"""Each command that writes, beside an editor that is saving at that moment."""

import io
import itertools
import os
import sys
import time

import pytest

import journal_oracle
from journal_oracle.disk import storage
from journal_oracle.disk.log import Log
from journal_oracle.disk.storage import _batch, _later_look, _lease, _old_files, _snapshot
from journal_oracle.frontends.typed_paths import all_existing
from journal_oracle.journal.problem import OracleError
from tests.disk.storage.support import Overriding, around_the_swap
from tests.disk.watching.support import Table
from tests.support import SAM, open_session, posix_only, read, write

ASKED = "!lose grit 1\n"
RECAP = "---\ngenerated: journal-oracle recap\n---\n"


@pytest.fixture
def as_on_macos(monkeypatch):
    monkeypatch.setattr(_lease, "_ask", lambda _: _lease.Lease.UNAVAILABLE)
    monkeypatch.setattr(_batch, "SETTLE_SECONDS", 0)
    monkeypatch.setattr(_later_look, "time", Overriding(time, sleep=lambda _: None))


@pytest.fixture
def note(folder):
    write(folder / "Sam.md", SAM)
    return write(folder / "j.md", ASKED)


@posix_only
@pytest.mark.parametrize("command", ["run .", "repl . --log j.md", "restore j.md 1", "recap . -o j.md", "Python"])
def test_a_command_looks_at_the_old_file_before_it_ends(note, cli, monkeypatch, as_on_macos, command):
    if command.startswith("restore"):
        cli("run", ".")
    if command.startswith("recap"):
        write(note, RECAP)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"?? Is it dark?\n")))
    text, words = read(note), iter([b"Late.\n", b""])
    with note.open("ab", buffering=0) as editor:
        monkeypatch.setattr(_later_look, "time", Overriding(time, sleep=lambda _: editor.write(next(words))))
        said = str(journal_oracle.answer_file(note).warnings) if command == "Python" else cli(*command.split())[2]
    assert read(note) == text + "Late.\n" and said.count("The note has that save") == 1
    assert "(our write, taken back)" in cli("restore", "j.md")[1].splitlines()[0]


@posix_only
def test_run_answers_a_save_that_met_the_swap(note, cli, monkeypatch, as_on_macos):
    around_the_swap(monkeypatch, note, before=lambda: write(note, f"Night.\n\n{ASKED}"))
    assert cli("run", ".")[0] == 0
    assert read(note).startswith("Night.") and read(note).count("Sam #1") == 1


@posix_only
def test_the_log_tells_of_a_crossing_save_even_with_a_line_that_it_refuses(note, as_on_macos):
    log = Log(open_session(note.parent), note)
    with note.open("ab", buffering=0) as editor, storage.looking_later(print):
        log.append("I wait.")
        editor.write(b"Late.\n")
        with pytest.raises(OracleError, match="The note has that save"):
            log.append("!hazard rekless")


@posix_only
def test_the_watcher_comes_back_for_its_last_look_and_tells_of_a_copy(note, cli, monkeypatch, as_on_macos):
    monkeypatch.setattr(_old_files, "HOLD_SECONDS", 30)
    with note.open("ab", buffering=0) as editor, storage.looking_later(print):
        table = Table(note.parent)
        table.save(f"Night.\n\n{table.text()}")
        table.wait(10)
        editor.write(b"Late.\n")
        monkeypatch.setattr(_old_files, "HOLD_SECONDS", 0)
        table.wait(30)
        assert "That save is not in the note" in table.said and table.session.delay() is None
    assert "(a save that crossed our write)" in cli("restore", "j.md")[1].splitlines()[0]
    cli("restore", "j.md", 1)
    assert read(note) == f"{ASKED}Late.\n"


@posix_only
def test_the_watcher_follows_a_note_that_is_renamed_straight_after_a_swap(note, monkeypatch, as_on_macos):
    monkeypatch.setattr(_snapshot, "AWAY_SECONDS", 0)
    table = Table(note.parent)
    table.dice.faces = [4, 2]
    table.type("?? Is it dark?\n", "k.md")
    table.wait(0.06)
    (note.parent / "k.md").rename(note.parent / "l.md")
    table.session.saved(note.parent)
    table.wait(0.1)
    amended = table.save(table.text("l.md").replace("dark?", "dark? (unlikely)"), "l.md", faces=[6])
    assert "white 4, black 2 6" in amended


def away_at(monkeypatch, note, number, saved):
    """Moves the note away just before our `number`th look at it. The new one comes as soon as we wait.

    Returns what ends that save.
    """
    looks, backup = 0, note.with_suffix(".bak")

    def looking(call):
        def look(path=".", *arguments, **options):
            nonlocal looks
            if str(path).endswith((note.name, note.parent.name)) and (looks := looks + 1) == number:
                note.replace(backup)
            return call(path, *arguments, **options)

        return look

    def end_save(*_):
        if not os.path.lexists(note):
            write(note, saved)

    for name in ("stat", "open", "access", "scandir"):
        monkeypatch.setattr(os, name, looking(getattr(os, name)))
    monkeypatch.setattr(time, "sleep", end_save)
    return end_save


def watching(note):
    write(note, "")
    table = Table(note.parent)
    table.type(ASKED)

    def play():
        table.session.saved(note)
        table.wait(0.1)
        return table.said

    return play


def running(note):
    def play():
        report = journal_oracle.answer_file(note)
        return report.problems + report.warnings

    return play


def naming(note):
    return lambda: all_existing(str(note)) != [note] or running(note)()


def logging(note):
    log = Log(open_session(note.parent), note)
    return lambda: log.append("!lose grit 1").warnings


@pytest.mark.parametrize("start", [watching, running, naming, logging])
def test_a_note_that_is_renamed_away_at_any_look_is_answered_and_nothing_is_said(note, monkeypatch, start):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    for number in itertools.count(1):
        play = start(write(note, ASKED))
        with monkeypatch.context() as patch:
            end_save = away_at(patch, note, number, f"Night.\n\n{ASKED}")
            assert not play(), number
            end_save()
        if "Sam #1" in read(note.with_suffix(".bak")):  # It went after our write, as will all later ones.
            break
        if start is watching:
            assert not play(), number
        assert read(note).startswith("Night.") and "Sam #1" in read(note), number
    assert number > 3
