"""Answering one note after another, and going back to those that a later note may have cleared the way for."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from journal_oracle.campaign.campaign import Campaign
from journal_oracle.dice.rolling import Dice
from journal_oracle.journal.edits import Edit
from journal_oracle.journal.note import Note
from journal_oracle.journal.problem import OracleError, Problem
from journal_oracle.session.answering import Pass, answer_in_trial

_UNTRUE = re.compile("!(?i:untrue)")


class Retries:
    """Finds the notes in which a directive was refused before a sheet changed, so that no second run is needed."""

    def __init__(self) -> None:
        self._refused: dict[Path, Pass] = {}
        self._due: dict[Path, Pass] = {}

    def add(self, done: Pass) -> None:
        if any(answered.played.entries for answered in done.answered):
            self._due |= self._refused
            self._refused = {}
        if done.refused:
            self._refused[done.note.path] = done

    @property
    def are_due(self) -> bool:
        return bool(self._due)

    def take(self) -> list[Pass]:
        """Returns the last pass over each note that is to be answered again."""
        due, self._due = self._due, {}
        return list(due.values())


def answer_each(trial: Campaign, notes: Iterable[Note], dice: Dice) -> Iterator[Pass | Problem]:
    """Answers each note once on a fork of the campaign, as if those before it had been kept."""
    unread: list[tuple[Note, list[Edit]]] = []
    for note in notes:
        # The fork has their entries. Only `!untrue` needs their text too, and that is slow to read again.
        if unread and _UNTRUE.search(note.text):
            for earlier, edits in unread:
                trial.put(earlier.edited(edits))
            unread = []
        try:
            done = answer_in_trial(trial, note, dice)
        except OracleError as error:
            yield error.problem_at(note.path)
        else:
            if done.edits:
                unread.append((note, done.edits))
            yield done


def rehearse(campaign: Campaign, notes: Sequence[Note], dice: Dice) -> Iterator[Pass | Problem]:
    """Yields the passes of a whole run, and changes nothing. A second pass over a note builds on the first."""
    trial, retries = campaign.fork(), Retries()
    while notes:
        for done in answer_each(trial, notes, dice):
            if isinstance(done, Pass):
                retries.add(done)
            yield done
        notes = [_with_same_lines(done) for done in retries.take()]


def _with_same_lines(done: Pass) -> Note:
    """Returns the note with its answers but no new lists, so that a line's number is still that in the file."""
    return done.note.edited([edit for edit in done.edits if edit.text.splitlines() == [edit.text]])
