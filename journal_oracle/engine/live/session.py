"""A campaign under watch: told of saves, it says when it next has work, and does that work in passes."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from journal_oracle.campaign import storage
from journal_oracle.campaign.campaign import Campaign
from journal_oracle.campaign.discovery import NOTE_SUFFIXES, natural_order
from journal_oracle.campaign.note import Note
from journal_oracle.campaign.problem import OracleError, Problem
from journal_oracle.campaign.settings import SETTINGS_FILE
from journal_oracle.engine.files import change_to, repairs, why_not_writable
from journal_oracle.engine.live.amending import Outcome, answer_save
from journal_oracle.engine.live.news import News, Newsdesk
from journal_oracle.engine.live.page import Page, Wait
from journal_oracle.engine.live.relevance import touches_sheets_or_tables
from journal_oracle.engine.live.restoring import Save
from journal_oracle.engine.live.schedule import Schedule, quiet_seconds
from journal_oracle.engine.presence import count_unsaved_entries
from journal_oracle.journal.scan import may_have_pending
from journal_oracle.rules.dice import Dice


class LiveSession:
    """The first `step` answers what was pending. Raises OracleError if no copies can be kept."""

    def __init__(self, campaign: Campaign, dice: Dice, clock: Callable[[], float]) -> None:
        assert campaign.scope, "only files can be watched"
        self._campaign, self._scope, self._dice, self._clock = campaign, campaign.scope, dice, clock
        self._schedule, self._desk = Schedule(), Newsdesk()
        self.quiet = quiet_seconds(campaign)
        self._with_notices: set[Path] = set()
        self._is_recap_stale = True
        try:
            with storage.campaign_lock(campaign.root or self._scope):
                self._desk.warn(repairs(campaign))
                campaign.refresh()
        except storage.StorageError as error:
            raise OracleError(str(error)) from None
        notes = [note for path, note in campaign.notes.items() if campaign.in_scope(path)]
        self._pages = {note.path: Page.of(note, -math.inf) for note in notes}
        for path in [self._scope, *(note.path for note in notes if note.fault or may_have_pending(note.document))]:
            self._schedule.ensure(path, clock())

    def saved(self, path: Path) -> None:
        """`path` changed, came or went. For a folder, or any path at all, every note is looked over."""
        self._schedule.put_off(path, self._clock() + self.quiet)

    def delay(self) -> float | None:
        """Seconds until `step` has work, if no save comes first."""
        time = self._schedule.next_time()
        return None if time is None else max(0.0, time - self._clock())

    def step(self) -> News:
        if due := self._schedule.take_due(self._clock()):
            with self._guarded(self._scope), storage.campaign_lock(self._campaign.root or self._scope):
                self._pass(due)
        return self._desk.take()

    def _pass(self, due: set[Path]) -> None:
        campaign, now = self._campaign, self._clock()
        self._desk.warn(repairs(campaign))
        for path in [path for path in due if path.name == SETTINGS_FILE]:
            with self._guarded(path):
                self._reload_settings(path, now)
        before = campaign.notes.copy()
        changed = campaign.refresh(path for path in due if path.name.lower().endswith(NOTE_SUFFIXES))
        self._desk.warn(campaign.skipped)
        self._follow_renames(changed, before)
        # Every lost entry is back in the ledger before anything is rolled, or two would share a number.
        saves, outcomes = [], []
        for path in sorted(filter(campaign.in_scope, changed), key=natural_order):
            with self._guarded(path):
                saves += self._take_in(path, now, is_quiet=path in due)
        if saves:
            count_unsaved_entries(campaign)
        for save in saves:
            with self._guarded(save.as_saved.note.path, save.restored.note):
                outcomes.append(self._answer(save, now))
        self._write(outcomes, now)
        self._follow_up({path: before.get(path) for path in changed}, now)

    def _reload_settings(self, path: Path, now: float) -> None:
        campaign = self._campaign
        old = campaign.settings, campaign.root, campaign.is_recursive
        try:
            campaign.reload_settings()
        except OracleError as error:
            problem = error.problem or Problem(path, 0, str(error))
            raise OracleError(problem._replace(message=f"{problem.message} The settings stay as they were.")) from None
        self._desk.clear(path)
        if old != (campaign.settings, campaign.root, campaign.is_recursive):
            self.quiet, self._is_recap_stale = quiet_seconds(campaign), True
            self._desk.remark(Problem(path, 0, "The new settings are in force."))
            self._retry(self._with_notices, now)

    def _follow_renames(self, changed: Sequence[Path], before: Mapping[Path, Note]) -> None:
        notes = self._campaign.notes
        left = {_identity(before[path]): path for path in changed if path in before and path not in notes}
        for path in changed:
            old = left.get(_identity(notes[path])) if path in notes and path not in self._pages else None
            if old in self._pages and old and before[old].text == notes[path].text:
                page = self._pages.pop(old)
                self._forget(old)
                if self._campaign.in_scope(path):
                    self._pages[path] = page.moved_to(path)

    def _take_in(self, path: Path, now: float, *, is_quiet: bool) -> list[Save]:
        note, page = self._campaign.notes.get(path), self._pages.get(path)
        if note and not page:
            page = self._pages[path] = Page.of(Note(path, ""), now)
        if not page:
            return []
        page.see(note, now)
        if not is_quiet:
            self._schedule.ensure(path, now + self.quiet)
        if note:
            found = page.take_in(self._campaign, note, now, is_quiet=is_quiet)
        elif now < page.forget_time:
            found = page.miss(self._campaign, is_quiet=is_quiet)
        else:
            self._forget(path)
            return []
        if not isinstance(found, Wait):
            return [found]
        if found.until is not None:
            self._schedule.ensure(path, found.until)
        if found.why:
            self._desk.trouble(found.why)
        return []

    def _answer(self, save: Save, now: float) -> Outcome:
        saved = save.as_saved.note
        page = self._pages[saved.path]
        page.is_settled = False
        outcome = answer_save(self._campaign, save, self._dice, now, has_paused=now >= page.pause_end)
        if outcome.memory.draft.note.text != saved.text and (problem := why_not_writable(self._campaign, saved)):
            raise OracleError(problem)
        return outcome

    def _write(self, outcomes: Sequence[Outcome], now: float) -> None:
        """All in one batch. If a write fails, what was rolled after it is void, and those notes start over."""
        changes = [change_to(outcome.save.as_saved.note, outcome.memory.draft.note.text) for outcome in outcomes]
        count = 0

        def warn(line: str) -> None:
            path = changes[min(count, len(changes) - 1)].before.path
            self._desk.warn([Problem(path, 0, line.removeprefix(f"{path}: "))])

        try:
            with storage.Batch(changes, keep_mtime=self._campaign.settings.keep_mtime, warn=warn) as batch:
                for change in changes:
                    batch.write(change)
                    count += 1
        except storage.FileChanged:
            self.saved(changes[count].before.path)
        except storage.StorageError as error:
            self._desk.trouble(Problem(changes[count].before.path, 0, str(error)))
        for outcome in outcomes[count:]:
            self._campaign.put(outcome.save.restored.note)
        self._retry({change.before.path for change in changes[count + 1 :]}, now)
        for outcome in outcomes[:count]:
            self._settle(outcome, now)

    def _settle(self, outcome: Outcome, now: float) -> None:
        note, done = outcome.memory.draft.note, outcome.done
        page = self._pages[note.path]
        page.remember(outcome.memory)
        self._campaign.put(note)
        page.is_settled = not (done.skipped and now < page.pause_end)
        if not page.is_settled:
            self._schedule.ensure(note.path, page.pause_end)
        (self._with_notices.add if done.refused else self._with_notices.discard)(note.path)
        with self._guarded(note.path):
            self._desk.written(outcome)

    def _follow_up(self, before: Mapping[Path, Note | None], now: float) -> None:
        """What can wait until the answers are on disk."""
        notes = self._campaign.notes
        changed = {path: old for path, old in before.items() if _text(old) != _text(notes.get(path))}
        for path, old in changed.items():
            if (others := self._with_notices - {path}) and touches_sheets_or_tables(old, notes.get(path)):
                self._retry(others, now)
        if self._campaign.settings.recap and (changed or self._is_recap_stale):
            from journal_oracle.engine.recap import keep_recap

            self._is_recap_stale = False
            self._desk.warn(filter(None, [keep_recap(self._campaign)]))

    def _retry(self, paths: set[Path], now: float) -> None:
        for path in paths:
            self._pages[path].is_settled = False
            self._schedule.ensure(path, now)

    def _forget(self, path: Path) -> None:
        self._pages.pop(path, None)
        self._with_notices.discard(path)
        self._desk.clear(path)

    @contextmanager
    def _guarded(self, path: Path, fallback: Note | None = None) -> Iterator[None]:
        """No one file ends the session, whatever it holds. `fallback` takes unwritten entries out of the ledger."""
        try:
            yield
        except Exception as error:
            is_expected = isinstance(error, OracleError | storage.StorageError)
            message = str(error) if is_expected else f"This is a bug in Journal Oracle: {error!r}."
            self._desk.trouble(getattr(error, "problem", None) or Problem(path, 0, message))
            if fallback:
                self._campaign.put(fallback)


def _identity(note: Note) -> object:
    return note.snapshot.identity if note.snapshot else note.path


def _text(note: Note | None) -> str | None:
    return note.text if note else None
