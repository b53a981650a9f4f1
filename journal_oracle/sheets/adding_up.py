"""Whether a `!reconcile` still holds: its sheet is the sum of the entries before it, or it has their checksum."""

import json
import zlib
from collections.abc import Sequence

from journal_oracle.journal.changes import Change
from journal_oracle.sheets.posting import UNDONE, Posting
from journal_oracle.sheets.schema import Schema
from journal_oracle.sheets.sheet import Sheet, Value
from journal_oracle.sheets.starts import Start

_LIST_FIELDS = ("disabled",)  # Format 1 holds these as words, with semicolons between.


def add_up(start: Start | None, postings: Sequence[Posting], schema: Schema) -> Sheet:
    """Returns the start plus the difference that each of `postings` made. They are distinct, and in number order."""
    sheet = Sheet(start.values if start else {})
    seen_negative = {key for key, value in sheet.items() if _is_negative(value)}
    for posting in postings:
        if posting.reconciles:
            # It made no difference of its own, but play went on from inside the limits.
            sheet = bounded(sheet, seen_negative, schema)
            continue
        before = schema.completed(sheet)
        for change in posting.changes:
            key = schema.key_of(change.field)
            had = sheet.get(key) if change.is_of_list else before.get(key)
            value = change.applied_to(had) if posting.starts_subject else merged(key, had, change, schema)
            if _is_negative(change.new):
                seen_negative.add(key)
            sheet = sheet.updated({key: value})
    return bounded(sheet, seen_negative, schema)


def as_written(sheet: Sheet, changes: Sequence[Change], schema: Schema) -> Sheet:
    """Returns the sheet with the new value of each change, whatever it stood at."""
    for change in changes:
        key = schema.key_of(change.field)
        sheet = sheet.updated({key: change.applied_to(sheet.get(key))})
    return sheet


def checksum_of(start: Start | None, postings: Sequence[Posting], schema: Schema) -> int:
    """Returns a number that changes with any of these entries, and with the start of any field that they change."""
    keys = sorted({schema.key_of(change.field) for posting in postings for change in posting.changes})
    starts = [start.values.get(key) for key in keys] if start else []
    entries = [(posting.entry.number, posting.entry.changes, bool(posting.hidden)) for posting in postings]
    return zlib.crc32(json.dumps([starts, entries]).encode()) % 100_000


def merged(key: str, had: Value | None, change: Change, schema: Schema) -> Value | None:
    """Returns what a change makes of a field that may have stood at something other than its old value."""
    _, old, new = change
    if change.is_of_list or had == old:
        return change.applied_to(had)
    if key in _LIST_FIELDS:
        removed = set(_items(old)) - set(_items(new))
        items = dict.fromkeys(item for item in _items(had) + _items(new) if item not in removed)
        return "; ".join(items) or None
    if not (isinstance(had, int) and isinstance(new, int)) or key == UNDONE:
        return new
    if isinstance(old, int):
        return had + new - old
    # Two finds of gold add up. Two first values of a game's field, or of a maximum, do not.
    is_amount = old is None and key not in schema.fields and not key.startswith(("max_", "min_"))
    return had + new if is_amount else new


def bounded(sheet: Sheet, may_be_negative: set[str], schema: Schema) -> Sheet:
    """Returns the sheet with each number inside its limits."""
    overspent = [key for key in sheet if _is_negative(sheet[key]) and key not in may_be_negative]
    sheet = sheet.updated({key: 0 for key in overspent if key not in schema.fields and f"min_{key}" not in sheet})
    filled, segments = sheet.get("filled"), sheet.get("segments")
    if isinstance(filled, int) and isinstance(segments, int):
        sheet = sheet.updated({"filled": min(filled, segments)})
    return schema.clamped(schema.completed(sheet))


def _items(value: Value | None) -> list[str]:
    return [item.strip() for item in str(value or "").split(";") if item.strip()]


def _is_negative(value: Value | None) -> bool:
    return isinstance(value, int) and value < 0
