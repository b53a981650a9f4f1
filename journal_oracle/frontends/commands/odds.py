"""`odds`: the exact chances of a roll, as a bar chart, or as a table for a range."""

from argparse import Namespace

from journal_oracle.directives.games.dice import CUT_OFF
from journal_oracle.directives.games.odds import odds_table
from journal_oracle.directives.registry import installed
from journal_oracle.directives.turn import Setting
from journal_oracle.directives.verb import Odds
from journal_oracle.engine.answering import campaign_at
from journal_oracle.frontends import terminal
from journal_oracle.frontends.odds_view import show_odds


def main(arguments: Namespace) -> int:
    campaign = campaign_at(arguments.campaign)
    # Given a note, the roll is made as if it stood there, so that note's character acts.
    note = campaign.notes.get(campaign.scope) if campaign.scope and campaign.scope.is_file() else None
    table = odds_table(" ".join(arguments.text), Setting(installed(), campaign, note))
    if arguments.json:
        _say_json(table)
    else:
        show_odds(table)
    return 0


def _say_json(table: dict[str, Odds]) -> None:
    """A range gives one object for each of its rolls. The cut-off goes beside the JSON, not into it."""
    rows = {roll: {headline: str(chance) for headline, chance in odds.chances.items()} for roll, odds in table.items()}
    terminal.say_json(rows if len(rows) > 1 else next(iter(rows.values())))
    for odds in table.values():
        if odds.remark.startswith(CUT_OFF):
            terminal.complain(odds.remark)
