import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from journal_oracle.disk.storage._overwrite import is_cut_short
from journal_oracle.journal.edits import shared_length
from tests.disk.storage.support import AFTER, BEFORE

texts = st.text("ab", max_size=12).map(str.encode)


@settings(derandomize=True)
@given(texts, texts, texts)
def test_shared_length_is_that_of_the_longest_common_start(start, one, other):
    before, after = start + one, start + other
    length = shared_length(before, after)
    assert before[:length] == after[:length]
    assert length == min(len(before), len(after)) or before[length] != after[length]


@pytest.mark.parametrize(("before", "after"), [(BEFORE, AFTER), (AFTER, BEFORE)], ids=["grows", "shrinks"])
def test_a_cut_at_any_byte_is_recognised(before, after):
    grown = before + after[len(before) :]
    states = {grown[:size] for size in range(len(before), len(grown))}
    states |= {after[:cut] + grown[cut:] for cut in range(len(after) + 1)}
    assert all(is_cut_short(state, before, after, mid_write=True) for state in states - {before, after})


def test_any_mix_of_sectors_after_a_power_cut_is_recognised():
    choices = [
        [version[start : start + 512] for version in (BEFORE.ljust(len(AFTER), b"\0"), AFTER)]
        for start in range(0, len(AFTER), 512)
    ]
    states = {b"".join(sectors) for sectors in itertools.product(*choices)} - {AFTER}
    assert len(states) > 10
    assert all(is_cut_short(state, BEFORE, AFTER, mid_write=False) for state in states)


@settings(derandomize=True, max_examples=300)
@given(
    st.sampled_from([BEFORE, AFTER]),
    st.integers(0, len(AFTER)),
    st.integers(0, 60),
    st.text("xyz#", max_size=40).map(str.encode),
    st.booleans(),
)
def test_a_players_edit_is_not_taken_for_a_cut(version, at, deleted, typed, mid_write):
    saved = version[:at] + typed + version[at + deleted :]
    assert not is_cut_short(saved, BEFORE, AFTER, mid_write=mid_write)


def test_trimming_or_correcting_a_finished_answer_is_not_taken_for_a_cut():
    assert not is_cut_short(b"?? A? **Yes**", b"?? A?", b"?? A? **Yes** (5, 3)", mid_write=False)
    assert not is_cut_short(b"Grit 3, Will 1", b"Grit 6, Will 1", b"Grit 3, Will 0", mid_write=False)
