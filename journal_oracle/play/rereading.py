"""Other ways to read a directive's words, so that none of them is passed over."""

import re
from collections.abc import Iterator, Mapping

from journal_oracle.campaign.campaign import Campaign
from journal_oracle.dice.errors import RuleError
from journal_oracle.dice.notation.checks import is_only_keywords
from journal_oracle.journal.note import CHARACTER
from journal_oracle.play.verb import Verb
from journal_oracle.play.words import Words, split_note

TAG = re.compile(r"(?<!\S)#[^\W\d][\w/-]*")
_DICE_AT_END = re.compile(r"\brolled(?:[ ,/]+\d+)+[). ]*$", re.IGNORECASE)


def other_readings(text: str, verb: Verb, campaign: Campaign) -> Iterator[tuple[str, str | None]]:
    """Yields what a refused directive may have meant, and who then acts.

    That is its words without their #tags, then without brackets, then without a character's name that lacked its `@`.
    """
    words, note = split_note(text)
    ending = f": {note}" if note else ""
    untagged = TAG.sub("", words).strip()
    unbracketed = re.sub(r"\(([^()]*)\)", r"\1", untagged) if verb.words else untagged
    for reading in dict.fromkeys([untagged, unbracketed]):
        if reading != words:
            yield reading + ending, None
    rest = Words(unbracketed)
    characters = with_possessives(campaign.ledger.names(CHARACTER)) if "@" not in words else {}
    if name := rest.take_name({key: name for key, name in characters.items() if key not in verb.words}):
        yield rest.take_rest() + ending, name


def with_possessives(names: Mapping[str, str]) -> dict[str, str]:
    return {f"{key}'s": name for key, name in names.items()} | dict(names)


def move_options(words: str, note: str, verb: Verb) -> tuple[str, str]:
    """Moves a note that is only the verb's options into its words. Returns the words and the note."""
    if note and _is_only_options(note, verb):
        return f"{words} {note}".rstrip(". "), ""
    return words, note


def _is_only_options(note: str, verb: Verb) -> bool:
    """Whether what follows the colon is the verb's own words and no more, as in `!hazard brash: dex +1`."""
    if verb.formula and verb.odds and is_only_keywords(note):
        return True
    tokens = [token for token in Words(note.rstrip(". ")).tokens if token.text not in (",", "/")]
    has_keyword = any(token.word in verb.words for token in tokens)
    return has_keyword and all(token.is_number or token.word in (*verb.words, "rolled") for token in tokens)


def character_in_note(note: str, characters: Mapping[str, str], *, may_lead: bool) -> str | None:
    """Returns the character whose name is the whole of a note, follows an `@` in it, or with `may_lead`, opens it."""
    words = Words(re.sub(r"[.!?;]", "", note))
    index = words.take_keyword("@")
    name = words.take_name(characters, index or 0)
    return name if index is not None or may_lead or not words else None


def refuse_dice_in_note(note: str) -> None:
    if _DICE_AT_END.search(note):
        raise RuleError('To use your own dice, put "rolled" and their faces before the colon.')
