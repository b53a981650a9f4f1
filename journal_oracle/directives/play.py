"""Playing one directive: its words become an answer and the entries that go with it."""

import re
from typing import NamedTuple

from journal_oracle.campaign.account import Account
from journal_oracle.campaign.note import CHARACTER, CLOCK, FOE
from journal_oracle.campaign.problem import OracleError
from journal_oracle.campaign.starts import FIELD_NAME
from journal_oracle.directives.turn import CannotAct, Setting, Turn
from journal_oracle.directives.verb import Odds, Verb
from journal_oracle.directives.words import Words, split_note, take_rolled
from journal_oracle.journal.entries import Change, Entry, storable, write_entry
from journal_oracle.journal.replies import Answer, write_answer
from journal_oracle.journal.scan import QUESTION
from journal_oracle.rules.dice import Dice, PhysicalDice, RuleError
from journal_oracle.rules.sheet import Schema, Sheet, Value, label_of

LONGEST_DIRECTIVE = 2000
CANNOT_ACT = "Cannot act"


class Played(NamedTuple):
    answer: Answer
    entries: tuple[Entry, ...]
    text: str  # As it goes after the arrow.
    accounts: list[Account]  # The sheets that it used.


def play(verb_name: str, words: str, setting: Setting, dice: Dice) -> Played:
    """Changes nothing. Raises OracleError with the words of a notice."""
    turn = Turn(setting, dice)
    try:
        verb = begin(turn, verb_name, words)
        answer = verb.play(turn)
        turn.words.finish(verb.words)
        if isinstance(turn.dice, PhysicalDice):
            turn.dice.finish()
        entries = tuple(entry for name, sheet in turn.changed.values() if (entry := _entry(turn, name, sheet)))
    except CannotAct as reason:
        answer, entries = Answer(CANNOT_ACT, remarks=[str(reason)]), ()
    except (RuleError, OracleError) as error:
        raise _notice(error, verb_name, words, setting) from None
    text = write_answer(answer, [write_entry(entry, turn.campaign.schema.signed_labels) for entry in entries])
    return Played(answer, entries, text, list(turn.used.values()))


def odds_of(verb_name: str, words: str, setting: Setting, dice: Dice) -> Odds:
    """Rolls nothing. Raises OracleError."""
    from fractions import Fraction

    turn = Turn(setting, dice)
    try:
        verb = begin(turn, verb_name, words)
        if verb.odds is None:
            raise RuleError(f'"!{verb.name}" rolls no dice, so it has no odds.')
        odds = verb.odds(turn)
        turn.words.finish(verb.words)
    except CannotAct as reason:
        return Odds({CANNOT_ACT: Fraction(1)}, str(reason))
    except (RuleError, OracleError) as error:
        raise _notice(error, verb_name, words, setting) from None
    return odds


def begin(turn: Turn, verb_name: str, text: str) -> Verb:
    """Hands `turn` its words, less those that mean the same to every verb: the note, `rolled` and `@Name`."""
    if len(verb_name) + len(text) >= LONGEST_DIRECTIVE:
        raise RuleError(f"This is over the limit of {LONGEST_DIRECTIVE:,} characters a directive.")
    verb = turn.setting.registry.verb(verb_name)
    turn.text = text
    if verb_name in (QUESTION, "odds"):
        return verb
    turn.words = Words(split_note(text)[0])
    signed = verb.run_on_dice and not re.search(r"(?i)d[\d%]", text)
    turn.rolled = take_rolled(turn.words, signed=signed)
    if turn.rolled:
        turn.dice = PhysicalDice(turn.rolled, run_on=verb.run_on_dice)
    if (index := turn.words.take_keyword("@")) is not None:
        names = turn.names_of(*((CHARACTER, FOE, CLOCK) if verb_name in ("undo", "sheet") else (CHARACTER,)))
        turn.named = turn.words.take_name(names, index)
        if turn.named is None:
            raise turn.unknown("character", turn.words.name_at(index, verb.words), sorted(set(names.values())))
    return verb


def _entry(turn: Turn, name: str, sheet: Sheet) -> Entry | None:
    account, schema = turn.campaign.ledger.account(name), turn.campaign.schema
    before, written = (account.sheet.as_dict(), account.values) if account else ({}, {})
    after, changes = schema.completed(sheet).as_dict(), []
    # A field that only a default fills, or filled, needs no line.
    for key in dict.fromkeys([*sheet, *written]):
        old, new = before.get(key), after.get(key)
        if new != old and (new := _recordable(schema, key, new)) != old:
            changes.append(Change(label_of(key), old, new))
    return Entry(name, account.last_number + 1 if account else 1, tuple(changes)) if changes else None


def _recordable(schema: Schema, key: str, value: Value | None) -> Value | None:
    """No verb, a plugin's included, may write an entry that could not be read back."""
    if not FIELD_NAME.fullmatch(str(key)) or isinstance(value, bool) or not isinstance(value, Value | None):
        raise RuleError(f"A sheet holds whole numbers and words under plain names, not {key}: {value!r}.")
    value = storable(value) if isinstance(value, str) else value
    if value is None or (isinstance(value, str) and key not in schema.fields):
        return value
    return schema.field(key).checked(value)


def _notice(error: Exception, verb_name: str, words: str, setting: Setting) -> OracleError:
    problem = error.problem if isinstance(error, OracleError) else None
    message = setting.campaign.relative(problem) if problem else str(error)
    if verb_name not in (QUESTION, "odds") and not problem and _note_holds_options(verb_name, words, setting):
        message += ' What follows ": " is your own note, so leave out that colon, or put it inside quotes.'
    return OracleError(message)


def _note_holds_options(verb_name: str, words: str, setting: Setting) -> bool:
    """Whether the player's own note opens with a number or keyword, as in `!set grit: 3`."""
    read, note = split_note(words[:LONGEST_DIRECTIVE])
    if not note or not setting.registry.knows(verb_name):
        return False
    keywords = setting.registry.verb(verb_name).words
    return not read or any(token.is_number or token.word in keywords for token in Words(note).tokens[:2])
