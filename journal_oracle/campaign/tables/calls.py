"""What a cell can call for, in the notation of Obsidian's Dice Roller: `` `dice: …` ``."""

import re
from typing import NamedTuple

from journal_oracle.campaign.campaign import Campaign
from journal_oracle.campaign.note import Note
from journal_oracle.campaign.tables.catalog import find_table, starter_note
from journal_oracle.campaign.tables.table import Table
from journal_oracle.rules import notation

CALL = re.compile(r"`dice(?:[+-]|-mod)? ?: ?([^`]*)`", re.IGNORECASE)
_TABLE_CALL = re.compile(r"(?P<times>[^\[]*)(?P<link>\[\[.*\]\]) ?(?:\|(?P<column>.*))?")


class DiceCall(NamedTuple):
    """`2d6`"""

    dice: notation.Expression


class TableCall(NamedTuple):
    """`[[Note#^id]]`, `3[[Note#^id]]`, `1d4[[Note#^id]]` or `[[Note#^id]]|Column`"""

    table: Table
    times: notation.Expression
    column: str


class TagCall(NamedTuple):
    """`#tag`, for a link to one of the notes that carry it."""

    tag: str
    notes: list[Note]


Call = DiceCall | TableCall | TagCall


def read_call(campaign: Campaign, caller: Table, text: str) -> Call:
    """Raises RuleError for dice that cannot be read, and OracleError for a table that cannot be found."""
    text = text.strip()
    if call := _TABLE_CALL.fullmatch(text):
        table = find_table(campaign, call["link"], campaign.notes.get(caller.path) or starter_note())
        times = call["times"].strip().removesuffix("d") or "1"
        return TableCall(table, notation.parse(times), (call["column"] or "").strip())
    # What follows a bar tells Dice Roller how to display the result.
    text = text.partition("|")[0].strip()
    if text.startswith("#"):
        return TagCall(text[1:], _tagged(campaign, text[1:]))
    return DiceCall(notation.parse(text))


def _tagged(campaign: Campaign, tag: str) -> list[Note]:
    inline = re.compile(rf"(?<!\S)(?<!dice: )#{re.escape(tag)}(?![\w-])", re.IGNORECASE)

    def carries_it(note: Note) -> bool:
        if tag.lower() not in note.text.lower():
            return False
        declared = (word.lstrip("#").lower() for word in note.properties.words("tags"))
        return bool(inline.search(note.text)) or tag.lower() in declared

    return [note for note in campaign.in_order() if carries_it(note)]
