"""Reading a Markdown table or list as something to roll on."""

import re
from functools import lru_cache
from itertools import product
from math import prod
from pathlib import Path

from journal_oracle.campaign.tables.headers import read_header_dice, split_digits
from journal_oracle.campaign.tables.keys import KeyColumn, is_blank, with_top_face
from journal_oracle.campaign.tables.layout import keyed_shape
from journal_oracle.campaign.tables.shapes import Shape, unfolded, with_true_header
from journal_oracle.campaign.tables.table import InDoubt, KeyedRow, Places, Table, coverage_problems, not_a_key
from journal_oracle.dice import notation
from journal_oracle.dice.errors import RuleError
from journal_oracle.dice.notation.expression import DiceTerm, has_field
from journal_oracle.dice.spans import Span, read_spans
from journal_oracle.journal.grids import Grid, Row
from journal_oracle.journal.problem import Problem

_CUT_LINK = re.compile(r"\[\[[^\][]+$")
_CUT_CALL = re.compile(r"`dice ?:[^`]*$", re.IGNORECASE)
_MOST_COMBINATIONS = 10_000


def read_table(path: Path, grid: Grid) -> Table:
    """Reads a table by its keys. With none, each row is as likely as another."""
    shape = with_true_header(Shape(grid.header, [row for row in grid.rows if any(row.cells)]), grid.line)
    table = even_table(path, grid, shape)
    if table.fault:
        return table
    try:
        keyed = keyed_shape(grid, shape)
        if keyed:
            table = _lookup_table(table, keyed)
        elif (whole := unfolded(shape)) is not shape:
            table = even_table(path, grid, whole)
    except InDoubt as doubt:
        return table._replace(fault=Problem(path, grid.line, str(doubt)), is_in_doubt=True)
    except RuleError as error:
        fault = Problem(path, grid.line, f"The table's dice cannot be read. {error}")
        return table._replace(fault=fault, is_lookup=True)
    if grid.header and not table.fault:
        return table._replace(fault=_cut_link(path, shape.rows))
    return table


def even_table(path: Path, grid: Grid, shape: Shape) -> Table:
    """Returns a table on which each row is as likely as another."""
    rows = [KeyedRow(row.line, (Span(key, key),), row.cells) for key, row in enumerate(shape.rows, 1)]
    fault = None if rows else Problem(path, grid.line, "This table has no rows left to draw.")
    return Table(path, grid, DiceTerm(1, len(rows) or 1, has_every_face=True), shape.header, rows, False, fault)


def _lookup_table(table: Table, shape: Shape) -> Table:
    """Returns `table` with the dice and the keys in the first column of `shape`. Raises RuleError."""
    formulas = split_digits(shape.header[0])
    digits = [read_header_dice(formula, None if formulas[1:] else notation.any_field) for formula in formulas]
    dice = _as_digits(digits) if len(digits) > 1 else digits[0]
    extremes = notation.bounds(dice)
    starts_above_zero = extremes is None or extremes[0] > 0
    places = tuple(zip(map(_faces, digits), _place_values(digits), strict=True)) if digits[1:] else ()
    rows, keyless = [], []
    for row in shape.rows:
        key, *cells = row.cells
        is_digits = places and ";" in key
        spans = _digit_spans(key, places) if is_digits else read_spans(key, zeros_are_100=starts_above_zero)
        if spans:
            rows.append(KeyedRow(row.line, spans, cells))
        else:
            keyless.append(row)
    if extremes and starts_above_zero:
        keys = with_top_face([row.spans for row in rows], extremes[1])
        rows = [row if key == row.spans else row._replace(spans=key) for row, key in zip(rows, keys, strict=True)]
    table = table._replace(
        dice=_as_keyed(dice, shape), labels=shape.header[1:], rows=rows, is_lookup=True, places=places
    )
    if has_field(dice):
        table = table._replace(formula=shape.header[0])
    return table._replace(fault=_keyless_fault(table, keyless))


def _as_keyed(dice: notation.Expression, shape: Shape) -> notation.Expression:
    """Returns the dice that the keys show were meant, where a header has two meanings."""
    if not isinstance(dice, DiceTerm):
        return dice
    if dice.digits and dice.count == 1:
        spans = shape.keys(0).spans
        if spans and (spans[0].low, spans[-1].high) == (1, dice.sides):
            return dice._replace(has_every_face=True)
    elif dice == DiceTerm(dice.count, 6) and 1 < dice.count < 5:
        digit_dice = f"d{'6' * dice.count}"
        if shape.keys(0).dice == digit_dice:
            return notation.parse(digit_dice)
    return dice


def _keyless_fault(table: Table, keyless: list[Row]) -> Problem | None:
    """Returns why the rows with no key cannot just be skipped, if they cannot."""
    worded = [row for row in keyless if not is_blank(row.cells[0])]
    # Words where a key should be are a slip if a roll is left over, and a second table if rolls come twice.
    if worded and (not table.rows or coverage_problems(table.path, 0, table.rows, table.totals())):
        return Problem(table.path, worded[0].line, not_a_key(worded[0].cells[0]))
    # They may be a second roll under the first, of which only the top row would ever come up.
    has_second_roll = len(keyless) > 1 and KeyColumn(row.cells[1] for row in keyless if row.cells[1:]).is_mostly_keys
    if keyless and (has_second_roll or not table.rows):
        return Problem(table.path, keyless[0].line, "This row has no roll. Give every row one, such as 7 or 1-2.")
    return None


def _faces(dice: notation.Expression) -> range:
    extremes = notation.bounds(dice)
    if extremes is None or extremes[0] < 0:
        raise RuleError(f"{dice} cannot be a digit. Write plain dice, as in 1d6;1d6.")
    return range(extremes[0], extremes[1] + 1)


def _place_values(digits: list[notation.Expression]) -> list[int]:
    """Returns what each roll is multiplied by, so that the total shows them side by side."""
    widths = [len(str(_faces(dice)[-1])) for dice in digits]
    return [10 ** sum(widths[index + 1 :]) for index in range(len(digits))]


def _as_digits(digits: list[notation.Expression]) -> notation.Expression:
    if prod(len(_faces(dice)) for dice in digits) > _MOST_COMBINATIONS:
        raise RuleError(f"Dice that are read as digits can fall in at most {_MOST_COMBINATIONS:,} ways.")
    terms = [f"({dice})*{place}" for dice, place in zip(digits, _place_values(digits), strict=True)]
    return notation.parse("+".join(terms).removesuffix("*1"))


@lru_cache(maxsize=1024)  # A rulebook has hundreds of tables with the same keys.
def _digit_spans(key: str, places: Places) -> tuple[Span, ...] | None:
    """Reads a key such as `3-6;1` as the totals 31, 41, 51 and 61."""
    parts = [read_spans(part) for part in key.split(";")]
    if len(parts) != len(places):
        return None
    choices = []
    for spans, (faces, place) in zip(parts, places, strict=True):
        (held,) = with_top_face([spans or ()], faces[-1])
        choices.append([face * place for face in faces if any(span.holds(face) for span in held)])
    return tuple(Span(total, total) for total in map(sum, product(*choices)))


def _cut_link(path: Path, rows: list[Row]) -> Problem | None:
    """Returns the problem of a link or a call that cuts its row.

    A bare `|` ends a cell even inside a link, and Markdown drops the cells that are then left over.
    """
    for row in rows:
        for cut, what in ((_CUT_LINK, "A link"), (_CUT_CALL, "A call for dice")):
            if any(map(cut.search, row.cells)):
                return Problem(path, row.line, f"{what} here is cut short. In a table, put a backslash before its bar.")
    return None
