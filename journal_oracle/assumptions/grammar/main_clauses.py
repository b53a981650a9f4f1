"""Reading the main clause, which a player may cut down to two words."""

from dataclasses import replace

from journal_oracle.assumptions.english import function_words as fw
from journal_oracle.assumptions.english import modifiers, nouns
from journal_oracle.assumptions.english import word_classes as classes
from journal_oracle.assumptions.english.forms import Form, lemma
from journal_oracle.assumptions.grammar import clauses, scores, subjects
from journal_oracle.assumptions.grammar.noun_phrases import noun_phrase
from journal_oracle.assumptions.grammar.syntax import (
    Clause,
    Word,
    Words,
    key_at,
)

_NEEDING_AN_ARTICLE = (nouns.CONCRETE | nouns.PARTS | nouns.VEHICLES | nouns.IDEAS) - nouns.MASS - {"danger", "pain"}
_ARRIVING = ("appear", "arrive", "come", "approach", "show", "happen", "attack", "occur", "await", "follow")
# "Shields up?" asks about the shields, but "Stairs up?" whether there are any.
_SWITCHED = ("up", "down", "on", "off", "out")
_ROUTES = ("way", "stair", "step", "ladder", "path", "route", "passage", "tunnel", "trail", "road", "rope", "power")


def main_clause(words: Words) -> Clause:
    if not words:
        return Clause(words)
    if words[0].key in fw.AUXILIARIES:
        clause = clauses.inverted(words) or clauses.inverted(_with_names_parted(words))
        return _with_article(clause) if clause else clauses.loose(words)
    return _fragment(words) or clauses.loose(words)


def _with_names_parted(words: Words) -> Words:
    """Parts two names that stand side by side, as in "Is Kira Tom's sister?"."""
    if key_at(words, 1) != "" or " " not in words[1].text:
        return words
    return (words[0], *(Word(name, "") for name in words[1].text.rsplit(" ", 1)), *words[2:])


def _fragment(words: Words) -> Clause | None:
    """Reads a question with no auxiliary in front: "He buys it?", "Bridge still up?", "Any other exits?"."""
    if words[0].key in fw.WH_WORDS:
        return None
    if words[0].key == "still" and len(words) > 1:
        return _subjectless_still(words)
    if len(words) == 1:
        return _lone_state(words)
    told = clauses.statement(words)
    subject = told.subject if told else None
    if told and subject and (told.rest or not told.past or not _describes_state(told)):
        is_bare = subject.head.key not in fw.FUNCTION_WORDS and not (subject.determiner or subject.is_specific)
        if not is_bare or told.says("still", "again"):
            return _with_article(told, sure=True)
        if told.verb not in _ARRIVING and (told.object or told.finite == "be" or classes.is_common_verb(told.verb)):
            return _with_article(told)
    length = subjects.subject_length(words, scores.predicate_score)
    if not length:
        return None
    phrase = noun_phrase(words[:length], eager=True)
    if phrase is None:
        return None
    be = Word.plain("are" if phrase.plural else "is")
    clause = clauses.with_subject(words, words[:length], (be, *words[length:]))
    first = words[subjects.after_adverbs(words, length)].key
    is_switched = first in _SWITCHED and length + 1 == len(words) and phrase.noun not in _ROUTES
    if is_switched or clause.says("still", "again") or _is_state(first, key_at(words, length + 1)):
        return _with_article(clause, sure=True)
    return clause if phrase.head.key in fw.PRONOUNS or phrase.head.is_name else None


def _subjectless_still(words: Words) -> Clause | None:
    """Reads "Still alive?" and "Still raining?"."""
    state = words[1].key
    if not (classes.is_adjective(state) or classes.is_participle(state) or state in ("here", "there")):
        return None
    is_ambient = (lemma(state, Form.ING) or state) in modifiers.AMBIENT
    subject = Word.plain("it") if is_ambient else Word("someone or something", "something")
    return clauses.with_subject(words, (subject,), (Word.plain("is"), *words))


def _lone_state(words: Words) -> Clause | None:
    """Reads "Locked?" as "It is locked?", and "Hostile?" as "They are hostile?", which guesses no gender."""
    if words[0].key in modifiers.STATES_OF_THINGS or lemma(words[0].key, Form.ING) in ("rain", "snow", "hail"):
        return clauses.statement((Word.plain("it"), Word.plain("is"), *words))
    if words[0].key in modifiers.STATES_OF_PEOPLE:
        return clauses.statement((Word.plain("they"), Word.plain("are"), *words))
    return None


def _describes_state(told: Clause) -> bool:
    """Whether the verb describes a state. In "Door locked?" the door locked nothing."""
    return bool(lemma(told.words[-1].key, Form.PARTICIPLE))


def _is_state(key: str, following: str | None) -> bool:
    if key in modifiers.PRESENCE or key.endswith("ing") or (following and classes.is_noun(following)):
        return False
    if key in modifiers.PREDICATES:
        return True
    return (classes.is_adjective(key) or classes.is_participle(key)) and not classes.is_surely_noun(key)


def _with_article(clause: Clause, *, sure: bool = False) -> Clause:
    """Supplies what a hurried player leaves out: the "the" of "is door locked", the capital of "does mara run".

    A bare plural or mass noun needs no article, so it gets one only if we are `sure` that one was meant.
    """
    subject = clause.subject
    if subject is None or subject.determiner or subject.owner or subject.head.is_name:
        return clause
    first, head = subject.words[0].key, subject.head.key
    if first in fw.FUNCTION_WORDS or classes.is_number(first) or first == "other":
        return clause
    could_be_name = len(subject.words) == 1 and clause.words[0] is not subject.head
    if could_be_name and head.isalpha() and not classes.is_known(head) and not subject.plural:
        name = Word(head.capitalize(), "")
        return replace(clause, subject=subject._replace(words=(name,), head=name))
    is_countable = head in _NEEDING_AN_ARTICLE
    if not classes.is_surely_noun(head) or not (sure or (is_countable and not subject.plural)):
        return clause
    return replace(clause, subject=subject._replace(words=(Word.plain("the"), *subject.words), determiner="the"))
