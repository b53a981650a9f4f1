"""A comment that is never closed stays out, takes little else with it, and has its line named."""

import re

import pytest

from journal_oracle import answer_text


def lines_named(page):
    return [int(line) for line in re.findall(r"^1\.md:(\d+): This comment is never", page.errors, re.MULTILINE)]


@pytest.mark.parametrize("mark", ["%%", "<!--"])
@pytest.mark.parametrize(
    "block",
    [
        "A @ SECRET\nSECRET\n\nB",
        "## A @ SECRET\nB",
        "- A @ SECRET\n  SECRET\n- B",
        "- @ SECRET\n\n  SECRET\n- A B",
        "| A @ SECRET | B |\n|-|-|",
        "> A @ SECRET\n> SECRET\n>\n> B",
        "> @ SECRET\n>\n> SECRET\n\nA B",
    ],
)
def test_only_the_rest_of_its_block_is_left_out(export, block, mark):
    page = export(f"Start.\n\n{block.replace('@', mark)}\n\nMiddle.\n\nEnd %% SECRET %% <!-- SECRET --> here.\n")
    assert "secret" not in page.html.lower()
    assert (page.main.text, lines_named(page)) == ("1 Start. A B Middle. End here.", [3])


@pytest.mark.parametrize(
    ("note", "shown", "lines"),
    [
        ("I am 100%% sure.\n\nOn.", "I am 100 On.", [1]),
        ("50 %% off.\n\nOn.\n\n%%\n\nSECRET\n\n%%\n\nEnd.", "50 On. End.", [1]),
        ("%%\n\nSECRET\n\n%%\n\nOn.\n\n50 %% off.\n\nEnd.", "On. 50 End.", [9]),
        ("%%\n\nSECRET\n\n%%\n\nOn.\n\nGo. %% SECRET\n\nEnd.", "On. Go. End.", [9]),
        ("100%% sure. %% SECRET %% Yes.\n\nOn.", "100 On.", [1]),
        ("%% SECRET %% I am 100%% sure.\n\nOn.", "I am 100 On.", [1]),
        ("100%% sure.\n\nOn.\n\n```\n%% code\n```", "100 On. %% code", [1]),
        ("100%% sure.\n\nSECRET\n\nA %% SECRET %% B\n\n100%% so.\n\nEnd.", "100 100 End.", [1]),
        ("Go. %% SECRET. Stop %% SECRET %%\n\nOn.", "Go. On.", [1]),
        ("- A %% SECRET\n- B %% SECRET\n\nOn.", "A On.", [1]),
        ("A %% SECRET\n\nB %% SECRET\n\nC\n\n100%% so.", "A C 100", [1]),
        ("We go. %% SECRET\n\nWe come. %% SECRET\n\nEnd.", "We go. End.", [1]),
        ("A\n\n%% SECRET\n\nSECRET\n\nB %% SECRET %% C", "A", [3]),
        ("A %% SECRET\n\nSECRET %%\nB", "A B", []),
        ("A %% SECRET\n\nSECRET %%\n\nB", "A B", []),
        ("Gold 5 %% SECRET %% and `%%` and 100\\%%.", "Gold 5 and %% and 100%%.", []),
        ("A %% can`t %% B `c`", "A B c", []),
    ],
)
def test_one_mark_too_many_turns_no_other_comment_inside_out(export, note, shown, lines):
    page = export(note)
    assert "secret" not in page.html.lower()
    assert (page.main.text, lines_named(page)[:1]) == (f"1 {shown}", lines)


@pytest.mark.parametrize("mark", ["%%", "<!--"])
@pytest.mark.parametrize(
    "line",
    [
        "!npc Odo, a cook @ and SECRET",
        "!thread Find Odo @ the SECRET",
        "We go. @ hm\n!npc SECRET, a spy",
        "We go. @ hm\n!npc Ann has a SECRET",
        "!roll d6: a leap @ SECRET",
        "?? Does Odo @ grab the SECRET from the mobster? (rolled 4 / 4)",
    ],
)
def test_nothing_made_from_its_words_is_shown(export, line, mark):
    page = export(answer_text(f"!npc Ann, tall\n\n{line.replace('@', mark)}\n\nOn.\n").text)
    assert "secret" not in page.html.lower()
    assert ("Pending" in page.main.text, page.texts(".chapter p")[-1], lines_named(page)) == (False, "On.", [3])


def test_a_mark_that_was_copied_into_an_answer_ends_with_that_answer(export):
    page = export("!table T → **1** · A trap ％％ SECRET ◊ We run.\n\nOn.\n\n!table T → **1** · A pit ％％ SECRET ◊\n")
    assert (page.texts(".drawn"), "We run. On." in page.main.text) == (["A trap", "A pit"], True)


@pytest.mark.parametrize(
    ("note", "shown", "code", "lines"),
    [
        ("I can`t go. %% SECRET, didn`t he %% We leave.", "I can`t go. We leave.", [], []),
        ("I can`t go. <!-- SECRET, didn`t he --> We leave.", "I can`t go. We leave.", [], []),
        ("I can`t go. %% SECRET, didn`t he\n\nOn.", "I can`t go. On.", [], [1]),
        ("The dogs` bowl. %% SECRET `x` %% On.", "The dogs` bowl. On.", [], []),
        ("`Tis late. %% SECRET, didn`t he %% On.", "`Tis late. On.", [], []),
        ("L`été, I can`t type `%%` or `d6`s.", "L`été, I can`t type %% or d6s.", ["%%", "d6"], []),
        ("输入`%%`即可", "输入%%即可", ["%%"], []),
    ],
)
def test_a_backtick_for_an_apostrophe_opens_no_code(export, note, shown, code, lines):
    page = export(note)
    assert (page.main.text, page.texts("code"), lines_named(page)) == (f"1 {shown}", code, lines)


@pytest.mark.parametrize(
    ("note", "shown", "lines"),
    [
        ("Room 11 %% see page 40 %% and rest.", "Room 11 and rest.", []),
        ("Room 11 %% see\npage 40 %%", "Room 11", []),
        ("I am 100%% sure, or 90%% so.", "I am 100 so.", [1]),
    ],
)
def test_a_comment_between_numbers_is_doubted_only_if_a_mark_touches_one(export, note, shown, lines):
    page = export(note)
    assert (page.main.text, lines_named(page)) == (f"1 {shown}", lines)
