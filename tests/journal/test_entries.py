import pytest
from hypothesis import given
from hypothesis import strategies as st

from journal_oracle.journal.changes import ALL_ITEMS, Change, storable
from journal_oracle.journal.document import Document
from journal_oracle.journal.entries import Entry, find_entries, write_entry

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
        "| a | b |\n|---|---|\n| !x → **a** · Sam #7: Grit 6 → 3, Will +0 → -1. |   |",
        "- x → **a** · Sam #7: Grit 6 → 3, Will +0 → -1.",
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
    "changes",
    [
        "Grit 6 → .",
        "Grit 6 → 3.5.",
        "Grit 6 to 3.",
        "Grit 6 → 3, Will.",
        "Grit 6 → 3 or 4.",
        "Grit 6 3.",
        "Grit six to 3.",
        "Gear + rope.",
    ],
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


def first(field, value):
    return Change(field, None, value)


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        (
            "character, Grit 6, Will +0.",
            [
                first("Type", "character"),
                first("Grit", 6),
                first("Max Grit", 6),
                first("Will", 0),
                first("Base Will", 0),
            ],
        ),
        ("clock, Segments 6.", [first("Type", "clock"), first("Segments", 6), first("Filled", 0)]),
        ("Segments 6, Filled 2.", [first("Segments", 6), first("Filled", 2)]),
        ("HP 5/9.", [first("HP", 5), first("Max HP", 9)]),
        ("HP none → 5.", [first("HP", 5)]),
        ("Torches 3/3, Arrows 12.", [first("Torches", 3), first("Max Torches", 3), first("Arrows", 12)]),
        ("Will -1, Base Will +0.", [first("Will", -1), first("Base Will", 0)]),
        ('Strength 14, Mood "wet".', [first("Strength", 14), first("Mood", "wet")]),
        ("Slot 1 none → 3.", [first("Slot 1", 3)]),
        ('Gear + "old map".', [Change("Gear", (), ("old map",))]),
        ('Gear - "a, b" + "all", Gold 1 → 2.', [Change("Gear", ("a, b",), ("all",)), Change("Gold", 1, 2)]),
        ("Drawn - all.", [Change("Drawn", ALL_ITEMS, ())]),
    ],
)
def test_each_thing_is_said_once(text, changes):
    entry = Entry("Mara", 1, tuple(changes))
    assert write_entry(entry, signed=["Will", "Base Will"]) == f"Mara #1: {text}"
    assert entries(f"x → **a** · Mara #1: {text}") == [entry]


@pytest.mark.parametrize("title", ["Part 2.", 'Called "Home".', "clock."])
def test_outside_an_answer_first_values_are_prose(title):
    assert entries(f"Season one · Episode #3: {title}") == [Entry("Episode", 3, ())]


labels = ["Type", "Grit", "Max Grit", "Will", "Base Will", "Segments", "Filled", "Gear", "Max Gear", "Slot 1"]
items = st.lists(st.text(min_size=1).map(storable).filter(bool), max_size=2).map(tuple)
pairs = st.tuples(st.none() | values, st.integers(-1, 2) | st.just("clock") | values) | st.tuples(items, items).filter(
    any
)


@given(st.dictionaries(st.sampled_from(labels), pairs, min_size=1))
def test_any_changes_read_back(by_label):
    entry = Entry("Mara", 1, tuple(Change(label, *pair) for label, pair in by_label.items()))
    assert entries(f"x → **a** · {write_entry(entry, ['Will'])}") == [entry]
