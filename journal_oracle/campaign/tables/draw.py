"""Rolling on a table, and on the tables and dice that its cells call for."""

import re
from typing import NamedTuple

from journal_oracle.campaign.campaign import Campaign
from journal_oracle.campaign.problem import OracleError, Problem
from journal_oracle.campaign.tables.catalog import find_table, starter_note
from journal_oracle.campaign.tables.table import KeyedRow, Table, row_for
from journal_oracle.rules import notation
from journal_oracle.rules.dice import Dice, RuleError

MOST_DRAWS = 1000
DEEPEST = 20
_LONGEST_RESULT = 50_000
_CALL = re.compile(r"`dice(?:[+-]|-mod)? ?: ?([^`]*)`", re.IGNORECASE)
_TABLE_CALL = re.compile(r"(?:(\d{1,6})d?)? ?(\[\[.*\]\])(?:\|(.*))?")
_LINE_BREAK = re.compile(r"\s*<br ?/?>\s*", re.IGNORECASE)


class Draw(NamedTuple):
    total: int
    text: str


class Drawer:
    """One directive's draws. `dice` roll what the player could not have foreseen: gaps and nested tables."""

    def __init__(self, campaign: Campaign, dice: Dice) -> None:
        self.gaps: list[int] = []
        self._campaign, self._dice = campaign, dice
        self._draws = self._length = 0
        self._found: dict[tuple[str, object], Table] = {}

    def draw(self, table: Table, dice: Dice) -> Draw:
        return self._draw(table, dice, [], "")

    def _draw(self, table: Table, dice: Dice, chain: list[Table], column: str) -> Draw:
        if table.fault:
            raise OracleError(table.fault)
        if any(table is other for other in chain):
            names = " > ".join(other.name for other in [*chain, table])
            raise OracleError(f"These tables draw from each other in a cycle: {names}.")
        if len(chain) >= DEEPEST:
            raise OracleError(f"Tables nest over the limit of {DEEPEST} levels, from {chain[0].name}.")
        total, row = self._roll(table, dice)
        columns = list(zip(table.labels or [""], row.cells, strict=False))
        columns = [pair for pair in columns if pair[0].casefold() == column.casefold() != ""] or columns
        parts = []
        for label, cell in columns:
            self._length += len(cell)
            if self._length > _LONGEST_RESULT:
                raise OracleError(f"The result is over the limit of {_LONGEST_RESULT:,} characters.")
            text = _CALL.sub(lambda call: self._call(call[1].strip(), row, [*chain, table]), cell)
            if text := _LINE_BREAK.sub(" / ", text):
                parts.append(f"{label}: {text}" if label and len(columns) > 1 else text)
        return Draw(total, "; ".join(parts))

    def _roll(self, table: Table, dice: Dice) -> tuple[int, KeyedRow]:
        while True:
            self._draws += 1
            if self._draws > MOST_DRAWS:
                raise OracleError(f"This is over the limit of {MOST_DRAWS:,} table draws, in {table.name}.")
            if not table.is_lookup:
                total = dice.roll(1, len(table.rows))[0]
                return total, table.rows[total - 1]
            total = notation.roll(table.dice, dice).total
            if row := row_for(table.rows, total):
                return total, row
            self.gaps.append(total)
            dice = self._dice

    def _call(self, call: str, row: KeyedRow, chain: list[Table]) -> str:
        if call.startswith("#"):
            return self._tagged_note(call[1:].partition("|")[0].strip())
        reference = _TABLE_CALL.fullmatch(call)
        try:
            if not reference:
                return str(notation.roll(notation.parse(call.partition("|")[0]), self._dice).total)
            table = self._table(reference[2], chain[-1])
        except (RuleError, OracleError) as error:
            raise OracleError(
                getattr(error, "problem", None) or Problem(chain[-1].path, row.line, str(error))
            ) from None
        column = (reference[3] or "").strip()
        return ", ".join(self._draw(table, self._dice, chain, column).text for _ in range(int(reference[1] or 1)))

    def _table(self, link: str, caller: Table) -> Table:
        key = (link, caller.path)
        if key not in self._found:
            here = self._campaign.notes.get(caller.path) or starter_note()
            self._found[key] = find_table(self._campaign, link, here)
        return self._found[key]

    def _tagged_note(self, tag: str) -> str:
        """Dice Roller's `#tag` draws one of the notes that carry it."""
        inline = re.compile(rf"(?<!\S)(?<!dice: )#{re.escape(tag)}(?![\w-])", re.IGNORECASE)
        tagged = [
            note
            for note in self._campaign.in_order()
            if tag.lower() in note.text.lower()
            and (
                inline.search(note.text)
                or tag.lower() in [word.lstrip("#").lower() for word in note.properties.words("tags")]
            )
        ]
        if not tagged:
            return f"(a note tagged {tag}, of which there are none yet)"
        return f"[[{tagged[self._dice.roll(1, len(tagged))[0] - 1].path.stem}]]"


def reference_problems(campaign: Campaign, table: Table) -> list[Problem]:
    """The cells that call for a table which is not there."""
    problems = []
    for row in table.rows:
        for call in _CALL.findall(" ".join(row.cells)):
            try:
                if reference := _TABLE_CALL.fullmatch(call.strip()):
                    find_table(campaign, reference[2], campaign.notes.get(table.path))
            except OracleError as error:
                problems.append(error.problem or Problem(table.path, row.line, str(error)))
    return problems
