"""Which directive an answer belongs to, where lines were broken between the two."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from journal_oracle.journal.directive import QUESTION, Vocabulary
from journal_oracle.journal.inert import unescaped
from journal_oracle.journal.passages import HIDDEN, Passage
from journal_oracle.journal.replies import ANSWER_HEAD, ANSWER_START
from journal_oracle.journal.wrapping import BLOCK_MARK, SIGIL

LONGEST_WORDS = 2000

_OPENS_BLOCK = re.compile(rf"\n *(?:>|{BLOCK_MARK})")
_REMARK_FOLLOWS = re.compile(r"\s+·")


class Owner(Enum):
    """Which of two directives has the one answer below both. If the upper has, the lower is just some of its words."""

    UPPER = auto()
    LOWER = auto()
    EITHER = auto()


def verb_of(sigil: re.Match[str]) -> str:
    return (sigil[1] or QUESTION).lower()


def answer_at(passage: Passage, arrow: int) -> str:
    """Returns what follows an arrow, on one line."""
    return unescaped(passage.text[arrow + 1 : arrow + LONGEST_WORDS])


def owner_of(
    passage: Passage, upper: re.Match[str], lower: Sequence[re.Match[str]], arrow: int, vocabulary: Vocabulary
) -> Owner:
    """Returns whose the answer at `arrow` is. `lower` are the sigils on the lines between it and `upper`."""
    answer, verb = answer_at(passage, arrow), verb_of(upper)
    has_no_words = not passage.text[lower[-1].end() : arrow].strip(" \n.,;!?")
    rivals = lower[:-1] if has_no_words and vocabulary.needs_words(verb_of(lower[-1])) else lower
    if vocabulary.is_answer_to(answer, verb, list(map(verb_of, rivals))):
        return Owner.UPPER
    words = passage.bare[upper.end() : lower[0].start()]
    has_free_words = ":" in words or words.count('"') % 2 or vocabulary.takes_any_words(verb)
    if not has_free_words:
        return Owner.LOWER
    if vocabulary.is_answer_to(answer, verb, []):
        return Owner.EITHER
    # A verb that declares no answers may have given any. So may the player, to a question.
    last = verb_of(lower[-1])
    is_surely_lower = vocabulary.declares_answers(verb) or last == QUESTION or vocabulary.is_answer_to(answer, last, [])
    return Owner.LOWER if is_surely_lower else Owner.EITHER


def without_listed_arrows(passage: Passage, vocabulary: Vocabulary) -> Passage:
    """Hides each arrow that stands in a list below a directive, unless it opens an answer that fits the directive.

    `wrapping.py` keeps both in the paragraph, since it knows no verb.
    """
    bare = passage.bare
    if not _OPENS_BLOCK.search(bare):
        return passage
    sigils = list(SIGIL.finditer(bare))
    for sigil, limit in zip(sigils, [*(later.start() for later in sigils[1:]), len(bare)], strict=False):
        for arrow in ANSWER_START.finditer(bare, sigil.end(), limit):
            if not _OPENS_BLOCK.search(bare, sigil.end(), arrow.start()) or _is_ours(passage, arrow, sigil, vocabulary):
                break
            bare = bare[: arrow.start()] + HIDDEN + bare[arrow.start() + 1 :]
    return passage._replace(bare=bare)


def _is_ours(passage: Passage, arrow: re.Match[str], sigil: re.Match[str], vocabulary: Vocabulary) -> bool:
    head = ANSWER_HEAD.match(passage.text, arrow.start())
    if head and _REMARK_FOLLOWS.match(passage.text, head.end()):
        return True
    return vocabulary.is_answer_to(answer_at(passage, arrow.start()), verb_of(sigil), [])
