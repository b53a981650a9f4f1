"""Playing one directive: its words become an answer and the entries that go with it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from journal_oracle.dice.errors import RuleError
from journal_oracle.dice.rolling import Dice, PhysicalDice
from journal_oracle.journal.changes import Change, changes_between, in_written_order, storable
from journal_oracle.journal.directive import QUESTION
from journal_oracle.journal.entries import Entry, write_entry
from journal_oracle.journal.names import name_key, typed_name
from journal_oracle.journal.note import CHARACTER
from journal_oracle.journal.problem import OracleError
from journal_oracle.journal.prompts import new_prompts
from journal_oracle.journal.replies import Answer, write_answer
from journal_oracle.journal.suggestions import message_of
from journal_oracle.play.context import Context, Neighbour
from journal_oracle.play.party import for_each_member, take_actors
from journal_oracle.play.registry import registry_of
from journal_oracle.play.rereading import character_in_note, move_options, other_readings, refuse_dice_in_note
from journal_oracle.play.saved_answers import CANNOT_ACT
from journal_oracle.play.turn import CannotAct, Subject, Turn
from journal_oracle.play.verb import Odds, Verb
from journal_oracle.play.words import UnknownWord, Words, names_no_numbered_dice, split_note, take_rolled
from journal_oracle.sheets.account import Account
from journal_oracle.sheets.schema import Schema
from journal_oracle.sheets.sheet import Value, label_of
from journal_oracle.sheets.starts import FIELD_NAME

LONGEST_DIRECTIVE = 2000
TOO_LONG = f"This is over the limit of {LONGEST_DIRECTIVE:,} characters a directive."
Result = TypeVar("Result")


class Played(NamedTuple):
    answer: Answer
    entries: tuple[Entry, ...]
    text: str  # As it goes after the arrow.
    accounts: list[Account]  # The sheets that it used.
    advice: Sequence[str] = ()

    def as_neighbour(self, verb: str, words: str, label: str, start: int = 0) -> Neighbour:
        answer = self.answer
        prompts = [prompt.text for prompt in new_prompts(answer.prompts)]
        return Neighbour(
            verb, words, True, self.entries, bool(answer.dice), label, start, answer.headline, prompts, answer.remarks
        )


def play(verb_name: str, words: str, context: Context, dice: Dice) -> Played:
    """Works out a directive's answer and entries, and changes nothing. Raises OracleError, for a notice."""
    return _first_that_works(_play, verb_name, words, context, dice)


def odds_of(verb_name: str, words: str, context: Context, dice: Dice, supposed: Sequence[int] = ()) -> Odds:
    """Works out a directive's chances where its amounts come to `supposed`, and rolls nothing.

    Raises OracleError, or AmountNeeded if it rolls one more amount than that.
    """
    return _first_that_works(partial(_odds, supposed=supposed), verb_name, words, context, dice)


def _first_that_works(
    use: Callable[[Turn, Verb], Result], verb_name: str, words: str, context: Context, dice: Dice
) -> Result:
    """Hands `use` the words as they stand, and if they are refused, each other way to read them."""

    def attempt(reading: str, actor: str | None = None) -> Result:
        turn = Turn(context, dice)
        turn.named = actor
        outcome = use(turn, begin(turn, verb_name, reading))
        if actor and name_key(actor) not in turn.used:
            raise refusal  # Nobody acts here, so the name meant something else.
        return outcome

    try:
        return attempt(words)
    except (RuleError, OracleError) as error:
        refusal = error
    if verb_name != QUESTION and len(words) < LONGEST_DIRECTIVE and registry_of(context.campaign).knows(verb_name):
        for reading, actor in other_readings(words, registry_of(context.campaign).verb(verb_name), context.campaign):
            try:
                return attempt(reading, actor)
            except (RuleError, OracleError) as error:
                # This reading has made sense of the word, so what it trips over is the real fault.
                if isinstance(refusal, UnknownWord) and refusal.word not in reading.split():
                    refusal = error
    raise _notice(refusal, verb_name, words, context) from None


def _play(turn: Turn, verb: Verb) -> Played:
    try:
        answer = use_verb(turn, verb)
        turn.words.finish(verb.words)
        if isinstance(turn.dice, PhysicalDice):
            turn.dice.finish()
        _check_note(turn, verb)
        made = [_entry(turn, subject) for subject in turn.changed.values()]
        entries = (*turn.entries, *filter(None, made))
    except CannotAct as reason:
        answer, entries = Answer(CANNOT_ACT.headline, remarks=[str(reason)]), ()
    text = write_answer(answer, [write_entry(entry, _schema_of(turn, entry).signed_labels) for entry in entries])
    return Played(answer, entries, text, list(turn.used.values()), [*turn.advice, *_advice_on_states(turn)])


def _advice_on_states(turn: Turn) -> list[str]:
    """Returns what to type for whoever acted and now cannot."""
    person = turn.changed.get(name_key(turn.person.name or ""), turn.person) if turn.person else None
    state = person.schema.state_of(person.sheet) if person else None
    return [state.advice] if state and state.advice else []


def use_verb(turn: Turn, verb: Verb) -> Answer:
    """Lets the verb answer. Raises CannotAct if it turns out to be a roll for a character who cannot make one."""
    if turn.party:
        return for_each_member(turn, verb, use_verb)
    answer = verb.play(turn)
    is_roll = verb.odds or (verb.outcomes and answer.dice)
    if is_roll and registry_of(turn.campaign).needs_able_actor(verb) and not _brings_back(turn):
        turn.require_able()
    remarks, turn.remarks = turn.remarks, []
    return answer._replace(remarks=[*remarks, *answer.remarks]) if remarks else answer


def _brings_back(turn: Turn) -> bool:
    """Whether the turn has changed whoever acts into one who can act, as a roll to cheat death may."""
    changed = turn.changed.get(name_key(turn.person.name or "")) if turn.person else None
    return changed is not None and changed.schema.state_of(changed.sheet) is None


def _odds(turn: Turn, verb: Verb, supposed: Sequence[int]) -> Odds:
    from fractions import Fraction

    turn.supposed = list(supposed)
    if verb.odds is None:
        raise RuleError(f'"!{verb.name}" rolls no dice, so it has no odds.')
    if turn.party:
        raise RuleError("Odds are for one character at a time.")
    try:
        odds = verb.odds(turn)
        if registry_of(turn.campaign).needs_able_actor(verb):
            turn.require_able()
    except CannotAct as reason:
        return Odds({CANNOT_ACT.headline: Fraction(1)}, str(reason))
    turn.words.finish(verb.words)
    return odds


def begin(turn: Turn, verb_name: str, text: str) -> Verb:
    """Returns the verb of that name, and hands `turn` its words."""
    verb = registry_of(turn.campaign).verb(verb_name)
    hand_words(turn, verb, text)
    return verb


def hand_words(turn: Turn, verb: Verb, text: str) -> None:
    """Hands `turn` a verb's words, less those that mean the same to every verb: the note, `rolled` and `@Name`."""
    if len(verb.name) + len(text) >= LONGEST_DIRECTIVE:
        raise RuleError(TOO_LONG)
    turn.text = text
    if verb.reads_text:
        return
    words, turn.note = split_note(text)
    kinds = () if CHARACTER in verb.names else (CHARACTER,)
    if turn.note and not words and (name := turn.names_of(*kinds).get(name_key(turn.note.strip("@. ")))):
        turn.named, turn.note = name, ""
    words, turn.note = move_options(words, turn.note, verb)
    turn.words = Words(words)
    turn.rolled = take_rolled(turn.words, signed=verb.run_on_dice and names_no_numbered_dice(text))
    if turn.rolled:
        turn.dice = PhysicalDice(turn.rolled, run_on=verb.run_on_dice)
    take_actors(turn, verb, kinds)


def _check_note(turn: Turn, verb: Verb) -> None:
    """Refuses a note that ends in what was probably meant for us: the player's dice, or somebody else's name."""
    if not turn.note or turn.is_repeat:
        return
    if verb.odds and not turn.rolled:
        refuse_dice_in_note(turn.note)
    actors = [account.name for account in turn.used.values() if account.kind == CHARACTER]
    if turn.named or not actors:
        return
    other = character_in_note(turn.note, turn.names_of(CHARACTER), may_lead=turn.text.startswith(":"))
    if other and other not in actors:
        raise RuleError(f"Who acts? Put @{typed_name(actors[0])} or @{typed_name(other)} before the colon.")


def _entry(turn: Turn, changed: Subject) -> Entry | None:
    """Returns the entry that takes a subject from its account to its changed sheet, if they differ."""
    assert changed.name, "only a subject with a name is changed"
    account, schema = turn.campaign.ledger.account(changed.name), changed.schema
    before = account.sheet.as_dict() if account else {}
    after = schema.completed(changed.sheet).as_dict()
    changes: list[Change] = []
    # A field that only a default fills, or filled, needs no line.
    for key in dict.fromkeys([*changed.sheet, *(account.values if account else ())]):
        old, new = before.get(key), after.get(key)
        if new != old:
            changes += changes_between(label_of(key), old, _recordable(schema, key, new))
    number = account.last_number + 1 if account else 1
    return Entry(changed.name, number, in_written_order(changes)) if changes else None


def _schema_of(turn: Turn, entry: Entry) -> Schema:
    key = name_key(entry.name)
    holder = turn.changed.get(key) or turn.used.get(key)
    return holder.schema if holder else turn.campaign.schema


def _recordable(schema: Schema, key: str, value: Value | None) -> Value | None:
    """Returns a value as an entry will hold it.

    No verb, a plugin's included, may write an entry that could not be read back.
    """
    is_list = isinstance(value, tuple) and all(isinstance(item, str) for item in value)
    is_plain = isinstance(value, int | str | None) and not isinstance(value, bool)
    if not FIELD_NAME.fullmatch(str(key)) or not (is_plain or is_list):
        raise RuleError(f"A sheet holds whole numbers, words and lists under plain names, not {key}: {value!r}.")
    if isinstance(value, tuple):
        value = tuple(filter(None, map(storable, value)))
    elif isinstance(value, str):
        value = storable(value)
    if value is None or (not isinstance(value, int) and key not in schema.fields):
        return value
    return schema.field(key).checked(value)


def _notice(error: Exception, verb_name: str, words: str, context: Context) -> OracleError:
    """Returns the error in the words of a notice."""
    if isinstance(error, OracleError) and error.problem:
        return OracleError(context.campaign.relative(error.problem))
    message, verb = message_of(error), registry_of(context.campaign).find(verb_name)
    if verb and not verb.reads_text and "colon" not in message and _note_holds_options(verb, words):
        message += ' What follows ": " is your own note, so leave out that colon, or put it inside quotes.'
    return type(error)(message) if isinstance(error, OracleError) else OracleError(message)


def _note_holds_options(verb: Verb, words: str) -> bool:
    """Whether the player's own note opens with a number or keyword, as in `!set grit: 3 after the fall`."""
    read, note = split_note(words[:LONGEST_DIRECTIVE])
    opens_with_option = any(token.is_number or token.word in verb.words for token in Words(note).tokens[:2])
    return bool(note) and (not read or opens_with_option)
