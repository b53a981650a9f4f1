"""Where a remark of format 1 probably ends. Nothing marks that, so the player's prose may follow it on its line."""

import re

from journal_oracle.journal.directive import Directive
from journal_oracle.journal.replies import END_MARK, LEAD

_AFTER_A_SENTENCE = r"""(?:(?<=[.!?…●○])|(?<=[.!?…]["”])) (?=\S)"""
_SENTENCE_BREAK = re.compile(_AFTER_A_SENTENCE)
# A table's row often has no full stop, so there a capital may open the player's sentence.
_ROW_BREAK = re.compile(rf"""{_AFTER_A_SENTENCE}|(?<=[a-z\d)\]]) (?=["“*_]?[A-Z][\w'’]*,? [a-z].*[.!?…]["”*_]?$)""")
# Each sentence that a game has written second in a remark.
_OURS = re.compile(
    r"(?:What|How|Which|Where|Do)\b[^.?]*\b(?:you|now|show|left|end)\b[^.?]*\?"
    r'|Add "disable"|"!stabilize"|"journal-oracle'
    r"|[^.]*, so (?:nothing is recorded|this is with the defaults)\."
    r"|With [^.]*'s sheet\.|[^.]*: [\d.<]+%|That is \d+ more"
)


def start_of_prose(directive: Directive) -> int | None:
    """Returns where the player's own words may begin, in an answer that has been read to the end of its line."""
    answer, passage = directive.answer, directive.passage
    if answer is None or answer.entries:
        return None
    remarks = passage.between(answer.head_end, answer.end)
    if "·" not in remarks or remarks.endswith(END_MARK.strip()) or LEAD.search(remarks):
        return None
    pattern = _ROW_BREAK if directive.verb in ("table", "twist") else _SENTENCE_BREAK
    breaks = pattern.finditer(remarks, remarks.rindex("·"))
    return next((answer.head_end + each.start() for each in breaks if not _OURS.match(remarks, each.end())), None)
