"""Working out, from one save of a note to the next, which line the player is still typing.

In the middle of a note every line has a line end, so only the place and the pace of the changes can show that.
Places here are in the text with each line end as one character.
"""

import math
from enum import Enum, auto
from operator import attrgetter
from typing import NamedTuple

from journal_oracle.journal.document import Document
from journal_oracle.journal.edits import Edit, narrowed, shared_length
from journal_oracle.session.saves.draft import Draft
from journal_oracle.session.saves.typing_pace import TypedLine, under_way_at

# An editor saves a second or two after each run of typing, and such a run takes a few seconds.
_PACE_SECONDS = 10.0
# How long an editor that was seen to save by itself is taken to be the one in use.
_SITTING_SECONDS = 600.0
# How far a change is traced back through text that repeats it.
_REACH = 200


class _Change(NamedTuple):
    """What a save changed.

    A new line can be read in two ways: Enter was pressed before it, or behind it. So the typing stopped somewhere
    from `first_stop` to `last_stop`.
    """

    text: str  # All of the note, after the change.
    edit: Edit
    last_stop: int

    @classmethod
    def between(cls, old: str, new: str) -> "_Change":
        shared = shared_length(old, new)
        start = max(0, shared - _REACH)
        edit = narrowed(old, Edit(start, len(old), new[start:]))  # As early in the text as it can be.
        return cls(new, edit, shared + len(edit.text))

    @property
    def first_stop(self) -> int:
        return self.edit.start + len(self.edit.text)

    @property
    def size(self) -> int:
        return self.edit.end - self.edit.start + len(self.edit.text)

    @property
    def likeliest_stop(self) -> int:
        """The first end of a line at which the typing can have stopped, so that a line in doubt waits."""
        line_end = self.text.find("\n", self.first_stop, self.last_stop)
        return self.last_stop if line_end < 0 else line_end

    def is_typed_up_to(self, cursor: int) -> bool:
        """Whether it only adds text, and brings no line end behind the cursor however it is read."""
        return self.edit.start == self.edit.end and "\n" not in self.text[cursor : self.last_stop]


class Autosave(Enum):
    """Whether a note's editor saves by itself."""

    NO = auto()
    UNKNOWN = auto()
    LIKELY = auto()  # One was seen to, a while ago or in another note.
    YES = auto()


class Typist:
    """Follows the saves of one note."""

    def __init__(self, text: str) -> None:
        self.line = TypedLine()
        self._saved = text
        self._behind_cursor = -1  # Counted from the end, since our answers go in above it. At first it fits no place.
        self._quick_until = -math.inf
        self._autosaves_until = -math.inf

    @property
    def has_seen_autosave(self) -> bool:
        return self._autosaves_until > -math.inf

    def see(self, saved: Draft, answered: str, now: float, autosave: Autosave) -> None:
        """Takes in a whole save. `answered` is the note as we last left it."""
        previous, self._saved = self._saved, saved.note.text
        if self._saved in (previous, answered):
            return
        text = _with_line_feeds(self._saved)
        change = from_ours = _Change.between(_with_line_feeds(answered), text)
        if previous != answered:  # The editor may not have loaded our answers.
            change = min(from_ours, _Change.between(_with_line_feeds(previous), text), key=attrgetter("size"))

        goes_on = change.first_stop <= len(text) - self._behind_cursor <= change.last_stop
        if not goes_on:
            self._behind_cursor = len(text) - change.likeliest_stop
        cursor = len(text) - self._behind_cursor
        lacks_enter = change.is_typed_up_to(cursor)
        is_quick = now < self._quick_until
        self._quick_until = now + _PACE_SECONDS

        if autosave is Autosave.NO:
            self.line = TypedLine()
            return
        if is_quick and goes_on and lacks_enter and "\n" not in change.edit.text:  # Two saves within one line.
            self._autosaves_until = now + _SITTING_SECONDS
        under_way = under_way_at(saved, _place_in(saved.note.document, text, cursor))
        is_last_line = not text[cursor:].partition("\n")[2].strip()
        if autosave is Autosave.YES or now < self._autosaves_until:
            self.line = TypedLine(frozenset(under_way))
        elif is_last_line and not lacks_enter:  # Most likely the player typed its line end.
            self.line = TypedLine()
        elif is_quick:
            self.line = TypedLine(frozenset(under_way))
        elif change is not from_ours:  # Only an editor that reloads can tear a line. In any other, we amend it.
            self.line = TypedLine()
        else:
            # A lone save, which may be one by hand, as it mostly is if it mends a line that has its reply.
            is_likely = autosave is Autosave.LIKELY
            names = frozenset(name for name, directive in under_way.items() if is_likely or not directive.reply)
            self.line = TypedLine(names, is_a_guess=True)

    def got_reply(self) -> None:
        """Notes that we wrote. Whoever saves by hand does it to get a reply, so their next save shows no pace."""
        self._quick_until = -math.inf


def _with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _place_in(document: Document, text: str, index: int) -> int:
    """Returns the place in `document` of an index into its text with line feeds."""
    if len(text) == len(document.text):
        return index
    column = index - (text.rfind("\n", 0, index) + 1)
    return document.line_start(text.count("\n", 0, index) + 1) + column
