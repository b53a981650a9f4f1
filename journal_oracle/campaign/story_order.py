"""Which entries come later in the story than a place in a note."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from journal_oracle.campaign.campaign import Campaign
from journal_oracle.campaign.note_order import Order, chapter_key, order_of
from journal_oracle.campaign.skipping import natural_order
from journal_oracle.journal.names import name_key
from journal_oracle.journal.note import Note
from journal_oracle.sheets.posting import Posting

_SECTION_BREAK = re.compile(r"^(?:#{1,6} |[-*_]{3,} *$)", re.MULTILINE)
_MORE_LINES = re.compile(r"\n\s*\S")


class _OtherNote(NamedTuple):
    postings: list[Posting]
    order: Order


class StoryOrder:
    """The order of a campaign's entries, as seen from one of its notes."""

    def __init__(self, campaign: Campaign, note: Note) -> None:
        self._campaign, self._note = campaign, note

    def later_in_note(self, index: int) -> list[Posting]:
        """Returns the note's entries that come after `index`: the ones below, unless its newest are on top."""
        ledger, path, text = self._campaign.ledger, self._note.path, self._note.document.plain
        if ledger.last_places.get(path, 0) <= index:
            return []
        postings = ledger.postings_in(path)
        above = [posting for posting in postings if posting.start < index]
        below = [posting for posting in postings if posting.start > index]
        if not _has_newest_on_top(above, below):
            return below
        if _SECTION_BREAK.search(text, index):
            sitting = max((found.start() for found in _SECTION_BREAK.finditer(text, 0, index)), default=0)
            return [posting for posting in above if posting.start < sitting]
        # If each sitting runs downwards, nothing shows where this one began.
        runs_down = any(upper < lower for numbers in _numbers(below).values() for upper, lower in pairwise(numbers))
        return [] if runs_down else above

    def later_in_other_notes(self, index: int) -> Iterator[Posting]:
        """Yields the entries of other notes that come after `index`.

        Numbered names give a sure order. Of any others, the entries' own numbers say more than the alphabet does.
        """
        for other in self._others:
            if other.order is Order.LATER:
                yield from other.postings
                continue
            if other.order is Order.UNKNOWN and self._is_last_line(index):
                continue  # The player may have come back from a side note, to write on here.
            reached = {key: self._number_reached(key, index) for key in _numbers(other.postings)}
            newer = [each for each in other.postings if each.entry.number > (reached[_key(each)] or each.entry.number)]
            yield from newer
            if newer or (other.order is Order.PERHAPS_LATER and not any(reached.values())):
                # A note such as Characters.md may be written at any time, so whom it brings in is there for all.
                yield from (each for each in other.postings if not reached[_key(each)] and not each.starts_subject)

    def _is_last_line(self, index: int) -> bool:
        text = self._note.document.plain
        return _MORE_LINES.search(text, index) is None and "⚠" not in text[index:]

    def _number_reached(self, subject: str, index: int) -> int:
        """Returns the number of a subject's nearest entry in the note, above `index` if there is one. Else it is 0."""
        postings = self._campaign.ledger.postings_about(subject, self._note.path)
        nearest = next((each for each in reversed(postings) if each.start < index), postings[0] if postings else None)
        return nearest.entry.number if nearest else 0

    @cached_property
    def _others(self) -> list[_OtherNote]:
        """The notes that may hold later entries."""
        ledger, path = self._campaign.ledger, self._note.path
        # What a run has made for the notes before this one can be later only than entries that were here before.
        is_run_in_order = chapter_key(path) == natural_order(path)
        paths = ledger.played_in if is_run_in_order and path not in ledger.played_in else ledger.last_places.keys()
        orders = {other: order_of(other, seen_from=path) for other in paths - {path}}
        maybe_later = sorted((other for other, order in orders.items() if order is not Order.EARLIER), key=chapter_key)
        return [_OtherNote(ledger.postings_in(other), orders[other]) for other in maybe_later]


def _has_newest_on_top(above: Sequence[Posting], below: Sequence[Posting]) -> bool:
    """Whether a note's numbers run upwards around a place. One line that was put in later does not make them."""
    upper, lower = _numbers(above), _numbers(below)
    if any(min(upper[key]) < min(lower[key]) for key in upper.keys() & lower.keys()):
        return False
    return any(numbers[0] > numbers[-1] for numbers in lower.values())


def _numbers(postings: Sequence[Posting]) -> dict[str, list[int]]:
    """Returns each subject's numbers, in the order given."""
    numbers = defaultdict(list)
    for posting in postings:
        numbers[_key(posting)].append(posting.entry.number)
    return numbers


def _key(posting: Posting) -> str:
    return name_key(posting.entry.name)
