import pytest

WRONG = (4, 4)


@pytest.fixture(params=["reloaded", "stale"])
def retype(request, table):
    """Changes a directive in an editor that has loaded our answer, or in one that has not."""

    def change(typed, old, new, faces=()):
        text = table.text() if request.param == "reloaded" else typed
        return table.save(text.replace(old, new, 1), faces=faces)

    return change


def test_other_dice_are_rolled_anew(table, retype):
    table.save("!roll 2d1\n\nMore.\n")
    assert retype("!roll 2d1\n\nMore.\n", "2d1", "2d10", (7, 8)) == "!roll 2d10 → **15** (7 8)\n\nMore.\n"
    assert [echo.is_amended for echo in table.news.answers] == [True] and not table.said


def test_the_same_dice_are_used_and_the_entry_is_replaced(table, retype):
    table.save("!hazard reckless\n", faces=(3, 3))
    text = retype("!hazard reckless\n", "reckless", "reckless str")
    assert "(3 + 3 + 2 = 8)" in text and text.count("→ **") == 1
    assert table.numbers() == [1]


def test_odds_add_a_die_to_those_rolled(table, retype):
    table.save("?? Is it dark?\n", faces=(4, 2))
    text = retype("?? Is it dark?\n", "dark?", "dark? (unlikely)", [6])
    assert "**No" in text and "white 4, black 2 6" in text


def test_prompts_go_with_the_answer_that_they_belong_to(table, retype):
    table.save("?? Is the door open?\n\nMore.\n", faces=WRONG)
    text = retype("?? Is the door open?\n\nMore.\n", "?? ", "?? likely: ", [6])
    assert text.endswith("white 4 6, black 4)\n\nMore.\n")


def test_a_half_typed_question_keeps_its_verdict_and_gets_prompts_that_fit(table, retype):
    table.save("?? Does Sam gra\n", faces=WRONG)
    text = retype("?? Does Sam gra\n", "gra", "grab the gun from the mobster?")
    assert "mobster has the gun" in text and text.count("Something else") == 1 and table.dice.count == 2


def test_rewording_a_question_changes_nothing_of_ours(table):
    reworded = table.save("?? Does Sam grab the gun?\n", faces=WRONG).replace("grab the gun?", "flee?")
    assert table.save(reworded) == reworded and not table.said


def test_a_change_that_does_not_parse_keeps_the_answer_until_it_does(table, retype):
    table.save("!roll 2d6\n", faces=(1, 2))
    assert retype("!roll 2d6\n", "2d6", "2d6 +") == "!roll 2d6 + → **3** (1 2)\n"
    assert "the answer stays" in table.said
    table.wait(20)
    assert retype("!roll 2d6 +\n", "+", "+ 4") == "!roll 2d6 + 4 → **7** (1 2 + 4)\n"


@pytest.mark.parametrize(("typed", "faces"), [("!hazard reckless\n", (3, 4)), ("!hazard reckless\n", (6, 6))])
def test_not_once_the_character_has_a_later_entry(table, retype, typed, faces):
    answered = table.save(typed, faces=faces)
    table.save("!lose grit 1\n", "k.md")
    assert retype(typed, "reckless", "reckless dex") == answered.replace("reckless", "reckless dex", 1)
    assert "Sam has a later entry" in table.said


def test_not_when_the_later_entry_came_in_the_same_save(table):
    answered = table.save("!hazard reckless\n\n!lose grit 1\n", faces=(6, 6))
    changed = answered.replace("reckless", "reckless dex", 1)
    assert table.save(changed) == changed and "later entry" in table.said


def test_after_a_minute_the_answer_stays(table):
    changed = table.save("!roll 2d1\n").replace("2d1", "2d10")
    table.wait(61)
    assert table.save(changed) == changed and "!reroll" in table.said


def test_after_a_minute_a_changed_directive_with_no_answer_is_a_new_roll(table):
    table.save("!roll 2d6\n", faces=(1, 1))
    table.wait(61)
    assert "(5 6 + 1)" in table.save("!roll 2d6 + 1\n", faces=(5, 6))


@pytest.mark.parametrize(
    ("typed", "old", "new"), [("!roll 2d1", "2d1", "2d10"), ("!hazard brash", "brash", "brash dex")]
)
def test_words_typed_behind_our_answer_stay(table, typed, old, new):
    answered = table.save(f"{typed}\n").rstrip()
    text = table.save(f"{answered.replace(old, new, 1)} and then I run\n")
    assert text.endswith(" and then I run\n") and table.news.answers[0].is_amended


@pytest.mark.parametrize(
    ("old", "new"), [("[ ]", "[x]"), ("Something else.", "Something else. Mine!"), ("black 4", "black 4 wow")]
)
def test_an_answer_that_the_player_edited_is_theirs(table, old, new):
    edited = table.save("?? Is the door open?\n", faces=WRONG).replace(old, new, 1).replace("?? ", "?? likely: ")
    assert table.save(edited) == edited and "You have edited" in table.said


def test_a_buffer_that_still_holds_the_amended_answer_gets_the_new_one(table):
    buffer = table.save("!lose grit 1\n").replace("grit 1", "grit 2")
    amended = table.save(buffer)
    table.save("!lose grit 1\n", "k.md")
    table.wait(120)
    assert "6 → 4" in amended and table.save(buffer) == amended


def test_the_last_line_is_amended_only_after_a_pause(table):
    table.save("!roll 2d1")
    table.wait(3)
    assert table.save("!roll 2d10", faces=(7, 8)) == "!roll 2d10"
    table.wait(3)
    assert table.text() == "!roll 2d10 → **15** (7 8)"


def test_a_directive_that_only_its_answer_makes_one_is_left_as_it_is(table):
    changed = table.save("!roll 2d1\n").replace("!roll 2d1", "Then I !roll 2d10")
    assert table.save(changed) == changed and "must start a line" in table.said


@pytest.mark.parametrize("faces", [(4, 2), WRONG])
def test_odds_typed_behind_a_quick_answer_amend_it(table, faces):
    line, _, below = table.save("?? Is the door open?", faces=faces).partition("\n")
    stale = f"{line} (unlikely) I knock.\n{below}"
    amended = f"?? Is the door open? (unlikely) → **No, and** (unlikely: white 4, black {faces[1]} 6) I knock."
    assert table.save(stale, faces=[6]).rstrip() == amended
    assert table.save_stale(stale).rstrip() == amended and table.dice.count == 3


def test_an_aside_behind_an_answer_amends_nothing(table):
    text = table.save("?? Is the door open?", faces=(4, 2)) + " (as I hoped)\n"
    assert table.save(text) == text and not table.said
