import json
from fractions import Fraction

import pytest

from journal_oracle.frontends import terminal
from tests.play.journal import PSYCHIC_MACHINE, Journal, frontmatter
from tests.support import SAM, read, write


@pytest.fixture
def odds(cli, folder):
    def run(*arguments):
        status, output, _ = cli("odds", *arguments, "--json")
        assert status == 0
        return json.loads(output)

    return run


@pytest.fixture
def on_a_terminal(monkeypatch):
    monkeypatch.setattr(terminal, "is_interactive", lambda: True)
    monkeypatch.setenv("COLUMNS", "80")
    terminal.console.cache_clear()
    yield
    terminal.console.cache_clear()


@pytest.mark.parametrize(
    ("text", "ways"),
    [
        ("??", [18, 54, 18, 18, 54, 18, 36]),
        ("50/50", [18, 54, 18, 18, 54, 18, 36]),
        ("likely", [31, 81, 13, 5, 27, 23, 36]),
        ("Is it locked? (very unlikely)", [23, 27, 5, 13, 81, 31, 36]),
    ],
)
def test_recluse(odds, text, ways):
    headlines = ["Yes, and", "Yes", "Yes, but", "No, but", "No", "No, and", "Wrong question"]
    assert odds(text) == {headline: str(Fraction(count, 216)) for headline, count in zip(headlines, ways, strict=True)}


def test_the_acting_sheet_counts(odds, folder, tmp_path):
    assert odds("hazard brash str")["Success"] == "1/6"
    write(folder / "Sam.md", SAM)
    assert odds("hazard brash str") == {"Success": "5/12", "Success at a cost": "5/12", "Failure": "1/6"}
    write(folder / "Machine.md", PSYCHIC_MACHINE)
    assert odds("move Psychic Machine") == {"Success": "7/12", "Brain fried": "5/12"}
    other = write(tmp_path / "other" / "Mara.md", frontmatter(will=-2))
    write(other.with_name("Sam.md"), SAM)
    assert odds("hazard", "--campaign", other) == {"Cannot act": "1"}
    assert odds("@Sam hazard str", "--campaign", other.parent)["Success"] == "5/12"
    assert read(folder / "Sam.md") == SAM


def test_pools_come_from_the_sheet_and_a_push_counts(odds, folder):
    stated = odds("dryh 2 vs 4 exhaustion 4"), odds("drift 2 vs 3 health 2")
    write(folder / "Sam.md", frontmatter(exhaustion=3, hp="4/9", stamina=5))
    assert (odds("dryh 2 vs 4 push"), odds("drift 2 vs 3")) == stated


def test_a_range_gives_one_object_a_roll(odds):
    assert odds("drift", "1-2", "vs", "3") == {roll: odds(roll) for roll in ("drift 1 vs 3", "drift 2 vs 3")}
    assert list(odds("d2 + 1-2")) == ["0", "1"]


def test_the_cut_off_is_stated_beside_the_json(cli, folder):
    _, output, errors = cli("odds", "d6!", "--json")
    assert json.loads(output)["7"] == "1/36"
    assert "explodes at most 7 times" in errors
    assert "explodes at most 7 times" in cli("odds", "d6!")[1]


def test_a_fraction_of_thousands_of_digits_is_printed_or_refused(cli, folder):
    for count in (300, 800, 3000):
        status, output, errors = cli("odds", f"{count}d999983>=2", "--json")
        assert json.loads(output) if status == 0 else "too large" in errors


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("9000d1000kh50", "too large"),
        ("rest", "rolls no dice"),
        ("drift 0-6 vs 3", "Drift is 1 to 6 dice, not 0"),
        ("drift 1-6 vs 2-4", "one range"),
        ("hazrd brash", "Did you mean hazard?"),
        ("likley", "Did you mean likely?"),
    ],
)
def test_a_refusal_prints_nothing_else(cli, folder, text, says):
    status, output, errors = cli("odds", text, "--json")
    assert (status, output) == (1, "")
    assert says in errors


def test_piped_output_is_plain_columns(cli, folder):
    assert cli("odds", "2d2")[1] == "2  25.0%  1/4\n3  50.0%  1/2\n4  25.0%  1/4\n"
    header, *rows = cli("odds", "drift 1-6 vs 4")[1].splitlines()
    assert (header.split()[:3], len(rows), rows[0].split()[4]) == (["Roll", "Any", "success"], 6, "63.7%")


def test_on_a_terminal_bars_are_in_proportion(cli, folder, on_a_terminal):
    assert [line.count("█") for line in cli("odds", "2d2")[1].splitlines()] == [15, 30, 15]


def test_on_a_terminal_a_range_fits_one_line_a_roll(cli, folder, on_a_terminal):
    lines = cli("odds", "dryh 0-6 vs 4")[1].splitlines()
    assert max(map(len, lines)) <= 80
    assert lines[-7].split() == ["dryh", "0", "vs", "4", "63.7%", "35.9%", "5.8%", "0.0%", "58.3%"]


@pytest.mark.parametrize("words", ["", "+0-1"])
def test_a_moves_words_stay_text(cli, folder, on_a_terminal, words):
    write(folder / "M.md", PSYCHIC_MACHINE.replace("Brain fried", "[red]Fried\x1b[2J"))
    output = cli("odds", f"move M {words}")[1]
    assert "[red]Fried" in output
    assert "\x1b[2J" not in output


def test_odds_in_a_journal_roll_and_change_nothing():
    journal = Journal(frontmatter(name="Sam", grit=6, str=2, exhaustion=2))
    assert "Failure: 16.7% (1/6)" in journal.play("!odds hazard brash str").text
    compared = journal.play("!odds dryh 0-2 vs 4 push").text
    assert compared.count("to succeed") == compared.count("Pain dominates") == 3
    assert "100 results" in journal.play("!odds d%").text
    assert "Sam #" not in journal.text
    journal.play("!lose str")
    assert "Strength +2: 97.2% (35/36); Strength +3: 2.8% (1/36)" in journal.play("!odds advance").text
