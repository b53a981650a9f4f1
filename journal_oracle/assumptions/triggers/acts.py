"""Wording that asks whether something goes on, recurs or succeeds, and takes its start for granted."""

from collections.abc import Callable, Iterator
from functools import wraps

from journal_oracle.assumptions.english import function_words as fw
from journal_oracle.assumptions.english import table, verbs
from journal_oracle.assumptions.english import word_classes as classes
from journal_oracle.assumptions.english.forms import Form, inflect, lemma
from journal_oracle.assumptions.grammar.syntax import Clause, NounPhrase, ParsedQuestion, Words, key_at, keys
from journal_oracle.assumptions.phrasing import (
    as_subject,
    asserted,
    at_another_time,
    pronoun,
    say,
    spell,
)
from journal_oracle.assumptions.triggers.assumption import Assumption, Rank, Trigger

# Of the verbs that take "re".
_DONE_BY_THE_SAME = table("enter join visit read try appear emerge surface marry")
_NEEDING_NO_OBJECT = table("awaken mount enlist convene")


def about_the_act(rule: Callable[[Clause, NounPhrase], str | None]) -> Trigger:
    """Makes a trigger of a rule that restates the main clause, where that is safe to do."""

    @wraps(rule)
    def trigger(question: ParsedQuestion) -> Iterator[Assumption]:
        main, subject = question.main, question.main.subject
        if subject is None or main.negated or main.says("or"):
            return
        if subject.relative and subject.noun in ("one", "those"):
            return  # it names nobody without its clause
        if subject.head.key == "there":
            subject = NounPhrase(subject.words, subject.head, plural=bool(main.object and main.object.plural))
        elif subject.head.key in ("anyone", "anybody", "anything") and len(subject.words) == 1:
            subject = pronoun(asserted(subject.words))
        elif subject.head.key == "any" and subject.of and subject.of.is_specific:
            subject = subject.of
        elif not (subject.is_specific or subject.head.key in fw.DEMONSTRATIVES or subject.determiner in ("", "both")):
            return
        if subject.head.key not in fw.QUANTIFIERS and (text := rule(main, subject)):
            yield Assumption(Rank.ACT, text)

    return trigger


@about_the_act
def still(clause: Clause, subject: NounPhrase) -> str | None:
    """Reads "still". Is the chest still locked? The chest was locked earlier."""
    if not (_has_still_as_adverb(clause) or clause.says("anymore") or keys(clause.rest[-2:]) == "any more"):
        return None
    chain, rest = spell(clause.chain), at_another_time(clause.rest)
    if clause.finite == "be":
        return say(subject, "be", chain, rest, "earlier", past=True)
    if clause.finite in ("can", "could"):
        return say(subject, "could", chain, rest, "earlier")
    if clause.finite in ("will", "would"):
        return say(subject, "be", "going to", chain, rest, past=True)
    if clause.chain:
        return None
    return " ".join(filter(None, (as_subject(subject), "used to", clause.verb, rest)))


def _has_still_as_adverb(clause: Clause) -> bool:
    """Tells "Is it there still?" from "Is the water still?" and "Does he stand still?"."""
    if any(word.key == "still" for word in clause.adverbs):
        return True
    is_last = key_at(clause.rest, len(clause.rest) - 1) == "still" and len(clause.rest) + len(clause.chain) > 1
    return is_last and clause.verb not in ("stand", "hold", "keep", "sit", "lie", "stay")


@about_the_act
def remain(clause: Clause, subject: NounPhrase) -> str | None:
    """Reads "remain" and its like. Does the bridge remain intact? The bridge is intact so far."""
    state = key_at(clause.rest, 0) or ""
    is_state = classes.is_adjective(state) or (classes.is_participle(state) and not state.endswith("ing"))
    if clause.verb in ("remain", "stay") and is_state and state not in ("long", "late", "home", "close", "back"):
        return say(subject, "be", state, "so far", past=clause.past) if len(clause.rest) == 1 else None
    return None


@about_the_act
def again(clause: Clause, subject: NounPhrase) -> str | None:
    """Reads "again". Does the ghost knock again? The ghost has knocked before."""
    verb = _repeated_verb(clause.verb)
    if verb and (clause.passive or verb not in _DONE_BY_THE_SAME):
        return _done_before(verb, clause, subject)
    if not verb and (not clause.says("again") or clause.embedded or clause.says("and")):
        return None
    verb, rest = verb or clause.verb, at_another_time(clause.rest)
    if key_at(clause.rest, 0) == "to" and lemma(key_at(clause.rest, 1) or "", Form.BASE) and verb != "try":
        verb, rest = clause.rest[1].key, asserted(clause.rest[2:])  # "wants to see me again"
    elif verb in verbs.STARTING and lemma(key_at(clause.rest, 0) or "", Form.ING):
        verb = "be"
    is_ongoing = clause.finite == "have" and len(clause.chain) > 1 and verb == clause.verb  # "has been drinking"
    if verb == "get" and classes.is_participle(key_at(clause.rest, 0) or ""):
        verb = "be"
    done = f"been {clause.chain[-1].text}" if clause.passive or is_ongoing else inflect(verb, Form.PARTICIPLE)
    return say(subject, "have", done, rest, "before", past=clause.past)


def _repeated_verb(verb: str) -> str:
    """Returns "build" for "rebuild", and nothing for a verb whose "re" does not mean again."""
    if not verb.startswith("re"):
        return ""
    is_coined = not lemma(verb) and len(verb) > 5 and lemma(verb[2:], Form.BASE)
    return verb[2:].lstrip("-") if verb.startswith("re-") or verb in verbs.REPEATING or is_coined else ""


def _done_before(verb: str, clause: Clause, subject: NounPhrase) -> str | None:
    """Says that it was done, and not by whom. Whoever rebuilds a bridge need not be the one who built it."""
    done = inflect(verb, Form.PARTICIPLE)
    if clause.passive:
        return say(subject, "have", "been", done, "before", past=clause.past)
    thing = clause.object or subject
    if thing is subject and (subject.is_someone or verb == "set") and verb not in _NEEDING_NO_OBJECT:
        return None  # "Does Rook reload?" leaves out what is loaded.
    has_been = "" if thing is subject else "been"
    return say(thing, "have", has_been, done, "before", past=clause.past) if thing.is_specific else None


@about_the_act
def phase(clause: Clause, subject: NounPhrase) -> str | None:
    """Reads a verb of starting, stopping or going on.

    Do the goblins stop chasing us? The goblins have been chasing us.
    """
    for length in (2, 1, 0):
        verb = f"{clause.verb} {keys(clause.rest[:length])}".strip()
        if verb not in verbs.CONTINUING and verb not in verbs.STARTING:
            continue
        doing = _as_gerund(clause.rest[length:], infinitive=verb in ("continue", "cease", *verbs.STARTING))
        if doing and verb in verbs.CONTINUING:
            return say(subject, "have", "been", doing, past=clause.past)
        if doing and subject.is_specific and not clause.says("again"):
            return say(subject, "be", "not", doing, "yet", past=clause.past)
    return None


def _as_gerund(words: Words, *, infinitive: bool) -> str:
    if infinitive and key_at(words, 0) == "to" and (verb := lemma(key_at(words, 1) or "", Form.BASE)):
        return f"{inflect(verb, Form.ING)} {asserted(words[2:])}".strip()
    return asserted(words) if lemma(key_at(words, 0) or "", Form.ING) else ""


@about_the_act
def attempt(clause: Clause, subject: NounPhrase) -> str | None:
    """Reads success or failure at something. Does he manage to board? He tries to board."""
    if clause.verb == "avoid" and subject.is_specific and (risk := _as_gerund(clause.rest, infinitive=False)):
        return say(subject, "be", "at risk of", risk, past=clause.past)
    opening = f"{clause.verb} {key_at(clause.rest, 0)}"
    verb = lemma(key_at(clause.rest, 1) or "", Form.BASE if opening.endswith(" to") else Form.ING)
    if not verb or not subject.is_specific:
        return None
    act = f"to {verb} {asserted(clause.rest[2:])}".strip()
    past = clause.past or clause.finite == "have"
    if opening in verbs.TRYING:
        can_try = subject.is_someone or clause.verb != "fail"
        return say(subject, "try", act, past=past) if can_try else say(subject, "be", "meant", act, past=past)
    if opening == "dare to":
        return say(subject, "have", "the chance", act, past=past)
    if opening in verbs.OBLIGED:
        return say(subject, "be", "supposed", act, past=past)
    if opening in verbs.ASKED and subject.is_someone:
        return say(subject, "have", "been asked", act, past=clause.past)
    return None


@about_the_act
def yet(clause: Clause, subject: NounPhrase) -> str | None:
    """Reads "yet". Has the ship docked yet? The ship is expected to dock."""
    if key_at(clause.rest, len(clause.rest) - 1) != "yet" or not subject.is_specific or clause.embedded:
        return None
    if subject.head.key in ("it", "i", "we") or clause.verb in verbs.STATES - {"be"}:
        return None
    verb = f"be {clause.chain[-1].text}" if clause.passive else clause.verb
    return say(subject, "be", "expected to", verb, asserted(clause.rest), past=clause.past)
