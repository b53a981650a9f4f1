"""The numbered changes to a sheet: `Sam #7: Grit 6 → 3, Will +0 → -1.`"""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from journal_oracle.journal.document import Document
from journal_oracle.journal.inert import inert, unescaped
from journal_oracle.journal.passages import Passage

_WORD = r"[^\W\d_][\w'’-]*+"
_VALUE = rf"""\\?[+−–-]?\d{{1,12}}+|["“][^"“”]*+["”]|{_WORD}"""
_HEAD = re.compile(r"·\s++([^·→]{1,300}?)(?<!\s)\s++\\?#(\d{1,9}):\s")
_CHANGE = re.compile(
    rf"""\s*+(?P<field>[^\W\d_][^,."“→·]{{0,120}}?)(?<!\s)\s++(?P<old>{_VALUE})\s*+(?:→|-\\?>)\s*+(?P<new>{_VALUE})
    (?:(?P<more>\s*,)|\\?\.(?!\d)|(?=[ ]*+(?:\n|\Z)))""",
    re.VERBOSE,
)
# Markup that formatters respell, which would change the value that is read back.
_RESPELT = str.maketrans({'"': "'", "“": "'", "”": "'", "*": "∗", "_": " ", "\\": "/", "|": "¦", "~": "∼"})


class Change(NamedTuple):
    field: str
    old: int | str | None
    new: int | str | None


class Entry(NamedTuple):
    name: str
    number: int
    changes: tuple[Change, ...]  # Empty for an entry that cannot be read.


class FoundEntry(NamedTuple):
    entry: Entry
    start: int
    end: int


def storable(words: str) -> str:
    """`words` as an entry can hold them: they read back the same, also after a formatter."""
    return inert(inert(words).translate(_RESPELT)).replace('"', "'")


def write_entry(entry: Entry, signed: Collection[str] = ()) -> str:
    """The fields in `signed` show a plus."""
    changes = (
        f"{field} {_written(old, field in signed)} → {_written(new, field in signed)}"
        for field, old, new in entry.changes
    )
    return f"{inert(entry.name)} #{entry.number}: {', '.join(changes)}."


def find_entries(document: Document) -> list[FoundEntry]:
    if "·" not in document.text or not re.search(r"#\d+:", document.text):
        return []
    return [found for passage in document.passages if "·" in passage.bare for found in entries_in(passage)]


def entries_in(passage: Passage, start: int = 0, end: int | None = None) -> Iterator[FoundEntry]:
    for head in _HEAD.finditer(passage.text, start, len(passage.text) if end is None else end):
        if passage.bare[head.start()] == "·":
            changes, stop = _read_changes(passage.text, head.end())
            entry = Entry(unescaped(head[1]), int(head[2]), changes)
            yield FoundEntry(entry, passage.start + head.start(1), passage.start + stop)


def _read_changes(text: str, start: int) -> tuple[tuple[Change, ...], int]:
    changes, position = [], start
    while match := _CHANGE.match(text, position):
        changes.append(Change(unescaped(match["field"]), _read(match["old"]), _read(match["new"])))
        position = match.end()
        if not match["more"]:
            return tuple(changes), position
    return (), start


def _read(value: str) -> int | str | None:
    if value[0] in '"“':
        return unescaped(value[1:-1])
    if value[0].isalnum() and not value[0].isdecimal():
        return None if value.lower() == "none" else value
    return int(value.lstrip("\\").replace("−", "-").replace("–", "-"))


def _written(value: int | str | None, signed: bool) -> str:
    if value is None:
        return "none"
    if isinstance(value, int):
        return f"{value:+}" if signed else str(value)
    words = storable(value)
    return words if re.fullmatch(_WORD, words) and words.lower() != "none" else f'"{words}"'
