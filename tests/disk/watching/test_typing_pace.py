import pytest

from tests.disk.watching.support import Table
from tests.support import write


def test_a_question_is_finished_at_its_mark(table):
    assert "→ **" in table.save("?? Does Sam grab it?")


@pytest.mark.parametrize("typed", ["?? Does Sam gra", "!hazard reck", "!roll 2d6 +"])
def test_anything_else_waits_for_enter_and_says_so_once(table, typed):
    table.save(typed)
    table.wait(30)
    assert table.text() == typed and table.said == "j.md:1: This line waits for Enter."
    assert table.session.delay() is None
    assert "→" in table.save(f"{typed}\n")


@pytest.mark.parametrize("typed", ["!roll 2d1", "?? Is it dark? (unlik"])
def test_a_pause_of_three_seconds_finishes_what_parses(table, typed):
    table.save(typed[:-1])
    table.wait(2)
    table.save(typed)
    table.wait(2.5)
    assert table.text() == typed
    table.wait(0.5)
    assert "→ **" in table.text()


def test_the_line_end_before_our_prompts_finishes_nothing(table):
    table.save("?? Is the door open?\n?? Does Sam gra", faces=(4, 4))
    table.wait(30)
    assert "\n?? Does Sam gra\n\n- [ ]" in table.text()


ABOVE, BELOW = "The gate is shut.\n\n", "\n\nThe road goes on.\n"


class Autosaving:
    """An editor that saves each run of typing, and fails if the watcher wrote before the next."""

    def __init__(self, table, above=ABOVE, below=BELOW, line_end="\n"):
        self.table, self.line_end = table, line_end
        self.above, self.below = (part.replace("\n", line_end) for part in (above, below))
        table.save(self.above + self.below)
        table.wait(3600)

    def type(self, *runs, pause=2):
        for run in runs:
            assert self.table.text() == self.above + self.below
            self.above += run.replace("\n", self.line_end)
            self.table.save(self.above + self.below)
            self.table.wait(pause)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("above", "below", "enter"),
    [
        (ABOVE, BELOW, "\n"),
        ("", BELOW, "\n"),
        (ABOVE, "\n", "\n"),
        ("The gate is shut. ", "\nThe road goes on.", "\n"),
        ("- The gate\n- ", "\n- The road\n", "\n- "),
        ("> The gate\n>\n> ", "\n>\n> The road\n", "\n> "),
    ],
)
def test_a_line_in_the_middle_of_a_note_waits_for_enter(table, above, below, enter, line_end):
    editor = Autosaving(table, above, below, line_end)
    editor.type("!gain arrows 1", "2", enter, pause=0.9)
    (echo,) = table.news.answers
    assert f"!gain arrows 12 → **Arrows 12** · Sam #1: Arrows 12.{line_end}" in table.text()
    assert not echo.is_amended


@pytest.mark.parametrize(
    "runs",
    [
        ["\n\n!los", "e gr", "it ", "1", "\n"],
        ["\n\n!lose", " grit", " 1", "\n"],
        ["\n\n", "!roll 2d1", "0", "\n"],
        [" I knock.", "\n\n!roll 2d1", "0", "\n"],
        ["\n\n?? Does Sam gra", "b it", "?"],
        ["\n", "?? Is it dark? (unl", "ikely)"],
    ],
)
def test_nothing_is_written_until_the_last_of_it_is_typed(table, runs):
    Autosaving(table, ABOVE.rstrip()).type(*runs)
    assert table.text().count("→ **") == 1 and "⚠" not in table.text()


def test_a_bracket_that_the_editor_closed_waits_for_its_odds(table):
    editor = Autosaving(table)
    editor.type("?? Is it dark? (unl)")
    table.save(f"{ABOVE}?? Is it dark? (unlikely){BELOW}")
    table.wait(3)
    assert "(unlikely: white" in table.text() and not table.news.answers[0].is_amended


@pytest.mark.parametrize("half", ["!lose gr", "!haz", "!los", "?? Does Sam gra"])
def test_once_the_pace_is_known_no_pause_brings_a_notice_or_half_an_answer(table, half):
    editor = Autosaving(table)
    editor.type("I kno", "ck.")
    table.wait(120)
    editor.type(f"\n\n{half}", pause=300)
    assert "→" not in table.text() and not table.session.delay()


def test_a_pause_finishes_a_line_in_the_middle_that_plays(table):
    Autosaving(table).type("!roll 2d", "6", pause=2.5)
    assert "→" not in table.text() and table.said == ""  # That it waits was said at the first save.
    table.wait(0.5)
    assert "2d6 → **" in table.text()


def test_typing_elsewhere_finishes_it(table):
    Autosaving(table).type("!hazard re", "kless", pause=2.5)
    assert "⚠" in table.save(table.text() + "More")


def test_enter_in_the_same_run_of_typing_counts(table):
    Autosaving(table).type("I kno", "ck.", "\n\n", "!hazard rekless\n", pause=0.5)
    assert "⚠" in table.text()


def test_only_the_line_being_typed_waits_though_its_twin_and_a_list_of_prompts_are_written(table):
    editor = Autosaving(table)
    editor.type("I kno", "ck.")
    editor.type("\n\n?? Is it open? (rolled 4 / 4)\n!roll 2d1\n!roll 2d1")
    assert table.text().count("→ **") == 2 and "\n!roll 2d1\n\n- [ ]" in table.text()


@pytest.mark.parametrize("reloads", [True, False])
def test_a_line_in_the_middle_is_amended_once_its_typing_pauses(table, reloads):
    editor = Autosaving(table)
    editor.type("!gain arr", "ows 1", "\n")
    buffer = table.text() if reloads else editor.above + editor.below
    for amount in ("12", "125"):
        saved = buffer.replace("arrows 1", f"arrows {amount}")
        assert table.save(saved) == saved
        table.wait(2)
    table.wait(1)
    assert "!gain arrows 125 → **Arrows 125**" in table.text() and table.numbers() == [1]


def test_in_an_obsidian_vault_the_first_save_is_known_for_an_autosave(folder):
    (folder / ".obsidian").mkdir()
    editor = Autosaving(Table(folder), ABOVE.rstrip())
    editor.type("\n\n!roll 2d1", pause=5)
    editor.type("0 +", pause=60)
    editor.type(" 1\n", pause=2.5)
    assert "!roll 2d10 + 1 → **" in editor.table.text()


def test_once_autosave_was_seen_in_any_note_the_first_save_of_a_sitting_waits_too(table):
    for text in ("I kno", "I knock."):
        table.save(text, "k.md")
    Autosaving(table, ABOVE.rstrip()).type("\n\n!gain arrows 1", "2", "\n")
    assert "**Arrows 12**" in table.text()


def test_the_very_first_save_may_be_an_autosave_too(table):
    Autosaving(table, ABOVE.rstrip()).type("\n\n!gain arrows 1", "2", "\n")
    assert "**Arrows 12**" in table.text()


@pytest.mark.parametrize(("typed", "wait"), [("!roll d6", 3), ("!roll d6\nI run.", 0), ("?? Is it dark?", 0)])
def test_a_save_by_hand_waits_only_if_it_ends_in_an_open_line(table, typed, wait):
    Autosaving(table, ABOVE.rstrip()).type(f"\n\n{typed}", pause=wait)
    assert "→ **" in table.text()


@pytest.mark.parametrize("typed", ["!hazard rekless", "?? Is it dark"])
def test_a_lone_save_of_a_line_that_looks_half_typed_gets_its_reply_after_the_pause(table, typed):
    Autosaving(table, ABOVE.rstrip()).type(f"\n\n{typed}", pause=3)
    assert "→" in table.text()


def test_a_note_that_vim_or_nano_has_open_never_waits(table):
    write(table.folder / ".j.md.swp", "")
    Autosaving(table).type("I kno", "ck. ", "!hazard rekless", pause=0)
    assert "⚠" in table.text()
