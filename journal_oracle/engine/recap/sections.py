"""What a recap says, in words that suit a terminal and a note alike."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from journal_oracle.campaign.account import Account
from journal_oracle.campaign.campaign import Campaign
from journal_oracle.campaign.discovery import natural_order
from journal_oracle.campaign.note import CHARACTER, CLOCK, FOE
from journal_oracle.directives.display import sheet_lines
from journal_oracle.directives.games.clocks import clock_face
from journal_oracle.directives.games.hazards.foes import read_foe
from journal_oracle.directives.turn import Subject
from journal_oracle.engine.recap.questions import Question, questions_in
from journal_oracle.journal.names import listed
from journal_oracle.rules.dice import RuleError

NOTHING_YET = "Nothing has happened yet. Ask a question in a note, and come back."
_LATEST = 10
_SHEET_TITLES = {CHARACTER: "Characters", CLOCK: "Clocks", FOE: "Foes"}

# The watcher asks after every save, and the paths hardly change.
_story_order = lru_cache(maxsize=2**14)(natural_order)


class Item(NamedTuple):
    """Reads as `before`, then `stressed` in bold, then `after`."""

    path: Path
    line: int
    before: str = ""
    stressed: str = ""
    after: str = ""


class Section(NamedTuple):
    title: str
    items: list[Item]


def recap_sections(campaign: Campaign) -> list[Section]:
    """Sheets are the whole campaign's, and questions those of the path given. Empty sections are left out."""
    accounts = campaign.ledger.accounts()
    asked = list(_questions(campaign))
    sections = [
        Section(title, [_sheet_item(campaign, account) for account in accounts if account.kind == kind])
        for kind, title in _SHEET_TITLES.items()
    ]
    sections += [
        Section("Latest questions", [Item(path, one.line, one.words, one.answer) for path, one in asked[-_LATEST:]]),
        Section("Found to be untrue", [item for path, one in asked if one.prompts for item in _untrue(path, one)]),
        Section("Wrong questions still open", [Item(path, one.line, one.words) for path, one in asked if one.is_open]),
    ]
    return [section for section in sections if section.items]


def _questions(campaign: Campaign) -> Iterator[tuple[Path, Question]]:
    notes, is_whole = campaign.notes, campaign.scope == campaign.root
    paths = [path for path, note in notes.items() if (is_whole or campaign.in_scope(path)) and questions_in(note)]
    for path in sorted(paths, key=_story_order):
        for question in questions_in(notes[path]):
            yield path, question


def _untrue(path: Path, question: Question) -> Iterator[Item]:
    for prompt in question.untrue:
        untruth = "Something else." if prompt.is_last else prompt.text
        yield Item(path, question.line, stressed=untruth, after=f"Asked: {question.words}")


def _sheet_item(campaign: Campaign, account: Account) -> Item:
    """It points at the latest entry, else at the note that starts the sheet."""
    name = f"{account.name}:"
    if fault := account.fault:
        return Item(fault.path, fault.line, stressed=name, after=f"cannot be read. {fault.message}")
    if account.postings:
        posting = account.postings[-1]
        path, line = posting.note.path, posting.note.document.line_at(posting.start)
    else:
        assert account.start, "an account has a start or an entry"
        path, line = account.start.note.path, 1
    try:
        return Item(path, line, stressed=name, after=_standing(campaign, account))
    except RuleError as error:
        return Item(path, line, stressed=name, after=f"cannot be read. {error}")


def _standing(campaign: Campaign, account: Account) -> str:
    if account.kind == CLOCK:
        return " ".join(reversed(clock_face(account.sheet))).strip()
    if account.kind == FOE:
        foe = read_foe(Subject(account.name, account.sheet))
        if not foe.left:
            return "defeated"
        return f"{listed(foe.left)} left" + (f"; {listed(foe.disabled)} disabled" if foe.disabled else "")
    return ", ".join(sheet_lines(account.sheet, campaign.schema)) or "no fields yet"
