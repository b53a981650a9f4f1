"""Gaining and losing the items of a list: `gear old map`, or `rope` alone."""

import re

from journal_oracle.dice.errors import RuleError
from journal_oracle.journal.changes import Items, as_items, storable, without_items
from journal_oracle.journal.names import capitalised, listed, name_key
from journal_oracle.journal.note import CHARACTER
from journal_oracle.journal.replies import Answer
from journal_oracle.journal.suggestions import did_you_mean
from journal_oracle.play.field_names import USUAL_LISTS, key_for, known_label_length, owner_of, take_field
from journal_oracle.play.turn import Subject, Turn
from journal_oracle.play.words import Words
from journal_oracle.sheets.sheet import Sheet, label_of

_ONLY_AN_AMOUNT = re.compile(r"(?:by )?[-+\d\sd%/*x]*", re.IGNORECASE)
_ARTICLE = re.compile(r"^(?:the|an?|my|his|her|their) ")


def change_list(turn: Turn, *, gains: bool) -> Answer | None:
    """Plays a gain or a loss of items. Returns None, and takes no word, if that is not what the words are."""
    length = _list_name_length(turn, gains)
    if not length:
        return _change_any_list(turn, gains)
    actor, key, _ = take_field(turn, length, must_have=not gains)
    had, items = as_items(actor.sheet.get(key)), take_new_items(turn.words)
    if not items or all(item.lstrip("+-").isdecimal() and item not in had for item in items):
        raise RuleError(f"{label_of(key)} is a list. Name the item behind it.")
    return _gain(turn, actor, key, items) if gains else _lose(turn, actor, key, items)


def take_new_items(words: Words) -> Items:
    """Takes the items, which commas part, as a sheet will hold them."""
    return tuple(filter(None, map(storable, words.take_items())))


def _list_name_length(turn: Turn, gains: bool) -> int:
    """Returns how many tokens name the list that the words open with, or 0 if they open with none."""
    words = turn.words
    known = known_label_length(turn)
    quoted_at = next((index for index, token in enumerate(words.tokens) if token.wrapped and index), 0)
    length = known or quoted_at or 1
    label, rest = words.text_of(0, length), words.text_of(length)
    has_item = not _ONLY_AN_AMOUNT.fullmatch(rest)
    is_usual_list = name_key(label) in USUAL_LISTS and has_item and not rest[-1].isdecimal()
    starts_list = quoted_at == length or is_usual_list
    if not known:
        return length if starts_list and not re.search(r"\d", label) else 0
    actor = owner_of(turn, name_key(label).replace(" ", "_"), must_have=not gains)
    key = key_for(actor, name_key(label))
    value = actor.sheet.get(key)
    account = turn.account(actor.name or "")
    if key in actor.schema.fields or isinstance(value, int):
        return 0
    was_list = value is None and account is not None and key in account.items_ever
    if isinstance(value, tuple) or was_list or starts_list:
        return length
    is_anothers_list = any(isinstance(each.sheet.get(key), tuple) for each in turn.campaign.ledger.of_kind(CHARACTER))
    return length if has_item and (value is not None or is_anothers_list) else 0


def _change_any_list(turn: Turn, gains: bool) -> Answer | None:
    """Gains one more of an item that a list holds already, or loses it."""
    item = storable(", ".join(Words(turn.words.text_of()).take_items()))
    if not _anyone_has(turn, item):
        return None
    actor = turn.holder(lambda account: bool(_lists_with(account.sheet, item)))
    keys = _lists_with(actor.sheet, item) if actor else []
    # A number of that name goes before an item.
    if actor is None or not keys or isinstance(actor.sheet.get(key_for(actor, item)), int):
        return None
    if len(keys) > 1:
        raise RuleError(f'"{item}" is in {listed(map(label_of, keys))}. Name the list before it.')
    turn.words.take_rest()
    held = _find(as_items(actor.sheet[keys[0]]), item) or item
    return _gain(turn, actor, keys[0], (held,)) if gains else _lose(turn, actor, keys[0], (held,))


def _anyone_has(turn: Turn, item: str) -> bool:
    saved = [account.sheet for account in turn.campaign.ledger.of_kind(CHARACTER)]
    return any(_lists_with(sheet, item) for sheet in [*saved, *(each.sheet for each in turn.changed.values())])


def _lists_with(sheet: Sheet, item: str) -> list[str]:
    return [key for key, value in sheet.items() if isinstance(value, tuple) and _find(value, item)]


def _find(items: Items, typed: str) -> str | None:
    """Returns the item that was meant, with or without its "the" or "a"."""
    wanted = _ARTICLE.sub("", name_key(typed))
    return next((item for item in items if _ARTICLE.sub("", name_key(item)) == wanted), None)


def _gain(turn: Turn, actor: Subject, key: str, items: Items) -> Answer:
    turn.change(actor, actor.sheet.updated({key: as_items(actor.sheet.get(key)) + items}))
    return Answer(capitalised(", ".join(items)))


def _lose(turn: Turn, actor: Subject, key: str, typed: Items) -> Answer:
    left, lost = as_items(actor.sheet.get(key)), []
    for name in typed:
        item = _find(left, name)
        if item is None:
            advice = did_you_mean(name, left) or (f" It has {listed(left)}." if left else "")
            raise RuleError(f'{actor.name}\'s {label_of(key)} has no "{name[:60]}".' + advice)
        left = without_items(left, [item])
        lost.append(item)
    turn.change(actor, actor.sheet.updated({key: left}))
    return Answer(f"{capitalised(', '.join(lost))} gone")
