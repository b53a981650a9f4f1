"""What follows a directive's arrow: an answer or a notice, written and read."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from journal_oracle.journal.entries import Entry, entries_in
from journal_oracle.journal.inert import inert, unescaped
from journal_oracle.journal.passages import Passage

ARROW = " → "
PROMPTS_LEAD = "Something here is untrue, perhaps:"
LAST_PROMPT = "Something else that would hold whether Yes or No. Change it and ask again."

ANSWER_START = re.compile(r"→\s++\*\*")
NOTICE = re.compile(r"→\s++⚠\ufe0f?([^⚠→]*+)⚠\ufe0f?")
ANSWER_HEAD = re.compile(r"→\s++\*\*([^*→]*+)\*\*(?:\s++\(((?:[^()·→]|\((?:[^()·→]|\([^()·→]*+\))*+\))*+)\))?")
_REMARKS = re.compile(r"(?:\s*+·\s++[^·\n]*+)++")
_PROMPTS = re.compile(
    r"\s+·\s+{}(?:\s+\\?\[.\\?\][^→]*?{})?".format(
        *(r"\s+".join(map(re.escape, words.split())) for words in (PROMPTS_LEAD, LAST_PROMPT))
    )
)


class Answer(NamedTuple):
    """What a verb says. `prompts` are the things that a wrong question took for granted."""

    headline: str
    dice: str = ""
    remarks: Sequence[str] = ()
    prompts: Sequence[str] = ()


class ReplyKind(Enum):
    ANSWER = auto()
    NOTICE = auto()
    PLAYERS_OWN = auto()


class Reply(NamedTuple):
    """A reply as it stands in a note. `start` is at the space before its arrow."""

    kind: ReplyKind
    start: int
    end: int
    headline: str = ""  # A notice's message.
    dice: str = ""
    entries: tuple[Entry, ...] = ()


def write_answer(answer: Answer, entries: Sequence[str] = ()) -> str:
    """All of it is made inert here, so no game or plugin has to."""
    text = f"**{plain_headline(answer.headline)}**"
    if answer.dice:
        text += f" ({inert(answer.dice)})"
    remarks = [remark for remark in map(inert, answer.remarks) if remark]
    return " · ".join([text, *remarks, *entries, *([PROMPTS_LEAD] if answer.prompts else [])])


def plain_headline(headline: str) -> str:
    return inert(headline.replace("*", "").replace("\\", "")) or "Done"


def write_notice(message: str) -> str:
    return f"⚠ {inert(message)} ⚠"


def read_reply(passage: Passage, start: int, limit: int) -> Reply | None:
    """The answer, else the notice, that stands in `passage` between `start` and `limit`."""
    if answer := ANSWER_START.search(passage.bare, start, limit):
        return _read_answer(passage, answer, limit)
    if notice := NOTICE.search(passage.bare, start, limit):
        message = unescaped(passage.text[notice.start(1) : notice.end(1)])
        return Reply(ReplyKind.NOTICE, _space_before(passage, notice), passage.start + notice.end(), message)
    return None


def _read_answer(passage: Passage, arrow: re.Match[str], limit: int) -> Reply:
    start, text = _space_before(passage, arrow), passage.text
    head = ANSWER_HEAD.match(text, arrow.start(), limit)
    end = head.end() if head else arrow.end()
    found = list(entries_in(passage, arrow.start(), limit)) if "·" in text else []
    if found:
        end = found[-1].end - passage.start
    elif prompts := _PROMPTS.match(text, end, limit):
        end = prompts.end()
    elif remarks := _REMARKS.match(text, end, limit):
        # Nothing marks where a remark stops and the player's prose begins, so it takes the line.
        end += len(remarks[0].rstrip())
    headline, dice = (unescaped(head[1]), unescaped(head[2] or "")) if head else ("", "")
    entries = tuple(each.entry for each in found)
    return Reply(ReplyKind.ANSWER, start, passage.start + end, headline, dice, entries)


def _space_before(passage: Passage, arrow: re.Match[str]) -> int:
    """A line break before a wrapped reply is the formatter's, and stays."""
    index = arrow.start()
    follows_words = index > 1 and passage.text[index - 1] == " " and not passage.text[index - 2].isspace()
    return passage.start + index - follows_words
