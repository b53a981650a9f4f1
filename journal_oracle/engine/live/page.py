"""One watched note between passes, and whether a save of it can be answered now."""

import math
import os
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from journal_oracle.campaign.campaign import Campaign
from journal_oracle.campaign.note import Note
from journal_oracle.campaign.problem import Problem
from journal_oracle.engine.live.amending import amendable
from journal_oracle.engine.live.draft import Draft
from journal_oracle.engine.live.memory import FORGET_SECONDS, Memory
from journal_oracle.engine.live.restoring import Save, compare
from journal_oracle.engine.live.typing_pace import PAUSE_SECONDS, is_finished
from journal_oracle.engine.presence import is_open_in_server
from journal_oracle.journal.scan import may_have_pending

# A crash raises no event, so a file that another program has claimed is looked at on a timer.
_RECHECK_SECONDS = 1.5


class Wait(NamedTuple):
    """Not now. With no time, not before the next save."""

    until: float | None = None
    why: Problem | None = None


@dataclass
class Page:
    memory: Memory
    text: str | None  # As last seen on disk, or None if the file was not there.
    since: float  # When the player last changed that: minus infinity if before we began.
    is_settled: bool = False  # Nothing is left to do for the remembered text.

    @classmethod
    def of(cls, note: Note, since: float) -> "Page":
        return cls(Memory(Draft(note)), note.text, since)

    @property
    def pause_end(self) -> float:
        return self.since + PAUSE_SECONDS

    @property
    def forget_time(self) -> float:
        return self.since + FORGET_SECONDS

    def see(self, note: Note | None, now: float) -> None:
        if (text := note.text if note else None) != self.text:
            self.text, self.since = text, now

    def remember(self, memory: Memory) -> None:
        self.memory, self.text = memory, memory.draft.note.text

    def moved_to(self, path: Path) -> "Page":
        memory = self.memory
        draft = memory.draft.moved(Note(path, memory.draft.note.text))
        return Page(Memory(draft, memory.rolls, memory.gone), self.text, self.since)

    def miss(self, campaign: Campaign, *, is_quiet: bool) -> Wait:
        """The file is not there. Some editors move the old one away before they write the new."""
        if not is_quiet:
            campaign.put(self.memory.draft.note)
        return Wait(self.forget_time)

    def take_in(self, campaign: Campaign, note: Note, now: float, *, is_quiet: bool) -> Save | Wait:
        """Leaves the campaign holding the note with its lost answers back, so that their entries count."""
        remembered = self.memory.draft.note
        if note.text == remembered.text and self.is_settled:
            # Most likely the event of our own write: an idle moment, in a note that will be saved again.
            _ = self.memory.records if math.isfinite(self.since) else None
            return Wait()
        if note.refusal:
            return Wait(why=note.refusal if is_quiet else None)
        if is_open_in_server(note.path):
            self.memory, self.is_settled = Memory(Draft(note)), not may_have_pending(note.document)
            return Wait(None if self.is_settled else now + _RECHECK_SECONDS)
        if not note.text.strip() and remembered.text.strip():
            if now < self.forget_time:
                campaign.put(remembered)
                return Wait(self.forget_time)
            self.memory = Memory(Draft(note))
        if not is_quiet and remembered.text.startswith(note.text):  # Perhaps only half written.
            campaign.put(remembered)
            return Wait()
        save = compare(self.memory, Draft(note), now)
        campaign.put(save.restored.note)
        return (self._reason_to_wait(save, now) or save) if is_quiet else Wait()

    def _reason_to_wait(self, save: Save, now: float) -> Wait | None:
        saved, changed = save.as_saved, list(amendable(save, now))
        path = saved.note.path
        lock = path.with_name(f".#{path.name}")
        if os.path.lexists(lock) and (changed or any(directive.is_pending for directive in save.bare.scanned)):
            why = f"Emacs has unsaved changes, so the answers wait. If it is not running, delete {lock.name}."
            return Wait(now + _RECHECK_SECONDS, Problem(path, 0, why))
        is_typing = any(not is_finished(saved.note.document, saved.directives[index]) for index in changed)
        return Wait(self.pause_end) if is_typing and now < self.pause_end else None
