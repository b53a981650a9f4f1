import pytest
from hypothesis import given
from hypothesis import strategies as st

from journal_oracle.journal.document import Document
from journal_oracle.journal.entries import Change, Entry, find_entries, storable, write_entry

SAM = Entry("Sam", 7, (Change("Grit", 6, 3), Change("Will", 0, -1)))


def entries(text):
    return [found.entry for found in find_entries(Document(text))]


def test_an_entry_is_written_as_the_format_says():
    assert write_entry(SAM, signed=["Will"]) == "Sam #7: Grit 6 → 3, Will +0 → -1."


@pytest.mark.parametrize(
    "text",
    [
        "x → **a** · Sam #7: Grit 6 → 3, Will +0 → -1. And prose, 3 → 4.",
        "> x → **a** ·\n> Sam\n> \\#7: Grit\n> 6 →\n> 3, Will\n> \\+0 → \\-1\\.",
        "## x → **a** · Sam #7: Grit 6 → 3, Will +0 → -1.",
        "| a |\n|---|\n| x → **a** · Sam #7: Grit 6 → 3, Will +0 → -1. |",
        "x → **a** · Sam #7: Grit 6 -> 3, Will 0 → −1",
        "x\xa0→\xa0**a**\xa0·\xa0Sam\xa0#7:\xa0Grit\xa06\xa0→\xa03,\xa0Will\xa0+0\xa0→\xa0-1.",
    ],
)
def test_an_entry_is_read_as_formatters_and_hands_leave_it(text):
    assert entries(text) == [SAM]


@pytest.mark.parametrize("frame", ["`{}`", "```\n{}\n```", "%% {} %%", "<!-- {} -->", "    {}"])
def test_an_entry_in_code_or_a_comment_does_not_count(frame):
    assert entries(frame.format("x → **a** · Sam #7: Grit 6 → 3.")) == []


@pytest.mark.parametrize(
    "changes", ["Grit 6 → .", "Grit 6 → 3.5.", "Grit 6 to 3.", "Grit 6 → 3, Will.", "Grit 6 → 3 or 4."]
)
def test_a_damaged_entry_is_found_with_no_changes(changes):
    assert entries(f"x → **a** · Sam #7: {changes}") == [Entry("Sam", 7, ())]


values = (
    st.none() | st.integers(-(10**9), 10**9) | (st.text() | st.sampled_from(["none", "3", "a, B 1 → 2."])).map(storable)
)


@given(values, values)
def test_any_value_reads_back(old, new):
    entry = Entry('Kira "Rook" Vex', 1, (Change("Max Mood", old, new), Change("Grit", 1, 2)))
    assert entries(f"x → **a** · {write_entry(entry)}") == [entry]


@given(
    st.lists(
        st.sampled_from(
            ["·", " ", "Sam", "#1:", "#", "→", "Grit", "6", "²", "٣", "-", '"', ",", ".", "\\", "\n", "none", "9" * 20]
        )
    )
)
def test_nothing_makes_the_reader_raise(pieces):
    assert all(entry.number == 1 for entry in entries("→ · Sam #1: " + "".join(pieces)))
