"""A Markdown table or list, read as something to roll on."""

import re
from pathlib import Path
from typing import NamedTuple

from journal_oracle.campaign.problem import Problem
from journal_oracle.journal.grids import Grid, Row
from journal_oracle.rules import notation
from journal_oracle.rules.dice import RuleError
from journal_oracle.rules.spans import Span, gaps, overlaps, read_spans

_DICE_HEADER = re.compile(
    r"dice ?: ?(.*)|(?:roll(?: a)? )?\(?(\d*d[\d%f][\dd%f+\-*/xkhl! ]*?)\)?(?: roll)?", re.IGNORECASE
)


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
    header = _DICE_HEADER.fullmatch(grid.header[0].strip("*_` ")) if len(grid.header) > 1 else None
    keyed = [KeyedRow(row.line, (Span(key, key),), row.cells) for key, row in enumerate(rows, 1)]
    table = Table(path, grid, notation.parse(f"d{min(max(len(rows), 1), 10**6)}"), grid.header, keyed, False)
    if not rows:
        return table._replace(fault=Problem(path, grid.line, "This table has no rows left to draw."))
    if not header:
        return table
    table = table._replace(labels=grid.header[1:], is_lookup=True)
    try:
        dice = notation.parse(header[2] or header[1])
    except RuleError as error:
        return table._replace(fault=Problem(path, grid.line, f"The table's dice cannot be read. {error}"))
    lowest = (notation.bounds(dice) or (1, 1))[0]
    keyed, fault = keyed_rows(path, rows, zeros_are_100=lowest > 0)
    return table._replace(dice=dice, rows=keyed, fault=fault)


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
