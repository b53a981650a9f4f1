"""`!thread`, `!npc` and `!close`: what the story is about, and who is in it."""

import re

from journal_oracle.dice.errors import RuleError
from journal_oracle.journal.changes import as_items, storable
from journal_oracle.journal.names import listed, name_key, shown_words, unwrapped
from journal_oracle.journal.note import CHARACTER, CLOCK, FOE, NPC, THREAD
from journal_oracle.journal.replies import Answer
from journal_oracle.play.matching import fitting
from journal_oracle.play.naming import claim_name
from journal_oracle.play.story import THREAD_SUFFIX, StoryThing, story_so_far, thread_name
from journal_oracle.play.turn import Subject, Turn
from journal_oracle.play.verb import Game, Outcome, Verb
from journal_oracle.play.words import Words
from journal_oracle.sheets.posting import CLOSED, KNOWN, TYPE
from journal_oracle.sheets.sheet import YES

_OPENED, _NOTED, _CLOSED = "Opened", "Noted", "Closed"
_MOST_LISTED = 12
# Where a name ends: at punctuation, or at words such as "the harbour master". "Ivan the Red" is all name,
# and so is "Captain of the guard".
_NAME_END = re.compile(
    r"""\[\[.*?\]\]|\[.*?\]\(.*?\)|"[^"]*"|“[^”]*”"""
    r"|(?P<end> ?[,:;—–(，、：] ?| - |(?<! (?:of|at|in|on|by))(?<! (?:from|with)) (?=(?:the|an?|is|was|who) [a-z]))"
)
_MORE_NAME = re.compile(r"(?:(?:the|of|de|del|der|di|da|du|van|von|la|le|al|el|bin|ibn) )*[^\W\da-z]")
# This fits both `Tom owes us money` and `Red haired girl`, so only the player can say where the name ends.
_LIKE_A_SENTENCE = re.compile(r"(?:[A-Z]\S* )+(?:[a-z]{3,}s|[a-z]{2,}ed|has|had|can|will) ")
_ALIAS = re.compile(r"\\?\|[^]]*(?=\]\])")  # A link means its note, whatever it shows.


def _thread_subject(turn: Turn, words: str) -> Subject:
    """Returns whose entries a thread's are, with its kind if it is new."""
    name = thread_name(words)
    if not name_key(name):
        raise RuleError('What is the thread? Try "!thread Find the ferryman".')
    if turn.kind_of(name) not in (None, THREAD) or turn.kind_of(name + THREAD_SUFFIX):
        name += THREAD_SUFFIX
    subject = turn.subject(name)
    return subject._replace(sheet=subject.sheet.updated({TYPE: THREAD}))


def _thread(turn: Turn) -> Answer:
    thread = _thread_subject(turn, turn.text.lstrip(": "))
    was_open = turn.kind_of(thread.name or "") and CLOSED not in thread.sheet
    turn.change(thread, thread.sheet.updated({CLOSED: None}))
    return Answer("Already open" if was_open else _OPENED)


def _name_and_fact(turn: Turn) -> tuple[str, str]:
    """Splits `Corvin, the harbour master`. Somebody who is known already needs no comma."""
    text, names = turn.text.strip(":@ "), turn.names_of(NPC, FOE, CHARACTER)
    end = next((match for match in _NAME_END.finditer(text) if match["end"]), None)
    typed, fact = (text[: end.start()], text[end.end() :]) if end else (text, "")
    if end and "(" in end[0]:
        fact = fact.replace(")", "", 1)
    words = Words(typed)
    known = words.take_name(names, 0)
    if known and not words:
        return known, fact
    if known and not _MORE_NAME.match(words.text_of()) and not known.lower().startswith("the "):
        return known, text[words.tokens[0].start :]
    ends_at_punctuation = end and end[0].strip()
    if not ends_at_punctuation and _LIKE_A_SENTENCE.match(text[: len(typed) + 1]):
        raise RuleError("Where does the name end? Put a comma after it.")
    return unwrapped(shown_words(_ALIAS.sub("", typed)).strip(". ")), fact


def _npc(turn: Turn) -> Answer:
    name, fact = _name_and_fact(turn)
    if not name_key(name):
        raise RuleError('Who is it? Try "!npc Corvin, the harbour master".')
    kind = turn.kind_of(name)
    person = turn.subject(name) if kind in (FOE, CHARACTER) else claim_name(turn, name, NPC)
    if kind is None:
        person = person._replace(schema=person.schema.for_no_game, sheet=person.sheet.updated({TYPE: NPC}))
    known, fact = as_items(person.sheet.get(KNOWN)), storable(shown_words(fact)).rstrip(". ")
    if kind in (FOE, CHARACTER) and not (known or fact):
        raise RuleError(f"{person.name} is a {kind} already. Put a comma after the name, and then what is known.")
    if fact and fact not in known:
        person = person._replace(sheet=person.sheet.updated({KNOWN: (*known, fact)}))
    turn.change(person, person.sheet.updated({CLOSED: None}))
    return Answer(_NOTED)


def _still_open(turn: Turn) -> list[StoryThing]:
    things = story_so_far(turn.campaign)
    accounts = [account for kind in (FOE, CLOCK) for account in turn.campaign.ledger.of_kind(kind)]
    others = [account for account in accounts if not (account.is_closed or account.is_person)]
    return things + [StoryThing(account.kind or "", account.name, *account.first_place) for account in others]


def _close(turn: Turn) -> Answer:
    things = _still_open(turn)
    if not things:
        raise RuleError("There is no thread, person, foe or clock to close.")
    said = {thing: [shown_words(thing.name), thing.kind, *thing.known] for thing in things}
    typed = turn.named or turn.words.take_rest()
    # What follows a colon may be the rest of a thread's words, and not the player's note.
    meant = fitting(f"{typed} {turn.note}", said) or fitting(typed, said)
    if len(meant) > 1:
        raise RuleError(f'"{typed[:60]}" fits {_choices(meant)}. Add a word that tells them apart.')
    if not meant:
        opening = f'Nothing that is open fits "{typed[:60]}".' if typed else "Close what?"
        raise RuleError(f"{opening} There {'are' if things[1:] else 'is'} {_choices(things)}.")
    (thing,) = meant
    subject = _thread_subject(turn, thing.name) if thing.kind == THREAD else turn.subject(thing.name)
    turn.change(subject, subject.sheet.updated({CLOSED: YES}))
    return Answer(_CLOSED)


def _choices(things: list[StoryThing]) -> str:
    return listed((f'the {thing.kind} "{thing.name}"' for thing in things), most=_MOST_LISTED)


GAME = Game(
    "core story",
    (
        Verb(
            THREAD,
            "!thread WORDS",
            'Opens a thread of the story. The recap lists those that are open, and "!table Threads" draws one.',
            _thread,
            outcomes=(Outcome(_OPENED), Outcome("Already open")),
            reads_text=True,
            is_undone_whole=True,
        ),
        Verb(
            NPC,
            "!npc NAME[, WHAT IS KNOWN]",
            'Notes somebody in the story, or one more thing about them. "!table People" draws one.',
            _npc,
            names=(NPC,),
            outcomes=(Outcome(_NOTED),),
            reads_text=True,
            is_undone_whole=True,
        ),
        Verb(
            "close",
            "!close WORDS",
            "Retires a thread, person, foe or clock, by any words that fit just one.",
            _close,
            names=(THREAD, NPC, FOE, CLOCK),
            outcomes=(Outcome(_CLOSED),),
            is_undone_whole=True,
        ),
    ),
)
