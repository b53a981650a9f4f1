"""Wording that asks about a step in something under way, and takes the rest of it for granted."""

from collections.abc import Iterator
from itertools import pairwise

from journal_oracle.assumptions.english import function_words as fw
from journal_oracle.assumptions.english import modifiers, nouns, table
from journal_oracle.assumptions.english import word_classes as classes
from journal_oracle.assumptions.english.forms import Form, lemma
from journal_oracle.assumptions.grammar.noun_phrases import noun_phrase
from journal_oracle.assumptions.grammar.syntax import Clause, NounPhrase, ParsedQuestion, Words, key_at, keys
from journal_oracle.assumptions.phrasing import as_object, asserted, indefinite, pronoun, say
from journal_oracle.assumptions.triggers.acts import about_the_act
from journal_oracle.assumptions.triggers.assumption import Assumption, Rank

_ON_THE_WAY = {f"{link} {whose} way" for link in ("on", "along") for whose in ("the", *fw.OWNERS)}
_NO_STATES = modifiers.AMBIENT | {"back", "home"}
_HERE = table("here there nearby around inside present")
_HINDERING = table("stop prevent dissuade keep discourage deter talk")


@about_the_act
def becoming(clause: Clause, subject: NounPhrase) -> str | None:
    """Reads a change of state. Does the drone become hostile? The drone is not hostile yet."""
    state = key_at(clause.rest, 0) or ""
    is_state = len(clause.rest) == 1 and classes.is_adjective(state) and state not in _NO_STATES
    is_plain = not state.endswith(("er", "se")) and not clause.past and clause.finite != "be"
    if clause.verb in ("become", "turn", "get", "grow", "go") and is_state and is_plain and subject.is_specific:
        return say(subject, "be", "not", state, "yet")
    return None


def on_the_way(question: ParsedQuestion) -> Iterator[Assumption]:
    """Reads a journey. Are they stopped on the way to the office? They are on the way to the office."""
    main = question.main
    ways = (at for at, word in enumerate(main.rest) if word.key == "way" and at >= 2)
    way = next((at for at in ways if keys(main.rest[at - 2 : at + 1]) in _ON_THE_WAY), None)
    if way is None or key_at(main.rest, way + 1) not in ("to", "out", "back", "home", "there"):
        return
    travellers = [one for one in main.noun_phrases if one.is_specific and one.is_someone and not one.preposition]
    is_asked = way == 2 and main.verb == "be"
    if travellers and not is_asked:
        own = [one for one in travellers if one.is_pronoun or one.head.is_name]
        traveller = min(own or travellers, key=lambda one: one.head.key not in ("i", "me", "we", "us"))
        yield Assumption(Rank.ACT, say(traveller, "be", "on the way", asserted(main.rest[way + 1 :]), past=main.past))


def hindering(question: ParsedQuestion) -> Iterator[Assumption]:
    """Reads what somebody is kept from. Can I dissuade Joy from leaving town? Joy means to leave town."""
    words = question.main.words
    for at, word in enumerate(words):
        verb = word.key == "from" and lemma(key_at(words, at + 1) or "", Form.ING)
        doer = _phrase_before(words, at) if verb else None
        if doer and lemma(key_at(words, at - len(doer.words) - 1) or "") in _HINDERING:
            act = f"to {verb} {asserted(words[at + 2 :])}".strip()
            yield Assumption(Rank.ACT, say(doer, "mean", act) if doer.is_someone else say(doer, "be", "about", act))


def _phrase_before(words: Words, end: int) -> NounPhrase | None:
    """Returns the longest phrase for somebody or something in particular that ends at `end`."""
    for start in range(max(0, end - 4), end):
        phrase = noun_phrase(words[start:end])
        if phrase and phrase.words[-1] is words[end - 1] and phrase.is_specific:
            return phrase
    return None


def telling(question: ParsedQuestion) -> Iterator[Assumption]:
    """Reads what is told of. Does Orsk tell Pip about the mine? Orsk knows about the mine."""
    main, subject, topic = question.main, question.main.subject, question.main.after("about")
    tells = main.verb in ("tell", "warn", "talk", "lie", "say", "speak", "inform") and not main.passive
    if tells and subject and subject.is_specific and topic and topic.is_specific and not main.embedded:
        yield Assumption(Rank.HAVING, say(subject, "know", "about", as_object(topic), past=main.past))


def the_one(question: ParsedQuestion) -> Iterator[Assumption]:
    """Reads who did it. Was the witch the one to cut it off? Someone cut it off."""
    main = question.main
    verb = lemma(key_at(main.rest, 3) or "", Form.BASE)
    if main.verb == "be" and keys(main.rest[:3]) in ("the one to", "the first to") and verb:
        yield Assumption(Rank.CLAUSE, say(pronoun("someone"), verb, asserted(main.rest[4:]), past=main.past))
    deed = main.after("for") if key_at(main.rest, 0) == "responsible" else main.after("behind")
    if main.verb != "be" or not deed or not deed.is_specific or deed.is_someone:
        return
    if deed.preposition == "for" or deed.noun in nouns.EVENTS or deed.is_pronoun:
        yield Assumption(Rank.CLAUSE, say(deed, "be", "somebody's doing", past=main.past))


def whereabouts(question: ParsedQuestion) -> Iterator[Assumption]:
    """Reads a search for somebody. Is Joya here? Joya is alive, and free to come and go."""
    main, subject = question.main, question.main.subject
    if not subject or main.verb != "be" or main.finite != "be" or main.past or main.says("still", "or"):
        return
    is_sought = (subject.head.is_name and not subject.determiner) or subject.head.key in ("he", "she")
    place = main.phrases[0] if main.phrases else None
    is_at_a_place = place and place.preposition in ("in", "inside", "at", "on") and place.noun in nouns.PLACES
    if is_sought and not main.object and (is_at_a_place or keys(main.rest[:1]) in _HERE):
        yield Assumption(Rank.PRECONDITION, say(subject, "be", "alive, and free to come and go"))


def same_as(question: ParsedQuestion) -> Iterator[Assumption]:
    """Reads a thing that may be shared. Is the pad on the same island as Albert? Albert is on an island."""
    phrases = question.main.phrases
    for shared, other in pairwise(phrases):
        is_shared = any(word.key == "same" for word in shared.modifiers) and other.preposition == "as"
        if is_shared and shared.preposition and other.is_specific and shared.noun not in nouns.EMPTY:
            yield Assumption(
                Rank.HAVING, say(other, "be", shared.preposition, indefinite(shared), past=question.main.past)
            )
