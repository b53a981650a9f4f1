import subprocess
import sys

import pytest

from journal_oracle.dice.errors import RuleError
from journal_oracle.dice.notation import parse


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("2D6 +1", "2d6+1"),
        (" 2 d 6\u00a0−\u202f1 ", "2d6-1"),
        ("d%", "1d100"),
        ("4df", "4dF"),
        ("2d20 KL", "2d20kl1"),
        ("4d6k3", "4d6kh3"),
        ("4d6dl", "4d6dl1"),
        ("d6x2", "1d6*2"),
        ("d6 × 2", "1d6*2"),
        (r"d6 \* 2", "1d6*2"),
        (r"5d6\<=2", "5d6<=2"),
        ("5d6 ≥ 5", "5d6>=5"),
        ("4dF>=-1", "4dF>=-1"),
        ("4d6ro1", "4d6r1"),
        ("4d6r=1", "4d6r1"),
        ("4d6>=5kh3!rr<=2", "4d6rr<=2!kh3>=5"),
        ("+d6", "1d6"),
        ("-(-d6)", "1d6"),
        ("((1+d6))+(2*3)", "1+1d6+2*3"),
        ("1-(d6-2)", "1-(1d6-2)"),
        ("-(d6/2)", "-(1d6/2)"),
    ],
)
def test_spellings_of_one_roll_are_equal(text, canonical):
    assert str(parse(text)) == canonical
    assert {parse(text)} == {parse(canonical)}


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (" ", "Say which dice"),
        ("2d6 3", 'missing in "2d6 3"'),
        ("2d6\u00a03", "sign is missing"),
        ("2d6\u200b3", "U+200B"),
        ("2d6²", "not dice notation"),
        ("2d٦", "how many sides"),
        ("2d6 d8", "write + to add more dice"),
        ("4d6d1", "dl to drop"),
        ("2(d6)", "Did you mean + or x?"),
        ("(d4)(d6)", "sign is missing"),
        ("2d", "as in 2d6"),
        ("d00", "d100"),
        ("0d6", "at least one die"),
        ("2d6+", "stops short"),
        ("2d6**2", "missing before"),
        ("(2d6", "no closing"),
        ("2d6)", "no opening"),
        ("d6*1.5", "whole numbers"),
        ("2d6 for damage", '"for damage" is not'),
        ("d6; !roll d8", "a line of its own"),
        ("2d6 >= 7", "For the total, write vs 7"),
        ("3d6<=12", "For the total, write under 12"),
        ("2d6 damage", "colon before your own words"),
        ("2d6 fire", "colon before your own words"),
        ("2d6 rope", "colon before your own words"),
        ("2d6 kick", "colon before your own words"),
        ("d20 adv", "2d20kh"),
        ("\x1b[31m", "U+001B"),
        ("5d10>7", ">=7 to include 7, or >=8"),
        ("5d10<3", "<=3 to include 3, or <=2"),
        ("5d10=>8", "Did you mean >=8?"),
        ("5d10>=", "number is missing"),
        ("d20+5>=15", "Only dice can count"),
        ("5d10>=3<=8", "one number only"),
        ("4d6+1kh3", "straight after dice"),
        ("4d6kh3kl1", "only one of"),
        ("1d20kl 10", "Did you mean + before 10?"),
        ("2d6dl2", "leaves no dice"),
        ("2d6kh0", "leaves no dice"),
        ("d6r", "which face"),
        ("d6r7", "no 7"),
        ("d6r1r2", "r<=2"),
        ("d6!!", "single !"),
        ("d6!5", "highest face"),
        ("d6rr6!", "cannot explode"),
        ("d66!", "tens and ones"),
        ("d6/(2-2)", "divides by zero"),
        ("d1!", "10,000 dice"),
        ("d2rr1!", "never stop"),
        ("d6rr<=6", "never stop"),
        ("10001d6", "10,000 dice"),
        ("5000d6+5001d6", "10,000 dice"),
        ("5001d66", "10,000 dice"),
        ("d1000001", "1,000,000 sides"),
        pytest.param("9" * 2000, "1,000,000,000", id="long number"),
        pytest.param("999999999*" * 199 + "9", "limit for a total", id="long product"),
        pytest.param("(" * 999 + "1" + ")" * 999, "20 deep", id="deep brackets"),
        pytest.param("1" * 5000, "2,000 characters", id="long text"),
    ],
)
def test_a_mistake_is_explained(text, says):
    with pytest.raises(RuleError) as error:
        parse(text)
    assert says in str(error.value)


def test_rolling_does_not_load_the_odds():
    script = "import sys, journal_oracle.dice.notation; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "journal_oracle.dice.notation.roller" in loaded
    assert not {"fractions", "journal_oracle.dice.notation.odds"} & set(loaded)
