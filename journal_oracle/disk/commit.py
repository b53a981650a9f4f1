"""The one way in which an answer reaches a file: lock, read, plan, write, and again if the file moved on."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Protocol

from journal_oracle.campaign.campaign import Campaign
from journal_oracle.disk import storage
from journal_oracle.disk.editor_claims import count_unsaved_entries
from journal_oracle.disk.folder import Folder, folder_of
from journal_oracle.journal.note import Note
from journal_oracle.journal.problem import Problem
from journal_oracle.session.session import Session

_MOST_TRIES = 5


class Rewrite(NamedTuple):
    """A note as it was read, what it is to become, and what to do once it has."""

    before: Note
    data: bytes  # Smaller than text, and a batch holds that of every note.
    on_written: Callable[[], object]


class Job(Protocol):
    """What a batch, the watcher and the REPL's log each do in their own way."""

    def plan(self, changed: Sequence[Path]) -> Sequence[Rewrite]:
        """Answers what is to be answered, now that the notes at `changed` were read again."""

    def failed(self, unwritten: Sequence[Rewrite], error: storage.StorageError, *, may_retry: bool) -> None:
        """Handles a failed write of the first of `unwritten`. The rest may have built on it, so they are void."""

    def is_done(self) -> bool: ...

    def warn(self, problem: Problem) -> None: ...


def commit(session: Session, job: Job, suspects: Iterable[Path] = (), *, times: storage.Times | None = None) -> None:
    """Runs `job` until it is done, under the lock, so that no other process rolls on the same sheets.

    Raises StorageError if the lock cannot be had.
    """
    failures: Counter[Path] = Counter()
    with storage.looking_later(job.warn), storage.lock():
        for problem in repairs(session.campaign):
            job.warn(problem)
        while True:
            changed = session.refresh(suspects)
            count_unsaved_entries(session.campaign)
            unwritten, error = _write(session, job.plan(changed), job.warn, times)
            suspects = [rewrite.before.path for rewrite in unwritten]
            if error:
                path = unwritten[0].before.path
                failures[path] += 1
                may_retry = isinstance(error, storage.FileChanged) and failures[path] < _MOST_TRIES
                job.failed(unwritten, error, may_retry=may_retry)
            if job.is_done():
                return


def repairs(campaign: Campaign) -> list[Problem]:
    """Mends any write that was cut short or that a save crossed, and says so."""
    return storage.repair(*campaign.source.scopes)


def _write(
    session: Session, rewrites: Sequence[Rewrite], warn: Callable[[Problem], None], times: storage.Times | None
) -> tuple[Sequence[Rewrite], storage.StorageError | None]:
    """Writes all in one batch. Returns the rewrites from the first that could not be written, and why."""
    folder = folder_of(session.campaign)
    changes = [_change(folder, rewrite) for rewrite in rewrites]
    count, error = 0, None
    try:
        with storage.Batch(list(filter(None, changes)), times=times, warn=warn) as batch:
            for change in changes:
                if change:
                    # So that the watcher knows the new file of a swap, if it is renamed before it is read again.
                    folder.snapshots[change.before.path] = replace(change.before, identity=batch.write(change))
                count += 1
    except storage.StorageError as found:
        error = found
    finally:
        for rewrite in rewrites[:count]:
            rewrite.on_written()
    return rewrites[count:], error


def _change(folder: Folder, rewrite: Rewrite) -> storage.FileChange | None:
    snapshot = folder.snapshots.get(rewrite.before.path)
    if snapshot is None or snapshot.data == rewrite.data:
        assert rewrite.data == rewrite.before.text.encode("utf-8"), "only a note that was read can be written"
        return None
    assert snapshot.data.decode("utf-8") == rewrite.before.text, "a write is checked against the text that was answered"
    return storage.FileChange(snapshot, rewrite.data)
