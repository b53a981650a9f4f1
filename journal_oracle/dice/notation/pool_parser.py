"""Reading one pool from its `d` on: the sides, then modifiers in any order, each at most once."""

from journal_oracle.dice.errors import RuleError
from journal_oracle.dice.notation.expression import (
    FATE,
    DiceTerm,
    Selection,
    Target,
)
from journal_oracle.dice.notation.extremes import resting_faces
from journal_oracle.dice.notation.reader import Reader
from journal_oracle.dice.rolling import MAX_DICE, TOO_MANY_DICE

MAX_SIDES = 1_000_000


def read_pool(reader: Reader, count: int) -> DiceTerm | None:
    """Returns the pool that comes next, if one does."""
    pool = _dice(reader, count)
    if pool is None:
        return None
    while modified := (
        _reroll(reader, pool) or _explode(reader, pool) or _select(reader, pool) or _count(reader, pool)
    ):
        pool = modified
    _check(pool)
    if reader.rest[:1] == "d" and reader.rest[1:2].isdigit():
        raise RuleError(f"After {pool}, write + to add more dice, or dl to drop the lowest.")
    return pool


def _dice(reader: Reader, count: int) -> DiceTerm | None:
    if reader.take("df"):
        return DiceTerm(count, FATE)
    if reader.take("d%"):
        return DiceTerm(count, 100)
    if reader.rest[1:2].isalpha() or not reader.take("d"):
        return None
    sides = reader.number()
    if sides is None:
        raise RuleError(f"Say how many sides the dice have, as in {count}d6.")
    if sides == 0:
        raise RuleError("A die needs at least one side. Did you mean d10 or d100?")
    if sides > MAX_SIDES:
        raise RuleError(f"A die can have at most {MAX_SIDES:,} sides.")
    return DiceTerm(count, sides)


def _reroll(reader: Reader, pool: DiceTerm) -> DiceTerm | None:
    # A letter that follows makes it a word, such as "reckless".
    word = next((w for w in ("rr", "ro", "r") if reader.rest.startswith(w)), "")
    if not word or reader.rest[len(word) : len(word) + 1].isalpha():
        return None
    reader.take(word)
    if pool.reroll:
        raise RuleError("Dice take one reroll. For both 1s and 2s, write r<=2.")
    target = _comparison(reader)
    if target is None:
        reader.take("=")
        target = Target("", _face(reader, f"Say which face to reroll, as in {word}1."))
    return pool._replace(reroll=target, rerolls_repeat=word == "rr")


def _explode(reader: Reader, pool: DiceTerm) -> DiceTerm | None:
    if not reader.take("!"):
        return None
    if pool.explodes:
        raise RuleError("Dice explode with a single !, which adds a die for each highest face.")
    if reader.number() is not None:
        raise RuleError("Dice explode only on their highest face. Leave out the number, or put + before it.")
    return pool._replace(explodes=True)


def _select(reader: Reader, pool: DiceTerm) -> DiceTerm | None:
    rule = reader.take("kh", "kl", "dh", "dl")
    if not rule and (reader.rest[1:2].isalpha() or not reader.take("k")):
        return None
    if pool.selection:
        raise RuleError("Dice take only one of kh, kl, dh and dl.")
    count = reader.number()
    return pool._replace(selection=Selection(rule or "kh", 1 if count is None else count))


def _count(reader: Reader, pool: DiceTerm) -> DiceTerm | None:
    target = _comparison(reader)
    if target is None:
        return None
    if pool.success:
        raise RuleError("Dice count successes against one number only.")
    return pool._replace(success=target)


def _comparison(reader: Reader) -> Target | None:
    sign = reader.take(">=", "<=", ">", "<", "=>", "=<")
    if not sign:
        return None
    meant = ">=" if ">" in sign else "<="
    number = _face(reader, f"A number is missing after {sign}, as in 5d10{meant}8.")
    if len(sign) == 1:
        # Some rollers read > as "at least" and others as "more than", so either guess misreads somebody.
        strict = number + 1 if sign == ">" else number - 1
        raise RuleError(f"Write {meant}{number} to include {number}, or {meant}{strict} to leave it out.")
    if sign != meant:
        raise RuleError(f"Did you mean {meant}{number}?")
    return Target(sign, number)


def _face(reader: Reader, if_missing: str) -> int:
    sign = -1 if reader.take("-") else 1
    number = reader.number()
    if number is None:
        raise RuleError(if_missing)
    return sign * number


def _check(pool: DiceTerm) -> None:
    if pool.count == 0:
        raise RuleError(f"Roll at least one die, as in 1d{pool.sides}.")
    if pool.digits and (pool.explodes or pool.reroll):
        raise RuleError(
            f"A d{pool.sides} is {pool.digits} dice read as digits, like tens and ones, "
            "so it cannot explode or be rerolled."
        )
    if pool.reroll and pool.reroll.number not in pool.faces:
        raise RuleError(f"A d{pool.sides} has no {pool.reroll.number} to reroll.")
    if pool.success and pool.faces[-1] < pool.success.number <= pool.count * pool.faces[-1]:
        keyword = "vs" if pool.success.comparison == ">=" else "under"
        raise RuleError(
            f"{pool.success} looks at each die, and no d{pool.sides} gets that high. "
            f"For the total, write {keyword} {pool.success.number}."
        )
    if not resting_faces(pool):
        raise RuleError(f"{pool} would never stop rolling. {TOO_MANY_DICE}")
    if pool.explodes and pool.rerolls_repeat and pool.reroll and pool.faces[-1] in pool.reroll:
        raise RuleError(f"{pool} rerolls every {pool.faces[-1]}, so it cannot explode. Leave out the !.")
    if selection := pool.selection:
        most = MAX_DICE if pool.explodes else pool.count
        if selection.kept(pool.count) < 1:
            raise RuleError(f"{pool} leaves no dice. Keep at least one.")
        if selection.count > most:
            raise RuleError(f"{pool} keeps more dice than it rolls. Did you mean + before {selection.count}?")
