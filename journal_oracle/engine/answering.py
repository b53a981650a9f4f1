"""One pass over one note: scan, play each pending directive, and say what to edit."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from journal_oracle.campaign.account import Posting
from journal_oracle.campaign.campaign import Campaign
from journal_oracle.campaign.discovery import find_root, is_too_wide
from journal_oracle.campaign.note import Note
from journal_oracle.campaign.problem import OracleError, Problem
from journal_oracle.campaign.settings import SETTINGS_FILE
from journal_oracle.directives.play import Played, play
from journal_oracle.directives.registry import installed
from journal_oracle.directives.turn import Neighbour, Setting
from journal_oracle.engine.hindsight import Hindsight
from journal_oracle.journal.edits import Edit, apply_edits
from journal_oracle.journal.prompts import new_prompts
from journal_oracle.journal.replies import ReplyKind
from journal_oracle.journal.scan import Directive, Scan, may_have_pending, scan
from journal_oracle.journal.writer import Writer
from journal_oracle.rules.dice import Dice, RecordingDice, RolledPool


class Answered(NamedTuple):
    directive: Directive
    played: Played
    dice: list[RolledPool]


class Refused(NamedTuple):
    directive: Directive
    message: str


class Pass(NamedTuple):
    """What a pass made of `note`. Places are those of the note before the edits."""

    note: Note
    edits: list[Edit]
    answered: list[Answered]
    refused: list[Refused]
    skipped: list[Directive]  # Pending, but not wanted this time.
    warnings: list[Problem]

    @property
    def text(self) -> str:
        return apply_edits(self.note.text, self.edits)

    def line_finder(self, *, edited: bool) -> Callable[[int], int]:
        """Gives the line of a place in the note, once the edits are made or without them."""
        document, edits = self.note.document, self.edits if edited else []
        added = (_line_ends(edit.text) - _line_ends(document.text[edit.start : edit.end]) for edit in edits)
        starts, shifts = [edit.start for edit in edits], list(accumulate(added, initial=0))
        return lambda index: document.line_at(index) + shifts[bisect_right(starts, index)]


def open_campaign(scope: Path | None, *, with_characters: bool = True) -> Campaign:
    """Raises OracleError if there is no such path, or its settings cannot be read."""
    return Campaign(scope, installed().layouts, with_characters=with_characters)


def campaign_at(path: Path | None, *, with_characters: bool = True) -> Campaign:
    """With no path, the one that we are in."""
    if path is None:
        path = find_root(Path.cwd())[0]
        if is_too_wide(path) and not (path / SETTINGS_FILE).exists():
            path = None
    return open_campaign(path, with_characters=with_characters)


def answer_note(
    campaign: Campaign,
    note: Note,
    dice: Dice,
    *,
    wanted: Callable[[Directive], bool] = lambda directive: True,
    writes_notice: Callable[[Directive], bool] = lambda directive: False,
    earlier_dice: Mapping[int, Sequence[RolledPool]] | None = None,
    scanned: Scan | None = None,
) -> Pass:
    """Answers `note`, which the campaign must hold. Raises OracleError if it cannot be scanned.

    New entries go into the ledger at once, for the directives after them. If the edits are then not made,
    `campaign.put(note)` takes them out again. `earlier_dice` go by where a directive starts.
    """
    result = Pass(note, [], [], [], [], [])
    if not note.fault and not may_have_pending(note.document):
        return result
    if note.refusal:
        raise OracleError(note.refusal)
    registry = installed()
    directives, hints = scanned or scan(note.document, registry)
    writer = Writer(note.document, directives)
    warnings = dict.fromkeys(note.problem(hint.start, hint.message) for hint in hints)
    above: list[Neighbour] = []
    hindsight = Hindsight(directives)
    with_entries = [(each.start, as_neighbour(each)) for each in directives if each.answer and each.answer.entries]
    for directive in directives:
        neighbour = as_neighbour(directive)
        if directive.is_pending and not wanted(directive):
            result.skipped.append(directive)
        elif directive.is_pending:
            below = (
                [later for start, later in with_entries if start > directive.start]
                if directive.verb == "reroll"
                else []
            )
            recording = RecordingDice(dice, (earlier_dice or {}).get(directive.start, ()))
            try:
                setting = Setting(registry, campaign, note, above, below)
                played = play(directive.verb, directive.words, setting, recording)
                if with_entries and with_entries[-1][0] > directive.start:
                    hindsight.require_playable(directive, played, setting)
            except OracleError as error:
                result.refused.append(Refused(directive, str(error)))
                if writes_notice(directive):
                    writer.notice(directive, str(error))
            else:
                for entry in played.entries:
                    campaign.ledger.record(Posting(entry, note, directive.start))
                warnings |= dict.fromkeys(sheet_warnings(campaign, played))
                writer.answer(directive, played.text, new_prompts(played.answer.prompts))
                result.answered.append(Answered(directive, played, recording.record))
                neighbour = neighbour._replace(is_answered=True, entries=played.entries)
        if _is_ours_to_answer(directive):
            above.append(neighbour)
    return result._replace(edits=writer.edits(), warnings=list(warnings))


def neighbours(directives: Sequence[Directive]) -> list[Neighbour]:
    return [as_neighbour(directive) for directive in directives if _is_ours_to_answer(directive)]


def _is_ours_to_answer(directive: Directive) -> bool:
    """`!reroll` looks past a question that the player answered."""
    return not directive.reply or directive.reply.kind is not ReplyKind.PLAYERS_OWN


def as_neighbour(directive: Directive) -> Neighbour:
    answer = directive.answer
    return Neighbour(directive.verb, directive.words, answer is not None, answer.entries if answer else ())


def sheet_warnings(campaign: Campaign, played: Played) -> list[Problem]:
    """What may have made the sheets that a directive used wrong."""
    if not played.accounts:
        return []
    return [warning for account in played.accounts for warning in account.warnings] + campaign.ledger.uncounted()


def _line_ends(text: str) -> int:
    return text.count("\n") + text.count("\r") - text.count("\r\n")
