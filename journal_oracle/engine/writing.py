"""What a batch, the watcher and the REPL's log all do around a write."""

import os

from journal_oracle.campaign import storage
from journal_oracle.campaign.campaign import Campaign
from journal_oracle.campaign.note import Note
from journal_oracle.campaign.problem import Problem

MOST_TRIES = 5


def repairs(campaign: Campaign) -> list[Problem]:
    """Mends any write that was cut short, and says so."""
    return [problem for scope in campaign.scopes for problem in storage.repair(scope)]


def why_not_writable(campaign: Campaign, note: Note) -> Problem | None:
    if note.path not in campaign.scopes and note.path.is_symlink() and not campaign.in_scope(note.path.resolve()):
        return Problem(note.path, 0, "This links to a note outside the path given, so it was left alone.")
    if note.snapshot and not (note.snapshot.mode & 0o222 and os.access(note.path, os.W_OK)):
        return Problem(note.path, 0, "The file is read-only, so it was left alone.")
    return None


def change_to(note: Note, text: str) -> storage.Change:
    assert note.snapshot, "only a note that was read from a file can be written"
    return storage.Change(note.snapshot, text.encode("utf-8"))
