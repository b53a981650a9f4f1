import gc
import os

import pytest

from journal_oracle.disk import storage
from journal_oracle.disk.editor_claims import EditorClaims
from journal_oracle.journal.note import Note
from journal_oracle.session.saves import amending
from tests.disk.watching.support import Table
from tests.support import SAM, write


def test_what_is_pending_at_the_start_is_answered_in_natural_order_in_one_batch(folder):
    write(folder / "Sam.md", SAM)
    for name in ("10.md", "2.md"):
        write(folder / name, "!lose grit 1")
    table = Table(folder)
    assert "#1" in table.text("2.md") and "#2" in table.text("10.md")
    assert len(list((storage.state_folder() / "copies").iterdir())) == 1


def test_twenty_directives_give_twenty_answers_in_order_in_one_write(table):
    text = table.save("!gain arrows 1\n" * 20)
    assert [f"Sam #{number}:" in line for number, line in enumerate(text.splitlines(), 1)] == [True] * 20
    assert len(table.news.answers) == 20 and len(storage.kept_copies(table.folder / "j.md")) == 1
    table.wait(2)
    assert table.session.delay() is None


def test_each_save_puts_off_the_answer_until_there_is_quiet(table):
    for _ in range(5):
        table.type("?? Is it dark?\n")
        table.wait(0.04)
    assert "→" not in table.text()
    table.wait(0.02)
    assert "→" in table.text()


@pytest.mark.parametrize(("settings", "quiet"), [("", 2.5), ("quiet_ms = 200", 0.2), ("quiet_ms = 0", 0)])
def test_obsidian_gets_a_longer_quiet_time(folder, settings, quiet):
    (folder / ".obsidian").mkdir()
    write(folder / "game" / "oracle.toml", settings)
    assert Table(folder / "game").session.quiet == quiet


@pytest.mark.parametrize("keeps", [True, False])
def test_the_modification_time_is_kept_unless_turned_off(folder, keeps):
    write(folder / "oracle.toml", f"keep_mtime = {str(keeps).lower()}")
    os.utime(path := write(folder / "j.md", "?? Is it dark?\n"), (1000, 1000))
    assert "→" in Table(folder).text() and (path.stat().st_mtime == 1000) is keeps


@pytest.mark.parametrize(
    ("typed", "name", "remedy"),
    [
        ("!table Omens\n", "tables.md", "# Omens\n\n- A crow\n"),
        ("!lose grit 1 @Eve\n", "Eve.md", "---\ngrit: 4\n---\n"),
        ("!tick Doom\n", "k.md", "!clock Doom 4\n"),
    ],
)
def test_a_notice_is_tried_again_when_another_note_changes(table, typed, name, remedy):
    table.save("Nothing yet.\n", name)
    assert "⚠" in table.save(typed)
    table.save(remedy, name)
    assert "→ **" in table.text() and "⚠" not in table.text()


def test_new_settings_take_effect_and_bad_ones_do_not(table):
    table.save('ignore = ["draft*"]\n', "oracle.toml")
    assert "→" not in table.save("?? Is it dark?\n", "draft.md")
    table.save("ignroe = []\n", "oracle.toml")
    assert table.said.count("ignroe") == 1 and "stay as they were" in table.said
    assert "→" not in table.text("draft.md")
    table.save("", "oracle.toml")
    assert "→" in table.text("draft.md")


def test_problems_and_hints_are_not_repeated(table):
    table.save("!hazrd brash\n\n!hazard rekless\n")
    assert "!hazard" in table.said and "reckless" in table.said
    table.save(f"More.\n\n{table.text()}")
    assert not table.said


def test_a_conflict_copy_is_named_once_and_left_alone(table):
    assert "→" not in table.save("?? Is it dark?\n", "j.sync-conflict-20250101.md")
    assert table.said.count("sync-conflict copy") == 1


def test_it_waits_while_emacs_has_unsaved_changes(table):
    lock = write(table.folder / ".#j.md", "")
    table.save("?? Is it dark?\n")
    table.wait(10)
    assert "→" not in table.text() and table.said.count("Emacs") == 1
    lock.unlink()
    table.wait(2)
    assert "→" in table.text()


def test_a_note_that_a_language_server_has_open_is_left_to_it(table):
    table.save("!roll d100\n", faces=[11])
    server = EditorClaims()
    server.claim(table.folder / "j.md")
    try:
        assert table.save("!roll d100\n", faces=[22]) == "!roll d100\n"
        table.wait(10)
        assert table.said.count("An editor has this note open") == 1
    finally:
        server.close()
    table.wait(2)
    assert "**22**" in table.text()


def test_entries_that_an_editor_has_not_saved_yet_count(table):
    server = EditorClaims()
    server.claim(table.folder / "k.md", ["Sam #1: Grit 6 → 5."])
    try:
        assert "Sam #2: Grit 5 → 4" in table.save("!lose grit 1\n")
    finally:
        server.close()


def test_only_the_note_given_is_written(folder):
    write(folder / "Sam.md", SAM)
    table = Table(folder, write(folder / "j.md", ""))
    assert "→" not in table.save("!lose grit 1\n", "k.md")
    assert "Sam #1" in table.save("!lose grit 1\n")


def test_the_recap_is_kept_current(table):
    table.save('recap = "Recap.md"\n', "oracle.toml")
    table.save("?? Is the moon full?\n", faces=(6, 1))
    table.wait(1)
    assert "moon" in table.text("Recap.md") and table.session.delay() is None


def test_a_save_that_lands_during_the_pass_is_kept_and_answered(table, monkeypatch):
    write_change, later = storage.Batch.write, ["!lose grit 1\n\nA later save.\n"]

    def saved_first(batch, change):
        if later:
            write(change.before.path, later.pop())
        write_change(batch, change)

    monkeypatch.setattr(storage.Batch, "write", saved_first)
    table.type("!lose grit 1\n", "k.md")
    assert table.save("!lose grit 1\n").endswith("A later save.\n")
    assert table.numbers() == [1, 2] and len(table.news.answers) == 2


def test_a_file_that_cannot_be_written_uses_up_no_number(table):
    table.type("!lose grit 1\n", "a.md")
    (table.folder / "a.md").chmod(0o444)
    assert "Sam #1" in table.save("!lose grit 2\n") and "read-only" in table.said
    (table.folder / "a.md").chmod(0o644)
    table.session.saved(table.folder / "a.md")
    table.wait(1)
    assert "Sam #2" in table.text("a.md")


def test_a_full_disk_is_said_once_and_not_tried_in_a_loop(table, monkeypatch):
    def full(batch, change):
        if change.before.path.name == "a.md":
            raise storage.StorageError("The disk is full.")
        write_change(batch, change)

    write_change = storage.Batch.write
    monkeypatch.setattr(storage.Batch, "write", full)
    table.type("!lose grit 1\n", "a.md")
    assert "Sam #1" in table.save("!lose grit 2\n")
    table.wait(2)
    assert table.said.count("full") == 1 and table.session.delay() is None


@pytest.mark.parametrize(
    "data",
    [b"?? caf\xe9?\n", b"?? Big?\n" + b"x" * 2**24, b"> # a\n?? b?\n" * 20_000],
    ids=["latin-1", "huge", "tangled"],
)
def test_an_unreadable_file_stops_no_other(table, data):
    (table.folder / "bad.md").write_bytes(data)
    assert "→" in table.save("?? Is it dark?\n")
    assert table.said.count("bad.md") == 1 and (table.folder / "bad.md").read_bytes() == data


def test_a_bug_that_one_file_meets_stops_no_other(table, monkeypatch):
    answer_in_trial = amending.answer_in_trial
    monkeypatch.setattr(
        amending,
        "answer_in_trial",
        lambda *given, **how: answer_in_trial(*given, **how) if "dark" in given[1].text else 1 / 0,
    )
    table.type("?? Is it light?\n", "a.md")
    table.type("?? Is it dark?\n")
    table.now += 1
    news = table.session.step()
    assert "→" in table.text() and "ZeroDivisionError" in news.problems[0].message


def test_any_pass_finds_the_saves_whose_events_were_lost(table):
    write(table.folder / "unheard.md", "?? Is it dark?\n")
    table.session.saved(table.folder)
    table.wait(1)
    assert "→" in table.text("unheard.md")


def test_old_versions_of_a_note_are_let_go(table):
    def versions_held():
        gc.collect()
        return sum(isinstance(held, Note) and held.path.parent == table.folder for held in gc.get_objects())

    table.save("")
    counts = []
    for _ in range(2):
        for _ in range(10):
            table.save(f"{table.text()}!gain arrows 1\n\n")
        counts.append(versions_held())
    assert counts[0] == counts[1] < 10


def test_it_says_so_if_the_note_given_is_one_that_it_skips(folder):
    journal = write(folder / "j.md", "---\noracle: false\n---\n?? Is it dark?\n")
    table = Table(folder, journal)
    assert "oracle: false" in table.said and "→" not in table.text()
