"""A journal that is written a line at a time, each line answered as it goes in."""

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from journal_oracle.campaign.campaign import Campaign
from journal_oracle.campaign.skipping import is_note_name
from journal_oracle.disk import storage
from journal_oracle.disk.commit import Rewrite, commit
from journal_oracle.disk.folder import folder_of
from journal_oracle.disk.spelling import as_on_disk
from journal_oracle.journal.directive import Directive
from journal_oracle.journal.document import Document
from journal_oracle.journal.markdown import TangledMarkdown
from journal_oracle.journal.note import Note
from journal_oracle.journal.problem import OracleError, Problem
from journal_oracle.play.context import Context, context_of
from journal_oracle.session.answering import Choices, Pass
from journal_oracle.session.session import Session

_OPENERS = ("```", "~~~", "%%", "<")  # Whatever runs on past a blank line starts with one of these.
_PROBE = "?? Can this be seen?"


def create_log(path: Path) -> None:
    """Makes an empty log, unless the file is there already. Raises OracleError."""
    if not is_note_name(path.name) or os.path.isdir(path):  # noqa: PTH112 (never raises)
        raise OracleError(Problem(path, 0, "A log is a Markdown note: a file that ends in .md or .markdown."))
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()
    except OSError as error:
        raise OracleError(Problem(path, 0, f"The file could not be made: {error.strerror}.")) from None


class Log:
    """The campaign holds the log, so its entries count here even if it lies outside, or in a skipped place."""

    def __init__(self, session: Session, path: Path) -> None:
        """Opens the log. Raises OracleError if nothing could be added to the file at `path`."""
        self._session, self._folder = session, folder_of(session.campaign)
        known = _as_known(session.campaign, path)
        self.is_in_campaign = known is not None
        self.path = known or as_on_disk(path.resolve())
        self.note = Note(self.path, "")
        self._context: Context | None = None
        self.follow_file()
        self.check_writable()

    @property
    def context(self) -> Context:
        """Where the next line stands."""
        self._context = self._context or context_of(self._session.campaign, self.note)
        return self._context

    def follow_file(self) -> None:
        note = self._folder.read(self.path) or Note(self.path, "")
        if (note.text, note.fault) != (self.note.text, self.note.fault):
            self.note, self._context = note, None
        self._session.campaign.hold(self.note)

    def append(self, line: str) -> Pass:
        """Adds `line` as a paragraph. The pass holds only what is new. Raises OracleError if nothing was added.

        A line that is one directive and no more is not added if it is refused. In prose, it gets a notice.
        """
        job = _AppendJob(self._session, self, line)
        try:
            commit(self._session, job)
        except (storage.StorageError, OracleError) as error:
            cause = error if isinstance(error, OracleError) else OracleError(Problem(self.path, 0, str(error)))
            if job.warnings:  # One may be of a save that crossed the line before, and is found only once.
                cause = OracleError("\n".join(map(str, [*job.warnings, cause])))
            raise cause from None
        finally:
            self.follow_file()
        assert job.written, "it ends when it is written, or raises"
        return job.written._replace(warnings=job.warnings, skipped=[])

    def check_writable(self) -> None:
        """Raises OracleError if nothing can be added."""
        if self.note.is_opted_out:
            raise OracleError(Problem(self.path, 0, 'It says "oracle: false", so nothing is added to it.'))
        if problem := self.note.refusal or self._folder.why_not_writable(self.path):
            raise OracleError(problem)
        if self.path not in self._folder.snapshots:
            raise OracleError(Problem(self.path, 0, "There is no such file."))


class _AppendJob:
    def __init__(self, session: Session, log: Log, line: str) -> None:
        self._session, self._log, self._line = session, log, line
        self.written: Pass | None = None
        self.warnings: list[Problem] = []

    def plan(self, changed: Sequence[Path]) -> list[Rewrite]:
        note = self._read_log()
        text, start = _with_paragraph(note.document, self._line)
        draft = Note(note.path, text)
        _check_visible(note, draft, start)

        def is_new(directive: Directive) -> bool:
            return directive.start >= start

        done = self._session.answer(draft, Choices(wanted=is_new, writes_notice=is_new, is_new=is_new))
        for directive, message in done.refused:
            if (directive.start, directive.end) == (start, start + len(self._line)):
                raise OracleError(message)
        return [Rewrite(note, done.text.encode("utf-8"), partial(self._keep, done, draft.document.line_at(start)))]

    def failed(self, unwritten: Sequence[Rewrite], error: storage.StorageError, *, may_retry: bool) -> None:
        if not may_retry:
            raise error

    def is_done(self) -> bool:
        return self.written is not None

    def warn(self, problem: Problem) -> None:
        self.warnings.append(problem)

    def _read_log(self) -> Note:
        log = self._log
        self.warnings += storage.repair(log.path)  # It may lie outside the campaign.
        if not (os.path.lexists(log.path) or storage.wait_for_return(log.path)):
            create_log(log.path)
            self.warn(Problem(log.path, 0, "The log was gone, so it starts again here."))
        log.follow_file()
        log.check_writable()
        return log.note

    def _keep(self, done: Pass, first_line: int) -> None:
        self.written = done
        self.warnings += [one for one in done.warnings if one.path != self._log.path or one.line >= first_line]


def _as_known(campaign: Campaign, path: Path) -> Path | None:
    """Returns the campaign's own name for the file, which a link can hide."""
    given = as_on_disk(path)
    if given in campaign.notes:
        return given
    for other in campaign.notes:
        with suppress(OSError):
            if path.stat().st_ino and path.samefile(other):  # Some network drives number every file 0.
                return other
    return None


def _with_paragraph(document: Document, line: str) -> tuple[str, int]:
    """Returns the text with `line` as its last paragraph, and where that starts."""
    plain, line_end = document.plain.removeprefix("\ufeff"), document.line_end_near(len(document.text))
    line_ends = plain[len(plain.rstrip(" \t\n")) :].count("\n")
    missing = max(2 - line_ends, int(not plain.endswith("\n"))) if plain else 0
    head = document.text + line_end * missing
    return head + line + line_end, len(head)


def _check_visible(note: Note, draft: Note, start: int) -> None:
    """Raises OracleError if the new line would be in a fence or a comment, where no answer or entry counts."""
    if draft.refusal:
        raise OracleError(draft.refusal)
    if not _ends_in_the_open(draft.document):
        cause = "This line would leave the log" if _ends_in_the_open(note.document) else "The log ends"
        message = f"{cause} inside a code fence, a comment or raw HTML, where nothing is answered. Close that first."
        raise OracleError(Problem(note.path, 0, message))
    for comment in draft.document.comments:
        if comment.start < start < comment.end and _ends_in_the_open(note.document):
            raise OracleError(
                draft.problem(comment.start, "This %% would pair with the new one, and hide all between.")
            )


def _ends_in_the_open(document: Document) -> bool:
    if not any(mark in document.text for mark in _OPENERS):
        return True
    try:
        passages = Document(_with_paragraph(document, _PROBE)[0]).passages
    except TangledMarkdown:
        return False
    return bool(passages) and passages[-1].start >= len(document.text) and _PROBE in passages[-1].bare
