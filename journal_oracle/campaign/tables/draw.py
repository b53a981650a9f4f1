"""Rolling on a table, and on the tables and dice that its cells call for."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from journal_oracle.campaign.campaign import Campaign
from journal_oracle.campaign.tables.calls import Call, DiceCall, TableCall, TagCall, call_pattern, read_call
from journal_oracle.campaign.tables.catalog import link_to
from journal_oracle.campaign.tables.headers import read_header_dice
from journal_oracle.campaign.tables.table import KeyedRow, Table, row_for
from journal_oracle.dice import notation
from journal_oracle.dice.errors import RuleError
from journal_oracle.dice.rolling import Dice, roll_index
from journal_oracle.journal.note import Note
from journal_oracle.journal.problem import OracleError, Problem
from journal_oracle.journal.suggestions import message_of

MOST_DRAWS = 1000
DEEPEST = 20
_LONGEST_RESULT = 50_000
_LINE_BREAK = re.compile(r" ?<br ?/?> ?", re.IGNORECASE)
# Players put a zero-width space between two calls, to join their results into one word.
_JOINER = re.compile(r"&#8203(?:;|(?!\d))")
_POOL = r"(?:[1-9]\d{0,5}[dD]|d)(?:[1-9]\d{0,5}|%)"
_TERM = rf"(?:{_POOL}|\d{{1,6}})"
_DICE_IN_WORDS = re.compile(
    r"`[^`]*`|\[\[[^\]]*\]\]|\]\([^)]*\)|<[^<>]*>|https?://\S+"
    rf"|(?<![\w#/^-])(?P<dice>{_POOL}(?:k[hl]1)?(?: ?[+x×] ?{_TERM}|-{_TERM})*)(?![\w%]|[.,]\d)"
)
_PLACE_FOR_MODIFIER = re.compile(r"\+ ?(?:mod(?:ifier)?s?|stat|bonus)\b", re.IGNORECASE)

Modifier = notation.Expression | None


class Draw(NamedTuple):
    total: int
    text: str
    shown: str = ""  # Its dice, if anything was added to them.


class Drawer:
    """One directive's draws. `dice` roll what the player could not have foreseen: gaps and nested tables.

    `draws` are those that the directive has made already, which count towards the limit.
    """

    def __init__(self, campaign: Campaign, dice: Dice, fields: notation.Fields, draws: int = 0) -> None:
        self.gaps: list[int] = []
        self.draws = draws
        self._campaign, self._dice, self._fields = campaign, dice, fields
        self._length = 0
        self._calls: dict[tuple[Path, str], Call] = {}

    def draw(self, table: Table, dice: Dice, modifier: Modifier = None, used: set[int] | None = None) -> Draw:
        """Rolls on a table. `dice` make the first roll only. Raises OracleError or RuleError.

        With `used`, no row at those indexes comes up, and the one that does is added.
        """
        return self._draw([table], dice, modifier, used)

    def _draw(self, chain: list[Table], dice: Dice, modifier: Modifier = None, used: set[int] | None = None) -> Draw:
        """Draws from the last table of `chain`. Each of the others called for the next."""
        *callers, table = chain
        if table.fault:
            raise OracleError(table.fault)
        if any(table.is_same(caller) for caller in callers):
            raise OracleError(cycle_message(chain))
        if len(chain) > DEEPEST:
            raise OracleError(f"Tables nest over the limit of {DEEPEST} levels, from {chain[0].name}.")
        roll, row = self._roll(table, dice, modifier, used)
        texts = [(label, self._expand(cell, row, chain)) for label, cell in _labelled(table, row)]
        return roll._replace(text="; ".join(f"{label}: {text}" if label else text for label, text in texts if text))

    def _roll(self, table: Table, dice: Dice, modifier: Modifier, used: set[int] | None) -> tuple[Draw, KeyedRow]:
        """Returns the roll, with no text yet, and its row."""
        expression = dice_for(table, modifier, self._fields)
        is_modified = modifier is not None or bool(table.formula)
        self.draws = counted_draws(self.draws + 1, table.name)
        while True:
            total, shown = notation.roll(expression, dice)
            row = table.row_near(total) if is_modified else _row_at(table, total)
            dice = self._dice
            if row is None:
                self.gaps.append(total)
                self.draws = counted_draws(self.draws + 1, table.name)
            elif used is None or _is_new(table.rows.index(row), used):
                return Draw(total, "", shown if is_modified else ""), row
            elif not (table.is_lookup or is_modified):
                left = [index for index in range(len(table.rows)) if index not in used]
                expression = left[roll_index(dice, left)] + 1

    def _expand(self, cell: str, row: KeyedRow, chain: list[Table]) -> str:
        self._length += len(cell)
        if self._length > _LONGEST_RESULT:
            raise OracleError(f"The result is over the limit of {_LONGEST_RESULT:,} characters.")
        cell = _LINE_BREAK.sub(" / ", _JOINER.sub("", cell))
        table = chain[-1]
        try:
            cell = _DICE_IN_WORDS.sub(self._with_roll, cell)
            return call_pattern(table).sub(lambda call: self._answer(self._read(call[0], table), chain), cell)
        except (RuleError, OracleError) as error:
            raise OracleError(problem_in_row(table, row, error)) from None

    def _with_roll(self, found: re.Match[str]) -> str:
        """Returns `2d6` as `2d6 (7)`. Code and links stay as they are."""
        if not found["dice"]:
            return found[0]
        return f"{found[0]} ({notation.roll(notation.parse(found[0]), self._dice).total})"

    def _read(self, text: str, caller: Table) -> Call:
        key = (caller.path, text)
        if key not in self._calls:
            self._calls[key] = read_call(self._campaign, caller, text, self._fields)
        return self._calls[key]

    def _answer(self, call: Call, chain: list[Table]) -> str:
        match call:
            case DiceCall(dice):
                return str(notation.roll(dice, self._dice).total)
            case TableCall(table, times):
                count = notation.roll(times, self._dice).total
                return ", ".join(self._draw([*chain, table], self._dice).text for _ in range(count))
            case TagCall(tag, notes, times):
                if not notes:
                    return f"(a note tagged {tag}, of which there are none yet)"
                return ", ".join(self._links(notes, times))

    def _links(self, notes: list[Note], times: int) -> Iterator[str]:
        """Yields links to that many different notes, or to all if there are fewer."""
        left = list(notes)
        for _ in range(min(times, len(notes))):
            yield link_to(self._campaign, left.pop(roll_index(self._dice, left)))


def dice_for(table: Table, modifier: Modifier, fields: notation.Fields) -> notation.Expression:
    """Returns what is rolled on a table, with the fields of its header filled in and a modifier added."""
    dice, formula = table.dice, table.formula
    if formula:
        # A header such as `2d6 + modifier` leaves a place for the directive's.
        dice = read_header_dice(formula if modifier is None else _PLACE_FOR_MODIFIER.sub("", formula), fields)
    return dice if modifier is None else notation.plus(dice, modifier)


def counted_draws(draws: int, name: str) -> int:
    """Returns `draws`. Raises OracleError if that is more than one directive may make."""
    if draws > MOST_DRAWS:
        raise OracleError(f"This is over the limit of {MOST_DRAWS:,} table draws, in {name}.")
    return draws


def _is_new(index: int, used: set[int]) -> bool:
    """Adds a row to those `used`, and returns whether it was not among them."""
    is_new = index not in used
    used.add(index)
    return is_new


def _row_at(table: Table, total: int) -> KeyedRow | None:
    return row_for(table.rows, total) if table.is_lookup else table.rows[total - 1]


def cycle_message(chain: Sequence[Table]) -> str:
    return f"These tables draw from each other in a cycle: {' > '.join(table.name for table in chain)}."


def problem_in_row(table: Table, row: KeyedRow, error: Exception) -> Problem:
    """Returns an error as a problem of that row. An error that already knows its place keeps it."""
    known = error.problem if isinstance(error, OracleError) else None
    return known or Problem(table.path, row.line, message_of(error))


def _labelled(table: Table, row: KeyedRow) -> list[tuple[str, str]]:
    """Returns each cell with its label. A lone cell needs none."""
    if len(row.cells) == 1:
        return [("", row.cells[0])]
    return list(zip(table.labels, row.cells, strict=False))
