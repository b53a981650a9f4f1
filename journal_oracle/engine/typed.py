"""Directives typed at a shell or a prompt. No file is written."""

from pathlib import Path

from journal_oracle.campaign.account import Posting
from journal_oracle.campaign.campaign import Campaign
from journal_oracle.campaign.note import Note
from journal_oracle.directives.play import Played, play
from journal_oracle.directives.registry import installed
from journal_oracle.directives.turn import Neighbour, Setting
from journal_oracle.directives.typed import read_typed
from journal_oracle.rules.dice import Dice, RecordingDice


class Scratchpad:
    """Sheet changes last as long as this does."""

    def __init__(self, campaign: Campaign, dice: Dice) -> None:
        self._campaign, self._dice = campaign, dice
        self._page = Note(Path("(not saved)"), "")
        self._above: list[Neighbour] = []

    @property
    def setting(self) -> Setting:
        return Setting(installed(), self._campaign, None, self._above)

    def play(self, line: str) -> Played:
        """`??` and `!` are optional. Raises OracleError."""
        verb, words = read_typed(line, installed())
        played = play(verb, words, self.setting, RecordingDice(self._dice))
        for entry in played.entries:
            self._campaign.ledger.record(Posting(entry, self._page, 0))
        self._above.append(Neighbour(verb, words, True, played.entries))
        return played
