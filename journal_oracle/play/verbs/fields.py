"""`!set`, `!gain` and `!lose`: changing one field of a sheet by hand."""

import re

from journal_oracle.dice import notation
from journal_oracle.dice.errors import RuleError
from journal_oracle.journal.changes import storable
from journal_oracle.journal.names import name_key, typed_name, unwrapped
from journal_oracle.journal.replies import Answer
from journal_oracle.journal.suggestions import did_you_mean, suggest
from journal_oracle.play.amounts import roll_amount, take_amount, take_formula
from journal_oracle.play.field_names import QUOTE_IT, key_for, known_label_length, known_labels, take_field
from journal_oracle.play.lists import change_list, take_new_items
from journal_oracle.play.sheet_numbers import HAS_DICE, fields_of, is_like_a_field
from journal_oracle.play.turn import Subject, Turn
from journal_oracle.play.verb import Game, Verb
from journal_oracle.play.words import Token, UnknownWord, Words
from journal_oracle.sheets.display import field_line, is_flag
from journal_oracle.sheets.schema import Schema
from journal_oracle.sheets.sheet import CONDITION, OUT, YES, Sheet, label_of, plain_numbers

# The words of a name, and then only a number: `healing potions to 3/5`.
_NAME_THEN_NUMBER = re.compile(r"((?:[^\W\d]\S* )+?)(?:to |= |, )?[+-]?\d+(?: / \d+)?")
_NUMBER = re.compile(r"[+-]?\d+(?: ?/ ?[+-]?\d+)?")
_PLAIN_NUMBER = re.compile(r"0|[+-]?[1-9]\d*")
_STARTS_AS_NUMBER = re.compile(r"[+$€£-]?\d")
_SECOND_FIELD = re.compile(r"(?:[,;]| and) (?P<name>[^\W\d]\w*) (?P<value>\S+)$")
_LIST = re.compile(r"\\?\[(?!\[)(.*?)\\?\]")


def _name_length(tokens: list[Token]) -> int:
    """Returns the length of a new field's name: two words in `healing potions 3`, but one in `location Room 12`."""
    match = _NAME_THEN_NUMBER.fullmatch(" ".join(token.text for token in tokens))
    name = match[1].split() if match else []
    is_one_name = name and (name[0][0].isupper() or not any(word[0].isupper() for word in name))
    return len(name) if is_one_name else 1


def _set(turn: Turn) -> Answer:
    words = turn.words = Words(plain_numbers(turn.words.take_rest()))
    actor, key, label = take_field(turn, _name_length(words.tokens))
    if len(words.tokens) > 1:
        words.take_word_at(0, "to", "=")
    typed, dice = words.take_rest(), ""
    had, field = actor.sheet.get(key), actor.schema.fields.get(key)
    if not typed:
        raise RuleError(f"Set {label_of(key)} to what?")
    if _is_meant_as_gain(actor, key, typed):
        raise RuleError(f'To add to {label_of(key)}, use "!gain". To set it, leave out the +.')
    if typed.lower() == "none" and (field is None or field.read_words):
        return _settled(turn, actor, key, actor.sheet.updated({key: None, f"max_{key}": None}))
    in_brackets = _LIST.fullmatch(typed)
    if field is None and (in_brackets or isinstance(had, tuple)):
        items = take_new_items(Words(in_brackets[1] if in_brackets else typed))
        return _settled(turn, actor, key, actor.sheet.updated({key: items}))
    if (turn.rolled or isinstance(had, int)) and (_is_formula(typed) or is_like_a_field(turn, typed)):
        number, dice = roll_amount(turn, notation.parse(typed, fields_of(turn)))
        typed = str(max(number, _lowest(actor, key)))
    if field is None and typed != unwrapped(typed) and _is_changed_as_number(unwrapped(typed)):
        return _settled(turn, actor, key, actor.sheet.updated({key: unwrapped(typed), f"max_{key}": None}))
    if had is None:
        # It joins no game whose limits this value is outside of.
        actor = actor._replace(schema=actor.schema.for_new_fields({label: unwrapped(typed)}, actor.sheet))
        key = key_for(actor, label)
    if key not in actor.schema.fields and typed == unwrapped(typed) and not _NUMBER.fullmatch(typed):
        _check_words(turn, actor, key, typed)
    wanted = actor.sheet.updated(actor.schema.read(key, storable(unwrapped(typed)), actor.sheet))
    asked = wanted[key]
    return _settled(turn, actor, key, wanted, dice, asked if isinstance(asked, int) else None)


def _is_meant_as_gain(actor: Subject, key: str, typed: str) -> bool:
    """Whether a plus stands before the value of a field such as HP, which runs from 0 to a maximum and has no sign."""
    has_maximum = key in actor.sheet and (f"max_{key}" in actor.sheet or key.startswith("max_"))
    return typed.startswith("+") and has_maximum and _lowest(actor, key) >= 0


def _is_changed_as_number(words: str) -> bool:
    """Whether words such as `007` or `3/4` would read otherwise, once taken for a number."""
    return bool(_NUMBER.fullmatch(words)) and not _PLAIN_NUMBER.fullmatch(words)


def _is_formula(typed: str) -> bool:
    return take_formula(Words(typed)) == typed


def _lowest(actor: Subject, key: str) -> int:
    """Returns where a loss stops. Nobody has -2 arrows, unless the sheet has a minimum for them."""
    if key in actor.schema.fields:
        return actor.schema.fields[key].low
    least = actor.sheet.get(f"min_{key}")
    if isinstance(least, int):
        return least
    had = actor.sheet.get(key)
    return min(0, had) if isinstance(had, int) else 0


def _check_words(turn: Turn, actor: Subject, key: str, typed: str) -> None:
    """Refuses words that stand in no quotes, where they look like a number or a second field."""
    as_words = "To keep it as words, put it in quotes."
    had, second = actor.sheet.get(key), _SECOND_FIELD.search(typed)
    if second and (_NUMBER.fullmatch(second["value"]) or name_key(second["name"]) in known_labels(turn)):
        raise RuleError(f"Set one field at a time, each on its own line. {as_words}")
    if _is_formula(typed) and HAS_DICE.search(typed) and had is None:
        raise RuleError(f'To roll it, type "!gain {typed_name(label_of(key))} {typed}". {as_words}')
    if isinstance(had, int) or (had is None and _STARTS_AS_NUMBER.match(typed)):
        raise RuleError(f'"{typed[:60]}" is not a whole number. {as_words}')


def _gain_or_lose(turn: Turn, sign: int) -> Answer:
    """Plays `!gain` if `sign` is 1, and `!lose` if it is -1."""
    is_loss = sign < 0
    if answer := change_list(turn, gains=not is_loss):
        return answer
    amount = take_amount(turn, known_label_length(turn) or None)
    if amount.number < 0 and not is_loss:
        raise RuleError('To take something away, use "!lose".')
    if any(token.is_number for token in turn.words.tokens):
        raise RuleError("Change one field at a time, by one number.")
    actor, key, _ = take_field(turn, len(turn.words.tokens), must_have=is_loss)
    turn.words.take_word_at(0, "by")
    if turn.words:
        word = turn.words.tokens[0].text
        raise UnknownWord(f'Unknown word "{turn.words.take_first(2)[:60]}" after {label_of(key)}. {QUOTE_IT}', word)
    field = actor.schema.fields.get(key)
    if field and (field.choices or field.read_words):
        raise RuleError(f'{label_of(key)} is not a number. Change it with "!set".')
    if key not in actor.sheet and (is_loss or field):
        raise RuleError(f"{actor.name} has no {label_of(key)}." + _advice_on_missing(actor, key, is_loss))
    if not is_loss and _has_no_room_at_all(actor, key):
        field_name, full = typed_name(label_of(key)), max(amount.number, 1)
        raise RuleError(f'{label_of(key)} has a maximum of 0. Give it a full value, as in "!set {field_name} {full}".')
    asked = actor.sheet.number(key) + sign * abs(amount.number)
    value = asked if field else max(asked, _lowest(actor, key))
    return _settled(turn, actor, key, actor.sheet.updated({key: value}), amount.dice, asked)


def _has_no_room_at_all(actor: Subject, key: str) -> bool:
    """Whether a field stands at 0 of 0, as a placeholder such as `hp: 0` leaves it. A bonus of +0 is no placeholder."""
    full = actor.sheet.get(actor.schema.full_key(key) or "")
    return full == 0 and _lowest(actor, key) == 0


def _advice_on_missing(actor: Subject, key: str, is_loss: bool) -> str:
    """Returns advice on a field that the sheet does not have, with its leading space."""
    known_parts = [part for part in key.split("_") if part in actor.sheet]
    if is_loss and known_parts and key not in actor.schema.fields:
        return suggest(key, known_parts[0]) + " Give the amount as a number."
    items = [item for value in actor.sheet.values() if isinstance(value, tuple) for item in value]
    meant = did_you_mean(key, items) if is_loss else ""
    return meant or f' Give it a value first: "!set {label_of(key)} 3".'


def _settled(turn: Turn, actor: Subject, key: str, wanted: Sheet, dice: str = "", asked: int | None = None) -> Answer:
    """Makes a change with all that follows from it. `asked` is the number that the field would reach with no limit."""
    schema = actor.schema
    for layout in schema.played(actor.sheet):
        if layout.settle:
            wanted = layout.settle(actor.sheet, wanted, turn.house)
    after = schema.clamped(wanted)
    turn.change(actor, after)
    remarks = []
    if asked is not None and asked != after[key]:
        reached = after.number(key)
        beyond = "more than there was to lose" if asked < reached else "more than there is room for"
        remarks.append(f"That is {abs(asked - reached)} {beyond}.")
    return Answer(_headline(after, key, schema), dice, remarks + actor.new_state(after))


def _headline(sheet: Sheet, key: str, schema: Schema) -> str:
    if key not in sheet:
        return f"No {label_of(key)}"
    if key == CONDITION.key:
        return "Out of the game" if sheet[key] == OUT else "In the game"
    if is_flag(key, schema):
        return label_of(key) if sheet[key] == YES else f"Not {label_of(key)}"
    return field_line(sheet, key, schema)


GAME = Game(
    "fields",
    (
        Verb(
            "set",
            "!set FIELD VALUE",
            "Sets any field of a sheet: a number, 4/6, words, or a list in square brackets.",
            _set,
            names=("field",),
            run_on_dice=True,
            weight="small",
        ),
        Verb(
            "gain",
            "!gain FIELD [N | ITEM]",
            "Raises a field, up to its maximum, or adds to a list.",
            lambda turn: _gain_or_lose(turn, 1),
            names=("field",),
            run_on_dice=True,
            weight="small",
        ),
        Verb(
            "lose",
            "!lose FIELD [N | ITEM]",
            "Lowers a field, or takes from a list. Grit that cannot be paid costs a point of Strength.",
            lambda turn: _gain_or_lose(turn, -1),
            names=("field",),
            run_on_dice=True,
            weight="small",
        ),
    ),
)
