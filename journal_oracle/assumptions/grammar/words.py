"""From the tokens of a sentence to its words: contractions opened, names joined, chatter dropped."""

import re
from collections.abc import Sequence
from itertools import takewhile

from journal_oracle.assumptions.english import function_words as fw
from journal_oracle.assumptions.english import remembered, table
from journal_oracle.assumptions.english import word_classes as classes
from journal_oracle.assumptions.grammar.names import NameIndex, mark_names, split_possessives
from journal_oracle.assumptions.grammar.syntax import Word, Words, key_at, keys

_NEGATED = re.compile(r"(do|does|did|is|are|was|were|has|have|had|could|would|should|must)n'?t", re.I)
_CONTRACTED = re.compile(r"(.+)'(m|re|ve|ll|d)", re.I)
_ENDINGS = {"m": "am", "re": "are", "ve": "have", "ll": "will", "d": "would"}
_RESPELT = {
    "can't": "can not",
    "cannot": "can not",
    "won't": "will not",
    "ain't": "is not",
    "im": "I am",
    "theres": "there is",
    "gonna": "going to",
    "wanna": "want to",
    "til": "until",
    "u": "you",
}
# "The will" is looked up under a synonym, which no rule can take for an auxiliary.
_MODALS_AS_NOUNS = {"will": "testament", "can": "tin", "might": "strength"}
_AS_ONE_WORD = {
    "no one": "nobody",
    "no longer": "anymore",
    "any longer": "anymore",
    "once more": "again",
    "once again": "again",
    "a second time": "again",
    "one more time": "again",
}
_NEVER_OWNERS = table("he she it that there here who what where how")
# No other language that a player is likely to write has these words.
_ONLY_ENGLISH = table("the does did there they she it anyone anything any another enough you with")
_ALSO_FOREIGN = table("is are can my still")


def read_words(tokens: Sequence[str], names: NameIndex) -> Words:
    opened = [part for token in tokens for part in _opened(token)]
    words = _with_phrases_joined(mark_names(split_possessives(opened), names))
    return _without_chatter(tuple(_resolved(words, at) for at in range(len(words))))


def is_english(words: Words) -> bool:
    common = [word.key for word in words if not word.is_name and word.key[0].isalpha()]
    known = sum(classes.is_known(key) or classes.is_two_nouns(key) for key in common)
    if _ONLY_ENGLISH.intersection(common):
        return known * 3 >= len(common)
    if _ALSO_FOREIGN.intersection(common[:2]) and len(common) - known == 1:
        return True
    return known > 0 and known * 4 >= len(common) * 3


def _with_phrases_joined(words: Words) -> Words:
    spelt = f" {keys(words)} "
    for phrase, key in _AS_ONE_WORD.items():
        before, found, _ = spelt.partition(f" {phrase} ")
        if not found:
            continue
        at = len(before.split())
        end = at + len(phrase.split())
        if key_at(words, end) != "than":
            words = (*words[:at], Word(phrase, key), *words[end:])
            spelt = f" {keys(words)} "
    return words


@remembered
def _opened(token: str) -> Sequence[str]:
    """Returns the words of a contraction, or else the token alone."""
    if token.lower() in _RESPELT:
        return _RESPELT[token.lower()].split()
    if negated := _NEGATED.fullmatch(token):
        return [negated[1], "not"]
    if contracted := _CONTRACTED.fullmatch(token):
        return [contracted[1], _ENDINGS.get(contracted[2].lower(), contracted[2])]
    return [token]


def _resolved(words: Words, at: int) -> Word:
    """Settles the small words that have two readings, such as "'s" for "is", "has" or a possessive."""
    word, following = words[at], key_at(words, at + 1) or ""
    if word.key in _MODALS_AS_NOUNS and key_at(words, at - 1) in {"the", "a", "'s", *fw.OWNERS}:
        return Word(word.text, _MODALS_AS_NOUNS[word.key])
    if word.key == "would" and classes.is_participle(following):
        return Word.plain("had")
    if word.text != "'s" or at + 1 == len(words) or following == "or":
        return word
    run = takewhile(lambda later: later.key not in fw.FUNCTION_WORDS, words[at + 1 :])
    can_be_owned = following == "only" or any(map(_may_be_a_thing, run))
    opens_statement = words[0].key not in fw.AUXILIARIES and at + 2 == len(words)
    if opens_statement and classes.is_adjective(following) and not classes.is_surely_noun(following):
        can_be_owned = False
    if can_be_owned and key_at(words, at - 1) not in _NEVER_OWNERS:
        return word
    has_object = key_at(words, at + 2) in fw.DETERMINERS | fw.PRONOUNS
    is_perfect = classes.is_participle(following) and not following.endswith("ing") and has_object
    return Word.plain("has" if following in ("been", "got") or is_perfect else "is")


def _may_be_a_thing(word: Word) -> bool:
    if word.is_name or classes.is_surely_noun(word.key):
        return True
    return classes.is_noun(word.key) and not classes.is_participle(word.key)


def _without_chatter(words: Words) -> Words:
    while length := _opener_length(words):
        words = words[length:]
    while length := _closer_length(words):
        words = words[:-length]
    return words


def _opener_length(words: Words) -> int:
    if key_at(words, 0) == ",":
        return 1
    if keys(words[:2]) == "now that":
        return 0
    for length in (3, 2, 1):
        if len(words) > length and keys(words[:length]) in fw.OPENERS:
            could_modify = classes.is_adjective(words[0].key) and words[length].key not in fw.FUNCTION_WORDS
            return 0 if could_modify else length
    return 0


def _closer_length(words: Words) -> int:
    if key_at(words, len(words) - 1) == ",":
        return 1
    for length in range(min(4, len(words) - 1), 0, -1):
        tail = words[-length:]
        if keys(tail) in fw.CLOSERS:
            return length
        if tail[0].key == "," and (keys(tail[1:]) in fw.CLOSERS_AFTER_COMMA or _is_tag(tail[1:])):
            return length
    return 0


def _is_tag(words: Words) -> bool:
    """Whether the words are a tag such as "isn't he"."""
    bare = [word.key for word in words if word.key != "not"]
    return len(bare) == 2 and bare[0] in fw.AUXILIARIES and bare[1] in fw.PERSONAL_PRONOUNS | {"there"}
