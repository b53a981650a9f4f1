"""Tables written for Obsidian's Dice Roller and Iron Vault."""

import pytest

from tests.campaign.tables.support import play, problems, table
from tests.support import write

TREES = table("Kind | Old | Young", "Leaf | oak | ash", "Needle | yew | ", " | elm | ", block_id="trees")


def drawn(cell, folder):
    """All that the cell comes to in many draws."""
    write(folder / "Caller.md", f"- {cell}")
    return set(play("", "!table Caller x60", campaign=folder).split(" · ")[1:])


@pytest.mark.parametrize("flags", [r"\|noform", r"\|nodice\|render", r"\|text(Roll me)"])
def test_flags_in_a_header(flags):
    assert play(table(f"`dice: 1d20{flags}` | R", "1-19 | a", "20 | b", block_id="t"), "!table t rolled 20").endswith(
        "b"
    )


@pytest.mark.parametrize(
    ("call", "results"),
    [
        ("[](My%20Wood.md#^trees)|Young", "ash"),
        ("[a tree](<My Wood.md#^trees>)|old", "oak yew elm"),
        ("[[My Wood#^trees]]|xy", "oak ash yew elm"),
        ("[[My Wood^trees]]|Kind|nodice", "Leaf Needle"),
        ("1d1+1|noform", "2"),
    ],
)
def test_calls(folder, call, results):
    write(folder / "My Wood.md", TREES)
    assert drawn(f"`dice: {call}`", folder) == set(results.split())


@pytest.mark.parametrize(
    ("call", "notice"),
    [
        ("[[Wood#^trees]]|Yuong", 'no column "Yuong". It has "Kind", "Old" and "Young".'),
        ("[[Wood]]|line", 'no column "line"'),
        ("#npc|paragraph", "only links"),
        ("1d6/2|ceil", "rounds down"),
        ("3d6!>=5", "Dice Roller adds up"),
    ],
)
def test_calls_that_we_cannot_follow(folder, call, notice):
    write(folder / "Wood.md", TREES)
    write(folder / "T.md", f"- `dice: {call}`")
    assert notice in play("", "!table T", campaign=folder)
    assert [notice in problem for problem in problems(folder)] == [True]


def test_one_column_may_call_for_another_but_not_itself(folder):
    write(folder / "W.md", table("A | B | C", r"`dice: [[#^w]]\|B` | b | `dice: [[#^w]]\|C`", block_id="w"))
    assert drawn("`dice: [[W#^w]]|A`", folder) == {"b"}
    assert "cycle" in play("", "!table w", campaign=folder)


def test_several_notes_with_a_tag(folder):
    write(folder / "A/Ann.md", "#npc")
    write(folder / "B/Ann.md", "")
    write(folder / "Bob.md", "#npc")
    assert drawn("`dice: 2d#npc`", folder) == {"[[A/Ann]], [[Bob]]", "[[Bob]], [[A/Ann]]"}


@pytest.mark.parametrize(
    ("dice", "keys", "faces", "expected"),
    [
        ("1d6;1d6", ("1-2;1-6", "3-6;1", "3-6;2-6"), "4 1", "**41** · 1"),
        ("1d4;1d10", ("1-4;1-9", "1-4;10"), "2 10", "**210** · 1"),
        ("1d2; 1d2; 1d2", ("1;1-2;1-2", "2; 1-2; 1-2"), "2 1 2", "**212** · 1"),
        ("1d66%", ("11-36", "41-66"), "4 1", "**41** · 1"),
    ],
)
def test_dice_as_digits(folder, dice, keys, faces, expected):
    write(folder / "T.md", table(f"dice: {dice} | R", *(f"{key} | {row}" for row, key in enumerate(keys))))
    assert (play("", f"!table T rolled {faces}", campaign=folder), problems(folder)) == (expected, [])


def test_an_oracle_calls_for_another_by_its_id(folder):
    write(folder / "Homebrew/mine/Eye Colour.md", table("dice: 1d1 | R", "1 | grey"))
    rows = ["1 | [Colour](oracle_rollable:mine/eye_colour) eyes", "2 | [Theme](oracle_rollable:theirs/theme)"]
    write(folder / "T.md", table("dice: 1d2 | R", *rows))
    assert play("", "!table T rolled 1", campaign=folder) == "**1** · grey eyes"
    assert "in a note theirs/theme.md" in play("", "!table T rolled 2", campaign=folder)
    write(folder / "theirs/theme.md", table("dice: 1d1 | R", "1 | loss"))
    assert play("", "!table T rolled 2", campaign=folder) == "**2** · loss"


def test_a_record_of_what_oracles_gave_is_not_checked(folder):
    write(folder / "Port.md", table("Oracle | Gave", "[Name](oracle_rollable:theirs/name) | Quay"))
    assert problems(folder) == []


@pytest.mark.parametrize("name", ["Sea Omens", "[[Sea Omens]]", "o1"])
def test_a_table_is_found_by_its_notes_name(folder, name):
    write(folder / "o1.md", "---\ntype: oracle_rollable\nname: Sea Omens\n---\n" + table("dice: 1d1 | R", "1 | gull"))
    assert play("", f"!table {name}", campaign=folder) == "**1** · gull"
