"""A cursor over notation, with case, spacing and look-alike signs taken out."""

import re
from itertools import pairwise

from journal_oracle.dice.errors import RuleError

MAX_LENGTH = 2_000
MAX_NUMBER = 1_000_000_000

_DIGITS = "0123456789"
_PLAIN_SIGNS = str.maketrans({"×": "*", "÷": "/", "−": "-", "–": "-", "≥": ">=", "≤": "<="})
_FORMATTER_ESCAPES = ("*", "<", ">", "!", "+", "-", "_")
_QUOTED_LENGTH = 20
_WORD = r"(?!d ?[\d%]|df\b|x(?![^\W\d]))[^\W\d_][\w'’]*"  # Not a die, nor the x that multiplies.
_WORDS = re.compile(rf"{_WORD}(?: {_WORD}){{0,7}}")


class Reader:
    def __init__(self, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise RuleError(f"Dice notation can be at most {MAX_LENGTH:,} characters long.")
        words = text.lower().translate(_PLAIN_SIGNS).split()
        for before, after in pairwise(words):
            if before[-1] in _DIGITS and after[0] in _DIGITS:
                pair = f"{before[-_QUOTED_LENGTH // 2 :]} {after[: _QUOTED_LENGTH // 2]}"
                raise RuleError(f"A sign is missing in {quote(pair)}. Did you mean + between them?")
        self._text = " ".join(words)
        for sign in _FORMATTER_ESCAPES:
            self._text = self._text.replace("\\" + sign, sign)
        self._places = [place for place, sign in enumerate(self._text) if sign != " "]
        self.rest = self._text.replace(" ", "")

    @property
    def spaced_rest(self) -> str:
        """The rest with its spaces back, for where it is words."""
        return self._text[self._places[-len(self.rest)] :] if self.rest else ""

    def words(self) -> list[str]:
        """Returns the words that come next, which may be the name of a field."""
        found = _WORDS.match(self.spaced_rest)
        return found[0].split() if found else []

    def take(self, *choices: str) -> str:
        """Consumes and returns the first choice that comes next, else an empty string."""
        for choice in choices:
            if self.rest.startswith(choice):
                self.rest = self.rest[len(choice) :]
                return choice
        return ""

    def number(self) -> int | None:
        digits = self.take(self.rest[: len(self.rest) - len(self.rest.lstrip(_DIGITS))])
        if not digits:
            return None
        if int(digits) > MAX_NUMBER:
            raise RuleError(f"A number in a roll can be at most {MAX_NUMBER:,}.")
        return int(digits)

    def unexpected(self) -> RuleError:
        """Returns why reading stopped here, and what was probably meant."""
        for pattern, message in _MISTAKES:
            if re.match(pattern, self.rest):
                return RuleError(message.format(quote(self.rest)))
        return RuleError(
            f"{quote(self.spaced_rest)} is not dice notation. "
            "Try 2d6+1 or 4d6kh3, and put a colon before your own words."
        )


_MISTAKES = (
    (r"$", "The roll stops short. Add a number or dice at the end, as in 2d6+1."),
    (r"[.,][0-9]", "Dice take whole numbers with no separators. To halve a roll, write /2."),
    (r"[;,.]![a-z]", "Put each directive on a line of its own."),
    (r"[<>=≠]", "Only dice can count successes, as in 5d10>=8. For a total, write d20 + 5 vs 15, or under 15."),
    (r"[kd][hl]|k[0-9]|!|r+[0-9]", "{} must come straight after dice, as in 4d6kh3+1."),
    (r"(?:adv|dis)(?:advantage)?$|advantage$", "For advantage write 2d20kh, and for disadvantage 2d20kl."),
    (r"[0-9(]|d[0-9%f]", "A sign is missing before {}. Did you mean + or x?"),
    (r"[-+*/),]", "A number or dice are missing before {}."),
)


def quote(text: str) -> str:
    """Returns the start of the player's text, safe to print."""
    start = "".join(c if c.isprintable() else f"U+{ord(c):04X}" for c in text[:_QUOTED_LENGTH])
    return f'"{start}…"' if len(text) > _QUOTED_LENGTH else f'"{start}"'
