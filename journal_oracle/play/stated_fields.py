"""The numbers that a new character is given outright, as in `Brute str +2 dex +1`."""

import re

from journal_oracle.dice.errors import RuleError
from journal_oracle.journal.names import unwrapped
from journal_oracle.journal.suggestions import slip_for, suggest
from journal_oracle.sheets.posting import OWN
from journal_oracle.sheets.schema import Schema
from journal_oracle.sheets.sheet import Value, label_of, plain_numbers
from journal_oracle.sheets.starts import may_be_field

_NUMBER = r"(?P<number>[+-]?\d+(?:/\d+)?)"
_GAP = r"[ ,;()]*(?:(?:with|and) )?"
_FIELD_FIRST = re.compile(rf"{_GAP}(?P<field>[^\W\d]+(?: [^\W\d]+)?) ?[:=]? ?{_NUMBER}(?!\w)\)?")
_NUMBER_FIRST = re.compile(rf"{_GAP}{_NUMBER} (?P<field>[^\W\d]+)\b\)?")
_QUOTE_IT = "If that is part of the name, put the name in quotes."


def split_stated_fields(text: str, note: str, schema: Schema) -> tuple[str, list[tuple[str, str]]]:
    """Returns the name that `text` opens with, and each field and number behind it or making up the whole of `note`."""
    text = plain_numbers(text)
    note = plain_numbers(note.rstrip("."))
    if note[:1] in tuple("+-0123456789") and _pairs(f"field {note}"):
        text = f"{text} {note}"  # The colon was a field's own, as in `Brute str: +2, dex: +1`.
    elif _pairs(note):
        text = f"{text}, {note}"
    if text == unwrapped(text) and re.search(r"(?<=\w) \d*d\d+\b", text):
        raise RuleError(f'Give a new character only numbers. Dice go in its note, or in a later "!gain". {_QUOTE_IT}')
    for gap in re.finditer(r"(?<![ ,])[ ,]", text):
        name, pairs = text[: gap.start()], _pairs(text[gap.start() :])
        if pairs and _opens_fields(name, *pairs[0], schema):
            return name, pairs
    if text == unwrapped(text) and re.search(r"\+\d| -\d", text):
        raise RuleError(f'Write each number behind its field, as in "!character Brute str +2 dex +1". {_QUOTE_IT}')
    return text, []


def _opens_fields(name: str, label: str, number: str, schema: Schema) -> bool:
    """Whether this first pair is a field, and not more of the name, as in `Agent Smith 47` or `Old Tom str +2`."""
    games = (OWN, *schema.games)
    if " " in label and label.split()[0] in games:
        return False
    if schema.key_of(label) in schema.fields or name.rpartition(" ")[2] in games:
        return True
    if " " in label and schema.key_of(label.split()[-1]) in schema.fields:
        return False
    is_set_apart = label.islower() and not name.islower()
    return is_set_apart or (number[0] in "+-" and " " not in label)


def _pairs(text: str) -> list[tuple[str, str]]:
    """Returns each field and its number, if `text` is nothing else."""
    for pattern in (_FIELD_FIRST, _NUMBER_FIRST):
        pairs, position = [], 0
        while match := pattern.match(text, position):
            pairs.append((match["field"], match["number"]))
            position = match.end()
        if position == len(text):
            return pairs
    return []


def read_stated_fields(pairs: list[tuple[str, str]], schema: Schema) -> dict[str, Value]:
    """Returns the values that those fields and numbers put on a new sheet."""
    values: dict[str, Value] = {}
    keys = [schema.key_of(label) for label, _ in pairs]
    for key, (label, number) in zip(keys, pairs, strict=True):
        if keys.count(key) > 1:
            raise RuleError(f"{label_of(key)} is given twice.")
        if not may_be_field(key):
            raise RuleError(f'"{label}" cannot be a field. {_QUOTE_IT}')
        if key not in schema.fields and (meant := slip_for(key, schema.fields)):
            raise RuleError(f'Unknown field "{label}".' + suggest(label, meant))
        values |= schema.read(key, number, values)
    return values
