"""Telling which entries with one number are surely one piece of play, as when an answer is pasted into a summary."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from journal_oracle.journal.rolls import Roll, prose_after, prose_before, roll_at
from journal_oracle.sheets.posting import Posting

# Twice in a row, these do what they do once. So it does not matter whether two equal ones are one.
_SETTING_VERBS = {"set", "character", "foe", "clock", "thread", "npc", "close", "shuffle", "undo"}
_SETTING_HEADLINES = {"Rested", "Stabilized", "Out of the game"}


class _Placed(NamedTuple):
    posting: Posting
    roll: Roll


def without_copies(postings: Iterable[Posting]) -> list[Posting]:
    """Returns `postings` in number order, with one of each that is surely there twice."""
    distinct: list[Posting] = []
    follows_clash = False
    for _, group in groupby(sorted(postings, key=_number), _number):
        namesakes = list(group)
        kept = namesakes if len(namesakes) == 1 else _distinct(namesakes, follows_clash)
        follows_clash = len(kept) > 1
        distinct += kept
    return distinct


def _number(posting: Posting) -> int:
    return posting.entry.number


def _distinct(postings: list[Posting], follows_clash: bool) -> list[Posting]:
    placed = [_Placed(posting, roll_at(posting.note.document, posting.start)) for posting in postings]
    # One that counts goes before a hidden copy, and a whole one before a part.
    placed.sort(key=lambda each: (each.posting.hidden is not None, -len(each.roll.letters)))
    kept: list[_Placed] = []
    for each in placed:
        if not any(_is_copy(each, other, follows_clash) for other in kept):
            kept.append(each)
    # Their words give the order, so that no file name decides.
    kept.sort(key=lambda each: (each.posting.reconciles, repr(each.posting.entry.changes), each.roll.letters))
    return [each.posting for each in kept]


def _is_copy(one: _Placed, other: _Placed, follows_clash: bool) -> bool:
    """Whether two entries with one number cannot be the play of two devices, or it makes no difference if they are."""
    roll, other_roll = one.roll, other.roll
    if one.posting.entry.changes != other.posting.entry.changes:
        return False
    if one.posting.reconciles:
        return True
    if not (roll.letters.endswith(other_roll.letters) or other_roll.letters.endswith(roll.letters)):
        return False
    lacks_directive = not (roll.verb and other_roll.verb)
    if lacks_directive or roll.has_dice:
        return True
    only_sets = roll.verb in _SETTING_VERBS or roll.headline in _SETTING_HEADLINES
    return (only_sets and not follows_clash) or _stand_in_the_same_prose(one, other)


def _stand_in_the_same_prose(one: _Placed, other: _Placed) -> bool:
    """Whether a passage was copied from one note into another. In one note, a merge puts both sides below one prose."""
    if one.posting.note.path == other.posting.note.path:
        return False
    here, there = (one.posting.note.document, one.roll.start), (other.posting.note.document, other.roll.start)
    prose = prose_before(*here)
    if not prose or prose != prose_before(*there):
        return False
    # Two notes from one template begin alike, and go on differently.
    return all(word == twin for word, twin in zip(prose_after(*here), prose_after(*there), strict=False))
