"""Tables that draw from themselves or each other, by a call or by words such as "Roll twice"."""

import json
import re
from collections import Counter

import pytest

from journal_oracle import answer_text
from tests.campaign.tables.support import play, problems, table
from tests.support import write

SELF = "`dice: [[#T]]`"


def with_last_row(row):
    """A table whose last row is so rare that a further draw never meets it."""
    return "# T\n\n" + table("d1000 | R", "1-999 | RAIN", f"1000 | {row}")


@pytest.mark.parametrize(
    ("row", "draws"),
    [
        ("Roll twice", 2), ("Roll again", 1), ("Reroll", 1), ("Re-roll!", 1), ("Roll once more.", 1),
        ("ROLL TWICE", 2), ("**Roll twice**", 2), ("_Roll again_", 1), ("(roll twice)", 2), ("🎲 Roll twice", 2),
        ("Roll twice more", 2), ("Roll again twice and combine", 2), ("Roll three times", 3), ("Roll 3 more times", 3),
        ("Roll x2", 2), ("Reroll twice", 2), ("Roll twice, keeping both", 2), ("Roll twice on this table", 2),
        ("Roll twice more on this table. Both things happen at once.", 2), ("Roll twice<br>(combine the results)", 2),
        ("Roll again and use that result, only worse", 1), ("Roll twice, ignoring this result", 2),
        ("[[#T\\|Roll twice]]", 2), ("[Roll twice](#t)", 2), ("[[Roll twice]]", 2),
        ("Roll on this table twice", 2), ("Roll again (x2)", 2), ("Roll again, twice", 2), ("Re-roll this result", 1),
        ("Reroll both dice", 0), ("~~Roll twice~~", 0), ("Draw two", 0),
        ("Roll twice on the Loot table", 0), ("Roll twice for damage", 0), ("You may roll again", 0),
        ("Roll again tomorrow", 0), ("Reroll any 1s", 0), ("Roll twice and take the higher", 0), ("Roll", 0),
        ("Roll twice and ignore armour", 0), ("Roll again. On a 1 the bridge falls", 0), ("Rolling hills", 0),
        ("Roll against fear", 0), ("[[Starter tables#Spark\\|Roll twice]]", 0), ("Draw", 0),
    ],
)  # fmt: skip
def test_a_row_that_only_says_to_roll_again_gives_its_words_and_the_draws(row, draws):
    answer = play(with_last_row(row), "!table T rolled 1000")
    assert answer.startswith("**1000** · " + row.replace("\\", "").partition("<br>")[0])
    assert answer.count("RAIN") == draws


def test_how_the_draws_read():
    assert play(with_last_row("Roll twice"), "!table T rolled 1000") == "**1000** · Roll twice: RAIN; RAIN"
    assert play(with_last_row(f"{SELF} and {SELF}"), "!table T rolled 1000") == "**1000** · RAIN and RAIN"
    text = "# T\n\n" + table("d1000 | Who | Mood", "1-999 | Ann | glum", "1000 | Roll twice | —")
    assert play(text, "!table T rolled 1000").endswith("Roll twice: Who: Ann; Mood: glum / Who: Ann; Mood: glum")
    assert play(text, "!table T|Who rolled 1000").endswith("Roll twice: Ann; Ann")


def test_the_number_of_draws_may_be_rolled():
    answer = play(with_last_row("Roll 1d2+1 times"), "!table T x20 rolled" + " 1000" * 20)
    assert {draw.count("RAIN") for draw in answer.split(" · ")[1:]} == {2, 3}


def test_an_oracle_may_link_the_words_to_itself(folder):
    write(folder / "mine/T.md", with_last_row("[Roll twice](oracle_rollable:mine/t)"))
    assert play("", "!table T rolled 1000", campaign=folder) == "**1000** · Roll twice: RAIN; RAIN"


@pytest.mark.parametrize(
    ("words", "draws"),
    [
        ("ignoring this result", {"a; a", "a; b", "b; a", "b; b"}),
        ("rerolling any 3s", {"a; a", "a; b", "b; a", "b; b"}),
        ("ignoring results above 1", {"a; a"}),
        ("ignoring duplicates", {"a; b", "b; a"}),
    ],
)
def test_what_the_row_says_to_ignore_does_not_come_up(words, draws):
    answer = play(f"# T\n- a\n- b\n- Roll twice, {words}", "!table T x40 rolled" + " 3" * 40)
    assert {draw.partition(": ")[2] for draw in answer.split(" · ")[1:]} == draws


def test_the_rows_that_are_left_keep_their_odds():
    text = "# T\n\n" + table("2d6 | R", "2-3 | a", "4-5 | b", "6-12 | Roll again, ignoring this result")
    drawn = Counter(re.findall(r"\b[ab]\b", play(text, "!table T x400")))
    assert 90 < drawn["a"] < 150  # 3 in 10.


RUNAWAYS = [
    "# T\n- end\n- Roll three times ^99",
    f"# T\n- end\n- {SELF} ^999",
    "# T\n- end\n- `dice: 40[[#T]]` ^9",
    "# T\n- `dice: [[#B]]` `dice: [[#B]]`\n# B\n- end\n- `dice: 3[[#T]]` ^9",
    "# T\n- end `dice: 1d6-1[[#T]]`",
    f"# T\n- end {'long ' * 300}\n- Roll twice ^9",
    "# T\n- `dice: [[#0]]`\n" + "".join(f"# {n}\n- end\n- `dice: [[#{(n + 1) % 25}]]` ^99\n" for n in range(25)),
]


@pytest.mark.parametrize("text", RUNAWAYS, ids=range(len(RUNAWAYS)))
def test_a_table_that_can_end_always_does(folder, text):
    write(folder / "Tables.md", text)
    answers = [play(text, "!table T", seed=seed) for seed in range(4)]
    assert all(re.match(r"\*\*\d+\*\* · .*end", answer) for answer in answers)
    assert any("It ran on" in answer for answer in answers)
    assert problems(folder) == []


def test_repeats_do_not_use_up_the_draws_that_were_asked_for():
    assert play("# T\n- end ^9\n- Roll twice", "!table T x1000").count(" · ") == 1000


@pytest.mark.parametrize(
    "rows",
    [
        (f"1 | {SELF}", "2 | Roll twice"),
        ("1-2 | Roll again", "3 | out of reach"),
        (f"1-2 | `dice: [[#Fine]]` and {SELF}",),
    ],
)
def test_one_that_can_never_end_is_a_fault(folder, rows):
    write(folder / "A.md", "# T\n" + table("d2 | R", *rows) + "# Fine\n- a\n- `dice: [[#T]]` ^0")
    for directive in ("!table T", "!odds table T"):
        assert play("", directive, campaign=folder).endswith("in a cycle: T > T.")
    assert [(line[:6], line[-13:]) for line in problems(folder)] == [("A.md:4", "cycle: T > T.")]


def test_a_modifier_counts_again_unless_it_leaves_no_way_out():
    text = "# T\n\n" + table("d2 + modifier | R", "1-2 | low", "3 | high", "4 | Roll again")
    assert play(text, "!table T +2 rolled 2").endswith("Roll again: high")
    assert play(text, "!table T +9").endswith(" · Roll again: low")


@pytest.mark.parametrize("seed", range(4))
def test_unique_draws_count_the_further_ones(seed):
    text = "# T\n- a\n- b\n- c\n- Roll twice"
    assert sorted(re.findall(r"\b[abc]\b", play(text, "!table T x2 unique rolled 4 1", seed=seed))) == ["a", "b", "c"]
    assert play(text, "!table T x4 unique", seed=seed).count(" · ") == 4


def test_the_odds_are_those_of_the_first_roll(folder, cli):
    write(folder / "T.md", "- a\n- Roll twice")
    assert json.loads(cli("odds", "table T", "--json")[1]) == {"1": "1/2", "2": "1/2"}
    assert "for the first roll" in play("", "!odds table T", campaign=folder)


def test_an_item_on_a_sheet_gives_no_orders():
    assert play("---\ntype: character\nboons: [Reroll]\n---", "!table boons") == "**1** · Reroll"


@pytest.mark.parametrize("cell", ["`dice: [[Gone]]`", "`dice: 2d`", "`dice: [[#Find]]\\|Colour`"])
def test_a_faulty_row_that_comes_up_by_luck_is_not_rolled_away(cell):
    text = f"## Find\n\n| d2 | Find |\n|-|-|\n| 1 | A coin |\n| 2 | Some {cell} |\n\n!table Find"
    reports = [answer_text(text, seed=seed) for seed in range(8)]
    assert {report.results[0].headline for report in reports} == {"1", "2"}
    assert any("Some (not drawn: " in report.text for report in reports)
    assert answer_text(f"{text} rolled 2").problems
