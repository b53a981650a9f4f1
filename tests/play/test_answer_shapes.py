import mdformat
import pytest

from journal_oracle import answer_text
from tests.support import SAM

START = f"{SAM}!clock Doom 4\n\n!lose grit 1\n\n"
DIRECTIVES = [
    "!hazard brash", "!dryh 2 vs 3", "!drift 2 vs 3", "!pact vs 2", "!roll 2d6", "!table Spark x2", "!twist",
    "!tick Doom", "!odds 2d4", "!rest", "!gain grit", "!set mood wet", "!undo", "!character Io", "!sheet",
]  # fmt: skip


def with_note(text, note):
    """Answers `text`, and then puts `note` behind its last "I hide.", as a journal of format 1 may have it."""
    before, mark, after = answer_text(text, seed=1).text.rpartition("I hide.")
    return f"{before}{mark} {note}{after}"


@pytest.mark.parametrize("directive", DIRECTIVES)
def test_a_question_in_a_note_is_not_rolled_after_wrapping(directive):
    played = with_note(f"{START}{directive}: I hide.\n", "?? Am I seen? I hope not").removeprefix(SAM)
    for width in range(10, 70, 7):
        report = answer_text(SAM + mdformat.text(played, options={"wrap": width}))
        assert (report.results, report.problems) == ([], [])


def test_nor_is_another_verb_in_a_note():
    played = with_note(f"{SAM}!hazard brash: I hide.\n", "!roll d6 later. ?? Am I seen?")
    wrapped = played.replace(" !roll", "\n!roll").replace(" ??", "\n??")
    assert answer_text(wrapped).text == wrapped


@pytest.mark.parametrize("directive", DIRECTIVES)
@pytest.mark.parametrize(
    "below",
    [
        "?? Am I seen? → **No** (white 1, black 5)",
        "?? Am I seen? → **Yes** · I decided. · Sam #2: Arrows none → 1.",
        "?? Am I seen? → **Maybe** (my coin) · hard to say",
        "?? Do I make it? → **Success**",
    ],
)
def test_a_pending_directive_never_takes_the_answer_below_it(directive, below):
    start = answer_text(START).text
    report = answer_text(f"{start}{directive}: I hide.\n{below}\n")
    if directive == "!undo" and "Sam #2" in below:
        assert "later entry" in report.problems[0].message
    else:
        assert [result.directive.startswith(directive) for result in report.results] == [True]


@pytest.mark.parametrize("below", DIRECTIVES)
def test_nor_that_of_any_verb_below_it(below):
    played = answer_text(f"{START}HERE\n{below}\n", seed=1).text
    for directive in DIRECTIVES:
        report = answer_text(played.replace("HERE", f"{directive}: I hide."), seed=1)
        assert len(report.results + report.problems) == 1, directive


def test_a_directive_that_was_pulled_up_a_line_keeps_its_note():
    played = with_note(f"{SAM}He runs\n!hazard brash: I hide.\n", "?? Am I seen?")
    report = answer_text(played.replace("runs\n", "runs ") + "\n!reroll rolled 6 6\n")
    assert (report.results[0].headline, report.warnings) == ("Success", [])
