"""Saying how a foe, a clock or any other declared kind of subject stands."""

from journal_oracle.dice.errors import RuleError
from journal_oracle.journal.problem import Problem
from journal_oracle.journal.suggestions import message_of
from journal_oracle.play.registry import Registry
from journal_oracle.play.turn import Subject
from journal_oracle.play.verb import Description
from journal_oracle.sheets.account import Account


def describe(subject: Subject, kind_name: str | None, registry: Registry) -> Description | None:
    """Returns what the subject's own game says of it, or None for a character. Raises RuleError."""
    kind = registry.kinds.get(kind_name or "")
    return kind.describe(subject) if kind and kind.describe else None


def unreadable(account: Account, error: RuleError) -> Problem:
    """Returns the problem of a subject that its game cannot make sense of, at its note or else its last entry."""
    message = f"The {account.kind} {account.name} cannot be read. " + message_of(error)
    if account.start:
        return account.start.note.property_problem(next(iter(account.start.values), ""), message)
    return account.postings[-1].problem_here(message)
