"""Answering every note of a folder at once."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from journal_oracle.campaign.campaign import Campaign
from journal_oracle.dice.rolling import RandomDice
from journal_oracle.disk import storage
from journal_oracle.disk.commit import Rewrite, commit, repairs
from journal_oracle.disk.folder import Progress, folder_of, read_note
from journal_oracle.journal.note import Note
from journal_oracle.journal.problem import OracleError, Problem
from journal_oracle.session.answering import Pass, answer_note
from journal_oracle.session.many_notes import Retries, answer_each, rehearse
from journal_oracle.session.report import Report
from journal_oracle.session.session import Session


def preview(session: Session, report: Report) -> Iterator[Pass]:
    """Yields the passes that `answer_files` would write. Nothing is written, or locked."""
    for done in rehearse(session.campaign, _candidates(session.campaign, report), session.dice):
        report.add(done, edited=False)
        if isinstance(done, Pass):
            yield done
    report.warnings += session.campaign.skipped


def answer_files(session: Session, progress: Progress = lambda done, total: None) -> Report:
    """Answers every note in the campaign's scope. Raises OracleError if no copies can be kept."""
    campaign, report = session.campaign, Report()
    try:
        report.warnings += repairs(campaign)
        if paths := [note.path for note in _candidates(campaign, report)]:
            commit(session, _BatchJob(session, paths, report, progress))
    except storage.StorageError as error:
        raise OracleError(str(error)) from None
    report.warnings = list(dict.fromkeys(report.warnings + campaign.skipped))
    return report


def _candidates(campaign: Campaign, report: Report) -> list[Note]:
    """Returns the notes that may have something pending, and warns of each path given that has no notes."""
    paths = campaign.paths_in_scope()
    for scope in campaign.source.scopes - {campaign.root} - set(paths):
        if not any(path.is_relative_to(scope) for path in paths):
            opted_out = not scope.is_dir() and read_note(scope).is_opted_out
            why = 'it says "oracle: false"' if opted_out else "the campaign has no notes here, or skips them"
            report.warnings.append(Problem(scope, 0, f"Nothing was read: {why}."))
    return campaign.in_order(path for path in paths if not campaign.notes[path].is_settled)


class _BatchJob:
    def __init__(self, session: Session, paths: Sequence[Path], report: Report, progress: Progress) -> None:
        self._session, self._report, self._progress = session, report, progress
        self._left = list(paths)
        self._total = self._at_once = len(paths)
        self._retries = Retries()

    def plan(self, changed: Sequence[Path]) -> list[Rewrite]:
        self._left = self._left or [done.note.path for done in self._retries.take()]
        paths, self._left = self._left[: self._at_once], self._left[self._at_once :]
        self._at_once *= 2
        rewrites = []
        for done in answer_each(self._session.campaign.fork(), self._writable(paths), self._session.dice):
            if isinstance(done, Problem):
                self._report.problems.append(done)
            else:
                rewrites.append(Rewrite(done.note, done.text.encode("utf-8"), partial(self._keep, done)))
        return rewrites

    def failed(self, unwritten: Sequence[Rewrite], error: storage.StorageError, *, may_retry: bool) -> None:
        paths = [rewrite.before.path for rewrite in unwritten]
        if not may_retry:
            self._report.problems.append(Problem(paths.pop(0), 0, str(error)))
        self._left = paths + self._left
        self._at_once = 1  # If every write fails, as on a full disk, each would void all the rest again.

    def is_done(self) -> bool:
        return not (self._left or self._retries.are_due)

    def warn(self, problem: Problem) -> None:
        self._report.warnings.append(problem)

    def _keep(self, done: Pass) -> None:
        self._report.add(done)
        self._retries.add(done)

    def _writable(self, paths: Sequence[Path]) -> Iterator[Note]:
        """Yields the notes at `paths`, but for those whose answers could not be written."""
        campaign = self._session.campaign
        for count, path in enumerate(paths, self._total - len(self._left) - len(paths)):
            self._progress(count, self._total)
            if note := campaign.notes.get(path):
                problem = folder_of(campaign).why_not_writable(path)
                if problem and not note.refusal and answer_note(campaign, note, RandomDice(0)).edits:
                    self._report.problems.append(problem)
                else:
                    yield note
