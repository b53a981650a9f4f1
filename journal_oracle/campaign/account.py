"""One character's, foe's or clock's sheet today: its start, plus its entries in number order."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from journal_oracle.campaign.note import Note
from journal_oracle.campaign.problem import Problem, place
from journal_oracle.campaign.starts import Start
from journal_oracle.journal.entries import Entry
from journal_oracle.rules.dice import RuleError
from journal_oracle.rules.sheet import Schema, Sheet, Value

TYPE = "type"  # Written by the entry that starts a subject which has no note.
UNDONE = "undone"  # Written by `!undo`: the number of the entry that it took back.


class Posting(NamedTuple):
    """An entry, and where it stands."""

    entry: Entry
    note: Note
    start: int

    def problem(self, message: str) -> Problem:
        return self.note.problem(self.start, f"{self.entry.name} #{self.entry.number} {message}")


@dataclass
class Account:
    name: str
    schema: Schema
    start: Start | None = None
    values: dict[str, Value] = field(default_factory=dict)
    postings: list[Posting] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    fault: Problem | None = None

    @cached_property
    def sheet(self) -> Sheet:
        return self.schema.completed(self.values)

    @property
    def last_number(self) -> int:
        return self.postings[-1].entry.number if self.postings else 0

    def kind_of(self, sheet: Sheet | dict[str, Value]) -> str | None:
        return self.start.kind if self.start else str(sheet.get(TYPE, "")) or None

    @property
    def kind(self) -> str | None:
        return self.kind_of(self.values)

    def post(self, posting: Posting) -> None:
        """Entries come in number order."""
        entry = posting.entry
        if not entry.changes:
            example = f"{entry.name} #{entry.number}: Grit 6 ⇒ 3, with an arrow and a closing full stop"
            self.fault = self.fault or posting.problem(f"cannot be read. An entry looks like {example}.")
        if self.postings and entry.number == self.last_number:
            other = self.postings[-1]
            where = place(other.note.path, other.note.document.line_at(other.start))
            self.warnings.append(posting.problem(f"is also the number of a different entry, at {where}."))
        self.postings.append(posting)
        self.__dict__.pop("sheet", None)
        before = dict(self.values)
        for label, old, new in entry.changes:
            key = self.schema.key_of(label)
            had = before[key] if key in before else self.schema.completed(before).get(key)
            if had != old and not self.fault and (self.start or TYPE in before):
                found = f"starts from {label} {self._shown(key, old)}"
                self.warnings.append(posting.problem(f"{found}, but it stood at {self._shown(key, had)}."))
            if new is None:
                self.values.pop(key, None)
            else:
                self.values[key] = new

    def move_to(self, start: Start | None, postings: Sequence[Posting]) -> None:
        """The same start and entries, in a later save. Or each entry would keep its own version of the note alive."""
        self.start = start or self.start
        for posting in postings:
            index = bisect_left(self.postings, posting.entry.number, key=lambda held: held.entry.number)
            if index < len(self.postings) and self.postings[index].note.path == posting.note.path:
                self.postings[index] = posting

    def _shown(self, key: str, value: Value | None) -> str:
        return "none" if value is None else self.schema.shown(key, value)


def open_account(starts: Sequence[Start], postings: Sequence[Posting], schema: Schema) -> Account:
    start = starts[0] if starts else None
    account = Account(start.name if start else postings[0].entry.name, schema, start)
    if start:
        account.values, account.fault = dict(start.values), start.fault
    for other in starts[1:]:
        if (other.kind, other.values) != (starts[0].kind, starts[0].values) or other.fault:
            message = f"{account.name} also starts in {starts[0].note.path.name}. Keep one, or rename one."
            account.fault = account.fault or other.fault or Problem(other.note.path, 1, message)
    # A copy counts once. Different entries with one number go by their words, so no file name decides.
    distinct = {(posting.entry.number, posting.entry.changes): posting for posting in reversed(postings)}
    clashing = len({number for number, _ in distinct}) < len(distinct)
    for key in sorted(distinct, key=lambda key: (key[0], repr(key[1]) if clashing else "")):
        account.post(distinct[key])
    _check_values(account)
    if not start and not _is_started_by_entry(account):
        advice = f'has no start. If a note was renamed, put "name: {account.name}" in its frontmatter.'
        account.warnings.append(account.postings[0].problem(advice))
    return account


def _is_started_by_entry(account: Account) -> bool:
    return any(change.field.lower() == TYPE for posting in account.postings for change in posting.entry.changes)


def _check_values(account: Account) -> None:
    """A number corrected by hand can be anything."""
    for key, value in account.values.items():
        try:
            if key in account.schema.fields and not account.fault:
                account.values[key] = account.schema.fields[key].checked(value)
        except RuleError as error:
            writers = (
                posting
                for posting in reversed(account.postings)
                if any(account.schema.key_of(change.field) == key for change in posting.entry.changes)
            )
            account.fault = next(writers).problem(f"cannot be right: {error}")
