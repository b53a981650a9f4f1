"""Showing odds: a bar chart for one roll, a table for a range, and plain columns when piped."""

import re
from fractions import Fraction

from journal_oracle.directives.games.odds import percent, success_chance
from journal_oracle.directives.verb import Odds
from journal_oracle.frontends import terminal

_LONGEST_BAR = 30
_DOMINATES = re.compile(r"(?:Success|Failure), \w+ dominates")
_TOTAL = "Any success"


def show_odds(table: dict[str, Odds]) -> None:
    if len(table) > 1:
        (_draw_range if terminal.is_interactive() else _list_range)(table)
        return
    (odds,) = table.values()
    (_draw_bars if terminal.is_interactive() else _list_chances)(odds)
    if odds.remark:
        terminal.say(odds.remark)


def _with_total(odds: Odds) -> dict[str, Fraction]:
    success = success_chance(odds)
    return odds.chances if success is None else odds.chances | {_TOTAL: success}


def _list_chances(odds: Odds) -> None:
    rows = [[headline, percent(chance), str(chance)] for headline, chance in _with_total(odds).items()]
    _say_columns(rows)


def _draw_bars(odds: Odds) -> None:
    from rich.text import Text

    chances, console = _with_total(odds), terminal.console()
    width, likeliest = max(map(len, chances)), max(odds.chances.values())
    longest_bar = max(5, min(_LONGEST_BAR, console.width - width - 30))
    for headline, chance in chances.items():
        bar = "" if headline not in odds.chances else "█" * round(longest_bar * chance / likeliest)
        line = Text.assemble(
            (terminal.printable(headline.ljust(width)), "bold"),
            f" {percent(chance):>10} ",
            (bar.ljust(longest_bar), "cyan"),
            (f" {chance}", "dim"),
        )
        console.print(line, soft_wrap=True)


def _range_rows(rows: dict[str, dict[str, Fraction]]) -> list[list[str]]:
    """A header, then a row for each roll. The total comes first, as it is what a player compares."""
    fullest_first = sorted(rows.values(), key=len, reverse=True)
    headlines = sorted(dict.fromkeys(name for row in fullest_first for name in row), key=lambda name: name != _TOTAL)
    cells = ([roll, *(percent(row.get(name, Fraction())) for name in headlines)] for roll, row in rows.items())
    return [["Roll", *headlines], *cells]


def _by_dominant_pool(chances: dict[str, Fraction]) -> dict[str, Fraction]:
    """A pool game's eight headlines are too wide for a terminal, so each pool's two are added up."""
    merged: dict[str, Fraction] = {}
    for headline, chance in chances.items():
        column = headline.partition(", ")[2] if _DOMINATES.fullmatch(headline) else headline
        merged[column] = merged.get(column, Fraction()) + chance
    return merged


def _list_range(table: dict[str, Odds]) -> None:
    _say_columns(_range_rows({roll: _with_total(odds) for roll, odds in table.items()}))


def _draw_range(table: dict[str, Odds]) -> None:
    from rich import box
    from rich.table import Table

    header, *rows = _range_rows({roll: _by_dominant_pool(_with_total(odds)) for roll, odds in table.items()})
    drawn = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    drawn.add_column(header[0], overflow="fold")
    for headline in header[1:]:
        one_word_a_line = terminal.printable(headline).replace(" ", "\n")
        drawn.add_column(one_word_a_line, justify="right", style="bold" if headline == _TOTAL else "", overflow="fold")
    for row in rows:
        drawn.add_row(*map(terminal.printable, row))
    terminal.console().print(drawn)


def _say_columns(rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip() for row in rows)
    terminal.say("\n".join(lines))
