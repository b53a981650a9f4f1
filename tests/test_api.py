import pytest

import journal_oracle
from journal_oracle import OracleError, answer_file, answer_text, roll
from tests.support import SAM, read, write


def test_every_public_name_exists():
    assert all(getattr(journal_oracle, name).__doc__ for name in journal_oracle.__all__)


def test_answer_text_can_use_a_campaign_and_writes_nothing(folder):
    path = write(folder / "sam.md", SAM + "!rest\n")
    report = answer_text("!hazard reckless dex rolled 3 4", campaign=folder)
    assert (
        report.text == "!hazard reckless dex rolled 3 4 → **Success at a cost** (3 + 4 + 1 = 8) · Sam #1: Grit 6 → 3."
    )
    assert read(path) == SAM + "!rest\n"


def test_answer_file_takes_a_string_and_a_seed(folder):
    path = write(folder / "a.md", "!roll 9d20\n")
    (result,) = answer_file(str(path), seed=5).results
    assert (result.text, result.path, result.line) == (roll("9d20", seed=5).text, path, 1)


def test_what_cannot_be_done_raises(folder):
    with pytest.raises(OracleError, match="Did you mean reckless"):
        roll("hazard rekless")
    with pytest.raises(OracleError, match="no such file"):
        answer_file("missing.md")
