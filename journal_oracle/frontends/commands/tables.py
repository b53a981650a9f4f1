"""`tables`: what can be rolled, and by which name."""

from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial

from rich.cells import cell_len

from journal_oracle.campaign.campaign import Campaign
from journal_oracle.campaign.tables.catalog import all_tables, starter_note, tables_called, tables_in
from journal_oracle.campaign.tables.purpose import lists_to_roll
from journal_oracle.campaign.tables.table import Table
from journal_oracle.frontends import terminal
from journal_oracle.frontends.sessions import open_session
from journal_oracle.journal.inert import inert
from journal_oracle.journal.names import typed_name
from journal_oracle.journal.problem import OracleError, place

_WIDEST_NAME = 40


def main(arguments: Namespace) -> int:
    campaign = open_session(arguments.path).campaign
    own = [table for table in all_tables(campaign) if campaign.in_scope(table.path)]
    usable = [table for table in own if table.is_in_doubt or not table.fault]
    lists = [table for table in usable if not table.grid.header]
    shown = [table for table in usable if table.grid.header] + lists_to_roll(campaign, lists)
    name_of = partial(_name, campaign, cache(partial(tables_called, campaign)))
    lines = [
        (name_of(table), "?" if table.is_in_doubt else str(table.dice), place(table.path, table.grid.line))
        for table in shown
    ]
    lines += [(name_of(table), str(table.dice), "(starter)") for table in tables_in(starter_note())]
    _show([("Name", "Dice", "Where"), *lines])
    example = next(name for name, dice, _ in lines if dice != "?")
    terminal.say(f'\nRoll one in a note with "!table NAME", as in: !table {example}')
    if left_out := len(usable) - len(shown):
        terminal.say(f"Left out are the lists that read as notes ({left_out:,}). They roll by their headings too.")

    # A list with every task ticked has nothing to draw, but nothing is wrong with it.
    faults = [table.fault for table in own if table.fault and table.grid.rows and not table.is_in_doubt]
    faults += [note.fault for note in campaign.in_order(campaign.paths_in_scope()) if note.fault]
    for fault in faults:
        terminal.complain(fault)
    return int(bool(faults))


def _name(campaign: Campaign, fitting: Callable[[str], list[Table]], table: Table) -> str:
    """Returns the plainest name that means this table and no other."""
    for name in filter(None, (table.name, table.link, table.title)):
        with suppress(OracleError):
            if [other is table for other in fitting(inert(name))] == [True]:
                return typed_name(name)
    return typed_name(campaign.place(table.path, table.grid.line))


def _show(lines: list[tuple[str, str, str]]) -> None:
    name_width = min(max(cell_len(name) for name, _, _ in lines), _WIDEST_NAME)
    dice_width = max(len(dice) for _, dice, _ in lines)
    for name, dice, where in lines:
        terminal.say(f"{name}{' ' * (name_width - cell_len(name))}  {dice:{dice_width}}  {where}")
