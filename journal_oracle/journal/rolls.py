"""The directive and answer that an entry stands under, which tell a copy of an entry from another with its number."""

import re
from typing import NamedTuple

from journal_oracle.journal.document import Document
from journal_oracle.journal.inert import unescaped
from journal_oracle.journal.replies import ANSWER_HEAD, ANSWER_START
from journal_oracle.journal.wrapping import SIGIL, without_replies

_UNBOLDED_HEAD = re.compile(r"(?:→|[-=]>)([^·→\n(]*)(?:\(([^·→\n]*)\))? *[·|]")
_ONLY_A_FIELD = re.compile(r"[A-Z]\D*-?\d+")  # As in `!set hp max hp → **HP 9/9** (Max HP 9)`.
_PROSE_REACH = 2000
_PROSE_WORDS = 12


class Roll(NamedTuple):
    """The directive and answer before an entry. A copy may lack either, and its `letters` then end the original's."""

    letters: str = ""  # Those of the directive, headline and dice, with their digits. No formatter changes them.
    verb: str = ""
    headline: str = ""
    has_dice: bool = False
    start: int = 0


def roll_at(document: Document, index: int) -> Roll:
    """Returns what leads up to the entry at `index`."""
    passages = [document.passage_at(index), *document.hidden_passages]
    passage = next((each for each in passages if each and each.start <= index <= each.end), None)
    if passage is None:
        return Roll()
    text, bare, end = passage.text, passage.bare, index - passage.start
    arrows = [arrow.start() for arrow in ANSWER_START.finditer(bare, 0, end)]
    if arrows:
        head = ANSWER_HEAD.match(text, arrows.pop())
    else:
        head = _UNBOLDED_HEAD.search(text, bare.rfind("\n", 0, end) + 1, end)
    head_start = head.start() if head else end
    last_reply = max([bare.rfind("⚠", 0, head_start), *arrows, 0])
    sigil = next((each for each in SIGIL.finditer(bare, last_reply, head_start) if each[1]), None)
    start = sigil.start() if sigil else head_start
    letters = re.sub(r"[\W_]", "", text[start:end].partition("·")[0]).casefold()
    headline, dice = (unescaped(head[1]), unescaped(head[2] or "")) if head else ("", "")
    has_dice = bool(dice) and not _ONLY_A_FIELD.fullmatch(dice)
    return Roll(letters, sigil[1].lower() if sigil else "", headline, has_dice, passage.start + start)


def prose_before(document: Document, index: int) -> list[str]:
    """Returns the last dozen of the player's own words before `index`, or none if there are not that many."""
    text = document.plain[max(document.body_start, index - _PROSE_REACH) : index]
    words = re.findall(r"\w+", without_replies(text))[-_PROSE_WORDS:]
    return words if len(words) == _PROSE_WORDS else []


def prose_after(document: Document, index: int) -> list[str]:
    """Returns up to a dozen of the player's own words from `index` on."""
    text = document.plain[index : index + _PROSE_REACH]
    return re.findall(r"\w+", without_replies(text))[:_PROSE_WORDS]
