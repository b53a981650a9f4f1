"""Keeping an answer in one paragraph, however it was wrapped.

A tool that knows no Markdown can start a line with the `+` of `Gear + "rope"`, or the `1)` of `(black 1)`. To Markdown
that opens a list. So before a text is parsed, each such line end inside a directive or its reply is hidden.
"""

import re
from collections.abc import Iterable, Iterator

from journal_oracle.journal.edits import Edit, apply_edits

HIDDEN_LINE_END = "\x1f"  # No line end to Markdown, and as long as one.
SIGIL = re.compile(r"\?(?<!\S\?)\?(?![?!])|!(?<!\S!)([^\W\d_]++)(?![_'’-]\w)")
BLOCK_MARK = r"(?:[-+*=]|\d{1,9}[.)]|#{1,6})(?!\S)"

_BEFORE_MARK = re.compile(rf"\n(?=[ \t]*+(?:>|{BLOCK_MARK}))")
_BEFORE_MARK_IN_QUOTE = re.compile(rf"\n[ \t>]*+(?={BLOCK_MARK})")
_OPENS_QUOTE = re.compile(rf"(?:[ \t]|{BLOCK_MARK})*+>")
_ODDS_AT_MOST = re.compile(r"[^\n(]*+[\s>]*+(?:\([^()]*\))?[\s>]*+")
_FILLED_LINES = re.compile(r"(?:^[ \t>]*+[^\n]++\n?)++", re.MULTILINE)

_GAP = r"[\s>]++"
_HEAD = rf"\*\*[^*→]*+\*\*(?:{_GAP}\((?:[^()·→]|\((?:[^()·→]|\([^()·→]*+\))*+\))*+\))?"
_ENTRY = rf"""[^·→◊]{{1,300}}?#\d++:(?:["“][^"“”·]*+["”]|[^"“”.·→]|→(?!{_GAP}\*))*+\."""
_REMARK = r"[^·→◊]*+(?:◊|(?=·))"
_REPLY = re.compile(rf"→{_GAP}(?:⚠[^⚠→]*+⚠|{_HEAD}(?:[\s>]*+·(?:{_ENTRY}|{_REMARK}))*+)")


def unwrapped_replies(text: str) -> str:
    """Returns `text`, just as long, without the line ends at which Markdown would cut a directive or its reply."""
    if "→" not in text or not _BEFORE_MARK.search(text):
        return text
    edits = []
    at_risk = [lines for lines in _FILLED_LINES.finditer(text) if "→" in lines[0] and _BEFORE_MARK.search(lines[0])]
    for start, end in _replied_spans(text, at_risk):
        if text.find("\n", start, end) < 0:
            continue
        is_in_quote = _OPENS_QUOTE.match(text, text.rfind("\n", 0, start) + 1)
        line_ends = _BEFORE_MARK_IN_QUOTE if is_in_quote else _BEFORE_MARK
        for found in line_ends.finditer(text, start, end):
            edits.append(Edit(*found.span(), HIDDEN_LINE_END.ljust(len(found[0]))))
    return apply_edits(text, edits)


def without_replies(text: str) -> str:
    """Returns `text` without its replies and their directives."""
    return apply_edits(
        text, [Edit(start, end, "") for start, end in _replied_spans(text, _FILLED_LINES.finditer(text))]
    )


def _replied_spans(text: str, paragraphs: Iterable[re.Match[str]]) -> Iterator[tuple[int, int]]:
    """Yields each reply, from the start of its directive if it has one."""
    for lines in paragraphs:
        sigils = [sigil.start() for sigil in SIGIL.finditer(text, *lines.span())]
        for start, limit in zip([lines.start(), *sigils], [*sigils, lines.end()], strict=True):
            for index, reply in enumerate(_REPLY.finditer(text, start, limit)):
                follows_directive = index == 0 and _leads_to_reply(text[start : reply.start()])
                yield start if follows_directive else reply.start(), reply.end()


def _leads_to_reply(words: str) -> bool:
    """Whether all of `words` may be one directive. A list below a finished question is the player's own."""
    sigil = SIGIL.match(words)
    if sigil is None:
        return False
    return bool(sigil[1] or _ODDS_AT_MOST.fullmatch(words[sigil.end() :].partition("?")[2]))
