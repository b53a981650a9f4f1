"""What the names of two notes say of their order in the story."""

import re
from enum import Enum, auto
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from journal_oracle.campaign.skipping import natural_order
from journal_oracle.journal.names import NUMBER_WORDS

OPENING = re.compile(r"[\W\d_]*(prologue|prelude|preface|foreword|intro(duction)?)\b", re.IGNORECASE)

# Left for `re` to compile, since most commands never compare two names.
_COUNTING = {"zero": 0} | NUMBER_WORDS
_NUMBER_WORD = rf"(?<=[ _-])(?:{'|'.join(_COUNTING)})\b"
_YEAR_LAST = r"(?<!\d)(\d\d?)([-._ ])(\d\d?)\2(\d{4})(?!\d)"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:r?uary|ch|il|e|y|ust|t|tember|ober|ember)?"
_DAY_OF_MONTH = rf"\b\d\d?(?:st|nd|rd|th|\.)?[ -]{_MONTH}\b|\b{_MONTH}[ -]\d"
_MONTHS = 12


class Order(Enum):
    """Where another note stands."""

    EARLIER = auto()
    LATER = auto()
    PERHAPS_LATER = auto()  # By the alphabet alone.
    UNKNOWN = auto()


class _Name(NamedTuple):
    key: list[list[str | int]]
    has_number: bool
    is_opening: bool
    is_unclear_date: bool


def order_of(other: Path, *, seen_from: Path) -> Order:
    """Returns whether the note `other` comes before or after the note `seen_from`, as far as their names tell."""
    there, here = _read(other), _read(seen_from)
    if there.is_unclear_date or here.is_unclear_date:
        return Order.UNKNOWN
    opens_chapters = (here.is_opening and there.has_number) or (there.is_opening and here.has_number)
    if _first_differ_in_number(here, there) or (opens_chapters and other.parent == seen_from.parent):
        return Order.LATER if there.key > here.key else Order.EARLIER
    # That `Notes` sorts after `Chapter 1` says nothing.
    is_later = there.key > here.key and (there.has_number or not here.has_number)
    return Order.PERHAPS_LATER if is_later else Order.UNKNOWN


def chapter_key(path: Path) -> list[list[str | int]]:
    """Returns a key that sorts a prologue first, `Two` before `Four`, and dates by their time."""
    return _read(path).key


@lru_cache(maxsize=2**14)
def _read(path: Path) -> _Name:
    name = re.sub(_NUMBER_WORD, lambda word: str(_COUNTING[word[0]]), path.name.casefold())
    name = re.sub(_YEAR_LAST, _year_first, name)
    has_number = any(map(str.isdecimal, name))
    is_opening = not has_number and bool(OPENING.match(name))
    is_unclear_date = bool(re.search(_YEAR_LAST, name) or re.search(_DAY_OF_MONTH, name))
    return _Name(natural_order(path.parent / ("0" if is_opening else name)), has_number, is_opening, is_unclear_date)


def _year_first(date: re.Match[str]) -> str:
    """Returns a date as year, month and day, or as it is if day and month cannot be told apart."""
    first, mark, second, year = date.groups()
    if mark == "." or int(first) > _MONTHS:
        return f"{year}-{second}-{first}"
    return f"{year}-{first}-{second}" if int(second) > _MONTHS else date[0]


def _first_differ_in_number(one: _Name, other: _Name) -> bool:
    for one_part, other_part in zip(one.key, other.key, strict=False):
        for one_piece, other_piece in zip(one_part, other_part, strict=False):
            if one_piece != other_piece:
                return isinstance(one_piece, int)
    return False
