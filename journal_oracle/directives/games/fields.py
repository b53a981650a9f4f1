"""`!set`, `!gain` and `!lose`: changing one field of a sheet by hand."""

import re
from functools import lru_cache

from journal_oracle.campaign.note import CHARACTER
from journal_oracle.campaign.starts import FIELD_NAME, NOT_FIELDS
from journal_oracle.directives.display import field_line, pips
from journal_oracle.directives.games.hazards.harms import new_condition
from journal_oracle.directives.turn import Subject, Turn
from journal_oracle.directives.verb import Game, Verb
from journal_oracle.directives.words import Token
from journal_oracle.journal.entries import storable
from journal_oracle.journal.names import name_key, slip_for, unwrapped
from journal_oracle.journal.replies import Answer
from journal_oracle.rules.dice import RuleError
from journal_oracle.rules.sheet import CONDITION, NO, OUT, YES, Schema, Sheet, label_of

# The words of a name, and then only a number: `healing potions to 3/5`.
_NAME_THEN_NUMBER = re.compile(r"((?:[^\W\d]\S* )+?)(?:to |= |, )?[+-]?\d+(?: / \d+)?")
_QUOTE_IT = "For a new field, put its name in quotes."


def _known_fields(turn: Turn) -> dict[str, str]:
    """Every game's fields and every character's own, by `name_key`."""
    own = {name_key(key): key for account in turn.campaign.ledger.of_kind(CHARACTER) for key in account.values}
    return own | _games_fields(turn.campaign.schema)


@lru_cache(maxsize=1)
def _games_fields(schema: Schema) -> dict[str, str]:
    return {name_key(name): field.key for field in schema.fields.values() for name in (field.key, *field.aliases)}


def _take_field(turn: Turn, new_name_length: int) -> tuple[Subject, str]:
    """Who acts, and on which field: the known one that the words open with, or else a new one."""
    schema, words = turn.campaign.schema, turn.words
    is_quoted = bool(words) and words.tokens[0].wrapped
    key = words.take_name(_known_fields(turn), 0)
    key = key or schema.key_of(unwrapped(words.take_first(1 if is_quoted else new_name_length)))
    if not key:
        raise RuleError('Which field? Try "!set arrows 12" or "!lose grit 2".')
    if key in NOT_FIELDS or not FIELD_NAME.fullmatch(key):
        raise RuleError(f'"{key[:60]}" cannot be a field.')
    actor = _owner(turn, key)
    others = [*schema.fields, *actor.sheet]
    if key not in others and not is_quoted and (meant := slip_for(key, others)):
        raise RuleError(f'Unknown field "{key}". Did you mean {meant}? {_QUOTE_IT}')
    return actor, key


def _owner(turn: Turn, key: str) -> Subject:
    """A game's own field picks out the one character who plays that game."""
    layouts = [layout for layout in turn.campaign.schema.layouts if any(field.key == key for field in layout.fields)]
    player = turn.actor(*layouts)
    return player if player.name else turn.character()


def _name_length(tokens: list[Token]) -> int:
    """Of a new field in `!set`: `healing potions 3` has two words, but `location Room 12` has one."""
    match = _NAME_THEN_NUMBER.fullmatch(" ".join(token.text for token in tokens))
    name = match[1].split() if match else []
    is_one_name = name and (name[0][0].isupper() or not any(word[0].isupper() for word in name))
    return len(name) if is_one_name else 1


def _set(turn: Turn) -> Answer:
    schema, words = turn.campaign.schema, turn.words
    actor, key = _take_field(turn, _name_length(words.tokens))
    if len(words.tokens) > 1:
        words.take_word_at(0, "to", "=")
    typed = words.take_rest()
    if not typed:
        raise RuleError(f"Set {label_of(key)} to what?")
    if typed.lower() == "none" and (key not in schema.fields or schema.fields[key].read_words):
        return _settled(turn, actor, key, actor.sheet.updated({key: None, f"max_{key}": None}))
    return _settled(turn, actor, key, actor.sheet.updated(schema.read(key, storable(unwrapped(typed)), actor.sheet)))


def _shift(turn: Turn, sign: int) -> Answer:
    amount, fields = turn.words.take_number(), turn.campaign.schema.fields
    if amount is not None and amount < 0 < sign:
        raise RuleError('To take something away, use "!lose".')
    if any(token.is_number for token in turn.words.tokens):
        raise RuleError("Change one field at a time, by one number.")
    actor, key = _take_field(turn, len(turn.words.tokens))
    turn.words.take_word_at(0, "by")
    if turn.words:
        raise RuleError(f'Unknown word "{turn.words.take_first(2)[:60]}" after {label_of(key)}. {_QUOTE_IT}')
    if key not in actor.sheet and (sign < 0 or key in fields):
        raise RuleError(f'{actor.name} has no {label_of(key)}. Give it a value first: "!set {label_of(key)} 3".')
    value = actor.sheet.number(key) + sign * abs(1 if amount is None else amount)
    if key not in fields:
        value = max(value, min(0, actor.sheet.number(key)))  # Nobody has -2 arrows.
    return _settled(turn, actor, key, actor.sheet.updated({key: value}))


def _settled(turn: Turn, actor: Subject, key: str, wanted: Sheet) -> Answer:
    schema = turn.campaign.schema
    for layout in schema.layouts:
        if layout.settle and layout.fits(actor.sheet):
            wanted = layout.settle(actor.sheet, wanted, turn.house)
    after = schema.clamped(wanted)
    turn.change(actor, after)
    remarks = [_drawn(after, key, schema), *new_condition(actor.name, actor.sheet, after)]
    return Answer(_headline(after, key, schema), remarks=remarks)


def _headline(sheet: Sheet, key: str, schema: Schema) -> str:
    if key not in sheet:
        return f"No {label_of(key)}"
    if key == CONDITION.key:
        return "Out of the game" if sheet[key] == OUT else "In the game"
    if key in schema.fields and schema.fields[key].choices == (YES, NO):
        return label_of(key) if sheet[key] == YES else f"Not {label_of(key)}"
    return field_line(sheet, key, schema)


def _drawn(sheet: Sheet, key: str, schema: Schema) -> str:
    """Only what counts up to a maximum is drawn."""
    value, full = sheet.get(key), sheet.get(schema.full_key(key) or "")
    is_signed = key in schema.fields and schema.fields[key].signed
    return pips(value, full) if isinstance(value, int) and isinstance(full, int) and not is_signed else ""


GAME = Game(
    "fields",
    (
        Verb(
            "set",
            "!set FIELD VALUE",
            "Sets any field of a sheet: a number, 4/6, or words.",
            _set,
            names=("field",),
        ),
        Verb(
            "gain",
            "!gain FIELD [N]",
            "Raises a field, up to its maximum.",
            lambda turn: _shift(turn, 1),
            names=("field",),
        ),
        Verb(
            "lose",
            "!lose FIELD [N]",
            "Lowers a field. Grit that cannot be paid costs a point of Strength.",
            lambda turn: _shift(turn, -1),
            names=("field",),
        ),
    ),
)
