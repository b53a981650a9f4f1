"""Wording that counts: else, another, too, both, only."""

from collections.abc import Iterator

from journal_oracle.assumptions.english import function_words as fw
from journal_oracle.assumptions.english import nouns, verbs
from journal_oracle.assumptions.english import word_classes as classes
from journal_oracle.assumptions.english.forms import Form, inflect, plural_of
from journal_oracle.assumptions.grammar.syntax import Clause, NounPhrase, ParsedQuestion, Word, key_at, keys
from journal_oracle.assumptions.phrasing import (
    asserted,
    indefinite,
    kind,
    pronoun,
    restate,
    say,
    spell,
    there_is,
)
from journal_oracle.assumptions.triggers.assumption import Assumption, Rank

_NOT_COUNTED = (nouns.EMPTY - {"moon", "sun", "world", "floor"}) | nouns.INALIENABLE
_NEEDING_A_MIND = verbs.OF_THE_LIVING | verbs.CHOSEN | {"hear", "see", "know"}


def something_else(question: ParsedQuestion) -> Iterator[Assumption]:
    """Reads "else". Does anything else emerge? Something has already emerged."""
    main, subject = question.main, question.main.subject
    if not subject or main.negated or not any(word.key == "else" for word in main.words):
        return
    rest = asserted(tuple(word for word in main.rest if word.key != "else"))
    if key_at(subject.words, 1) == "else" and subject.head.key.startswith(("any", "some")):
        subject = pronoun(asserted(subject.words[:1]))
        rest = f"{asserted(main.subject.words[2:]) if main.subject else ''} {rest}".strip()
    elif not any(keys(phrase.words) in ("anything else", "anyone else", "anybody else") for phrase in main.phrases):
        return
    if subject.head.key == "there" and rest in ("something", "someone", "somebody"):
        return
    if subject.head.key == "there" or subject.is_specific or subject.head.key.startswith("some"):
        yield Assumption(Rank.DESCRIPTION, _already(main, subject, rest))


def _already(clause: Clause, subject: NounPhrase, rest: str) -> str:
    if clause.past or clause.finite in fw.MODALS - {"will"}:
        return restate(clause, subject, rest)
    if clause.finite == "be":
        return say(subject, "be", "already", spell(clause.chain), rest)
    if clause.verb in verbs.STATES:
        return say(subject, clause.verb, rest, "already")
    done = spell(clause.chain) if clause.finite == "have" else inflect(clause.verb, Form.PARTICIPLE)
    return say(subject, "have", "already", done, rest)


def another(question: ParsedQuestion) -> Iterator[Assumption]:
    """Reads "another". Is there another door? There is already one door."""
    for phrase in question.noun_phrases:
        opening = [word.key for word in phrase.words[:2]]
        is_other = any(word.key == "other" for word in phrase.modifiers) and not phrase.owner
        is_more = ("more" in opening and not question.main.says("than")) or opening == ["a", "second"]
        if not (is_other or is_more or phrase.determiner == "another") or phrase.head.key in fw.FUNCTION_WORDS:
            continue
        is_empty = phrase.idiomatic or (phrase.noun in nouns.EMPTY and phrase.noun != "way")
        if is_empty or phrase.head.is_name or not classes.is_surely_noun(phrase.head.key):
            continue
        one = _one_of_its_kind(phrase, question.main)
        if classes.is_mass(phrase.head.key) or phrase.head.key in nouns.ALWAYS_PLURAL - {"men", "women"}:
            text = f"there {'have' if phrase.plural else 'has'} already been some {spell(kind(phrase))}"
        elif phrase.is_definite:
            text = f"there is more than one {one}"
        elif phrase.noun in nouns.EVENTS:
            text = f"there has already been one {one}"
        else:
            text = f"there is already {'at least ' if phrase.plural else ''}one {one}"
        yield Assumption(Rank.DESCRIPTION, text, phrase.head.text)


def _one_of_its_kind(phrase: NounPhrase, clause: Clause) -> str:
    """Returns "guard dog" for "the other guard dogs", and "way out" for "another way"."""
    words = [Word.plain(phrase.noun) if word is phrase.head else word for word in kind(phrase) if word.key != "second"]
    directions = [word for word in clause.words if word.key in ("out", "in", "across", "up", "down")]
    return spell(words + directions[:1] if phrase.noun == "way" else words)


def more(question: ParsedQuestion) -> Iterator[Assumption]:
    """Reads "more". Are there more of them? There are already some of them."""
    for phrase in question.main.noun_phrases:
        if phrase.head.key == "more" and phrase.of and phrase.of.is_specific and phrase.of.plural:
            yield Assumption(Rank.DESCRIPTION, f"there are already some of {spell(phrase.of.words)}")


def same(question: ParsedQuestion) -> Iterator[Assumption]:
    """Reads "the same". Is it the same symbol? There was a symbol before."""
    for phrase in question.main.phrases:
        is_same = any(word.key == "same" for word in phrase.modifiers) and not phrase.idiomatic
        is_compared = question.main.subject is not None and question.main.subject.plural  # "Are they the same age?"
        is_compared |= question.main.verb == "have"
        if is_same and not (is_compared or phrase.relative or phrase.preposition or phrase.noun in _NOT_COUNTED):
            text = there_is(f"{indefinite(phrase)} before", plural=phrase.plural, past=True)
            yield Assumption(Rank.DESCRIPTION, text, phrase.head.text)


def also(question: ParsedQuestion) -> Iterator[Assumption]:
    """Reads "also" and its like. Is the nurse also infected? Someone else is infected."""
    main, subject, target = question.main, question.main.subject, question.main.object
    ends_so = keys(main.rest[-1:]) == "too" or keys(main.rest[-2:]) == "as well"
    if not subject or not subject.is_specific or main.negated or not (ends_so or main.says("also")):
        return
    rest = asserted(main.rest)
    if subject.plural and main.verb == "be" and target:
        others = pronoun("others")._replace(plural=True)
    else:
        has_a_mind = subject.is_someone or main.verb in _NEEDING_A_MIND
        others = pronoun("someone else" if has_a_mind else "something else")
    if not target or main.verb in ("be", "have") or main.embedded:
        yield Assumption(Rank.DESCRIPTION, restate(main, others, rest))
    elif main.rest[0] is target.words[0]:
        # Only the player's stress would tell whether the doer or the thing is the second one.
        other = f"{'someone' if target.is_someone else 'something'} else"
        same_doer = restate(main, subject, f"{other} {asserted(main.rest[len(target.words) :])}".strip())
        either = same_doer if target.is_pronoun else f"{restate(main, others, rest)}, or {same_doer}"
        yield Assumption(Rank.DESCRIPTION, either)


def count(question: ParsedQuestion) -> Iterator[Assumption]:
    """Reads a count. Are both bridges mined? There are two bridges."""
    for outer in question.noun_phrases:
        first = outer.words[0].key
        if outer.determiner in ("every", "each") and outer is question.main.subject and not outer.of:
            yield Assumption(Rank.DESCRIPTION, f"there is more than one {spell(kind(outer))}")
        phrase = outer.of if outer.of and outer.head.key in fw.QUANTIFIERS else outer
        number = next((word.text for word in phrase.modifiers if classes.is_number(word.key)), "")
        if first in ("both", "neither") or (first == "either" and not question.main.says("or")):
            number = "two"
        elif outer is not phrase or not (phrase.is_definite or first == "all") or not phrase.plural:
            continue
        if not number or phrase.noun in _NOT_COUNTED or phrase.head.is_name:
            continue
        if phrase.is_pronoun:
            yield Assumption(Rank.DESCRIPTION, f"there are {number} of {phrase.head.text}")
        elif phrase.head.key not in fw.FUNCTION_WORDS:
            words = kind(phrase)
            if not phrase.plural:
                words = (*words[:-1], Word.plain(plural_of(phrase.noun)))
            yield Assumption(Rank.DESCRIPTION, f"there are {number} {spell(words)}", phrase.head.text)


def only(question: ParsedQuestion) -> Iterator[Assumption]:
    """Reads "only". Is she the only survivor? She is a survivor."""
    main, subject = question.main, question.main.subject
    if not subject or main.negated:
        return
    if subject.words[0].key == "only" and subject.is_specific:
        yield Assumption(
            Rank.DESCRIPTION, restate(main, subject._replace(words=subject.words[1:]), asserted(main.rest))
        )
    elif subject.head.key == "there" and main.says("only") and key_at(main.rest, 0) == "one":
        yield Assumption(Rank.DESCRIPTION, there_is(f"at least {asserted(main.rest)}", past=main.past))
    for phrase in question.noun_phrases:
        if not any(word.key == "only" for word in phrase.modifiers) or phrase.noun == "one":
            continue
        if main.verb == "be" and phrase is main.object and phrase.is_definite and not phrase.relative:
            what = f"{indefinite(phrase)} {asserted(main.rest[len(phrase.words) :])}".strip()
            yield Assumption(Rank.DESCRIPTION, restate(main, subject, what), phrase.head.text)
        elif phrase.is_definite and not phrase.plural and phrase is not main.object:
            yield Assumption(Rank.DESCRIPTION, f"there is only one {spell(kind(phrase))}", phrase.head.text)
