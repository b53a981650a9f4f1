"""Parting entries whose numbers clash into the sides that played them, one for each device."""

from collections.abc import Sequence
from itertools import groupby, product
from typing import NamedTuple

from journal_oracle.sheets.posting import Posting

Side = list[Posting]


class Fork(NamedTuple):
    shared: Side  # What all sides had played before they parted.
    sides: list[Side]


def fork_of(postings: Sequence[Posting]) -> Fork:
    """Returns the sides of `postings`, which are distinct and in number order. Each side keeps that order."""
    fork = Fork([], [])
    for _, group in groupby(postings, lambda posting: posting.entry.number):
        namesakes = list(group)
        if len(namesakes) == 1 and not fork.sides:
            fork.shared.extend(namesakes)
        else:
            _deal(namesakes, fork.sides)
    return fork


def _deal(namesakes: list[Posting], sides: list[Side]) -> None:
    """Adds each entry to the side that it follows on from best, or else as a new side."""
    pairs = product(range(len(sides)), range(len(namesakes)))
    best_first = sorted(pairs, key=lambda pair: _fit(sides[pair[0]][-1], namesakes[pair[1]]), reverse=True)
    dealt: dict[int, int] = {}
    for side, namesake in best_first:
        if namesake not in dealt and side not in dealt.values():
            dealt[namesake] = side
    for index, posting in enumerate(namesakes):
        if index in dealt:
            sides[dealt[index]].append(posting)
        else:
            sides.append([posting])


def _fit(last: Posting, posting: Posting) -> tuple[bool, bool, int, int]:
    """Returns a key that is highest for the entry that `posting` most likely came next after."""
    left_at = {change.field: change.new for change in last.changes if not change.is_of_list}
    follows_on = all(left_at.get(change.field, change.old) == change.old for change in posting.changes)
    is_below = last.note.path == posting.note.path and last.start < posting.start
    return follows_on, is_below, last.entry.number, last.start - posting.start if is_below else 0
