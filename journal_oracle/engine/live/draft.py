"""A note on its way from what was saved to what we write."""

from collections.abc import Sequence
from functools import cached_property

from journal_oracle.campaign.note import Note
from journal_oracle.directives.registry import installed
from journal_oracle.journal.edits import Edit, apply_edits
from journal_oracle.journal.prompts import PromptList, find_prompts
from journal_oracle.journal.scan import Directive, scan


class Draft:
    """Our edits move directives but neither add nor remove one, so an index names the same one in every draft."""

    def __init__(self, note: Note) -> None:
        self.note = note

    @cached_property
    def directives(self) -> list[Directive]:
        return [] if self.note.refusal else scan(self.note.document, installed()).directives

    @cached_property
    def prompt_lists(self) -> dict[int, PromptList]:
        return find_prompts(self.note.document, self.directives)

    def edited(self, edits: Sequence[Edit]) -> "Draft":
        """It keeps the snapshot of what was saved, which the write is checked against."""
        if not edits:
            return self
        return Draft(Note(self.note.path, apply_edits(self.note.text, edits), self.note.snapshot))
