"""Whether the player has finished typing a directive. Autosave does not wait for that."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from journal_oracle.journal.directive import QUESTION, Directive
from journal_oracle.journal.document import Document
from journal_oracle.journal.replies import LAST_PROMPT
from journal_oracle.session.saves.draft import Draft

PAUSE_SECONDS = 3.0

# The end of the note, though the prompts of an earlier question in the paragraph may have been put below it.
_END = rf"(?:(?:(?:\n[ >]*+)++[-*] \[ \] .*+)++(?<={re.escape(LAST_PROMPT)}))?\Z"
_LAST_LINE = re.compile(rf".*+{_END}")
_OPEN_BRACKET = re.compile(rf" *\([^()\n]*+{_END}")
# Closed too, since many editors close a bracket as it is opened.
_BRACKET_ENDS_LINE = re.compile(r" *\([^()\n]*+\)? *+$", re.MULTILINE)


class Name(NamedTuple):
    """Picks out a directive in a way that our own edits do not change."""

    verb: str
    words: str
    number: int  # Among those that read the same.


class TypedLine(NamedTuple):
    """The directives of the line that the player was typing when a note was saved. They wait as a last line does."""

    names: frozenset[Name] = frozenset()
    is_a_guess: bool = False  # The save may be a deliberate one, so the pause finishes the line whatever it says.

    def starts_in(self, draft: Draft) -> set[int]:
        """Returns where its directives start, in any draft of that save."""
        named = _named(draft, {name.words for name in self.names})
        return {directive.start for name, directive in named if name in self.names}


class Progress:
    """Tells which directives of one draft are finished."""

    def __init__(self, draft: Draft, typed_line: TypedLine, *, has_paused: bool) -> None:
        self._document, self._has_paused = draft.note.document, has_paused
        self._being_typed = set() if has_paused and typed_line.is_a_guess else typed_line.starts_in(draft)

    def is_finished(self, directive: Directive) -> bool:
        return directive.start not in self._being_typed and is_finished(self._document, directive)

    def may_play(self, directive: Directive) -> bool:
        """Whether it is to be answered, if it can be played as it stands."""
        if self.is_finished(directive):
            return True
        # Any words make a question, so nothing but its mark or Enter shows that they are all there.
        return self._has_paused and (directive.closed or directive.verb != QUESTION)


def is_finished(document: Document, directive: Directive) -> bool:
    """Whether a line end follows it, or a question mark ends it with no odds under way behind that."""
    if directive.closed:
        return not _OPEN_BRACKET.match(document.plain, directive.end)
    return not _LAST_LINE.match(document.plain, directive.end)


def ends_finished(document: Document, directives: Sequence[Directive]) -> bool:
    """Whether a line end can be added to the note, with no half-typed directive for it to finish."""
    return all(is_finished(document, last) for last in directives[-1:])


def under_way_at(draft: Draft, cursor: int) -> dict[Name, Directive]:
    """Returns the directives on the cursor's line that the next letter may still change."""
    document = draft.note.document
    line_start, _ = document.line_span(cursor)
    on_line = [each for each in _directives(draft) if each.end >= line_start and each.start < cursor]

    def is_under_way(directive: Directive) -> bool:
        if not directive.closed or directive.start < cursor < directive.end:
            return True
        return bool(_BRACKET_ENDS_LINE.match(document.plain, directive.end))

    under_way = list(filter(is_under_way, on_line))
    named = _named(draft, {directive.words for directive in under_way})
    return {name: directive for name, directive in named if any(directive is one for one in under_way)}


def _named(draft: Draft, words: Collection[str]) -> Iterator[tuple[Name, Directive]]:
    """Yields the directives that have any of these words. To name all would slow each save of a long journal."""
    seen: Counter[tuple[str, str]] = Counter()
    for directive in _directives(draft) if words else ():
        if directive.words in words:
            text = directive.verb, directive.words
            seen[text] += 1
            yield Name(*text, seen[text]), directive


def _directives(draft: Draft) -> list[Directive]:
    """Returns all that can get a reply, and so also a half-typed verb that passes for a mistyped one."""
    directives, hints = draft.note.scan(draft.games)
    return [*directives, *(hint.directive for hint in hints if hint.directive)]
