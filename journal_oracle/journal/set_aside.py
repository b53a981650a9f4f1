"""Telling an entry that the player set aside from one that two stray marks happen to hide."""

import re

from journal_oracle.journal.blocks import Hidden
from journal_oracle.journal.document import Document
from journal_oracle.journal.passages import HIDDEN, Comment

_ENDS_NUMBER = re.compile(r"\d ?\Z")
_ENDS_WORD_OR_NUMBER = re.compile(r"(?:\w|\d )\Z")
_COMMENT_MARK = re.compile(r"%%(?<!\d%%)")
_BLANK_LINE = re.compile(r"\n[ \t>]*\n")
_FENCE = re.compile(r"^[ \t>]*(?P<mark>`{3,}|~{3,})[ \t]*(?P<language>[^`\s]?)", re.MULTILINE)


def what_hides(document: Document, index: int) -> Hidden:
    """Returns why the text at `index` does not count. It is `ON_PURPOSE` only if the marks are plainly a pair."""
    comment = next((each for each in document.comments if each.start <= index < each.end), None)
    passage = document.passage_at(index)
    if comment:
        is_meant = _is_plainly_a_comment(document, comment)
    elif passage is None:
        is_meant = _is_plainly_fenced(document, index)
    else:
        rest = passage.bare[index - passage.start :]
        if rest.startswith("·"):
            return Hidden.TORN
        # Code that closes just before a letter was closed by an apostrophe, or by a mark that opens other code.
        is_meant = not rest.lstrip(HIDDEN)[:1].isalnum()
    return Hidden.ON_PURPOSE if is_meant else Hidden.STRAY


def _is_plainly_a_comment(document: Document, comment: Comment) -> bool:
    text = document.plain
    inside = text[comment.start + len("%%") : comment.end - len("%%")]
    if _ENDS_WORD_OR_NUMBER.search(text, max(0, comment.start - 2), comment.start) or _ENDS_NUMBER.search(inside[-2:]):
        return False
    # The mark that seems to close it may have been meant to open another.
    behind = text[comment.end : document.line_span(comment.end)[1]]
    if _BLANK_LINE.search(inside) or not inside.rpartition("\n")[2].strip(" >"):
        return not behind.strip() and len(_COMMENT_MARK.findall(text, comment.end)) % 2 == 0
    return not behind[:1].isalnum() and behind.count("%%") % 2 == 0


def _is_plainly_fenced(document: Document, index: int) -> bool:
    """Whether no fence below `index` suggests that the one above it was left open."""
    above = [fence["mark"] for fence in _FENCE.finditer(document.plain, 0, index)]
    below = [fence for fence in _FENCE.finditer(document.plain, index) if [fence["mark"]] == above[-1:]]
    return not below or (not below[0]["language"] and len(below) % 2 == 1)
