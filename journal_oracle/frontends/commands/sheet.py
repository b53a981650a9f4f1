"""`sheet`: today's sheets."""

from argparse import Namespace

from journal_oracle.frontends import terminal
from journal_oracle.frontends.sessions import no_cycle_collection, open_session
from journal_oracle.journal.note import CHARACTER
from journal_oracle.sheets.display import sheet_data, sheet_lines


@no_cycle_collection()
def main(arguments: Namespace) -> int:
    campaign = open_session(arguments.path).campaign
    accounts = [account for account in campaign.ledger.accounts() if account.kind in (CHARACTER, None)]
    readable = [account for account in accounts if account.kind and not account.fault]
    if arguments.json:
        terminal.say_json({account.name: sheet_data(account.sheet, account.schema) for account in readable})
    elif not accounts:
        terminal.say(
            'There are no sheets yet. Write "!character NAME" in a note, or run "journal-oracle new character NAME".'
        )
    else:
        for account in readable:
            lines = sheet_lines(account.sheet, account.schema) or ["(no fields yet)"]
            terminal.say("\n  ".join([account.name, *lines]))
    faults = [account.fault for account in accounts if account.fault]
    for problem in dict.fromkeys([*campaign.ledger.warnings(), *campaign.skipped, *faults]):
        terminal.complain(problem)
    return int(bool(faults))
