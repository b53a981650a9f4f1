import re

from journal_oracle import answer_text
from tests.support import write


def listed(output):
    rows = (re.split(r"  +", line) for line in output.partition("\n\n")[0].split("\n")[1:])
    return {name: (dice, where) for name, dice, where in rows}


def test_each_table_is_listed_by_a_name_that_rolls_it(folder, cli):
    write(
        folder / "A.md", "# Loot\n- a2\n# Act 1: the x2 door\n- a4\n# Twist\n- a6\n\ntext\n\n- a10\n# Done\n- [x] all"
    )
    write(folder / "In/B.md", "# Loot\n| 1d1 | R |\n|-|-|\n| 1 | b2 |\n# \x1b[2J\n- b6")
    status, output, errors = cli("tables")
    own = {name: where for name, (_, where) in listed(output).items() if where != "(starter)"}
    assert (status, errors, "\x1b" in output) == (0, "", False)
    assert list(own)[:3] == ["[[A#Loot]]", '"Act 1: the x2 door"', '"A.md:6"']
    drawn = [answer_text(f"!table {name}", campaign=folder).results[0].text[8:] for name in own]
    assert drawn == ["a2", "a4", "a6", "a10", "b2", "b6"]
    assert listed(output)["[[Starter tables#Twist]]"] == ("1d30", "(starter)")


def test_a_table_that_cannot_be_rolled_is_an_error_and_the_rest_are_listed(folder, cli):
    write(folder / "Bad.md", "| d6 | R |\n|-|-|\n| one | a |")
    write(folder / "Good.md", "- a\n- b")
    status, output, errors = cli("tables")
    assert (status, listed(output)["Good"]) == (1, ("1d2", "Good.md:1"))
    assert errors.startswith("Bad.md:3:")
