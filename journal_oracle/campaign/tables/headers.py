"""What a column's header, or the line above a table, says about how it is rolled."""

import re

from journal_oracle.dice import notation
from journal_oracle.dice.errors import RuleError
from journal_oracle.dice.notation.expression import pools
from journal_oracle.journal.names import shown_words

# `dice: 2d6`, or the dice alone: `d100`, `Roll (2d6)`, `d20 roll`, `1d6;1d6`, `2d6 + luck`.
_ONLY_DICE = re.compile(
    r"""dice[ ]?:[ ]?(?P<declared>.*)
    | (?:roll(?:[ ]an?)?:?[ ])? \(?(?P<bare>\d*d[\d%f][\dd%f+\-*/xkhl!; ]*?(?<![-+ ])
        (?:[ ]?\+[ ]?[^\W\d]\w+)*)\)? (?:[ ]roll)?""",
    re.IGNORECASE | re.VERBOSE,
)
_DICE = re.compile(r"(?<![^\W_])\d*d(?:\d+|%|f)(?: ?[-+] ?(?:\d*d)?\d+)*(?![^\W_])", re.IGNORECASE)
_DICE_AND_TRIM = re.compile(rf"[(\[][^()\[\]]*{_DICE.pattern}[^()\[\]]*[)\]]|(?:roll (?:an? )?)?{_DICE.pattern}", re.I)
_ADDITION = re.compile(r"\+|\d ?[-−–] ?[^\W\d]|\b(?:plus|minus)\b", re.IGNORECASE)
# These tell Dice Roller how to show a result.
_FLAG = re.compile(
    r" ?\\?\|(?:nodice|(?:no)?(?:render|form|paren|round)|avg|none|ceil|floor|signed|text\(.*\))(?![^|])"
)
_OTHER_ROUNDING = re.compile(r"/.*\|(?:round|noround|ceil)\b")
# Other languages' letters for a die, as in `1W6` and `k20`, and `2D` for two six-sided dice.
_OTHER_SPELLING = re.compile(r"(\d?)[wktкд](4|6|8|10|12|20|66|100)|([1-4])d", re.IGNORECASE)
_KEEP_ONE = re.compile(
    r"roll (?P<count>\d)(?P<die>d\d+),?(?: and)? (?:use|keep|take) (?:the )?(?P<end>low|high)(?:er|est)"
    r"(?: (?:one|die|roll|result|value|number))?"
)
_DIGIT_DICE = re.compile(r"1?d([2-9]{2,6})%", re.IGNORECASE)

LINE_BREAK = re.compile(r" ?<br ?/?> ?", re.IGNORECASE)
_MARKUP = re.compile(r"</?[a-zA-Z]+(?: [^<>]*)?>|`|==")

_ROLL_WORD = re.compile(r"(?:(?:die|dice|your) )?(?:rolls?|rolled|die|dice|throw|%|d)(?: \w+)?")
_STEP_WORD = re.compile(r"\b(?:level|lvl|lv|tier|year|day|week|month|hour|turn|round|floor|depth)s?\b")
_MEASURE_WORD = re.compile(
    rf"{_STEP_WORD.pattern}|\b(?:rank|age|date|time|session|chapter|page"
    r"|price|cost|value|gold|gp|sp|coin|xp|hp|hd|cr|ac|dc|damage|qty|quantity|amount|size|weight|distance|mile|feet"
    r"|player|population|modifier|bonus|score|point)s?\b"
)
_COUNT_WORD = re.compile(r"\b(?:numbers?|no|num|counts?|appearing|how many)\b|#")
_CHANCE_WORD = re.compile(r"(?:% )?(?:chances?|odds|probability|likelihood|frequency|percent(?:age)?|%)(?: \(?%\)?)?")


def bare_words(text: str) -> str:
    """Returns `text` in lower case, without the emphasis or the punctuation around it."""
    return text.strip("*_`.: ").lower()


def label_lines(label: str) -> list[str]:
    """Returns each line of a header as a reader sees it."""
    lines = (shown_words(_MARKUP.sub("", line)).strip() for line in LINE_BREAK.split(label))
    return list(filter(None, lines))


def plain_label(label: str) -> str:
    return " ".join(label_lines(label))


def only_dice(text: str) -> str | None:
    """Returns the dice that are all of `text`, not yet checked."""
    found = _ONLY_DICE.fullmatch(LINE_BREAK.sub(" ", text).strip("*_`.: "))
    if not found:
        return None
    return found["bare"] or found["declared"]


def dice_among(text: str) -> str | None:
    """Returns the dice in `Weather (2d6)`. With two rolls, or an addition such as `d20 + level`, there are none."""
    found = all_dice(text)
    return found[0] if len(found) == 1 and not adds_to_dice(text) else None


def all_dice(text: str) -> list[str]:
    return _DICE.findall(text)


def adds_to_dice(text: str) -> bool:
    return bool(_ADDITION.search(_DICE.sub("0", text)))


def without_dice(text: str) -> str:
    return _DICE.sub("", text)


def own_name(label: str) -> str:
    """Returns what a header says besides a roll: `Eyes` for `**Eyes (d4)**`, and nothing for `Roll (d4)`."""
    words = plain_label(label)
    if not names_a_roll(label):
        return words
    name = " ".join(_DICE_AND_TRIM.sub("", words).split()).strip(" :,.-–—")
    return "" if only_dice(words) or names_a_roll(name) else name


def respelt(header: str) -> str:
    """Returns dice such as `1W6` or `2D` in our notation. Any other header is returned as it is."""
    found = _OTHER_SPELLING.fullmatch(bare_words(header))
    if not found:
        return header
    return f"{found[3]}d6" if found[3] else f"{found[1]}d{found[2]}"


def dice_keeping_one(caption: str, header: str) -> str | None:
    """Returns the dice of `Roll 2d6 and take the lower`, unless the header names another die."""
    found = _KEEP_ONE.fullmatch(bare_words(caption))
    if not found:
        return None
    count, die, end = found.groups()
    if (only_dice(header) or die).lower() not in (die, f"1{die}", count + die):
        return None
    return f"{count}{die}k{end[0]}1"


def names_a_roll(header: str) -> bool:
    words = bare_words(header)
    return bool(_DICE.search(words) or _ROLL_WORD.fullmatch(words) or only_dice(header))


def names_a_measure(header: str) -> bool:
    """Says whether the numbers under `header` are years, prices, levels or the like."""
    return bool(_MEASURE_WORD.search(bare_words(header))) and not names_a_roll(header)


def names_an_amount(header: str) -> bool:
    """Says whether `header` names a measure or a count. With no other keys in sight, "Number" may well head them."""
    return names_a_measure(header) or bool(_COUNT_WORD.search(bare_words(header)))


def names_a_step(header: str) -> bool:
    """Says whether the numbers under `header` are levels, days or the like, which count up from 1 as a die does."""
    return bool(_STEP_WORD.search(bare_words(header))) and not names_a_roll(header)


def names_chances(header: str) -> bool:
    return bool(_CHANCE_WORD.fullmatch(bare_words(header)))


def without_flags(formula: str) -> str:
    return _FLAG.sub("", formula.strip())


def split_digits(formula: str) -> list[str]:
    """Returns the dice for each digit of Iron Vault's `1d6;1d6` or Dice Roller's `1d66%`, else just `formula`."""
    if digits := _DIGIT_DICE.fullmatch(without_flags(formula)):
        return [f"d{sides}" for sides in digits[1]]
    return formula.split(";")


def read_header_dice(formula: str, fields: notation.Fields | None = None) -> notation.Expression:
    """Reads dice that may be written for Dice Roller. Raises RuleError, also where that would total them otherwise."""
    if _OTHER_ROUNDING.search(formula):
        raise RuleError("Division always rounds down here. Leave out the word that rounds it another way.")
    # With no dice at all, words are more likely a slip than a field.
    dice = notation.parse(without_flags(formula), fields if re.search(r"(?i)d[\d%f]", formula) else None)
    if any(pool.explodes and pool.success for pool in pools(dice)):
        raise RuleError(f"Dice Roller adds up {dice}, where we would count successes. Leave out the ! or the target.")
    return dice
