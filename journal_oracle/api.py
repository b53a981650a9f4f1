"""The functions that scripts call. Each is named in the package's `__all__`."""

import os
from dataclasses import dataclass
from pathlib import Path

from journal_oracle.campaign.source import Source
from journal_oracle.dice.rolling import RandomDice
from journal_oracle.disk.batch import answer_files
from journal_oracle.disk.folder import Folder
from journal_oracle.journal.note import Note
from journal_oracle.journal.problem import OracleError
from journal_oracle.session.answering import Choices
from journal_oracle.session.report import Report, Result
from journal_oracle.session.session import Session


@dataclass(kw_only=True)
class TextReport(Report):
    """A report, with the answered text."""

    text: str


def answer_text(text: str, *, campaign: str | os.PathLike[str] | None = None, seed: int | None = None) -> TextReport:
    """Answers the pending directives of a Markdown text. No file is written.

    Sheets, tables and settings come from the text itself, and from `campaign` if that is given.
    """
    session = Session(Source() if campaign is None else Folder(Path(campaign)), RandomDice(seed))
    note, report = Note(Path("Journal"), text), TextReport(text=text)
    if note.is_opted_out:
        return report
    try:
        done = session.answer(note, Choices(is_new=lambda directive: True))  # The text has no place among the notes.
    except OracleError as error:
        report.problems.append(error.problem_at(note.path))
    else:
        report.add(done)
        report.text = done.text
    report.warnings += session.campaign.skipped
    return report


def answer_file(path: str | os.PathLike[str], *, seed: int | None = None) -> Report:
    """Answers a note in place, or every note in a folder, as `journal-oracle run` does.

    Raises OracleError if there is no such path, or the campaign's settings cannot be read.
    """
    return answer_files(Session(Folder(Path(path)), RandomDice(seed)))


def roll(directive: str, *, seed: int | None = None) -> Result:
    """Plays one directive, with no file and no sheet. Raises OracleError if it cannot be played."""
    return Session(Source(), RandomDice(seed)).play(directive)
