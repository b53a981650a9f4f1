"""Rows that are an order to roll again, such as "Roll twice", as against rows that merely mention rolling."""

import re
from typing import NamedTuple

from journal_oracle.campaign.tables.headers import plain_label
from journal_oracle.campaign.tables.keys import is_blank
from journal_oracle.campaign.tables.table import KeyedRow
from journal_oracle.dice import notation
from journal_oracle.dice.spans import Span, read_spans
from journal_oracle.journal.names import NUMBER_WORDS

_LONGEST = 1000  # In characters. A longer row is more than an order.
_UP_TO_TEN = {word: count for word, count in NUMBER_WORDS.items() if count <= 10}
_COUNTS = {"once": 1, "twice": 2, "thrice": 3} | _UP_TO_TEN
_NUMBER = rf"(?:{'|'.join(_UP_TO_TEN)}|[1-9]|10|[1-3]?d[2-6](?:\+[1-3])?)"
_THIS_TABLE = r"[ ](?:(?:on|from|in)[ ](?:this|the[ ]same)[ ](?:table|list|chart|oracle)|here|this[ ]result)"
_ORDER = re.compile(
    rf"""(?!~~)[\W_]* (?:(?P<anew>re-?[ ]?(?:roll|draw))|roll|draw)
    (?:(?P<again>[ ]again) | (?P<here>{_THIS_TABLE}))*
    (?:,?[ ]\(?(?P<count>once|twice|thrice|{_NUMBER}(?=[ ](?:more|extra|additional|times?)\b)|[x×][ ]?[2-9]|[2-9][x×]))?
    (?:[ ](?:more|extra|additional|times?|again) | (?P<here_after>{_THIS_TABLE}))*
    (?P<rest>(?!\w).*)""",
    re.VERBOSE,
)
_JOINT = r"\W*(?:(?:and|but|then) )?"
_RESULTS = r"both\b(?! dice)|all (?:the )?(?:results|three)|(?:that|the|the new) results?\b(?! to)"
_KEEPING_ALL = re.compile(rf"{_JOINT}(?:combin|merg|mix|blend|(?:(?:apply|us|keep|tak|add)\w* )?(?:{_RESULTS}))")
_IGNORING = re.compile(r"\b(?:ignor|disregard|discard|re-?roll)\w* (?P<what>[^.;()]+)")
_SAME_ROW = re.compile(r"\b(?:this|that|further|same)\b")
_DUPLICATES = re.compile(r"\b(?:duplicate|repeat|double)")
_KEYS = re.compile(r"(?:(?:any|all|further|results?|rolls?|of|an?) )*(?P<keys>.+?)(?:'?s)?(?: results?)?")


class Again(NamedTuple):
    """A row's order to roll on its own table again, such as `Roll twice, rerolling any 8`."""

    times: notation.Expression
    ignored: tuple[Span, ...] = ()  # The keys of the rows that are not to come up.
    is_unique: bool = False


def mentions_rolling(text: str) -> bool:
    """A quick look, which spares most rows a reading."""
    text = text.lower()
    return "roll" in text or "draw" in text


def read_again(row: KeyedRow) -> Again | None:
    """Returns the order to roll again, if that is all the row says, apart from what to do with the results."""
    written = " ".join(row.cells)
    if len(written) > _LONGEST or not mentions_rolling(written):
        return None
    cells = dict.fromkeys(plain_label(cell).lower() for cell in row.cells if not is_blank(cell))
    order = _ORDER.fullmatch(". ".join(cells))
    if not order or not (order["anew"] or order["again"] or order["count"]):
        return None
    count = (order["count"] or "1").strip("x× ")
    again = Again(_COUNTS.get(count) or notation.parse(count))
    rest = order["rest"]
    ignoring = _IGNORING.search(rest)
    opening = rest[: ignoring.start()] if ignoring else rest
    # Once it has named this table, any further sentence is about the results.
    ends_its_sentence = (order["here"] or order["here_after"]) and rest.startswith((".", "!"))
    if not (ends_its_sentence or re.fullmatch(rf"{_JOINT}\W*", opening) or _KEEPING_ALL.match(opening)):
        return None
    return _ignoring(again, ignoring["what"].strip(" ,!"), row) if ignoring else again


def _ignoring(again: Again, what: str, row: KeyedRow) -> Again | None:
    """Returns the order with what it says to ignore, or None if that is no roll, as in "ignore armour"."""
    keys = _KEYS.fullmatch(what)
    spans = read_spans(_in_key_words(keys["keys"])) if keys else None
    if spans:
        return again._replace(ignored=spans)
    is_unique = bool(_DUPLICATES.search(what))
    if not (is_unique or _SAME_ROW.search(what)):
        return None
    return again._replace(ignored=row.spans, is_unique=is_unique)


def _in_key_words(keys: str) -> str:
    return re.sub(r"^(?:above|over) ", ">", re.sub(r"^(?:below|under) ", "<", keys))
