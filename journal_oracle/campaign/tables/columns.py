"""One column of a table, named by its header: `Weather|Wind`, or `Fate|Likely` for one set of keys."""

from collections.abc import Callable

from journal_oracle.campaign.tables.headers import dice_among, label_lines, names_a_measure, plain_label, without_dice
from journal_oracle.campaign.tables.keys import KeyColumn
from journal_oracle.campaign.tables.reading import even_table, read_table
from journal_oracle.campaign.tables.shapes import Shape, with_true_header
from journal_oracle.campaign.tables.table import Table
from journal_oracle.journal.grids import Row
from journal_oracle.journal.names import listed, name_key
from journal_oracle.journal.problem import OracleError

# What a header can be called, from the most exact to the least.
_WAYS_TO_NAME: list[Callable[[str], list[str]]] = [
    lambda label: [label],
    lambda label: [plain_label(label)],
    lambda label: label_lines(label)[:1],
    lambda label: [*label_lines(label), *(without_dice(line).strip(" ():") for line in label_lines(label))],
]


def only_column(table: Table, column: str) -> Table:
    """Returns a table of the filled cells in one column. Dice Roller's `xy` is all columns but the first."""
    fitting = _columns_called(column, table.labels)
    if not fitting and column.lower() == "xy":
        cells = [Row(row.line, [cell]) for row in table.grid.rows for cell in row.cells[1:] if cell]
        return even_table(table.path, table.grid, Shape([column], cells))
    if table.fault or not fitting or _holds_keys(table, fitting[0]):
        keyed = _by_one_set_of_keys(table, column)
        if keyed or table.fault:
            return keyed or table
    if not fitting:
        advice = f"It has {_quoted(table.labels)}." if any(table.labels) else "Leave that out."
        raise OracleError(f'The table {table.name} has no column "{column}". {advice}')
    index = _the_one(column, fitting, table.labels)
    rows = [row._replace(cells=[row.cells[index]]) for row in table.rows if row.cells[index]]
    if table.is_lookup and rows:
        return table._replace(labels=[table.labels[index]], rows=rows)
    return even_table(table.path, table.grid, Shape([table.labels[index]], [Row(row.line, row.cells) for row in rows]))


def _holds_keys(table: Table, index: int) -> bool:
    """Says whether what was taken for a column of results is a second set of keys."""
    if not table.is_lookup or names_a_measure(table.labels[index]):
        return False
    keys = KeyColumn(row.cells[index] for row in table.rows)
    return keys.has_ranges and bool(keys.dice)


def _by_one_set_of_keys(table: Table, column: str) -> Table | None:
    """Returns a table as if it had only the keys under `column`, or None if that names no column of keys."""
    shape = with_true_header(Shape(table.grid.header, table.grid.rows), table.grid.line)
    keyed = [index for index in range(len(shape.header)) if shape.keys(index).is_mostly_keys]
    labels = [shape.header[index] for index in keyed]
    fitting = _columns_called(column, labels)
    if not fitting or len({labels[index] for index in fitting}) < len(fitting):
        return None
    if len(keyed) in (1, len(shape.header)):
        return table if len(keyed) == 1 else None
    wanted = keyed[_the_one(column, fitting, labels)]
    kept = shape.only([wanted, *(index for index in range(len(shape.header)) if index not in keyed)])
    dice = dice_among(shape.header[wanted]) or "Roll"
    return read_table(table.path, table.grid._replace(header=[dice, *kept.header[1:]], rows=kept.rows))


def _columns_called(name: str, labels: list[str]) -> list[int]:
    """Returns the indexes of the labels that `name` fits best."""
    key = name_key(name)
    for names_of in _WAYS_TO_NAME:
        if fitting := [index for index, label in enumerate(labels) if key in map(name_key, names_of(label))]:
            return fitting
    return []


def _the_one(name: str, fitting: list[int], labels: list[str]) -> int:
    """Returns the first of `fitting`. Raises OracleError if a fuller name would tell them apart."""
    found = [labels[index] for index in fitting]
    if len({name_key(plain_label(label)) for label in found}) > 1:
        raise OracleError(f'"{name}" fits the columns {_quoted(found)}. Write one of those in full.')
    return fitting[0]


def _quoted(labels: list[str]) -> str:
    return listed(f'"{plain_label(label)}"' for label in labels if label)
