"""`recap`: where things stand."""

from argparse import Namespace

from journal_oracle.disk.recap_note import write_recap
from journal_oracle.frontends import terminal
from journal_oracle.frontends.sessions import no_cycle_collection, open_session
from journal_oracle.journal.problem import OracleError, place
from journal_oracle.session.recap.sections import NOTHING_YET, Item, Section


@no_cycle_collection()
def main(arguments: Namespace) -> int:
    session = open_session(arguments.path)
    campaign = session.campaign
    if arguments.output is None:
        _show(session.recap())
    elif problem := write_recap(campaign, arguments.output.absolute()):
        raise OracleError(problem)
    else:
        terminal.say(f"The recap is in {place(arguments.output)}.")
    faults = campaign.ledger.faults() + campaign.ledger.unread()
    for problem in dict.fromkeys([*campaign.ledger.warnings(), *campaign.skipped, *faults]):
        terminal.complain(problem)
    return int(bool(faults))


def _show(sections: list[Section]) -> None:
    if not sections:
        terminal.say(NOTHING_YET)
    for index, (title, items) in enumerate(sections):
        _say_styled(("\n" if index else "", ""), (title, "bold underline"))
        for item in items:
            _show_item(item)


def _show_item(item: Item) -> None:
    parts = [(item.before, ""), (item.stressed, "bold"), (item.after, ""), (f"({place(item.path, item.line)})", "dim")]
    _say_styled((" ", ""), *((f" {text}", style) for text, style in parts if text))


def _say_styled(*parts: tuple[str, str]) -> None:
    if terminal.is_interactive():
        from rich.text import Text

        line = Text.assemble(*((terminal.printable(text), style) for text, style in parts))
        terminal.console().print(line, soft_wrap=True)
    else:
        terminal.say("".join(text for text, _ in parts))
