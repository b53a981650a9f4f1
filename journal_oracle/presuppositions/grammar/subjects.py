"""Finding where a subject ends. Every split is scored and the best one wins; nothing here recurses."""

from collections.abc import Callable

from journal_oracle.presuppositions.english import function_words as fw
from journal_oracle.presuppositions.english import modifiers, nouns
from journal_oracle.presuppositions.english import word_classes as classes
from journal_oracle.presuppositions.english.forms import Form, lemma
from journal_oracle.presuppositions.grammar.noun_phrases import noun_phrase
from journal_oracle.presuppositions.grammar.syntax import NounPhrase, Word, Words, key_at

NOMINATIVES = frozenset(fw.OBJECT_CASE)
_LONGEST_SUBJECT = 14
_CANNOT_END = (fw.DETERMINERS - {"her", "this", "that"}) | NOMINATIVES | fw.CONJUNCTIONS | fw.MODALS | {"'s"}
_OBJECT_STARTS = fw.DETERMINERS | fw.PRONOUNS | {""}

# How well the words from an index on serve as the predicate of a subject; None if they cannot.
Scorer = Callable[[NounPhrase, Words, int], float | None]


def subject_length(words: Words, scorer: Scorer) -> int:
    """How many of the words are the subject; 0 if no split works."""
    best, best_score = 0, 0.0
    for end in range(1, min(len(words), _LONGEST_SUBJECT + 1)):
        phrase = subject_phrase(words[:end])
        if phrase is None:
            continue
        tail = words[len(phrase.words) : end]
        start = after_adverbs(words, end)
        fit = scorer(phrase, words, start) if _can_follow_noun(phrase, tail) else None
        if fit is None or _splits_compound(words, end):
            continue
        score = fit + _head_score(phrase) + (start > end)
        if tail:
            # A relative clause runs as far as it can; any other tail must earn its place.
            score += end / 100 if opens_relative(tail) else -0.5
        if score > best_score:
            best, best_score = end, score
    return best


def subject_phrase(words: Words) -> NounPhrase | None:
    """The head phrase of words that are known to be a subject."""
    if words[0].key in ("there", "what", "whoever"):
        return NounPhrase(words[:1], words[0])
    if words[0].key == "only" and len(words) > 1 and words[1].key not in fw.DETERMINERS:
        inner = noun_phrase(words[1:], eager=True)
        return inner and NounPhrase(words[: len(inner.words) + 1], inner.head, plural=inner.plural)
    if words[0].key in ("him", "them", "us") or (len(words) == 1 and words[0].key == "her"):
        return None
    return noun_phrase(words, eager=True)


def after_adverbs(words: Words, at: int) -> int:
    """Skip the adverbs that stand before a verb or a predicate."""
    while at + 1 < len(words) and _is_preverbal(words[at].key):
        at += 1
    return at


def _is_preverbal(key: str) -> bool:
    if key in fw.ADVERBS:
        return key in fw.SENTENCE_ADVERBS and key != "too"
    return classes.is_adverb(key)


def opens_relative(words: Words) -> bool:
    """Whether the words, coming after a noun, begin a relative clause."""
    if key_at(words, 0) == ",":
        return key_at(words, 1) in ("who", "which", "whose", "where")
    if len(words) < 2:
        return False
    if words[0].key in fw.RELATIVE_PRONOUNS or words[0].key in NOMINATIVES:
        return True
    inner = noun_phrase(words)
    if inner is None or not inner.is_specific or inner.head.key in fw.SUBJECT_CASE:
        return False
    verb = key_at(words, after_adverbs(words, len(inner.words))) or ""
    if inner.head.is_name or inner.head.key == "you":
        return verb in fw.AUXILIARIES or bool(lemma(verb, Form.PAST, Form.THIRD_PERSON))
    return verb in fw.AUXILIARIES or (bool(lemma(verb, Form.PAST)) and classes.is_common_verb(verb))


def _can_follow_noun(phrase: NounPhrase, tail: Words) -> bool:
    if phrase.head.key in ("what", "whoever"):
        return any(map(_is_verb_form, tail)) and tail[-1].key not in _CANNOT_END
    if not tail:
        return True
    first, last = tail[0].key, tail[-1].key
    if last in _CANNOT_END or phrase.head.key == "there":
        return False
    if first in ("and", "or"):
        second = noun_phrase(tail[1:], eager=True)
        return second is not None and len(second.words) == len(tail) - 1
    if phrase.is_pronoun:
        return len(tail) == 1 and first in ("all", "both", "two")
    if opens_relative(tail):
        return any(map(_is_verb_form, tail[1:])) and (tail[0].key != "," or last == ",")
    if len(tail) == 1:
        return first in ("here", "inside", "outside", "ahead", "upstairs", "below", "above", "nearby", "all")
    if first in fw.PREPOSITIONS:
        return _are_prepositional_phrases(tail)
    is_reduced_relative = classes.is_participle(first) and phrase.is_definite
    return is_reduced_relative and _are_prepositional_phrases(tail[1:])


def _are_prepositional_phrases(words: Words) -> bool:
    while words:
        start = 1 if words[0].key in fw.PREPOSITIONS else 0
        phrase = noun_phrase(words[start:], eager=True)
        if phrase is None or _head_score(phrase) < 0:
            return False
        words = words[start + len(phrase.words) :]
        if words and words[0].key not in fw.PREPOSITIONS:
            return False
    return True


def _is_verb_form(word: Word) -> bool:
    return word.key in fw.AUXILIARIES or bool(lemma(word.key))


def _splits_compound(words: Words, end: int) -> bool:
    has_more = end + 1 < len(words) and words[end + 1].key not in fw.DETERMINERS | fw.PREPOSITIONS
    return has_more and f"{words[end - 1].key} {classes.singular(words[end].key)}" in nouns.COMPOUNDS


def _head_score(phrase: NounPhrase) -> float:
    """Count against a subject that ends in an adjective, a lone determiner or a likely verb."""
    while phrase.of:
        phrase = phrase.of
    key = phrase.head.key
    if key in fw.DETERMINERS and key != "her":
        return -0.75
    if not key or key in fw.FUNCTION_WORDS:
        return 0
    if not classes.is_surely_noun(key):
        return -1.5
    is_compound = bool(phrase.modifiers) and f"{phrase.modifiers[-1].key} {phrase.noun}" in nouns.COMPOUNDS
    after_noun = any(word.is_name or classes.is_surely_noun(word.key) for word in phrase.modifiers[-1:])
    return -0.75 if after_noun and classes.is_common_verb(key) and not is_compound else 0


def _verb_score(words: Words, at: int) -> float:
    key = words[at].key
    score = 3.0
    if classes.is_common_verb(key) or not classes.is_noun(key):
        score += 2
    elif classes.singular(key) in nouns.THINGS | nouns.PEOPLE:
        score -= 1
    following = key_at(words, at + 1)
    if following in _OBJECT_STARTS:
        score += 1
    elif following in fw.AUXILIARIES or following in ("of", "'s"):
        score -= 2.5
    return score


def after_auxiliary(auxiliary: str) -> Scorer:
    """The scorer for a question that opens with this auxiliary."""

    def score(subject: NounPhrase, words: Words, at: int) -> float | None:
        key = words[at].key
        if auxiliary in fw.BE:
            fit = predicate_score(subject, words, at)
        elif key in fw.FUNCTION_WORDS and key not in ("be", "been", "have", "had", "do", "like", "near"):
            fit = None
        elif lemma(key, Form.PARTICIPLE if auxiliary in fw.HAVE else Form.BASE):
            fit = _verb_score(words, at)
        else:
            fit = 1.0 if key and not classes.is_known(key) and auxiliary not in fw.HAVE else None
        wrong_number = fw.SINGULAR_AUXILIARIES if subject.plural else fw.PLURAL_AUXILIARIES
        is_counted = subject.head.key and subject.head.key not in fw.FUNCTION_WORDS
        return fit and fit - (0.9 if is_counted and auxiliary in wrong_number else 0)

    return score


def predicate_score(subject: NounPhrase, words: Words, at: int) -> float | None:
    """Score what follows the subject of "be"."""
    key, following = words[at].key, key_at(words, at + 1)
    if subject.is_pronoun or subject.head.key == "there":
        return None if key == "and" else 5
    if key in ("'s", "of", ",", "and", "or", "else") or key in fw.AUXILIARIES or opens_relative(words[at:]):
        return 2 if subject.head.key in fw.DEMONSTRATIVES or key in ("who", "where") else None
    if key in fw.PRONOUNS and key != "her":
        return 2
    if key in fw.PREPOSITIONS or key == "the":
        return 3
    if classes.is_participle(key) or classes.is_adjective(key):
        leads_to_noun = following is not None and classes.is_surely_noun(following)
        modifies = leads_to_noun and following not in modifiers.PREDICATES and not key.endswith("ing")
        return 2.5 if modifies or (classes.is_surely_noun(key) and following is not None) else 4
    return 4 if key in fw.FUNCTION_WORDS else 2.5 if following is None else 1.75


def finite_score(subject: NounPhrase, words: Words, at: int) -> float | None:
    """Score a verb that agrees with its subject, as in a statement."""
    key = words[at].key
    if key in fw.AUXILIARIES:
        return 7
    if key in fw.FUNCTION_WORDS and key != "like":
        return None
    if lemma(key, Form.PAST):
        return _verb_score(words, at) - (1.5 if key_at(words, at + 1) == "by" else 0)
    joined = any(word.key == "and" for word in words[:at])
    takes_base = subject.plural or joined or subject.head.key == "i"
    either = subject.head.key in nouns.COLLECTIVES | nouns.SAME_IN_PLURAL
    if not lemma(key, Form.BASE if takes_base else Form.THIRD_PERSON):
        return _verb_score(words, at) - 1 if either and key in _UNAMBIGUOUS_BASES else None
    could_be_compound = not (subject.is_pronoun or subject.head.is_name or subject.plural)
    is_thing = classes.singular(key) in nouns.THINGS | nouns.PEOPLE and not classes.is_common_verb(key)
    if could_be_compound and is_thing and key_at(words, at + 1) not in _OBJECT_STARTS:
        return None  # "the city gates"
    return _verb_score(words, at)


_UNAMBIGUOUS_BASES = frozenset(
    ("arrive", "come", "leave", "see", "find", "know", "get", "go", "wake", "flee")
)
