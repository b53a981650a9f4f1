"""Parting tables that are printed as one, with a second header row part way down."""

from itertools import pairwise

from journal_oracle.campaign.tables.headers import dice_among, names_a_roll, own_name
from journal_oracle.campaign.tables.keys import KeyColumn, is_blank, key_in
from journal_oracle.campaign.tables.shapes import is_bold
from journal_oracle.dice.spans import overlaps
from journal_oracle.journal.grids import Grid, Row


def unstacked(grid: Grid) -> list[Grid]:
    """Returns each table in `grid`. The first keeps its names, and any other goes by its own header."""
    if len(grid.header) < 2:
        return [grid]
    column = next((index for index, label in enumerate(grid.header) if names_a_roll(label)), 0)
    if all(key_in(row.cells[column]) for row in grid.rows):
        return [grid]
    # A table with no blank line above it leaves its `|---|---|` as a row.
    rows = [row for row in grid.rows if not all(is_blank(cell.strip(":")) for cell in row.cells)]
    places = [
        place
        for place in range(1, len(rows) - 1)
        if key_in(rows[place + 1].cells[column]) and _may_be_header(grid, rows[place], column)
    ]
    if not places:
        return [grid]

    first = grid._replace(rows=rows[: places[0]])
    parts = [first._replace(title=_title(rows[0])) if _is_subtitle(rows[0]) else first]
    for place, end in pairwise([*places, len(rows)]):
        above, header, below = parts[-1], rows[place], rows[place + 1 : end]
        if _starts_anew(above, header, below, column):
            parts.append(_under(grid, header, below, column))
        else:
            parts[-1] = above._replace(rows=above.rows + rows[place:end])
    return parts if parts[1:] else [grid]


def _may_be_header(grid: Grid, row: Row, column: int) -> bool:
    if key_in(row.cells[column]):
        return False
    repeats_the_header = row.cells[1:] == grid.header[1:] and any(row.cells[1:])
    return names_a_roll(row.cells[column]) or repeats_the_header or is_bold(list(filter(None, row.cells)))


def _starts_anew(above: Grid, header: Row, below: list[Row], column: int) -> bool:
    """Says whether the keys below `header` are another roll. After a page break or a subtitle, they just go on."""
    upper, lower = (KeyColumn(row.cells[column] for row in rows) for rows in (above.rows, below))
    is_rolled = names_a_roll(above.header[column]) or upper.dice
    if not (upper.is_mostly_keys and is_rolled):
        return False
    dice = dice_among(header.cells[column])
    if overlaps([upper.spans, lower.spans]):
        return bool(lower.dice or (dice and (lower.keys[1:] or lower.fits(dice))))
    return dice is not None and dice != dice_among(above.header[column]) and lower.fits(dice)


def _under(grid: Grid, header: Row, rows: list[Row], column: int) -> Grid:
    """Returns the table that `header` starts."""
    title = _title(header)
    # Several columns of results need the labels that a subtitle lacks.
    labels = list(grid.header if _is_subtitle(header) and grid.header[2:] else header.cells)
    labels[column] = _key_label(grid, header, rows, column)
    # "Day" and "Night" are two of a kind, so the heading above them means neither alone.
    heading = grid.heading if _is_subtitle(grid.rows[0]) or not title else ""
    headings = (*grid.headings, title) if title else grid.headings
    return Grid(header.line, heading, "", labels, rows, headings, title=title)


def _key_label(grid: Grid, header: Row, rows: list[Row], column: int) -> str:
    """Returns what stands over the keys below `header`: its own cell, else any dice that are named and fit."""
    label = header.cells[column]
    if names_a_roll(label) or (label and not _is_subtitle(header)):
        return label
    keys = KeyColumn(row.cells[column] for row in rows)
    named = filter(None, map(dice_among, [*header.cells, grid.header[column]]))
    return next(filter(keys.fits, named), "Roll")


def _is_subtitle(row: Row) -> bool:
    first, *others = row.cells
    return not any(others) and bool(_title(row)) and (is_bold([first]) or names_a_roll(first))


def _title(header: Row) -> str:
    names = (own_name(label) for label in header.cells if not key_in(label))
    return next(filter(None, names), "")
