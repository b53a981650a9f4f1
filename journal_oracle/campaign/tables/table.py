"""A Markdown table or list, read as something to roll on."""

import re
from pathlib import Path
from typing import NamedTuple

from journal_oracle.campaign.problem import Problem
from journal_oracle.journal.grids import Grid, Row
from journal_oracle.rules import notation
from journal_oracle.rules.dice import RuleError
from journal_oracle.rules.spans import Span, gaps, overlaps, read_spans

# `dice: 2d6`, or the dice alone: `d100`, `Roll (2d6)`, `d20 roll`.
_DICE_HEADER = re.compile(
    r"""dice[ ]?:[ ]?(?P<declared>.*)
    | (?:roll(?:[ ]a)?[ ])? \(?(?P<bare>\d*d[\d%f][\dd%f+\-*/xkhl! ]*?)\)? (?:[ ]roll)?""",
    re.IGNORECASE | re.VERBOSE,
)
_CUT_LINK = re.compile(r"\[\[[^\][]+$")
_MOST_SIDES = 10**6


class KeyedRow(NamedTuple):
    line: int
    spans: tuple[Span, ...]
    cells: list[str]


class Table(NamedTuple):
    path: Path
    grid: Grid
    dice: notation.Expression
    labels: list[str]
    rows: list[KeyedRow]
    is_lookup: bool
    fault: Problem | None = None

    @property
    def title(self) -> str:
        """The header of its only column of results, if it has just one."""
        return self.labels[0] if len(self.labels) == 1 else ""

    @property
    def name(self) -> str:
        return self.grid.block_id or self.grid.heading or self.path.stem

    @property
    def link(self) -> str:
        anchor = f"^{self.grid.block_id}" if self.grid.block_id else self.grid.heading
        return f"[[{self.path.stem}{'#' if anchor else ''}{anchor}]]"

    def problems(self) -> list[Problem]:
        if self.fault or not self.is_lookup:
            return [self.fault] if self.fault else []
        return coverage_problems(self.path, self.grid.line, self.rows, _possible_totals(self.dice))


def read_table(path: Path, grid: Grid) -> Table:
    rows = [row for row in grid.rows if any(row.cells)]
    numbered = [KeyedRow(row.line, (Span(key, key),), row.cells) for key, row in enumerate(rows, 1)]
    die = notation.parse(f"d{min(len(rows) or 1, _MOST_SIDES)}")
    table = Table(path, grid, die, grid.header, numbered, is_lookup=False)
    if not rows:
        return table._replace(fault=Problem(path, grid.line, "This table has no rows left to draw."))
    if len(grid.header) > 1 and (header := _DICE_HEADER.fullmatch(grid.header[0].strip("*_` "))):
        table = _as_lookup(table, rows, header["bare"] or header["declared"])
    return table._replace(fault=table.fault or _cut_link(path, rows)) if grid.header else table


def _as_lookup(table: Table, rows: list[Row], notated: str) -> Table:
    table = table._replace(labels=table.grid.header[1:], is_lookup=True)
    try:
        dice = notation.parse(notated)
    except RuleError as error:
        return table._replace(fault=Problem(table.path, table.grid.line, f"The table's dice cannot be read. {error}"))
    extremes = notation.bounds(dice)
    keyed, fault = keyed_rows(table.path, rows, zeros_are_100=extremes is None or extremes[0] > 0)
    return table._replace(dice=dice, rows=keyed, fault=fault)


def _cut_link(path: Path, rows: list[Row]) -> Problem | None:
    """A bare `|` ends a cell even inside a link, and Markdown drops the cells that are then left over."""
    for row in rows:
        if any(_CUT_LINK.search(cell) for cell in row.cells):
            return Problem(path, row.line, "A link here is cut short. In a table, put a backslash before its bar.")
    return None


def keyed_rows(path: Path, rows: list[Row], *, zeros_are_100: bool = False) -> tuple[list[KeyedRow], Problem | None]:
    """Rows whose first cell is a key, up to the first that is not."""
    keyed: list[KeyedRow] = []
    for line, (key, *cells) in rows:
        spans = read_spans(key, zeros_are_100=zeros_are_100)
        if spans is None:
            return keyed, Problem(path, line, f'"{key[:40]}" is not a roll. Write one like 7, 1-2, 10+ or 6-.')
        keyed.append(KeyedRow(line, spans, cells))
    return keyed, None


def row_for(rows: list[KeyedRow], total: int) -> KeyedRow | None:
    """In an overlap the first wins."""
    return next((row for row in rows if any(span.holds(total) for span in row.spans)), None)


def coverage_problems(path: Path, line: int, rows: list[KeyedRow], possible: list[Span]) -> list[Problem]:
    uncovered = gaps((span for row in rows for span in row.spans), possible)
    return [Problem(path, line, f"There is a gap: no row covers {gap}.") for gap in uncovered] + [
        Problem(
            path,
            rows[second].line,
            f"Two rows are keyed {span}: this overlaps line {rows[first].line}, which wins.",
        )
        for first, second, span in overlaps([row.spans for row in rows])
    ]


def _possible_totals(dice: notation.Expression) -> list[Span]:
    from journal_oracle.rules.notation.odds import distribution

    extremes = notation.bounds(dice)
    if extremes is None:
        return []
    try:
        totals = distribution(dice).chances
    except RuleError:
        return [Span(*extremes)]
    spans: list[Span] = []
    for total in totals:
        low = spans.pop().low if spans and spans[-1].high == total - 1 else total
        spans.append(Span(low, total))
    return spans
