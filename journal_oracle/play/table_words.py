"""The words of a draw: which table or list, which column, how many times, and what is added to the roll."""

import re

from journal_oracle.campaign.tables.catalog import find_table, tables_fitting
from journal_oracle.campaign.tables.columns import only_column
from journal_oracle.campaign.tables.draw import MOST_DRAWS, Modifier
from journal_oracle.campaign.tables.table import Table
from journal_oracle.dice import notation
from journal_oracle.dice.errors import RuleError
from journal_oracle.journal.changes import Items
from journal_oracle.journal.names import unwrapped
from journal_oracle.journal.note import CHARACTER
from journal_oracle.journal.problem import OracleError
from journal_oracle.play.amounts import formula_end, require_between
from journal_oracle.play.sheet_numbers import HAS_DICE, fields_of
from journal_oracle.play.story import THREADS
from journal_oracle.play.story_tables import story_table, table_of
from journal_oracle.play.turn import Turn
from journal_oracle.play.words import Words
from journal_oracle.sheets.sheet import label_of

_TIMES = re.compile(r"[x×](?P<after>\d.*|d\d.*|\(.*)?|(?P<before>\d{1,9})[x×]")
_COLUMN = re.compile(r"(?P<name>(?:\[\[.*?\]\]|\"[^\"]*\"|[^|\[\"])+?) ?\\?\| ?(?P<column>.+)")


def take_times(turn: Turn) -> notation.Expression:
    """Takes `x3`, `3x`, `x 3`, `x1d4` or `x(level)`, and otherwise returns 1."""
    words = turn.words
    for index, token in enumerate(words.tokens):
        match = _TIMES.fullmatch(token.word)
        if match and (text := _take_count(words, index, match)):
            times = notation.parse(text, fields_of(turn))
            if isinstance(times, int) and not 1 <= times <= MOST_DRAWS:
                raise RuleError(f"A directive makes from 1 to the limit of {MOST_DRAWS:,} table draws, not {times:,}.")
            require_between(times, 1, MOST_DRAWS, "The limit for table draws")
            return times
    return 1


def most_times(times: notation.Expression) -> int:
    """Returns the highest count that `times` can come to, or 0 if it has no limit."""
    extremes = notation.bounds(times)
    return extremes[1] if extremes else 0


def _take_count(words: Words, index: int, match: re.Match[str]) -> str:
    """Takes the count that the `x` at `index` belongs to. In `x2 +1` the 1 is no part of it, but in `x1d4+1` it is."""
    start = index if match["after"] or match["before"] else index + 1
    first = words.text_of(start, start + 1).strip("xX×")
    if first.isdecimal():
        words.take_span(index, start + 1)
        return first
    if not (HAS_DICE.match(first.lstrip("0123456789")) or first.startswith("(")):
        return ""
    end = formula_end(words.tokens, start)
    # A sign behind a space opens the modifier.
    spaced = (place for place in range(start + 1, end) if words.tokens[place].start > words.tokens[place - 1].end)
    return words.take_span(index, end if "(" in first else next(spaced, end)).lstrip("xX× ")


def take_table(turn: Turn, name: str = "") -> tuple[Table, Modifier]:
    """Takes all that is left: a table's name, unless `name` gives it, and any modifier behind that."""
    words = Words(f"{name} {turn.words.take_rest()}")
    whole = words.text_of()
    if not whole:
        raise RuleError('Which table? Try "!table Spark". "journal-oracle tables" lists them all.')
    signs = [index for index, token in enumerate(words.tokens) if index and token.word.startswith(("+", "-"))]
    if signs and not _is_whole_name(turn, whole):
        for index in signs:
            before, modifier = words.text_of(0, index), words.text_of(index)
            if name or tables_fitting(turn.campaign, _split_column(before)[0], turn.context.note):
                return named_table(turn, before), notation.parse(modifier, fields_of(turn))
    if name and whole != name:
        turn.words = Words(words.text_of(1))
    return named_table(turn, name or whole), None


def _is_whole_name(turn: Turn, name: str) -> bool:
    """Whether a table is called just that, sign and all, as in `Swords +1`."""
    fitting = tables_fitting(turn.campaign, name, turn.context.note)
    return any(name.casefold() in table.name.casefold() for table in fitting)


def _split_column(text: str) -> tuple[str, str]:
    found = _COLUMN.fullmatch(text)
    name, column = (found["name"], unwrapped(found["column"])) if found else (text, "")
    return name if name.startswith("[[") else unwrapped(name), column


def named_table(turn: Turn, text: str) -> Table:
    """Returns the table that `Fate` or `Fate|Likely` means, or else a list on a sheet. Raises OracleError."""
    name, column = _split_column(text)
    try:
        table = _story_table(turn, name) or find_table(turn.campaign, name, turn.context.note)
    except OracleError:
        items = None if tables_fitting(turn.campaign, name, turn.context.note) else items_on_sheet(turn, name)
        if items is None:
            raise
        if not items:
            raise RuleError(f"{label_of(name)} is empty.") from None
        table = table_of(label_of(name), items)
    return only_column(table, column) if column else table


def _story_table(turn: Turn, name: str) -> Table | None:
    table = story_table(turn.campaign, name)
    if table and not table.rows and not table.grid.line:
        example = "!thread Find the ferryman" if table.name == THREADS else "!npc Corvin, the harbour master"
        raise RuleError(f'There are no {table.name.lower()} to draw from. Add one, as in "{example}".')
    return table


def items_on_sheet(turn: Turn, label: str) -> Items | None:
    """Returns the list of that name on the sheet of whoever acts, if there is one."""
    if not any(account.has(label) for account in turn.campaign.ledger.of_kind(CHARACTER)):
        return None
    actor = turn.holder(lambda account: account.has(label))
    items = actor.sheet.get(actor.schema.key_of(label), ()) if actor else None
    return items if isinstance(items, tuple) else None
