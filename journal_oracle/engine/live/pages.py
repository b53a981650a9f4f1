"""The watched notes as they come, go, are renamed, and wait their turn."""

import math
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from journal_oracle.campaign.campaign import Campaign
from journal_oracle.campaign.note import Note
from journal_oracle.engine.live.amending import Outcome
from journal_oracle.engine.live.news import Newsdesk
from journal_oracle.engine.live.page import Page, Wait
from journal_oracle.engine.live.restoring import Save
from journal_oracle.engine.live.schedule import Schedule


class Pages:
    def __init__(self, campaign: Campaign, schedule: Schedule, desk: Newsdesk) -> None:
        self._campaign, self._schedule, self._desk = campaign, schedule, desk
        notes = campaign.notes.items()
        self._pages = {path: Page.of(note, -math.inf) for path, note in notes if campaign.in_scope(path)}
        self.with_notices: set[Path] = set()

    def follow_renames(self, changed: Sequence[Path], before: Mapping[Path, Note]) -> None:
        notes = self._campaign.notes
        left = {_identity(before[path]): path for path in changed if path in before and path not in notes}
        for path in changed:
            old = left.get(_identity(notes[path])) if left and path in notes and path not in self._pages else None
            if old and old in self._pages:
                if self._campaign.in_scope(path):
                    self._pages[path] = self._pages[old].moved_to(path)
                self._forget(old)

    def take_in(self, path: Path, now: float, *, is_quiet: bool) -> Save | None:
        """The save, if it is to be answered in this pass."""
        note, page = self._campaign.notes.get(path), self._pages.get(path)
        if note and not page:
            page = self._pages[path] = Page.of(Note(path, ""), now)
        if not page:
            return None
        page.see(note, now)
        if not note and now >= page.forget_time:
            self._forget(path)
            return None
        if not is_quiet:  # Its event may have been lost.
            self._schedule.ensure(path, now + self._schedule.quiet)
        campaign = self._campaign
        found = page.take_in(campaign, note, now, is_quiet=is_quiet) if note else page.miss(campaign, is_quiet=is_quiet)
        if not isinstance(found, Wait):
            page.is_settled = False
            return found
        if found.until is not None:
            self._schedule.ensure(path, found.until)
        if found.why:
            self._desk.trouble(found.why)
        return None

    def has_paused(self, path: Path, now: float) -> bool:
        return now >= self._pages[path].pause_end

    def settle(self, outcome: Outcome, now: float) -> None:
        """Its text is on disk."""
        note, done = outcome.memory.draft.note, outcome.done
        page = self._pages[note.path]
        page.remember(outcome.memory)
        self._campaign.put(note)
        page.is_settled = not done.skipped or now >= page.pause_end
        if not page.is_settled:
            self._schedule.ensure(note.path, page.pause_end)
        if done.refused:
            self.with_notices.add(note.path)
        else:
            self.with_notices.discard(note.path)

    def retry(self, paths: Iterable[Path], now: float) -> None:
        for path in paths:
            self._pages[path].is_settled = False
            self._schedule.ensure(path, now)

    def _forget(self, path: Path) -> None:
        del self._pages[path]
        self.with_notices.discard(path)
        self._desk.clear(path)


def _identity(note: Note) -> object:
    """With its text, since the system gives a deleted file's number to the next new one."""
    return note.snapshot and note.snapshot.identity, note.text
