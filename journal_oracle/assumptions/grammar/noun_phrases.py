"""Reading one noun phrase, short of any relative clause."""

from journal_oracle.assumptions.english import function_words as fw
from journal_oracle.assumptions.english import modifiers, nouns
from journal_oracle.assumptions.english import word_classes as classes
from journal_oracle.assumptions.english.forms import Form, lemma
from journal_oracle.assumptions.english.idioms import IDIOMS
from journal_oracle.assumptions.grammar.syntax import NounPhrase, Word, Words, key_at, keys

_BEFORE_THE_NOUN = modifiers.QUALITIES | modifiers.SELECTORS | modifiers.ORDINALS
_STANDING_ALONE = fw.DEMONSTRATIVES | (fw.QUANTIFIERS - {"no", "every"}) | {"her"}
_PROMISING_A_NOUN = fw.DETERMINERS - _STANDING_ALONE
_TWO_DETERMINERS = {("a", "few"), ("any", "more"), ("some", "more"), ("no", "more")}
_OWNED = nouns.CONCRETE | nouns.IDEAS | nouns.THINGS_MADE | {"ring"}


def noun_phrase(words: Words, *, eager: bool = False) -> NounPhrase | None:
    """Returns the phrase that the words begin with.

    It stops at a word that is likelier a verb or a predicate. If `eager`, the caller has found the verb
    elsewhere, and the phrase takes every noun that it can.
    """
    if not words:
        return None
    first = words[0].key
    if first in ("all", "both", "half", "only") and key_at(words, 1) in fw.DETERMINERS - fw.QUANTIFIERS:
        inner = noun_phrase(words[1:], eager=eager)
        return inner and inner._replace(words=words[: len(inner.words) + 1])
    if first in fw.PRONOUNS and first != "her":
        length = 2 if key_at(words, 1) == "else" else 1
        phrase = NounPhrase(words[:length], words[0], plural=first in fw.PLURAL_PRONOUNS)
    elif (found := _with_noun(words, eager)) is not None:
        phrase = found
    elif first in _STANDING_ALONE or classes.is_number(first):
        phrase = NounPhrase(words[:1], words[0], plural=first in fw.PLURAL_PRONOUNS)
    else:
        return None
    return _with_of(_with_possessions(phrase, words, eager), words, eager)


def is_idiom(before: Words, phrase: NounPhrase, after: Words) -> bool:
    """Whether the phrase is part of a set phrase, with the words before it or the word after it."""
    own = phrase.words[: phrase.words.index(phrase.head) + 1]
    spelt = f"one's {phrase.head.key}" if phrase.owner else keys(own)
    previous = keys(before[-1:])
    settings = (
        spelt,
        f"{keys(before[-2:])} {spelt}",
        f"{previous} {spelt}",
        f"{lemma(previous)} {spelt}",
        f"{spelt} {keys(after[:1])}",
    )
    return not IDIOMS.isdisjoint(settings) or keys(phrase.words[: len(own) + 1]) in IDIOMS


def _with_noun(words: Words, eager: bool) -> NounPhrase | None:
    determiner = words[0].key if words[0].key in fw.DETERMINERS else ""
    start = 1 if determiner else 0
    if (determiner, key_at(words, 1)) in _TWO_DETERMINERS:
        start = 2
    nominal = _nominal(words[start:], eager, sure=determiner in _PROMISING_A_NOUN)
    if not nominal or (determiner == "her" and not eager and not _can_be_hers(nominal)):
        return None
    if not determiner and nominal[0].is_name:
        nominal = nominal[:1]
    head = nominal[-1]
    plural = classes.is_plural(head.text.lower()) and bool(head.key or determiner)
    if determiner in ("that", "this", "a", "an") and plural and len(nominal) == 1:
        return None
    owner = None
    if determiner in fw.OWNERS:
        pronoun = Word.plain(fw.OWNERS[determiner])
        owner = NounPhrase((pronoun,), pronoun, plural=pronoun.key in fw.PLURAL_PRONOUNS)
    return NounPhrase(words[: start + len(nominal)], head, determiner, nominal[:-1], plural, owner)


def _can_be_hers(nominal: Words) -> bool:
    """Tells "her brother" from "let her go", "stop her crying" and "take her home"."""
    head = nominal[-1]
    if head.is_name or (len(nominal) == 1 and head.key in modifiers.PREDICATES):
        return False
    if len(nominal) == 1 and head.key in ("prisoner", "hostage", "captive"):
        return False
    is_verb = classes.is_common_verb(head.key) and not classes.is_plural(head.key)
    return classes.singular(head.key) in _OWNED or (classes.is_surely_noun(head.key) and not is_verb)


def _nominal(words: Words, eager: bool, sure: bool) -> Words:
    """Returns the modifiers and the head. `sure` says that a determiner has promised a noun."""
    end = 0
    settled = False  # on a word that is surely a noun, after which only a compound can go on
    for at, word in enumerate(words):
        if word.key in fw.FUNCTION_WORDS and not (sure and not settled and _is_modifier_here(words, at)):
            break
        if settled and not _continues_compound(words, at, eager):
            break
        if word.is_name or classes.is_noun(word.key):
            end = at + 1
            settled = _settles(words, at)
        elif not (_describes(word.key) or word.key in _BEFORE_THE_NOUN or word.key in fw.FUNCTION_WORDS):
            # The dictionary misses some nouns that are made from verbs: "the reveal", "the stun gun".
            if end or not sure or lemma(word.key) != word.key:
                break
            end, settled = at + 1, True
    if not end and sure and words and words[0].key not in fw.FUNCTION_WORDS:
        end = 1
    return words[:end]


def _is_modifier_here(words: Words, at: int) -> bool:
    """Whether the word modifies a noun, as "only" does in "the only door", or "and" in "the old and rusty door"."""
    key, following = words[at].key, key_at(words, at + 1) or ""
    if key in (",", "and"):
        return at > 0 and classes.is_adjective(words[at - 1].key) and classes.is_adjective(following)
    usable = key in ("only", "very", "nearby", "underground", "upstairs", "outside", "inside", "most", "few")
    return usable and following not in fw.FUNCTION_WORDS and bool(following)


def _describes(key: str) -> bool:
    tests = (classes.is_adjective, classes.is_participle, classes.is_number, classes.is_adverb)
    return any(test(key) for test in tests)


def _settles(words: Words, at: int) -> bool:
    word = words[at]
    if word.is_name:
        return True
    if word.key in _BEFORE_THE_NOUN or classes.is_number(word.key):
        return False
    return classes.is_surely_noun(word.key) or at > 0


def _continues_compound(words: Words, at: int, eager: bool) -> bool:
    previous, word = words[at - 1], words[at]
    if f"{previous.key} {classes.singular(word.key)}" in nouns.COMPOUNDS:
        return True
    if word.is_name or classes.is_plural(previous.key) or not classes.is_noun(word.key):
        return False
    if lemma(word.key, Form.ING) and word.key not in nouns.THINGS:
        return False
    if eager:
        return word.key not in fw.NUMBERS or at + 1 == len(words)  # "the mole | one step ahead"
    if word.key in modifiers.PREDICATES or word.key in modifiers.MANNERS or classes.is_number(word.key):
        return False
    if key_at(words, at + 1) in fw.DETERMINERS - {"that"} and lemma(word.key) == word.key:
        return not classes.is_common_verb(word.key)
    if classes.singular(word.key) in nouns.CONCRETE:
        return True
    if classes.is_person(previous.key) and word.key in nouns.MASS:
        return False  # "gives the guard money"
    return classes.is_surely_noun(word.key) and not classes.is_common_verb(word.key)


def _with_possessions(phrase: NounPhrase, words: Words, eager: bool) -> NounPhrase:
    while key_at(words, len(phrase.words)) == "'s":
        start = len(phrase.words) + 1
        nominal = _nominal(words[start:], eager, sure=True)
        if not nominal:
            break
        plural = classes.is_plural(nominal[-1].key)
        phrase = NounPhrase(words[: start + len(nominal)], nominal[-1], "", nominal[:-1], plural, phrase)
    return phrase


def _with_of(phrase: NounPhrase, words: Words, eager: bool) -> NounPhrase:
    end = len(phrase.words)
    if key_at(words, end) != "of" or phrase.is_pronoun:
        return phrase
    inner = noun_phrase(words[end + 1 :], eager=eager)
    if inner is None:
        return phrase
    inner = inner._replace(preposition="of", idiomatic=is_idiom(words[: end + 1], inner, ()))
    return phrase._replace(words=words[: end + 1 + len(inner.words)], of=inner)
