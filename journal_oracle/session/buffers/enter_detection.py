"""Telling a press of Enter from a paste, an undo or a reload. Editors report them all alike."""

import re
from collections import deque
from typing import NamedTuple

from journal_oracle.journal.directive import Directive, Vocabulary
from journal_oracle.journal.edits import Edit, moved
from journal_oracle.journal.note import Note

# What an editor may put on a new line by itself: indentation, quote marks, a bullet or a number, a box.
_CONTINUATION = r"[ \t>]*(?:(?:[-*+]|\d+[.)])[ \t]*(?:\[.\] *)?)?"
_LINE_END = r"(?:\r\n?|\n)"
_BREAK = re.compile(rf"[ \t]*({_LINE_END}){_CONTINUATION}")
_OPENED_LINE = re.compile(_CONTINUATION + _LINE_END)
_REMEMBERED_TEXTS = 20_000


class Entered(NamedTuple):
    directive: Directive
    line_break: int


class EnterDetector:
    """Follows one buffer's changes."""

    def __init__(self, text: str) -> None:
        self._earlier = deque([hash(text)], _REMEMBERED_TEXTS)
        self._typed_at: int | None = None
        self._wrapped_at: int | None = None

    @property
    def is_typing(self) -> bool:
        """Whether the last change put in a single character, which a paste, a redo or a reload rarely does."""
        return self._typed_at is not None

    def has_seen(self, text: str) -> bool:
        return hash(text) in self._earlier

    def remember(self, texts: list[int]) -> None:
        self._earlier.extend(texts)

    def follow(self, before: Note, edit: Edit, after: Note, games: Vocabulary) -> list[Entered]:
        """Returns the directives that `edit` finishes, if it looks like Enter."""
        line_break = self._line_break(before, edit)
        self._wrapped_at = moved(self._wrapped_at, edit)
        touched = edit.text + before.text[edit.start : edit.end]
        if touched.strip(" \t"):
            self._typed_at = edit.start if len(edit.text) == 1 and not edit.text.isspace() else None
        else:
            self._typed_at = moved(self._typed_at, edit)
        if line_break is None and re.search("[\r\n]", edit.text.strip()):
            self._wrapped_at = None
        return [] if line_break is None else self.entered(after, line_break, games)

    def entered(self, note: Note, line_break: int, games: Vocabulary) -> list[Entered]:
        """Returns those that end on the line before the break, or on the lines that the editor wrapped it from."""
        document = note.document
        line_start = document.line_span(line_break)[0]
        next_line = document.plain.find("\n", line_break) + 1
        is_mid_line = not re.fullmatch(_CONTINUATION, document.text[slice(*document.line_span(next_line))])
        first = line_start if self._wrapped_at is None else min(line_start, self._wrapped_at)
        self._wrapped_at = first if is_mid_line else None
        if not re.search("[?!]", document.plain[first:line_break]):
            return []
        last_word = line_start + len(document.text[line_start:line_break].rstrip())
        found = []
        for directive in note.scan(games).directives:
            if directive.end <= first:
                continue
            ends_here = directive.end_with_reply <= line_break <= directive.passage.after
            is_whole = not is_mid_line or (directive.closed and directive.end == last_word)
            if directive.is_pending and ends_here and is_whole:
                found.append(Entered(directive, line_break))
        return found

    def _line_break(self, before: Note, edit: Edit) -> int | None:
        """Returns where the line that was left ends, after the edit."""
        becomes_crlf = edit.text.endswith("\r") and before.text.startswith("\n", edit.end)
        if becomes_crlf or before.text[edit.start : edit.end].strip(" \t"):
            return None
        line_start = before.document.line_span(edit.start)[0]
        if edit.start > line_start:
            return edit.start + match.start(1) if (match := _BREAK.fullmatch(edit.text)) else None
        # Vim's `o` puts in a whole line below. So does undoing `dd`, but not straight after typing above it.
        if line_start and self._typed_at is not None and _OPENED_LINE.fullmatch(edit.text):
            start, end = before.document.line_span(line_start - 1)
            return end if start <= self._typed_at < end else None
        return None
