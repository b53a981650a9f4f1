"""A whole roll: an expression, any targets that it is held against, and how many times it is made.

check = [sum "times"] sum [("vs" | "under" | "beats") sum ("," sum)*], with "adv" or "dis" anywhere
"""

import operator
import re
from collections.abc import Callable
from typing import NamedTuple

from journal_oracle.dice.errors import RuleError
from journal_oracle.dice.notation.advantage import with_extra_die
from journal_oracle.dice.notation.expression import DiceTerm, Expression, Named, most_dice
from journal_oracle.dice.notation.extremes import check_arithmetic
from journal_oracle.dice.notation.parser import Fields, parse
from journal_oracle.dice.notation.roller import Roll, Roller, remarks_on
from journal_oracle.dice.rolling import MAX_DICE, TOO_MANY_DICE, Dice

AT_LEAST, UNDER, BEATS = "vs", "under", "beats"
SUCCESS, FAILURE = "Success", "Failure"
MOST_REPEATS = 1000
_MOST_TARGETS = 10
_MOST_SHOWN = 20  # Of a repeated roll's dice.
_MEETS: dict[str, Callable[[int, int], bool]] = {AT_LEAST: operator.ge, UNDER: operator.le, BEATS: operator.gt}

# A keyword follows something whole, so in `d6 + beats` it is a field.
_AFTER_A_TERM = r"(?:(?<=[\d%)!])\s*|(?<=\w)\s+)"
_NAME_OF_TARGET = r"(?:dc|dr|ac|tn)(?= ?\d)"
_TIMES = re.compile(rf"{_AFTER_A_TERM}times\b", re.IGNORECASE)
_VERSUS = rf"(?:vs?\.?|versus|against)(?: {_NAME_OF_TARGET})?|{_NAME_OF_TARGET}"
_COMPARISON = re.compile(rf"{_AFTER_A_TERM},?\s*(?:(under|beats)|{_VERSUS})(?![^\W\d])", re.IGNORECASE)
ADVANTAGE = re.compile(r",?\s*\b(?:with )?(adv|dis)(?:adv|antage|advantage)?\b\.?", re.IGNORECASE)


class Check(NamedTuple):
    expression: Expression
    comparison: str = ""
    targets: tuple[Expression, ...] = ()
    times: Expression | None = None

    def headline(self, score: int) -> str:
        """Returns a score in words. It is the total, or with targets, how many of them were met."""
        if len(self.targets) == 1:
            return SUCCESS if score else FAILURE
        return f"{score} of {len(self.targets)}" if self.targets else str(score)


class CheckRoll(NamedTuple):
    scores: list[int]  # One for each time.
    headline: str
    shown: str
    remarks: list[str]


def parse_check(text: str, fields: Fields | None = None) -> Check:
    """Reads a whole roll, or raises a RuleError that says what is wrong with it."""
    leanings = {word.lower() for word in ADVANTAGE.findall(text)}
    text = ADVANTAGE.sub(" ", text)
    times = None
    if repeat := _TIMES.search(text):
        times, text = parse(text[: repeat.start()], fields), text[repeat.end() :]
    text, comparison, target_text = split_comparison(text)
    expression = parse(text, fields)
    if len(leanings) == 1:  # Both together cancel out.
        expression = with_extra_die(expression, favours_high=("adv" in leanings) != (comparison == UNDER))
    targets = tuple(parse(each, fields) for each in _split_targets(target_text)) if comparison else ()
    check = Check(expression, comparison, targets, times)
    _check_limits(check)
    return check


def split_comparison(text: str) -> tuple[str, str, str]:
    """Returns what is rolled, the word that compares it, and its targets. The last two may be empty."""
    compared = _COMPARISON.search(text)
    if compared is None:
        return text, "", ""
    return text[: compared.start()], (compared[1] or AT_LEAST).lower(), text[compared.end() :]


def split_additions(text: str) -> tuple[str, str, str]:
    """Splits what is added to a roll, such as `edge adv vs 15`, as `split_comparison` does. Advantage is left out."""
    # The 0 gives "vs" something to follow.
    before, comparison, target = split_comparison(f"0 {ADVANTAGE.sub(' ', text)}")
    return before.removeprefix("0"), comparison, target


def is_only_keywords(text: str) -> bool:
    """Whether `text` is no more than advantage or a number to roll against, as in `adv, vs 15`."""
    before, comparison, target = split_additions(text)
    has_keyword = target.strip(". ").isdecimal() if comparison else bool(ADVANTAGE.search(text))
    return has_keyword and not before.strip(", ")


def _split_targets(text: str) -> list[str]:
    """Parts `text` at each comma that stands in no brackets."""
    if re.search(r"(?i)/ ?\d*d[\d%]", text):
        raise RuleError("A / divides. Put a comma between two targets.")
    targets = [""]
    for part in text.split(","):
        is_open = targets[-1].count("(") > targets[-1].count(")")
        if not is_open and targets[-1].strip().isdecimal() and re.match(r"\d{3}\b", part):
            raise RuleError("Write a target with no separators, and put a space after the comma between two.")
        if is_open:
            targets[-1] += f",{part}"
        else:
            targets.append(part)
    if not all(map(str.strip, targets[1:])):
        raise RuleError("A target is missing, as in d20 + 2 vs 15.")
    if len(targets[1:]) > _MOST_TARGETS:
        raise RuleError(f"A roll can have at most {_MOST_TARGETS} targets.")
    return targets[1:]


def _most_dice(check: Check) -> int:
    once = sum(map(most_dice, (check.expression, *check.targets)))
    return once if check.times is None else most_dice(check.times) + once * check_arithmetic(check.times)[1]


def _check_limits(check: Check) -> None:
    if _most_dice(check) > MAX_DICE:
        raise RuleError(TOO_MANY_DICE)
    if check.times is None:
        return
    if not any(map(most_dice, (check.expression, *check.targets))):
        raise RuleError('"times" repeats the roll behind it, as in 3 times 2d6. To multiply, write x.')
    fewest, most = check_arithmetic(check.times)
    if fewest < 1 or most > MOST_REPEATS:
        raise RuleError(f"A roll is repeated from 1 to the limit of {MOST_REPEATS:,} times.")


def roll_check(check: Check, dice: Dice) -> CheckRoll:
    """Rolls how many times, and then each time the expression and its targets, left to right."""
    roller = Roller(dice, MAX_DICE - _most_dice(check))
    times = roller.roll(1 if check.times is None else check.times)
    scores, shown, matches = [], [], 0
    for _ in range(times.total):
        roll = roller.roll(check.expression)
        targets = [roller.roll(target) for target in check.targets]
        met = sum(_MEETS[check.comparison](roll.total, target.total) for target in targets)
        scores.append(met if targets else roll.total)
        shown.append(_compared(check, roll, targets) if targets else roll.shown)
        matches += len({target.total for target in targets}) < len(targets)
    if len(shown) > _MOST_SHOWN:
        shown[_MOST_SHOWN:] = ["…"]
    lead = "" if check.times is None or isinstance(check.times, int) else f"{times.shown} times: "
    remarks = remarks_on(check.expression)
    if matches:
        remarks.append("A match." if matches == 1 else f"{matches} matches.")
    return CheckRoll(scores, ", ".join(map(check.headline, scores)), lead + "; ".join(shown), remarks)


def _compared(check: Check, roll: Roll, targets: list[Roll]) -> str:
    """Returns `11 + Stealth 4 = 15 vs 15`."""
    sides = [_with_total(*pair) for pair in zip((check.expression, *check.targets), (roll, *targets), strict=True)]
    return f"{sides[0]} vs {', '.join(sides[1:])}{' or less' if check.comparison == UNDER else ''}"


def _with_total(expression: Expression, roll: Roll) -> str:
    is_one_die = isinstance(expression, DiceTerm) and roll.shown == str(roll.total)
    is_one_number = isinstance(expression.value if isinstance(expression, Named) else expression, int)
    return roll.shown if is_one_die or is_one_number else f"{roll.shown} = {roll.total}"
