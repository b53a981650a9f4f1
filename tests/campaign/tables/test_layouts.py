"""A table is rolled by its keys, however it is laid out. Where its dice are in doubt, a notice asks."""

import json
import re
from itertools import product

import pytest

from tests.campaign.tables.support import play, problems, table
from tests.support import write


def rolled(text, faces):
    return play(f"# T\n\n{text}", f"!table T rolled {faces}")


def keyed(header, *keys):
    return table(f"{header} | R", *(f"{key} | {letter}" for key, letter in zip(keys, "abcdefghijklmnop", strict=False)))


def items(*texts):
    return "".join(f"- {text}\n" for text in texts)


@pytest.mark.parametrize(
    "header", ["Roll", "", "#", "Wurf", "%", "Chance", "Dice", "**Die roll**", "d100 Weather", "Weather (D%)"]
)
def test_any_header(header):
    text = keyed(header, "1-90", "91-100")
    assert (rolled(text, 90), rolled(text, 91)) == ("**90** · a", "**91** · b")


@pytest.mark.parametrize(
    ("keys", "faces", "expected"),
    [
        (("2-6", "7-11", "12"), "6 6", "**12** · c"),
        (range(2, 13), "1 1", "**2** · a"),
        (range(3, 19), "6 6 6", "**18** · p"),
        (("2-4", "5-8"), "4 4", "**8** · b"),
        (("11-36", "41-66"), "4 1", "**41** · b"),
        (("111-366", "411-666"), "4 1 1", "**411** · b"),
        (("-4 to -1", "0", "1 to 4"), "- - 0 0", "**-2** · a"),
        ((6, 5, 4, 3, 2, 1), "6", "**6** · a"),
        (("1, 3, 5", "2, 4, 6"), "5", "**5** · a"),
        (("01-50", "51-00"), "00", "**100** · b"),
        (("00-49", "50-99"), "00", "**100** · a"),
        (("1-8", "9-0"), "10", "**10** · b"),
        (("1-9", "0"), "10", "**10** · b"),
        (("001-990", "991-000"), "1000", "**1000** · b"),
    ],
)
@pytest.mark.parametrize("header", ["Roll", "", "Tirada"])
def test_the_keys_tell_the_dice(header, keys, faces, expected):
    assert rolled(keyed(header, *keys), faces) == expected


@pytest.mark.parametrize(
    "key",
    ["**1-5**", "`1-5`", "_1–5_", "1‒5", "1 — 5", "1−5", "1--5", "1～5", "<b>1-5</b>", "1&ndash;5", "1-5.", "(1-5)",
     "1 to 5", r"1\-5", "1-4 or 5", "１-５"],
)  # fmt: skip
def test_spellings_of_a_key(key):
    assert rolled(keyed("Roll", key, 6), 5) == "**5** · a"


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        (table(" | ", "**d6** | **R**", "**1-5** | a", "**6** | b"), "6", "b"),
        (table("Weather | ", "2d6 | R", "2-11 | a", "12 | b"), "6 6", "b"),
        (table("1 | a", "2-5 | b", "6 | c"), "1", "a"),
        (table("d4 | Look | d4 | Look", "1 | Thin | 3 | Tall", "2 | Stout | 4 | Bent"), "3", "Tall"),
        (table(" | | | ", "1 | a | 3 | c", "2 | b | | "), "3", "c"),
        (table("d6 | R | | d6 | R", "1-2 | a | | 5 | c", "3-4 | b | | 6 | d"), "6", "d"),
        (table("R | Roll | R | Roll", "a | 1 | b | 2", "c | 3 | d | 4"), "2", "b"),
        (table("d2 | A | d2 | B", "1 | a | 1 | b", "2 | c | 2 | d"), "2", "A: c; B: d"),
        (table(" | | | ", "1 | a | 1 | b", "2 | c | 2 | d"), "2", "c; d"),
        (table("2-6 | 7-11 | 12", "Cross | Shy | Warm"), "3 4", "Shy"),
        (table(" | | ", "2-6 | 7-11 | 12", "Cross | Shy | Warm"), "6 6", "Warm"),
        (table("Cross | Shy | Warm", "2-6 | 7-11 | 12"), "1 1", "Cross"),
        (table("d6 | 1-5 | 6", "Sky | a | b", "Wind | c | d"), "6", "Sky: b; Wind: d"),
        (table("1 | 2 | 3", "a | b | c", "4 | 5 | 6", "d | e | f"), "5", "e"),
        (table("R | d6", "a | 1-5", "b | 6"), "5", "a"),
        (table("Who | Range | Mood", "a | 1-5 | x", "b | 6 | y"), "5", "Who: a; Mood: x"),
        (table("Who | Chance", "a | 90%", "b | 10%"), "90", "a"),
        (table("d6;d6 | 1-3 | 4-6", "1-5 | a | b", "6 | c | d"), "6 2", "c"),
        (table("d66 | 1-3 | 4-6", "1-5 | a | b", "6 | c | d"), "2 6", "b"),
        (keyed("d10", "1-9", 0), "10", "b"),
        (keyed("d10", *range(10)), "0", "a"),
        ("".join(f"{key}. row {key}\n" for key in range(10)), "9", "row 9"),
        (keyed("d10", 0, "1-9", 10), "10", "c"),
        (keyed("d10-1", 0, "1-9"), "1", "a"),
        (keyed("d666", "111-366", "411-666"), "6 6 6", "b"),
        (keyed("2d6", "11-36", "41-66"), "6 6", "b"),
        (keyed("dice: 1d66", "1-8", "9-66"), "9", "b"),
        (keyed("d6", "1-3", "", "4-6"), "4", "c"),
        (keyed("Roll", "1-3", "—", "4-6"), "4", "c"),
        (table("d6 | R", "**Common** | ", "1-5 | a", "**Rare** | ", "6 | b"), "6", "b"),
        ("## Beasts (d8+d12)\n\n" + keyed("Roll", "2-19", 20) + "^T\n", "8 12", "b"),
        ("Roll 2d6 and see.\n\n" + keyed("Roll", "6-", "7-9", "10+"), "6 6", "c"),
    ],
)
def test_layouts(text, faces, expected):
    assert rolled(text, faces).partition(" · ")[2] == expected


@pytest.mark.parametrize(
    "text",
    [
        items("1-5: Rain", "6: Snow"),
        items("**1–5** Rain", "**6** Snow"),
        items("**1-5:** Rain", "**6:** Snow"),
        items("`1-5` Rain", "`6` Snow"),
        items("1-5 Rain", "6 Snow"),
        items("1-5 - Rain", "6 - Snow"),
        items("1-5. Rain", "6. Snow"),
        items("(1-5) Rain", "(6) Snow"),
        items("1-5:Rain", "6:Snow"),
        items("6: Snow", "see the almanac", "1-5: Rain"),
        items("Rain (1-5)", "Snow (6)"),
        items("Rain: 1-5", "Snow: 6"),
        items("Rain ^5", "Snow"),
        items("Rain^5", "Snow ^1"),
        items("Rain ^2.5", "Fog ^0", "Snow ^0.5"),
        "1. Fog\n2-5. Rain\n6. Snow\n",
        table("Sky", "1-5: Rain", "6: Snow"),
    ],
)
def test_keyed_and_weighted_lists(text):
    assert (rolled(text, 5), rolled(text, 6)) == ("**5** · Rain", "**6** · Snow")


def test_weights_are_the_odds(folder, cli):
    write(folder / "T.md", items("bread ^9", "cake"))
    assert json.loads(cli("odds", "table T", "--json")[1]) == {str(face): "1/10" for face in range(1, 11)}
    assert play("", "!table T x2 rolled 9 10", campaign=folder) == "**9, 10** · bread · cake"
    assert rolled(items("a ^65", "b"), 66) == "**66** · b"
    assert rolled(items("a (75%)", "b (25%)"), 75) == "**75** · a"


def test_a_numbered_list_may_be_keyed_by_its_numbers():
    assert rolled("".join(f"{key}. row {key}\n" for key in range(2, 13)), "3 4") == "**7** · row 7"
    d66 = "".join(f"{tens}{ones}. row {tens}{ones}\n" for tens, ones in product("123456", repeat=2))
    assert rolled(d66, "2 1") == "**21** · row 21"


@pytest.mark.parametrize(
    ("text", "second"),
    [
        (keyed("Year", 1066, 1215), "Year: 1215; R: b"),
        (keyed("Reign", "1066-1087", "1087-1100"), "Reign: 1087-1100; R: b"),
        (keyed("Price", 5, 10, "1,000"), "Price: 10; R: b"),
        (keyed("Level", *range(2, 13)), "Level: 3; R: b"),
        (keyed("Stars", 3, 1, 2), "Stars: 1; R: b"),
        (table("Age | HP | Age | HP", "1 | 4 | 3 | 12", "2 | 8 | 4 | 16"), "Age: 2; HP: 8"),
        (table("Foe | A | B", *(f"x | 1 | {key}" for key in range(2, 13))), "Foe: x; A: 1; B: 3"),
        (keyed("No.", 1, 2, 3), "No.: 2; R: b"),
        (keyed("Wolves", "1-4", "1-6", "2-12"), "Wolves: 1-6; R: b"),
        (table("Tier | Levels", "a | 1-4", "b | 5-20"), "Tier: b; Levels: 5-20"),
        (table("Class | 1 | 2 | 3", "a | x | x | x", "b | x | y | z"), "Class: b; 1: x; 2: y; 3: z"),
        (table(" | ", "**A** | **B**", "a | b", "c | d"), "A: c; B: d"),
        ("1. a\n1. b\n", "b"),
        ("5. a\n6. b\n", "b"),
        ("".join(f"{key}. [{'x' if key == 1 else ' '}] {key}\n" for key in range(1, 13)), "3"),
        (items("1: a", "2: b"), "2: b"),
        (items("1066: a", "1215: b"), "1215: b"),
        (items("2 wolves", "1 bear"), "1 bear"),
        (items("1-4 wolves", "2-12 bats"), "2-12 bats"),
        (items("a", "9 km^2"), "9 km^2"),
        (items("a", "b ^123456"), "b"),
    ],
)
def test_numbers_that_are_no_rolls(text, second):
    assert rolled(text, 2) == f"**2** · {second}"


IN_DOUBT = [
    keyed("Roll", "6-", "7-9", "10+"),
    keyed("Roll", "1-2", "4-6"),
    keyed("Roll", "1-3", "3-6"),
    keyed("Wurf", "1-3", "4-7"),
    keyed("d6 or d8", "1-6", "7-8"),
    keyed("Level", "1-4", "5-20"),
    table("3-6 | 7-11", "a | b"),
    items("1-2: a", "3-7: b"),
]


@pytest.mark.parametrize("text", IN_DOUBT)
def test_a_notice_asks_for_the_dice_and_both_its_answers_work(text):
    dice, evenly = re.findall('"([^"]+)"', play(f"# T\n\n{text}", "!table T"))
    assert re.match(r"\*\*\d+\*\* · [abc]\b", play(f"# T\n\n{dice}\n{text}", "!table T"))
    assert rolled(f"{evenly}\n\n{text}", 1).startswith("**1** · ")


def test_a_doubt_is_no_fault_until_the_table_is_rolled(folder, cli):
    write(folder / "T.md", IN_DOUBT[0])
    status, output, _ = cli("tables")
    assert (problems(folder), status, output.split("\n")[1].split()) == ([], 0, ["T", "?", "T.md:1"])


@pytest.mark.parametrize(
    "text",
    [
        table("Likely | Unlikely | Answer", "1-75 | 1-25 | Yes", "76-100 | 26-100 | No"),
        table("Beast | Hills | Fen", "a | 1-5 | 1", "b | 6 | —", "c | — | 2-6"),
        table("Odds | Yes | No", "Likely | 1-75 | 76-100", "Unlikely | 1-25 | 26-100"),
        table("Depth | Rat | Bat | Ogre", "1 | 1-5 | 6 | ", "2 | 1-4 | 5 | 6", "3 | | 1-5 | 6"),
        table("d6 | Then | R", "1-3 | 1-3 | a", "1-3 | 4-6 | b", "4-6 | 1-3 | c", "4-6 | 4-6 | d"),
        table("d6 | A | d4 | B", "1-3 | a | 1-2 | b", "4-6 | c | 3-4 | d"),
        table("d4 | d2 | R", "1 | 1 | a", "2 | 1 | b", "3 | 2 | c", "4 | 2 | d"),
        "The d4 gives the wind.\n\n" + table("Coast | Bonus | 1 | 2 | 3 | 4", "North | +1 | a | b | c | d"),
    ],
)
def test_several_sets_of_rolls_are_a_notice(text):
    assert "several sets of rolls" in rolled(text, 1)


def test_a_column_of_rolls_with_a_name_is_offered_and_works():
    text = table("Likely | Unlikely | Answer", "1-75 | 1-25 | Yes", "76-100 | 26-100 | No")
    (column,) = re.findall(r'add "([^"]+)"', rolled(text, 50))
    assert play(f"# T\n\n{text}", f"!table T{column} rolled 50") == "**50** · Yes"
    assert 'add "' not in rolled(table("d6 | A | d4 | B", "1-3 | a | 1-2 | b", "4-6 | c | 3-4 | d"), 1)


def test_a_two_way_table_asks_and_both_its_answers_work():
    text = table("d4 + level | 1 | 2", "1-3 | a | b", "4 | c | d")
    dice, label = re.findall('"([^"]+)"', rolled(text, 4))
    assert rolled(f"{dice}\n\n{text}", "4 1") == "**41** · c"
    assert rolled(text.replace(" + level | 1 | 2", f" | {label} | Level 2"), 4) == "**4** · Level 1: c; Level 2: d"


def test_numbers_that_may_be_weights_are_a_notice():
    assert "percentages that add up to 100%" in rolled(keyed("Weight", 9, 1), 1)
    assert rolled(keyed("Weight", "90%", "10%"), 91) == "**91** · b"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (keyed("d2", 1, 2, "Night", 1, 2), '"Night" is not a roll'),
        (table("d2 | | R", "1 | 1 | a", " | 2 | b", "2 | 1 | c", " | 2 | d"), "This row has no roll"),
        (keyed("Roll", "1-3", "4-6", "7 (rare)"), '"7 (rare)" is not a roll'),
    ],
)
def test_a_row_is_not_skipped_where_that_could_hide_results(text, expected):
    assert expected in rolled(text, 1)


@pytest.mark.parametrize("header", ["1W6", "k6", "**T6**", "1к6", "1D"])
def test_dice_in_another_spelling_with_rows_that_only_a_modifier_reaches(header):
    assert rolled(keyed(header, *range(8)), 6) == "**6** · g"


def test_numbered_weeks_are_not_dice():
    assert rolled(table("Crop | W4", "oats | 2", "rye | 1"), 1) == "**1** · Crop: oats; W4: 2"


@pytest.mark.parametrize("header", ["d6", "2d6", "Roll"])
@pytest.mark.parametrize(
    ("line", "expected"),
    [("Roll 2d6 and take the lower.", "**2** · a"), ("**Roll 2d6, keep highest die**", "**5** · b")],
)
def test_a_line_that_keeps_one_die(header, line, expected):
    assert rolled(f"{line}\n\n" + keyed(header, "1-3", "4-6"), "5 2") == expected


@pytest.mark.parametrize("line", ["At night, roll 2d6 and take the lower.", "Roll 2d20 and take the lower."])
def test_a_line_about_some_other_roll_leaves_the_header_in_charge(line):
    assert rolled(f"{line}\n\n" + keyed("d6", "1-3", "4-6"), 5) == "**5** · b"


@pytest.mark.parametrize("again", ["3-4", "", "—"])
def test_one_die_for_the_group_and_one_for_the_row(again):
    last_group = ["3-4 | 1-2 | x", f"{again} | 3-5 | y", f"{again} | 6 | d"]
    text = table("d4 | d6 | R", "1 | - | a", "2 | 1-3 | b", "2 | 4-6 | c", *last_group)
    assert [rolled(text, faces) for faces in ("1 5", "2 1", "4 6")] == ["**15** · a", "**21** · b", "**46** · d"]


def test_a_header_that_ends_in_a_plus_asks_for_the_dice():
    text = keyed("d8+", "2-5", "6-12")
    assert "Which dice" in rolled(text, 4)
    assert rolled(f"Roll d8+2\n\n{text}", 4) == "**6** · b"


@pytest.mark.parametrize("above", ["## Rank\n\nRoll 2d6", "## Rank (2d6)", "## Rank\n\nFor each stranger, roll 2d6:"])
@pytest.mark.parametrize("row", ["- {}\n", "| {} |\n"])
def test_rows_with_no_keys_take_the_totals_of_dice_that_fit_them(above, row):
    header = "| Rank |\n|---|\n" if "|" in row else ""
    text = f"{above}\n\n{header}" + "".join(map(row.format, "ABCDEFGHIJK"))
    assert play(text, "!table Rank rolled 1 1") == "**2** · A"
    assert "7: 16.7% (1/6)" in play(text, "!odds table Rank")


@pytest.mark.parametrize("above", ["Roll 3d6", "Roll d11", "Roll 2d0", "Pick a row"])
def test_under_any_other_line_each_is_as_likely_as_another(above):
    text = f"## Rank\n\n{above}\n\n" + "".join(map("- {}\n".format, "ABCDEFGHIJK"))
    assert play(text, "!table Rank rolled 11") == "**11** · K"


def test_the_dice_in_a_heading_may_be_left_out_of_its_name():
    text = "## Twist (d2)\n\n- Rain\n- Snow\n\n## Loot (d1)\n\n- Coin\n\n## Loot (d2)\n\n- Gem\n- Ring\n"
    assert play(text, "!twist rolled 2") == "**2** · Snow"
    assert play(text, "!table Loot (d2) rolled 2") == "**2** · Ring"
    assert play(text, "!table Loot").startswith('"Loot" fits')
    assert play(text, "!table Twist (d8)").startswith("There is no table")
