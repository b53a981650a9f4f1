"""Telling frontmatter from a note that merely opens with a `---` rule."""

import re
from typing import NamedTuple

_OPENING = re.compile(r"\ufeff?(?:[ \t\xa0]*\n)*+---+[ \t\xa0]*\n")
_CLOSING = re.compile(r"\n(?:---+|\.\.\.)[ \t\xa0]*(?:\n|\Z)")
_UNINDENTED = re.compile(r"^[^\s#].*", re.MULTILINE)
_KEY = re.compile(r"""(?:"[^"]*"|'[^']*'|[\w$@<][^\s:]*+(?: [^\s:]++){0,3}) *:(?:\s|$)""")
_REST_OF_VALUE = re.compile(r"-(?:\s|$)|[\]}]")


class Opening(NamedTuple):
    """What stands between a note's first two `---` lines."""

    start: int
    text: str
    end: int
    is_frontmatter: bool
    stray_line: int = 0  # The first that is not YAML, counting from 0.


def find_opening(text: str) -> Opening | None:
    opening = _OPENING.match(text)
    if not opening:
        return None
    closing = _CLOSING.search(text, opening.end() - 1)
    if not closing:
        return Opening(opening.end(), text[opening.end() :].partition("\n\n")[0], len(text), False)
    inside = text[opening.end() : closing.start() + 1]
    for index, line in enumerate(_UNINDENTED.finditer(inside)):
        if not (_KEY.match(line[0]) or (index and _REST_OF_VALUE.match(line[0]))):
            return Opening(opening.end(), inside, closing.end(), False, inside.count("\n", 0, line.start()))
    return Opening(opening.end(), inside, closing.end(), True)
