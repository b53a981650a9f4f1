"""Whether a change to one note could lift a notice in another."""

import re

from journal_oracle.campaign.note import Note

# An entry, a table row, a block id, a heading or its underline, or a list item.
_SHEET_OR_TABLE = re.compile(r"[·|^]|^[\s>]*(?:[#=+*-]|\d+[.)])")


def touches_sheets_or_tables(old: Note | None, new: Note | None) -> bool:
    if old is None or new is None:
        return old is not new
    if old.text == new.text:
        return False
    if old.fault or new.fault or old.text[: old.document.body_start] != new.text[: new.document.body_start]:
        return True
    lines = set(old.document.plain.split("\n")) ^ set(new.document.plain.split("\n"))
    return any(map(_SHEET_OR_TABLE.search, lines))
