import re

from journal_oracle import answer_text
from tests.support import write


def listed(output):
    rows = (re.split(r"  +", line) for line in output.partition("\n\n")[0].split("\n")[1:])
    return {name: (dice, where) for name, dice, where in rows}


def test_each_table_is_listed_by_a_name_that_rolls_it(folder, cli):
    lists = "# Loot\n- a\n- a2\n# Act 1: the x2 door\n- a\n- a4\n# Twist\n- a\n- a6\n\ntext\n\n- a\n- a10\n"
    write(folder / "Tables/A.md", lists + "# Done\n- [x] all")
    write(folder / "Tables/B.md", "# Loot\n| 1d2 | R |\n|-|-|\n| 1-2 | b2 |\n# \x1b[2J\n- b\n- b6")
    status, output, errors = cli("tables")
    own = {name: where for name, (_, where) in listed(output).items() if where != "(starter)"}
    assert (status, errors, "\x1b" in output) == (0, "", False)
    assert list(own)[:4] == ["[[B#Loot]]", "[[A#Loot]]", '"Act 1: the x2 door"', '"Tables/A.md:8"']
    drawn = [answer_text(f"!table {name} rolled 2", campaign=folder).results[0].text[8:] for name in own]
    assert drawn == ["b2", "a2", "a4", "a6", "a10", "b6"]
    assert listed(output)["[[Starter tables#Twist]]"] == ("1d30", "(starter)")


def test_a_table_that_cannot_be_rolled_is_an_error_and_the_rest_are_listed(folder, cli):
    write(folder / "Bad.md", "| d6 | R |\n|-|-|\n| one | a |")
    write(folder / "Good.md", "- a\n- b")
    status, output, errors = cli("tables")
    assert (status, listed(output)["Good"]) == (1, ("1d2", "Good.md:1"))
    assert errors.startswith("Bad.md:3:")


PROSE = "We walked all day.\n\n"


def own_names(cli):
    return [name for name, (_, where) in listed(cli("tables")[1]).items() if where != "(starter)"]


def test_only_lists_that_look_meant_for_rolling_are_listed(folder, cli):
    meant = {
        "Keyed": f"{PROSE}- 1-5: Rain\n- 6: Snow",
        "Weighted": f"{PROSE}- bread ^9\n- cake",
        "Diced": "Roll a d2.\n\n- The mill burns.\n- The dam breaks.",
        "marked": f"{PROSE}- a\n- b\n^marked",
        "Used": f"{PROSE}- a\n- b\n\n!table used x2",
        "Called": f"{PROSE}- a\n- b",
        "Caller": f"{PROSE}- `dice: [[Called]]`",
        "Bare": "- A crow\n- A red moon\n- A dry well",
        "Numbered": f"{PROSE}# Numbered\n\n" + "1. Somebody knocks at the door.\n" * 6,
    }
    notes = {
        "Single": "- a",
        "Tasks": "- [ ] rope\n- [ ] oil",
        "Day 3": "- rope\n- oil\n- salt",
        "Told": f"{PROSE}- rope\n- oil\n- salt",
        "Bullets": "- We met the smith.\n- He knew nothing.",
        "Long": "- met the smith by the well\n- went home by the long road",
        "Facts": "- Age: 40\n- Home: Ely",
        "Index": "- [[One]]\n- [[Two]]",
        "Use": f"{PROSE}- a\n- b",
    }
    for name, text in (meant | notes).items():
        write(folder / f"{name}.md", text)
    assert set(own_names(cli)) == set(meant)
    assert "lists that read as notes (9)" in cli("tables")[1]
    assert answer_text("!table Told rolled 2", campaign=folder).results[0].text == "**2** · oil"


def test_stacked_tables_are_listed_by_their_headers(folder, cli):
    write(
        folder / "A.md", "# Monk\n|d2|Trait|\n|-|-|\n|1|a|\n|2|b|\n|d2|Ideal|\n|1|c|\n|2|d|\n|d2|Motive|\n|1|e|\n|2|f|"
    )
    assert own_names(cli) == ["Monk", "Ideal", "[[A#Motive]]"]
