"""Wording that takes the situation for granted, even in a question as bare as "Any survivors?"."""

from collections.abc import Iterator

from journal_oracle.assumptions.english import function_words as fw
from journal_oracle.assumptions.english import nouns, verbs
from journal_oracle.assumptions.english import word_classes as classes
from journal_oracle.assumptions.english.forms import Form, lemma
from journal_oracle.assumptions.english.topics import SITUATIONS
from journal_oracle.assumptions.grammar.syntax import ParsedQuestion, key_at, keys
from journal_oracle.assumptions.phrasing import (
    asserted,
    conjugate,
    indefinite,
    pronoun,
    say,
    spell,
    there_is,
)
from journal_oracle.assumptions.triggers.assumption import Assumption, Rank

_ASKING_FOR = ("", "be", "find", "get", "have", "see", "spot", "notice", "arrive", "come")
_OPENINGS = ("way", "place", "somewhere", "anywhere", "room", "chance")
_RISKS = ("safe", "dangerous", "risky", "easy", "hard", "difficult", "wise", "legal")


def topic(question: ParsedQuestion) -> Iterator[Assumption]:
    """Reads the topic. Any survivors? Something deadly has happened."""
    main = question.main
    subject = main.subject.head.key if main.subject else "it"
    asked = []
    is_the_seeker = main.verb in verbs.PERCEIVING  # "Does a guard see me?" asks for no guard
    for phrase in (None if is_the_seeker else main.subject, *main.phrases[:1]) if main.verb in _ASKING_FOR else ():
        is_predicate = main.verb == "be" and subject not in ("there", "") and phrase is not main.subject
        if phrase and not (phrase.is_specific or phrase.of or phrase.preposition or (is_predicate and main.subject)):
            end = main.words.index(phrase.head) if phrase.head in main.words else 0
            asked += [keys(main.words[end - 1 : end + 1]), keys(main.words[end : end + 2]), phrase.noun]
    situation = next((SITUATIONS[word] for word in asked if word in SITUATIONS), "")
    if situation:
        yield Assumption(Rank.DESCRIPTION, situation)


def remainder(question: ParsedQuestion) -> Iterator[Assumption]:
    """Reads a question about what is left. Is there any food left? There was food earlier."""
    main = question.main
    things = (phrase for phrase in main.noun_phrases if phrase.head.key != "there" and not phrase.is_pronoun)
    thing = next(things, None)
    if not thing or thing.is_specific or thing.head.key in fw.FUNCTION_WORDS or thing.noun in nouns.EMPTY:
        return
    if thing.head.key == "left" or main.verb not in ("", "be", "have", "leave") or main.finite == "have" != main.verb:
        return
    if main.says("left", "remaining") or (main.verb == "leave" and main.passive):
        yield Assumption(Rank.ACT, there_is(f"{indefinite(thing)} earlier", plural=thing.plural, past=True))


def need(question: ParsedQuestion) -> Iterator[Assumption]:
    """Reads "enough". Enough fuel? Fuel is needed."""
    for phrase in question.main.noun_phrases:
        if phrase.determiner == "enough" and phrase.noun not in nouns.EMPTY and classes.is_surely_noun(phrase.head.key):
            be = conjugate("be", phrase, question.main.past)
            yield Assumption(Rank.PRECONDITION, f"{spell(phrase.words[1:])} {be} needed")


def aim(question: ParsedQuestion) -> Iterator[Assumption]:
    """Reads an aim. Is there somewhere to hide? There is a reason to hide."""
    main = question.main
    if main.subject and main.subject.head.key != "there" and main.verb != "find":
        return
    for at, word in enumerate(main.rest):
        is_asked_for = word.key in _OPENINGS and key_at(main.rest, at - 1) != "the"
        if is_asked_for and key_at(main.rest, at + 1) == "to" and (act := main.rest[at + 2 :]):
            is_whole = lemma(act[0].key, Form.BASE) and act[-1].key not in ("in", "on", "with", "behind", "under")
            if is_whole and act[0].key not in nouns.PLACES:  # "a way to town"
                yield Assumption(Rank.PRECONDITION, there_is(f"a reason to {asserted(act)}", past=main.past))


def possibility(question: ParsedQuestion) -> Iterator[Assumption]:
    """Reads a question about a way to act. Is it safe to cross? It is possible to cross."""
    main = question.main
    is_impersonal = main.subject is None or (main.subject.head.key == "it" and main.verb == "be")
    if is_impersonal and key_at(main.rest, 0) in _RISKS and key_at(main.rest, 1) == "to" and len(main.rest) > 2:
        yield Assumption(Rank.ACT, say(pronoun("it"), "be", "possible", asserted(main.rest[1:]), past=main.past))


def supply(question: ParsedQuestion) -> Iterator[Assumption]:
    """Reads running out. Do we run out of fuel? We have fuel so far."""
    main, subject, thing = question.main, question.main.subject, question.main.after("of")
    runs_out = main.verb == "run" and key_at(main.rest, 0) == "out"
    if runs_out and subject and subject.is_specific and thing and thing.noun not in nouns.EMPTY:
        yield Assumption(Rank.HAVING, say(subject, "have", indefinite(thing), "so far", past=main.past))
