import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from journal_oracle import answer_text
from journal_oracle.dice.rolling import RandomDice
from journal_oracle.disk import storage
from journal_oracle.disk.log import Log, create_log
from journal_oracle.journal.problem import OracleError
from tests.support import SAM, open_session, read, write

ROLL = "!roll d6 rolled 4"
ROLLED = f"{ROLL} → **4** (4)"


def log_at(path, text="", campaign=None):
    write(path, text)
    return Log(open_session(campaign or path, RandomDice(1)), path)


def grit(log):
    return log.context.campaign.ledger.account("Sam").sheet["grit"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "One.\n\nTwo.\n"),
        ("\ufeff", "\ufeffOne.\n\nTwo.\n"),
        ("Old.", "Old.\n\nOne.\n\nTwo.\n"),
        ("Old.  \n", "Old.  \n\nOne.\n\nTwo.\n"),
        ("Old.\n\n\n", "Old.\n\n\nOne.\n\nTwo.\n"),
        ("Old.\n\n  ", "Old.\n\n  \nOne.\n\nTwo.\n"),
        ("Old.\r\n", "Old.\r\n\r\nOne.\r\n\r\nTwo.\r\n"),
        ("A.\rB.", "A.\rB.\r\rOne.\r\rTwo.\r"),
    ],
)
def test_each_line_is_a_paragraph_with_the_files_own_line_ends(folder, before, after):
    log = log_at(folder / "log.md", before)
    log.append("One.")
    log.append("Two.")
    assert read(log.path) == after


def test_only_the_new_line_is_answered(folder):
    log = log_at(folder / "log.md", "?? Is this left alone?\n\n!hazrd\n")
    done = log.append(ROLL)
    assert read(log.path) == f"?? Is this left alone?\n\n!hazrd\n\n{ROLLED}\n"
    assert done.warnings == []


def test_a_refused_directive_is_not_written_but_prose_around_one_is(folder):
    log = log_at(folder / "log.md")
    with pytest.raises(OracleError, match="reckless"):
        log.append("!hazard rekless")
    log.append("Sam jumps. !hazard rekless")
    assert read(log.path).startswith("Sam jumps. !hazard rekless → ⚠")


@pytest.mark.parametrize("opener", ["```", "~~~", "%%", "<!--", "<pre>"])
@pytest.mark.parametrize("line", ["Prose.", ROLL])
def test_nothing_goes_into_an_unclosed_fence_or_comment(folder, opener, line):
    log = log_at(folder / "log.md", f"Old.\n\n{opener}\ninside\n")
    with pytest.raises(OracleError, match="The log ends inside"):
        log.append(line)
    assert read(log.path) == f"Old.\n\n{opener}\ninside\n"


@pytest.mark.parametrize("mark", ["```", "%%"])
def test_a_line_may_close_a_fence_or_comment_but_not_open_one(folder, mark):
    log = log_at(folder / "log.md", f"{mark}\ninside\n")
    log.append(mark)
    with pytest.raises(OracleError, match="would leave the log inside"):
        log.append(mark)
    assert log.append(ROLL).answered


def test_a_line_may_not_turn_the_entries_above_into_a_comment(folder):
    log = log_at(folder / "log.md", SAM + "I am %% sure.\n")
    log.append("!lose grit 2")
    with pytest.raises(OracleError, match=r"log\.md:9: This %% would pair"):
        log.append("Only 50%% now.")
    assert grit(log) == 4


def test_a_failed_write_leaves_the_sheet_as_the_file_has_it(folder, monkeypatch):
    def full(batch, change):
        raise storage.StorageError("The disk is full.")

    log = log_at(folder / "log.md", SAM)
    with monkeypatch.context() as patch:
        patch.setattr(storage.Batch, "write", full)
        with pytest.raises(OracleError, match="disk is full"):
            log.append("!lose grit 2")
    assert (grit(log), read(log.path)) == (6, SAM)
    assert "Sam #1: Grit 6 → 5" in log.append("!lose grit").text


def test_a_save_that_lands_during_the_write_is_kept(folder, monkeypatch):
    log, real_write, saves = log_at(folder / "log.md", "Old.\n"), storage.Batch.write, ["Old, and edited.\n"]

    def raced(batch, change):
        if saves:
            write(log.path, saves.pop())
        real_write(batch, change)

    monkeypatch.setattr(storage.Batch, "write", raced)
    log.append(ROLL)
    assert read(log.path) == f"Old, and edited.\n\n{ROLLED}\n"


def test_a_log_that_was_renamed_starts_again_and_its_entries_count_once(folder):
    write(folder / "Sam.md", SAM)
    log = log_at(folder / "log.md")
    log.append("!lose grit")
    log.path.rename(folder / "earlier.md")
    assert "starts again" in log.append("!lose grit").warnings[0].message
    assert "Sam #2: Grit 5 → 4" in read(log.path)


@pytest.mark.parametrize("place", ["../outside.md", "templates/log.md", ".hidden.md"])
def test_entries_count_from_a_log_that_the_campaign_does_not_read(folder, place):
    write(folder / "Sam.md", SAM)
    log = log_at(folder / place, campaign=folder)
    log.append("!lose grit")
    log.append("!lose grit")
    assert not log.is_in_campaign
    assert grit(Log(open_session(folder, RandomDice()), folder / place)) == 4


@pytest.mark.parametrize(
    ("data", "message"), [(b"---\noracle: false\n---\n", "oracle: false"), (b"caf\xe9\n", "not UTF-8")]
)
def test_a_note_that_is_not_ours_to_write_is_refused_at_once(folder, data, message):
    (folder / "log.md").write_bytes(data)
    with pytest.raises(OracleError, match=message):
        Log(open_session(folder, RandomDice()), folder / "log.md")


def test_only_a_markdown_note_is_made(folder):
    create_log(folder / "sessions" / "one.md")
    with pytest.raises(OracleError, match="Markdown note"):
        create_log(folder / "log.txt")
    assert [path.name for path in folder.rglob("*.*")] == ["one.md"]


LINES = [
    "Prose.",
    "- item",
    "> quote",
    "| a | b |",
    "---",
    "<div>",
    "```",
    "%%",
    "!lose grit",
    "?? rolled 2 / 2: Is it?",
]


@settings(max_examples=25)
@given(lines=st.lists(st.sampled_from(LINES), max_size=6), line_end=st.sampled_from(["\n", "\r\n"]))
def test_the_log_only_grows_and_a_later_pass_agrees_with_it(folder, lines, line_end):
    log, lost = log_at(folder / "log.md", SAM.replace("\n", line_end)), 0
    for line in lines:
        before = read(log.path)
        try:
            done = log.append(line)
        except OracleError:
            assert line in ("```", "%%")
            assert read(log.path) == before
        else:
            assert read(log.path).removeprefix(before).lstrip().startswith(line)
            assert len(done.answered) == (line[0] in "!?")
            lost += line == "!lose grit"
    text = read(log.path)
    assert answer_text(text).text == text
    assert text.count("\n") == text.count(line_end)
    assert grit(log) == 6 - lost
