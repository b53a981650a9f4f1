from collections import Counter
from itertools import product

import pytest

from journal_oracle import answer_text
from tests.play.journal import Journal

HEADLINES = ["Yes, and", "Yes", "Yes, but", "No, but", "No", "No, and", "Wrong question"]
# By the kept dice: white down the side, black along the top.
GRID = """
=  n- n- n  n  n
y- =  n- n  n  n
y- y- =  n  n  n
y  y  y  =  n+ n+
y  y  y  y+ =  n+
y  y  y  y+ y+ =
"""
MEANINGS = dict(zip(["y+", "y", "y-", "n-", "n", "n+", "="], HEADLINES, strict=True))


@pytest.mark.parametrize(
    ("odds", "whites", "blacks", "ways"),
    [
        ("even", 1, 1, [3, 9, 3, 3, 9, 3, 6]),
        ("likely", 2, 1, [31, 81, 13, 5, 27, 23, 36]),
        ("unlikely", 1, 2, [23, 27, 5, 13, 81, 31, 36]),
    ],
)
def test_every_roll(odds, whites, blacks, ways):
    grid = [row.split() for row in GRID.strip().split("\n")]
    rolls = list(product(product("123456", repeat=whites), product("123456", repeat=blacks)))
    text = "".join(f"?? {odds} rolled {' '.join(white)} / {' '.join(black)}: Is it?\n\n" for white, black in rolls)
    results = answer_text(text).results
    for (white, black), result in zip(rolls, results, strict=True):
        assert result.headline == MEANINGS[grid[int(max(white)) - 1][int(max(black)) - 1]]
        assert f"({odds}: white {' '.join(white)}, black {' '.join(black)})" in result.text
        assert bool(result.prompts) == (result.headline == "Wrong question")
    counts = Counter(result.headline for result in results)
    assert [counts[headline] for headline in HEADLINES] == ways
    if odds != "even":
        assert counts["Yes, and"] + counts["No, and"] == 3 * (counts["Yes, but"] + counts["No, but"])


def test_a_wrong_question_is_examined_without_its_options():
    result = Journal().play("?? likely: Does Sam grab the gun from the mobster? (rolled 4 1 / 4)")
    assert any("gun" in prompt for prompt in result.prompts)
    assert not any("likely" in prompt or "rolled" in prompt for prompt in result.prompts)


@pytest.mark.parametrize("question", ["What's in the chest?", "So, who is there?", "How likely is it?"])
def test_an_open_question_is_a_draw_unless_an_option_forces_it(question):
    assert Journal().play(f"?? {question}").text.endswith(("(Spark)", "(Name)", "(Degree)"))
    assert Journal().play(f"?? even: {question}").headline in HEADLINES


@pytest.mark.parametrize(
    "question", ["When I knock, does she answer?", "However did it, is it done?", "Есть ли дверь?"]
)
def test_a_question_that_only_opens_like_an_open_one_is_rolled(question):
    assert Journal().play(f"?? {question}").headline in HEADLINES


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ("rolled 5 4", "Put / between pools"),
        ("rolled 5", "another pool"),
        ("likely rolled 5 / 4", "Expected 2 dice"),
        ("rolled 7 / 1", "cannot show 7"),
        ("rolled 1 / 2 / 3", "3 pools"),
        ("rolled 1 / 2: rolled 3 / 4", "once"),
    ],
)
def test_the_wrong_dice_are_a_notice(options, says):
    assert says in Journal().notice(f"?? {options}: Is it locked?")
