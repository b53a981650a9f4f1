"""Text to an expression, by recursive descent.

sum     = product (("+" | "-") product)*
product = signed (("*" | "x" | "/") signed)*
signed  = ("+" | "-")* operand
operand = number | pool | field | "(" sum ")" [pool] | ("min" | "max") "(" sum ("," sum)+ ")"
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from journal_oracle.dice.errors import RuleError
from journal_oracle.dice.notation.expression import (
    Chain,
    Counted,
    Expression,
    Extreme,
    Named,
    Negative,
    most_dice,
)
from journal_oracle.dice.notation.extremes import check_arithmetic
from journal_oracle.dice.notation.pool_parser import read_pool
from journal_oracle.dice.notation.reader import Reader
from journal_oracle.dice.rolling import MAX_DICE, TOO_MANY_DICE

MAX_NESTING = 20
_TIMES_X = re.compile(r"x(?:(?![^\W\d])|d[\d%f])")  # Not the first letter of "xp".
_NOT_ONLY_DICE = re.compile(r"(?<!\d)(?<!\d[kd])[^\W\dd]|dd")  # No field starts at the letters of `4d6kh3`.
_DICE_LIKE_A_WORD = re.compile(r"d|df(?:k[hl]?\d*|d[hl]\d*|r+\d+|x\d+)")

# Returns the field that some words open with, and how many of them its name takes. Raises RuleError.
Fields = Callable[[Sequence[str]], tuple[Named, int]]


def any_field(words: Sequence[str]) -> tuple[Named, int]:
    """Takes any words for a field, to check a roll where nobody acts yet."""
    return Named(" ".join(words).replace("_", " "), 1), len(words)


def parse(text: str, fields: Fields | None = None) -> Expression:
    """Reads dice notation, or raises a RuleError that says what is wrong with it."""
    is_plain = fields is None or not _NOT_ONLY_DICE.search(text)
    return _parse_plain(text) if is_plain else _Parser(text, fields).whole()


@lru_cache(maxsize=256)
def _parse_plain(text: str) -> Expression:
    return _Parser(text, None).whole()


class _Parser:
    def __init__(self, text: str, fields: Fields | None) -> None:
        self._reader, self._fields = Reader(text), fields
        self._depth = 0

    def whole(self) -> Expression:
        reader = self._reader
        if not reader.rest:
            raise RuleError("Say which dice to roll, such as 2d6+1.")
        expression = self._sum()
        if reader.take(")"):
            raise RuleError("A closing bracket has no opening one.")
        if reader.rest:
            raise reader.unexpected()
        if most_dice(expression) > MAX_DICE:
            raise RuleError(TOO_MANY_DICE)
        check_arithmetic(expression)
        return expression

    def _sum(self) -> Expression:
        first, steps = self._product(), list[tuple[str, Expression]]()
        while symbol := self._reader.take("+", "-"):
            operand = self._product()
            steps += _steps_adding(operand) if symbol == "+" else [(symbol, operand)]
        return _chain(first, steps)

    def _product(self) -> Expression:
        reader = self._reader
        first, steps = self._signed(), []
        while symbol := reader.take("*", "/") or (_TIMES_X.match(reader.spaced_rest) and reader.take("x")):
            steps.append((symbol.replace("x", "*"), self._signed()))
        return _chain(first, steps)

    def _signed(self) -> Expression:
        negative = False
        while sign := self._reader.take("+", "-"):
            negative ^= sign == "-"
        operand = self._operand()
        if not negative:
            return operand
        return operand.operand if isinstance(operand, Negative) else Negative(operand)

    def _operand(self) -> Expression:
        reader = self._reader
        if function := reader.take("min(", "max(").rstrip("("):
            first, *others = self._in_brackets(commas=True)
            if not others:
                raise RuleError(f"{function} chooses between two or more things, as in {function}(d6 + 2, 6).")
            return Extreme(first, tuple((function, other) for other in others))
        if reader.take("("):
            return self._counted(*self._in_brackets(commas=False))
        words = reader.words()
        if words and self._fields and not _DICE_LIKE_A_WORD.fullmatch(words[0]):
            field, length = self._fields(words)
            reader.take("".join(words[:length]))
            return field
        number = reader.number()
        if pool := read_pool(reader, 1 if number is None else number):
            return pool
        if number is None:
            raise reader.unexpected()
        return number

    def _in_brackets(self, *, commas: bool) -> list[Expression]:
        """Reads up to the bracket that closes the one just taken."""
        reader = self._reader
        if self._depth == MAX_NESTING:
            raise RuleError(f"Brackets can be nested at most {MAX_NESTING} deep.")
        self._depth += 1
        inner = [self._sum()]
        while commas and reader.take(","):
            inner.append(self._sum())
        self._depth -= 1
        if reader.take(")"):
            return inner
        raise reader.unexpected() if reader.rest else RuleError("An opening bracket has no closing one.")

    def _counted(self, count: Expression) -> Expression:
        """Returns what stood in brackets, or if dice follow, that many of them."""
        pool = read_pool(self._reader, MAX_DICE)
        if pool is None:
            return count
        most = check_arithmetic(count)[1]
        if most < 0:
            raise RuleError(f"{count} comes to less than 0, which is no number of dice.")
        if most > MAX_DICE:
            raise RuleError(TOO_MANY_DICE)
        return Counted(count, pool._replace(count=most))


def plus(expression: Expression, addition: Expression) -> Expression:
    """Returns the sum of two expressions."""
    return _chain(expression, _steps_adding(addition))


def _steps_adding(operand: Expression) -> list[tuple[str, Expression]]:
    """Returns the steps of a sum that add `operand`, so that a+(b+c) is a+b+c, and a+(-b) is a-b."""
    if type(operand) is Chain and operand.is_sum:
        return [*_steps_adding(operand.first), *operand.steps]
    return [("-", operand.operand) if isinstance(operand, Negative) else ("+", operand)]


def _chain(first: Expression, steps: list[tuple[str, Expression]]) -> Expression:
    if not steps:
        return first
    chain = Chain(first, tuple(steps))
    if type(first) is Chain and first.is_sum == chain.is_sum:  # (a+b)+c is a+b+c
        return Chain(first.first, first.steps + chain.steps)
    return chain
