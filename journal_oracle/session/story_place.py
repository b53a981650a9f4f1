"""Judging a directive at its own place in the story.

Every pass tries a refused directive again. A forgotten `!succumb` would otherwise strike at the first later wound.
"""

from collections.abc import Sequence

from journal_oracle.campaign.campaign import Campaign
from journal_oracle.campaign.story_order import StoryOrder
from journal_oracle.dice.rolling import RandomDice
from journal_oracle.journal.directive import QUESTION, Directive
from journal_oracle.journal.note import Note
from journal_oracle.journal.problem import OracleError
from journal_oracle.play.context import Context
from journal_oracle.play.playing import play
from journal_oracle.play.registry import registry_of
from journal_oracle.sheets.posting import Posting


class StoryPlace:
    """Winds the sheets back to any directive of one note, during a pass over it."""

    def __init__(self, campaign: Campaign, note: Note) -> None:
        self._campaign, self._note = campaign, note
        self._order = StoryOrder(campaign, note)

    def require_playable(self, directive: Directive, context: Context, *, is_new: bool) -> None:
        """Raises OracleError if `directive`, though it plays today, could not be played at its place.

        One that the player has just typed is in the note that they are playing in, whatever the others are called.
        """
        if directive.verb == QUESTION or registry_of(self._campaign).verb(directive.verb).goes_first:
            return
        later = self._later_than(directive, is_new)
        if not later:
            return
        try:
            play(directive.verb, directive.words, self._before(later, context), RandomDice(0))
        except OracleError as error:
            raise OracleError(f"{error} {self._advice(directive, later[-1])}") from None

    def context_at(self, directive: Directive, context: Context) -> Context:
        """Returns `context` with the sheets as they stood at `directive`."""
        return self._before(self._later_than(directive, is_new=False), context)

    def _later_than(self, directive: Directive, is_new: bool) -> list[Posting]:
        here = self._order.later_in_note(directive.start)
        return here if is_new else [*here, *self._order.later_in_other_notes(directive.start)]

    def _before(self, later: Sequence[Posting], context: Context) -> Context:
        ledger = self._campaign.ledger
        entries = {posting.entry for posting in later}
        accounts = filter(None, map(ledger.account, {entry.name for entry in entries}))
        return context._replace(campaign=self._campaign.supposing(account.without(entries) for account in accounts))

    def _advice(self, directive: Directive, last: Posting) -> str:
        if last.note.path != self._note.path:
            where = self._campaign.place(last.note.path)
            return f"Later notes have changed that. To play it now, move it to the end of {where}."
        if last.start < directive.start:
            return "Newer entries above have changed that. To play it now, move it to the top."
        return "Entries below have changed that. To play it now, move it under them."
