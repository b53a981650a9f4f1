"""Reading a Move that has its own roll or effects, and the roll that a directive makes of it."""

import re
from typing import NamedTuple

from journal_oracle.campaign.tables.table import KeyedRow
from journal_oracle.dice import notation
from journal_oracle.dice.errors import RuleError
from journal_oracle.dice.notation.checks import ADVANTAGE, AT_LEAST, UNDER, split_additions, split_comparison
from journal_oracle.dice.notation.expression import has_field
from journal_oracle.dice.spans import Span, gaps
from journal_oracle.journal.grids import Grid
from journal_oracle.journal.names import listed
from journal_oracle.journal.note import Note
from journal_oracle.journal.problem import OracleError, Problem
from journal_oracle.journal.replies import plain_headline
from journal_oracle.journal.suggestions import message_of
from journal_oracle.play.definitions import definition_table, first_grid
from journal_oracle.play.verbs.effects import Effect, read_effects
from journal_oracle.play.words import Words

_ROLL_KEYS = ("roll", "dice")
_EFFECT_KEYS = ("effect", "effects")
_EFFECT_HEADERS = (*_EFFECT_KEYS, "cost", "costs")
_WORD_KEYS = {"success": "1", "failure": "0"}
_STAT, _TARGET = (re.compile(rf"\b{word}\b", re.IGNORECASE) for word in ("stat", "target"))
_PLACE_IN_EFFECT = re.compile(r"\b(?:stat|target|total)\b")
_OPENS_WITH_BONUS = re.compile(r"$|-|(?:\+ ?)?(?:\d|d[\d%])", re.IGNORECASE)
_OPENS_WITH_BARE_NUMBER = re.compile(r"[ ,]*(\d+)\b")


class MoveRow(NamedTuple):
    """What one row of a Move says."""

    headline: str
    remarks: list[str]
    effects: list[Effect]


class OwnMove(NamedTuple):
    note: Note
    roll: str
    effects: list[Effect]  # Those that always happen.
    line: int  # Of its table.
    rows: list[KeyedRow]
    results: dict[int, MoveRow]  # By the row's line.


class MoveCall(NamedTuple):
    """A Move's roll with the directive's words in it."""

    formula: str
    stat: str  # With no bonus.
    target: str
    total: int | None = None  # Once it is rolled, if it has no target.

    def filled_in(self, effect: Effect) -> Effect:
        """Returns the effect with a value in place of each of the words `stat`, `target` and `total`."""
        values = {
            "stat": self.stat,
            "target": f"({self.target})" if self.target else "",
            "total": "" if self.total is None else f"({self.total})",
        }
        return effect._replace(words=_PLACE_IN_EFFECT.sub(lambda word: values[word[0]] or word[0], effect.words))


def has_own_rules(note: Note) -> bool:
    """Whether a Move has its own roll, or only effects. `roll: 2d6` beside a Resistance or a cost is not its own."""
    grid, roll = first_grid(note), _stated(note, _ROLL_KEYS)
    if not roll:
        return grid is None and bool(_stated(note, _EFFECT_KEYS))
    headers = _headers(grid) if grid else []
    has_costs = bool(note.properties.text("resistance")) or any(header.startswith("cost") for header in headers)
    return not (has_costs and roll.lower().replace(" ", "") == "2d6" and set(headers).isdisjoint(_EFFECT_KEYS))


def read_move(note: Note) -> OwnMove:
    """Returns a Move that `has_own_rules`. Raises OracleError, at the line that cannot be read."""
    roll, check = _stated(note, _ROLL_KEYS), notation.Check(0)
    try:
        check = notation.parse_check(roll, notation.any_field) if roll else check
        if check.times is not None:
            raise RuleError('A Move rolls once, so leave out "times".')
        if len({note.properties.text(key) for key in _ROLL_KEYS} - {""}) > 1:
            raise RuleError('"roll" and "dice" mean the same, so keep one.')
    except RuleError as error:
        raise problem_in_move(note, _line_of(note, _ROLL_KEYS), error) from None
    written = [effect for key in _EFFECT_KEYS for effect in note.properties.words(key)]
    effects = _effects(note, _line_of(note, _EFFECT_KEYS), ";".join(written))
    if first_grid(note) is None:
        return OwnMove(note, roll, effects, 0, [], {})
    word_keys = _WORD_KEYS if len(check.targets) == 1 else {}
    grid, rows = definition_table(note, lambda key: _as_score(key, word_keys), zeros_are_100=not check.targets)
    return OwnMove(note, roll, effects, grid.line, rows, {row.line: _result(note, grid, row) for row in rows})


def _stated(note: Note, keys: tuple[str, ...]) -> str:
    return next(filter(None, map(note.properties.text, keys)), "")


def _line_of(note: Note, keys: tuple[str, ...]) -> int:
    return note.property_line(next(filter(note.properties.text, keys), ""))


def _headers(grid: Grid) -> list[str]:
    return [label.strip("*_: ").lower() for label in grid.header[1:]]


def _as_score(key: str, word_keys: dict[str, str]) -> str:
    """Returns a row's key as numbers: `1` for `success`, and `2` for `2 of 2`."""
    return word_keys.get(key.strip("*_` ").lower()) or re.sub(r" of \d+", "", key)


def _result(note: Note, grid: Grid, row: KeyedRow) -> MoveRow:
    cells = list(zip(_headers(grid), row.cells, strict=False))
    headline, *remarks = [cell for header, cell in cells if header not in _EFFECT_HEADERS] or [""]
    effects = _effects(note, row.line, ";".join(cell for header, cell in cells if header in _EFFECT_HEADERS))
    return MoveRow(headline and plain_headline(headline), remarks, effects)


def _effects(note: Note, line: int, text: str) -> list[Effect]:
    try:
        return read_effects(text, line)
    except RuleError as error:
        raise problem_in_move(note, line, error) from None


def problem_in_move(note: Note, line: int, error: Exception) -> OracleError:
    """Returns an error as a problem at that line of a Move. One that already knows its place keeps it."""
    known = error.problem if isinstance(error, OracleError) else None
    return OracleError(known or Problem(note.path, line, f"In the Move {note.name}: " + message_of(error)))


def require_rows(note: Note, line: int, rows: list[KeyedRow], totals: list[Span]) -> None:
    """Raises OracleError, at the line of a Move's table, if one of `totals` has no row."""
    if uncovered := gaps((span for row in rows for span in row.spans), totals):
        message = f"The Move {note.name} has no row for {listed(map(str, uncovered))}."
        raise OracleError(Problem(note.path, line, message))


def take_call(move: OwnMove, words: Words) -> MoveCall:
    """Takes `edge +1 adv vs 15`, and puts each part in its place in the Move's roll."""
    if not move.roll:
        uses_stat = any(_STAT.search(effect.words) for effect in move.effects)
        return MoveCall("", words.take_rest() if uses_stat else "", "")
    text = words.take_rest()
    leanings = [found[1] for found in ADVANTAGE.finditer(text)]
    before, comparison, target = split_additions(text)
    if not comparison and _TARGET.search(move.roll) and (bare := _OPENS_WITH_BARE_NUMBER.match(before)):
        raise RuleError(f"For a target, write vs {bare[1]}. For a bonus, write +{bare[1]}.")
    stat, addition = _stat_and_sum(move, before)
    target = target.strip() or move.note.properties.text("target")
    formula = _with_target(move, comparison, target)
    return MoveCall(" ".join([_with_stat(move, formula, addition), *leanings]), stat, target)


def _stat_and_sum(move: OwnMove, text: str) -> tuple[str, str]:
    """Returns the stat that `text` names, or else the Move's own, and then that with its bonus."""
    words = Words(text)
    has_bonus = any(token.text[0] in "+-" for token in words.tokens)
    bonus = 0 if "(" in text else words.take_bonus()
    named = words.take_rest()
    if _OPENS_WITH_BONUS.match(named):
        sign = "+" if named[:1] not in ("", "+", "-") else ""
        named = f"{move.note.properties.text('stat')} {sign}{named}".strip()
    stat = re.split(r" ?[-+]", named.lstrip("+ "))[0].strip('"“”')
    total = f"{named} {bonus:+}" if bonus or (has_bonus and not named) else named
    return stat, re.sub('["“”]', "", total)


def _with_target(move: OwnMove, comparison: str, target: str) -> str:
    name, has_place = move.note.name, _TARGET.search(move.roll)
    if comparison and (comparison != AT_LEAST or not has_place):
        raise RuleError(f'{name} rolls {move.roll}, which leaves no place for "{comparison}" in the directive.')
    if not has_place:
        return move.roll
    if not target:
        raise RuleError(f"{name} needs a target. Add one behind the word vs.")
    notation.parse(target, notation.any_field)  # Alone, so that its brackets must match.
    return _TARGET.sub(lambda _: f"({target})", move.roll)


def _with_stat(move: OwnMove, formula: str, addition: str) -> str:
    """Returns `formula` with the stat and bonus in the place of `stat`, or where it has none, added to the roll."""
    if addition:
        notation.parse(addition, notation.any_field)
    if _STAT.search(move.roll):
        if not addition:
            raise RuleError(f"With which stat? Name a field behind {move.note.name}, or give a bonus such as +1.")
        return _STAT.sub(lambda _: f"({addition})", formula)
    rolled, comparison, targets = split_comparison(formula)
    is_second_stat = _has_field(addition) and _has_field(rolled)
    if addition and (comparison == UNDER or is_second_stat):
        raise RuleError(f"{move.note.name} rolls {move.roll}, which leaves no place for {addition}.")
    return f"{rolled} + ({addition}) {comparison} {targets}" if addition else formula


def _has_field(text: str) -> bool:
    return bool(text) and has_field(notation.parse_check(text, notation.any_field).expression)
