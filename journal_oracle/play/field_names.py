"""Which field a directive names, and whose it is."""

import re
from functools import lru_cache

from journal_oracle.dice.errors import RuleError
from journal_oracle.journal.names import name_key, unwrapped
from journal_oracle.journal.note import CHARACTER, CLOCK, FOE, NPC
from journal_oracle.journal.suggestions import slip_for, suggest
from journal_oracle.play.actors import is_players
from journal_oracle.play.rereading import with_possessives
from journal_oracle.play.turn import Subject, Turn
from journal_oracle.play.words import Words
from journal_oracle.sheets.schema import Schema
from journal_oracle.sheets.starts import may_be_field

QUOTE_IT = "For a new field, put its name in quotes."
# These start a list where there is none. Other words in a row are one name, as in `!gain lamp oil`.
USUAL_LISTS = {
    "abilities", "allies", "aspects", "assets", "bonds", "clues", "conditions", "consequences", "contacts", "debts",
    "debilities", "dues", "enemies", "equipment", "feats", "gear", "impacts", "injuries", "inventory", "items",
    "languages", "loot", "scars", "skills", "spells", "stunts", "talents", "traits", "vows", "weapons",
}  # fmt: skip


def known_labels(turn: Turn) -> dict[str, str]:
    """Returns every name for a game's field or a character's own, by `name_key`."""
    characters = turn.campaign.ledger.of_kind(CHARACTER)
    own = {name_key(key): key for account in characters for key in (*account.values, *account.items_ever)}
    return own | _games_labels(turn.campaign.schema)


@lru_cache(maxsize=1)
def _games_labels(schema: Schema) -> dict[str, str]:
    fields = [field for layout in schema.games.values() for field in layout.fields]
    return {name_key(name): name for field in fields for name in (field.key, *field.aliases)}


def known_label_length(turn: Turn) -> int:
    """Returns how many tokens the known field takes that the words open with, or 0 if they open with none."""
    rest = Words(turn.words.text_of())
    length = len(rest.tokens)
    rest.take_name(known_labels(turn), 0)
    return length - len(rest.tokens)


def take_field(turn: Turn, new_name_length: int, *, must_have: bool = False) -> tuple[Subject, str, str]:
    """Takes the known field that the words open with, or else a new one. Returns who acts, its key and its label."""
    words = turn.words
    is_quoted = bool(words) and words.tokens[0].wrapped
    label = words.take_name(known_labels(turn), 0)
    if label is None and is_quoted:
        label = unwrapped(words.take_first(1))
    elif label is None:
        label = _checked_name(turn, words.take_first(new_name_length))
    key = turn.campaign.schema.key_of(label)
    if not key:
        raise RuleError('Which field? Try "!set arrows 12" or "!lose grit 2".')
    if not may_be_field(key):
        raise RuleError(f'"{key[:60]}" cannot be a field.')
    actor = owner_of(turn, label, must_have=must_have)
    key, others = key_for(actor, label), [*actor.schema.fields, *actor.sheet]
    if key in others or is_quoted or key in USUAL_LISTS:
        return actor, key, label
    if name_key(label) in turn.names_of(CLOCK):
        raise RuleError(f'{label} is a clock, which "!tick" fills and clears. {QUOTE_IT}')
    if meant := slip_for(key, others):
        raise RuleError(f'Unknown field "{key}".' + suggest(key, meant) + f" {QUOTE_IT}")
    return actor, key, label


def key_for(actor: Subject, label: str) -> str:
    return actor.schema.key_in(actor.sheet, label) or actor.schema.key_of(label)


def _checked_name(turn: Turn, name: str) -> str:
    """Returns a new field's name. Raises RuleError if part of it was meant as an amount, or as who acts."""
    for token in Words(name).tokens:
        if re.match(r"\W*x?\d", token.word):
            raise RuleError(
                f'"{token.text}" is not a number. Write the amount alone, as in "!gain gold 50". {QUOTE_IT}'
            )
    character = Words(name).take_name(with_possessives(turn.names_of(CHARACTER)))
    if owner := character or Words(name).take_name(with_possessives(_others_named(turn, name)), 0):
        raise RuleError(f"To say who acts, write @{owner}. {QUOTE_IT}")
    return name


def _others_named(turn: Turn, typed: str) -> dict[str, str]:
    """Returns the people and foes that a field's name may open with.

    In lower case only a person's whole name counts, so `!gain wolf pelts` and `!gain old map` pass by Wolf and Old Tom.
    """
    if typed[:1].isupper():
        return turn.names_of(NPC, FOE)
    return {name_key(name): name for name in turn.names_of(NPC).values()}


def owner_of(turn: Turn, label: str, *, must_have: bool = False) -> Subject:
    """Returns who acts: the one character who has the field, where nobody else could be meant."""
    games = turn.campaign.schema.games.values()
    layouts = [each for each in games if any(label == one.key or label in one.aliases for one in each.fields)]
    # Any of the player's characters could gain gold, whoever else has some.
    is_open_to_others = not (must_have or layouts) and any(map(is_players, turn.campaign.ledger.of_kind(CHARACTER)))
    may_look = turn.campaign.with_characters and not is_open_to_others
    holder = turn.holder(lambda account: account.has(label)) if may_look else None
    player = holder or turn.actor(*layouts)
    return player if player.name else turn.character()
