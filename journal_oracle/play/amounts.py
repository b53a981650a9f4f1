"""How much a directive gains, loses, ticks or adds: a number, a number in words, dice or a field."""

import re
from typing import NamedTuple

from journal_oracle.dice import notation
from journal_oracle.dice.errors import RuleError
from journal_oracle.dice.rolling import Dice
from journal_oracle.journal.names import NUMBER_WORDS
from journal_oracle.play.sheet_numbers import HAS_DICE, fields_of, is_like_a_field
from journal_oracle.play.turn import Turn
from journal_oracle.play.words import Token, Words
from journal_oracle.sheets.sheet import plain_numbers

_OPENS_AMOUNT = re.compile(r"[+-]?(?:\d+(?![^\W\ddx])|d[\d%]|df\b|\(|m(?:in|ax)\()", re.IGNORECASE)
_DIVIDES_BY_DICE = re.compile(r"/ ?\d*d[\d%]", re.IGNORECASE)
_SIGNS = "+-*×/"
_MENTIONS_AMOUNT = re.compile(rf"\d|\b(?:{'|'.join(list(NUMBER_WORDS)[1:])})\b", re.IGNORECASE)


class Amount(NamedTuple):
    number: int
    dice: str = ""  # As an answer shows them, unless it was a plain number.


class AmountNeeded(Exception):
    """Not an error: odds must be worked out for each total that this amount can come to."""

    def __init__(self, expression: notation.Expression) -> None:
        self.expression = expression


def take_amount(turn: Turn, field_at: int | None = None) -> Amount:
    """Takes the amount from the words, and rolls it. With none, it is 1. At `field_at`, a field's name can open it."""
    words = turn.words = Words(plain_numbers(turn.words.take_rest()))
    text = _take_rest_from(turn, field_at) or take_formula(words)
    if _DIVIDES_BY_DICE.search(text):
        raise RuleError("A / divides. Give just the one amount that applies.")
    if text:
        amount = roll_amount(turn, notation.parse(text, fields_of(turn)))
        # A loss never turns into a gain by chance.
        return amount._replace(number=(min if text.startswith("-") else max)(0, amount.number))
    number = words.take_number()
    if number is None:
        number = words.take_one_of(NUMBER_WORDS)
    if number is None and len(words.tokens) > 1 and words.take_word_at(0, "a", "an"):
        number = 1
    if number is None and _MENTIONS_AMOUNT.search(turn.note):
        raise RuleError("How many? Put the number before the colon, even if it is 1.")
    return Amount(1 if number is None else number)


def _take_rest_from(turn: Turn, index: int | None) -> str:
    """Takes all from `index` on, if that opens with a field."""
    if index is None:
        return ""
    words = turn.words
    words.take_word_at(index, "by")
    return words.take_span(index) if is_like_a_field(turn, words.text_of(index)) else ""


def take_formula(words: Words) -> str:
    """Takes the first amount that has dice or a field in it, such as `1d6 + str`."""
    for start, token in enumerate(words.tokens):
        if _OPENS_AMOUNT.match(token.word):
            end = formula_end(words.tokens, start)
            text = words.text_of(start, end)
            if HAS_DICE.search(text) or re.search(r"\(|\d ?[-+*×/] ?[^\W\d]", text):
                return words.take_span(start, end)
    return ""


def formula_end(tokens: list[Token], start: int) -> int:
    """Returns where the arithmetic at `start` stops: at the first token that no sign or bracket joins to it."""
    depth = 0
    for end in range(start + 1, len(tokens)):
        last, following = tokens[end - 1].word, tokens[end].word
        depth += last.count("(") - last.count(")")
        is_joined = last.endswith(tuple(_SIGNS)) or following.startswith(tuple(_SIGNS)) or "x" in (last, following)
        if depth <= 0 and not is_joined:
            return end
    return len(tokens)


def take_amount_at(turn: Turn, index: int) -> notation.Expression | None:
    """Takes the number, dice or field at `index`, and rolls nothing."""
    words = turn.words
    if not 0 <= index < len(words.tokens):
        return None
    end = formula_end(words.tokens, index)
    text = words.text_of(index, end)
    if HAS_DICE.search(text) or "(" in text or is_like_a_field(turn, text):
        return notation.parse(words.take_span(index, end), fields_of(turn))
    return words.take_number(index)


def take_bonus(turn: Turn) -> int:
    """Takes the sum of every `+1`, `- 2`, `+edge` and `+1d4`. Any dice in it are ours to roll."""
    words = turn.words
    number = words.take_bonus()
    start = next((index for index, token in enumerate(words.tokens) if token.word.startswith(("+", "-"))), None)
    if start is None:
        return number
    end = formula_end(words.tokens, start)
    if words.text_of(start, end) in ("+", "-"):
        return number
    text = words.take_span(start, end)
    rolled = roll_amount(turn, notation.parse(text, fields_of(turn)), turn.our_dice)
    turn.remarks.append(f"The bonus is {rolled.dice}.")
    return number + rolled.number


def roll_amount(turn: Turn, expression: notation.Expression, dice: Dice | None = None) -> Amount:
    """Rolls an amount. For odds it takes the total that is supposed instead, or raises AmountNeeded."""
    if isinstance(expression, int):
        return Amount(expression)
    if turn.supposed is None or not notation.most_dice(expression):
        return Amount(*notation.roll(expression, dice or turn.dice))
    if not turn.supposed:
        raise AmountNeeded(expression)
    return Amount(turn.supposed.pop(0), str(expression))


def require_between(expression: notation.Expression, low: int, high: int, what: str) -> None:
    """Refuses an amount that could fall outside its limits. To refuse only when it does would be to roll it again."""
    reach = notation.bounds(expression)
    if reach is None or reach[0] < low or reach[1] > high:
        raise RuleError(f"{what} is {low} to {high:,}, and {expression} can fall outside that.")
