"""Finding directives, and whether each has been answered."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol

from journal_oracle.journal.document import Document
from journal_oracle.journal.extent import command_end, question_end
from journal_oracle.journal.inert import unescaped
from journal_oracle.journal.names import slip_for
from journal_oracle.journal.passages import Passage
from journal_oracle.journal.replies import ANSWER_HEAD, ANSWER_START, Reply, ReplyKind, read_reply

QUESTION = "??"

_SIGIL = re.compile(r"\?(?<!\S\?)\?(?![?!])|!(?<!\S!)([^\W\d_]++)(?![_'’-]\w)")
_SENTENCE_END = re.compile(r"""(?:[.!?…;:。！]["”’')\]»*_]*(?:\[\^[^\]\s]+\])*|[-–—⚠\ufe0f])$""")
_LINE_OPENER = re.compile(r" *(?:\\?\[(?:.|![\w-]+)\\?\][+-]? +)?")
_OWN_ARROW = re.compile(r"(?:--?|==?|[–—])\\?>|[→⇒⟶➔➡]")
_OWN_ARROW_NEXT = re.compile(rf"\s*({_OWN_ARROW.pattern})")
_ASKS = re.compile(r"\?\? ?(?i:is|are|was|were|do|does|did|can|will|has|have)\b")
_BRACKET_BELOW = re.compile(r" *\n *(\([^()\n]{1,80}\))(?= *(?:$|\n|→))")
_WALLED_IN = re.compile(r"""(?<!\S)[*_(\["“]{1,3}(\?\?(?= ?\w))""")
_LONGEST_NOTE = 2000
# What players bring from chat bots: `!help`, `!ask`, `!r 2d6`, `!d20`.
_HABITS = {
    "help": 'For the verbs, run "journal-oracle" and type help.',
    **dict.fromkeys(("ask", "oracle"), 'Ask as in "?? Is the door locked?"'),
    **dict.fromkeys(("r", "d"), 'Roll as in "!roll 2d6".'),
}
# A sigil with its answer on the same line, and no other sigil between them, is certainly not pending.
_UNSETTLED = [
    re.compile(rf"{sigil}(?!(?:[^\n?!→`%<\[]++|\?(?!\?)|!(?![^\W\d]))*+→ \*\*)") for sigil in (r"\?\?", r"!(?=[^\W\d])")
]


class Vocabulary(Protocol):
    """What the scanner has to know of the games."""

    def knows(self, verb: str) -> bool: ...

    def verb_names(self) -> Iterable[str]: ...

    def options_length(self, rest_of_line: str) -> int:
        """How much of what follows a question mark states the question's odds."""

    def is_answer_to(self, answer: str, verb: str, rivals: list[str]) -> bool:
        """Whether the shape of `answer` shows that `verb` gave it, and none of `rivals`."""


class Directive(NamedTuple):
    verb: str  # In lower case, or QUESTION.
    words: str  # What follows the verb, on one line.
    start: int
    end: int
    closed: bool  # By its question mark, so it is finished without a line end.
    reply: Reply | None
    passage: Passage

    @property
    def text(self) -> str:
        return f"{self.verb if self.verb == QUESTION else '!' + self.verb} {self.words}".rstrip()

    @property
    def answer(self) -> Reply | None:
        return self.reply if self.reply and self.reply.kind is ReplyKind.ANSWER else None

    @property
    def is_pending(self) -> bool:
        return self.reply is None or self.reply.kind is ReplyKind.NOTICE


class Hint(NamedTuple):
    """Prose that was probably meant as a directive."""

    start: int
    end: int
    message: str
    correction: str | None = None


class Scan(NamedTuple):
    directives: list[Directive]
    hints: list[Hint]


def may_have_pending(document: Document) -> bool:
    """False only where `scan` would find nothing pending. Far quicker than it."""
    return any(pattern.search(document.plain) for pattern in _UNSETTLED)


def scan(document: Document, vocabulary: Vocabulary) -> Scan:
    found = Scan([], [])
    for passage in document.passages:
        if passage.is_paragraph and (sigils := list(_SIGIL.finditer(passage.bare))):
            found.directives.extend(_Paragraph(passage, sigils, vocabulary, found.hints).directives())
        if passage.is_paragraph and "??" in passage.bare:
            found.hints.extend(_walled_in(passage))
    if document.comments and not document.plain.endswith(
        "%%", document.comments[-1].start + 2, document.comments[-1].end
    ):
        start = document.comments[-1].start
        found.hints.append(Hint(start, start + 2, "This %% is never closed, so the rest of the note is a comment."))
    return found


def _walled_in(passage: Passage) -> Iterator[Hint]:
    """`**?? Is it locked?**`"""
    for match in _WALLED_IN.finditer(passage.bare):
        if _ASKS.match(passage.bare, match.start(1)):
            start = passage.start + match.start(1)
            yield Hint(start, start + 2, 'To play "??", put it before the emphasis, bracket or quote.')


class _Paragraph:
    def __init__(self, passage: Passage, sigils: list[re.Match[str]], vocabulary: Vocabulary, hints: list[Hint]):
        self._passage, self._bare = passage, passage.bare
        self._vocabulary, self._hints = vocabulary, hints
        self._sigils = sigils

    def directives(self) -> Iterator[Directive]:
        spans = list(self._spans())
        limits = [sigil.start() for sigil, _, _ in spans[1:]] + [len(self._bare)]
        for (sigil, end, closed), limit in zip(spans, limits, strict=False):
            verb = (sigil[1] or QUESTION).lower()
            reply = read_reply(self._passage, end, limit)
            if reply is None and verb == QUESTION:
                reply = self._own_answer(sigil.end(), end, closed, limit)
            elif reply and not closed:
                # A formatter may have wrapped the directive: all before its reply belongs to it.
                end += len(self._bare[end : reply.start - self._passage.start].rstrip())
            words = unescaped(self._passage.text[sigil.end() : end])
            if words or verb != QUESTION:
                start = self._passage.start
                yield Directive(verb, words, start + sigil.start(), start + end, closed, reply, self._passage)

    def _spans(self) -> Iterator[tuple[re.Match[str], int, bool]]:
        last_end: int | None = None
        for index, sigil in enumerate(self._sigils):
            if last_end is not None and sigil.start() < last_end:
                continue
            in_place = self._in_place(sigil.start(), last_end)
            if sigil[1] and not self._vocabulary.knows(sigil[1].lower()):
                if in_place and (advice := _HABITS.get(sigil[1].lower())):
                    self._hint(sigil, f'"{sigil[0]}" is not a directive. {advice}')
                elif in_place and (verb := slip_for(sigil[1], self._vocabulary.verb_names())):
                    self._hint(sigil, f'"{sigil[0]}" is not a directive. Did you mean "!{verb}"?', f"!{verb}")
            elif in_place or self._was_joined(index, last_end):
                last_end, closed = self._end(index)
                yield sigil, last_end, closed
            elif sigil[1] or _ASKS.match(self._bare, sigil.start()):
                self._hint(sigil, f'To play "{sigil[0]}", put it at the start of a line or after a full stop.')

    def _in_place(self, start: int, last_end: int | None) -> bool:
        bare, reach = self._bare, max(0, start - 400)
        line_start = bare.rfind("\n", reach, start) + 1
        if (line_start or not reach) and _LINE_OPENER.fullmatch(bare, line_start, start):
            return True
        end = reach + len(bare[reach:start].rstrip())
        if end == last_end or _SENTENCE_END.search(bare, max(0, end - 40), end):
            return True
        arrow = bare.rfind("→", reach, end)
        return last_end is not None and arrow >= 0 and bool(ANSWER_HEAD.fullmatch(bare, arrow, end))

    def _was_joined(self, index: int, last_end: int | None) -> bool:
        """Whether this is an answered directive that a formatter has pulled up into the line above."""
        sigil, following = self._sigils[index], self._sigils[index + 1 : index + 2]
        limit = following[0].start() if following else len(self._bare)
        is_answered = ANSWER_START.search(self._bare, sigil.end(), limit)
        if not is_answered and not (sigil[1] and self._wrapped_note_end(index, sigil.end())):
            return False
        return last_end is None or bool(ANSWER_START.search(self._bare, last_end, sigil.start()))

    def _end(self, index: int) -> tuple[int, bool]:
        bare, start = self._bare, self._sigils[index].end()
        if self._sigils[index][1]:
            end = command_end(bare, start, len(bare))
            return self._wrapped_note_end(index, end) or end, False
        limit = self._question_limit(index)
        end, closed = question_end(bare, start, limit)
        if closed:
            if wrapped := _BRACKET_BELOW.match(bare, end, limit):
                inside = self._passage.text[wrapped.start(1) : wrapped.end(1)]
                if self._vocabulary.options_length(inside) == len(inside):
                    end = wrapped.end(1)
            rest_of_line = self._passage.text[end : min(limit, end + 200)].partition("\n")[0]
            length = self._vocabulary.options_length(rest_of_line)
            end += length if rest_of_line[:length] == bare[end : end + length] else 0
        return end, closed

    def _wrapped_note_end(self, index: int, end: int) -> int | None:
        """Where a `!` directive's note ends, if hard wrapping has put a sigil of it between `end` and the answer."""
        bare, sigil = self._bare, self._sigils[index]
        if index + 1 == len(self._sigils) or bare.find(":", sigil.end(), self._sigils[index + 1].start()) < 0:
            return None
        arrow = ANSWER_START.search(bare, end, end + _LONGEST_NOTE)
        if not arrow:
            return None
        verbs = ((later[1] or QUESTION).lower() for later in _SIGIL.finditer(bare, end, arrow.start()))
        rivals = [verb for verb in verbs if self._vocabulary.knows(verb)]
        answer = unescaped(self._passage.text[arrow.start() + 1 : arrow.start() + _LONGEST_NOTE])
        if not rivals or not self._vocabulary.is_answer_to(answer, sigil[1].lower(), rivals):
            return None
        return end + len(bare[end : arrow.start()].rstrip())

    def _question_limit(self, index: int) -> int:
        """A question stops short of the next question, and of a directive on a later line."""
        start = self._sigils[index].end()
        for later in range(index + 1, len(self._sigils)):
            sigil = self._sigils[later]
            if sigil[1] and not self._vocabulary.knows(sigil[1].lower()):
                continue
            over = self._bare.find("\n", start, sigil.start()) >= 0 or self._bare.find("?", start, sigil.start()) >= 0
            if (over or not sigil[1]) and self._in_place(sigil.start(), None):
                return sigil.start()
        return len(self._bare)

    def _own_answer(self, start: int, end: int, closed: bool, limit: int) -> Reply | None:
        arrow = _OWN_ARROW_NEXT.match(self._bare, end, limit) if closed else _OWN_ARROW.search(self._bare, start, end)
        if not arrow:
            return None
        stop = command_end(self._bare, arrow.end(), limit)
        words = unescaped(self._passage.text[arrow.end() : stop])
        return Reply(ReplyKind.PLAYERS_OWN, self._passage.start + arrow.start(), self._passage.start + stop, words)

    def _hint(self, sigil: re.Match[str], message: str, correction: str | None = None) -> None:
        start = self._passage.start
        self._hints.append(Hint(start + sigil.start(), start + sigil.end(), message, correction))
