"""Telling the dice in an answer's brackets from the numbers that were only added to them."""

import re
from typing import NamedTuple

from journal_oracle.campaign.campaign import Campaign
from journal_oracle.dice import notation
from journal_oracle.dice.errors import RuleError
from journal_oracle.dice.notation import expression
from journal_oracle.journal.problem import OracleError
from journal_oracle.play.verb import Pool, Verb
from journal_oracle.play.words import Words, names_no_numbered_dice, split_note, take_rolled

_FACE = r"(?:~~)?[+-]?\d{1,9}!?(?:~~)?"
_RUN = re.compile(rf"(?P<faces>{_FACE}(?: {_FACE})*)(?: … [\d,]+ dice)?(?: [≥≤] -?\d+)?(?: making -?\d+)?")
# A field's value and a total, which are no term of the roll.
_TOLD_NUMBER = re.compile(r"(?:\b[A-Z]\w*|=) -?\d+")


class Die(NamedTuple):
    face: str
    has_pips: bool = True
    dropped: bool = False
    exploded: bool = False


class Handful(NamedTuple):
    dice: list[Die]
    colour: str = "plain"
    name: str = ""


def read_dice(shown: str, verb: Verb | None, words: str, campaign: Campaign) -> list[Handful | str]:
    """Returns the dice of an answer to `verb` and `words`, in pieces. What is not declared as dice stays as words."""
    if verb is None:
        return [shown]
    try:
        formula = verb.formula(plain_words(words, campaign)[0], campaign) if verb.formula else ""
        if formula:
            return _notation(shown, notation.parse_check(formula, notation.any_field))
    except (RuleError, OracleError):
        return [shown]
    found = [(match, pool) for pool in verb.pools if (match := _pattern(pool).search(shown))]
    pieces: list[Handful | str] = []
    position = 0
    for match, pool in sorted(found, key=lambda pair: pair[0].start()):
        faces = re.findall(r"\d+", match["faces"])
        if match.start() >= position and all(1 <= int(face) <= pool.sides for face in faces):
            pieces += [shown[position : match.start()].strip(" ,;:"), _handful(faces, pool)]
            position = match.end()
    pieces.append(shown[position:].strip(" ,;"))
    return [piece for piece in pieces if piece]


def faces_in(shown: str, verb: Verb | None, words: str, campaign: Campaign) -> list[int]:
    """Returns the faces of an answer's dice in order. Where its verb declares none, any number may be one."""
    handfuls = [piece for piece in read_dice(shown, verb, words, campaign) if isinstance(piece, Handful)]
    faces = [die.face for handful in handfuls for die in handful.dice]
    return [int(face) for face in faces or re.findall(r"\d{1,9}", _TOLD_NUMBER.sub("", shown))]


def _pattern(pool: Pool) -> re.Pattern[str]:
    opening = rf"(?<!\w){re.escape(pool.name)}:? " if pool.name else "^"
    more = rf"(?: \+ \d{{1,9}}){{{pool.added - 1}}}" if pool.added else r"(?: \d{1,9})*"
    return re.compile(rf"{opening}(?P<faces>\d{{1,9}}{more})(?!\w)")


def _handful(faces: list[str], pool: Pool) -> Handful:
    highest = faces.index(max(faces, key=int))
    dice = [Die(face, pool.sides == 6, pool.keeps_highest and place != highest) for place, face in enumerate(faces)]
    return Handful(dice, pool.colour, pool.name)


def plain_words(text: str, campaign: Campaign) -> tuple[Words, list[str]]:
    """Returns a directive's words without its note, the player's own dice and each `@Name`, and then those names."""
    words, actors = Words(split_note(text)[0]), []
    take_rolled(words, signed=names_no_numbered_dice(text))
    while (index := words.take_keyword("@")) is not None:
        actors.append(words.take_name(campaign.ledger.names(), index) or words.take_span(index, index + 1))
    return words, actors


def _notation(shown: str, check: notation.Check) -> list[Handful | str]:
    """Reads the dice of a roll in dice notation.

    Each pool or number of the roll is one run of numbers in `shown`.
    """
    found = (term for each in (check.expression, *check.targets) for term in expression.terms(each))
    terms = [term for term in found if not isinstance(term, notation.Named)]
    terms *= check.times if isinstance(check.times, int) else 1
    runs = list(_RUN.finditer(_TOLD_NUMBER.sub(lambda told: "_" * len(told[0]), shown)))
    if len(runs) != len(terms):
        return [shown]
    pieces: list[Handful | str] = []
    position = 0
    for run, term in zip(runs, terms, strict=True):
        if isinstance(term, expression.DiceTerm):
            # Only a Fate die has a sign of its own.
            start = run.start() + (run[0].startswith("-") and min(term.faces) > 0)
            dice = [_die(face, term) for face in shown[start : run.end("faces")].split()]
            pieces += [shown[position:start].strip(), Handful(dice)]
            position = run.end("faces")
    return [piece for piece in [*pieces, shown[position:].strip()] if piece]


def _die(written: str, pool: expression.DiceTerm) -> Die:
    face = written.strip("~!")
    return Die(face, pool.sides == 6 and face in tuple("123456"), "~" in written, "!" in written)
