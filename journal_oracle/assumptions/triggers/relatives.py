"""Clauses that pick someone out, and so take for granted that someone fits."""

from collections.abc import Iterator

from journal_oracle.assumptions.english import function_words as fw
from journal_oracle.assumptions.english import nouns, table, verbs
from journal_oracle.assumptions.grammar.clauses import predicate
from journal_oracle.assumptions.grammar.syntax import NounPhrase, ParsedQuestion, Subclause, Word, key_at
from journal_oracle.assumptions.phrasing import as_object, indefinite, pronoun, say, spell
from journal_oracle.assumptions.triggers.assumption import Assumption, Rank
from journal_oracle.assumptions.triggers.clauses import fill_gap, is_assertable

# After these nouns the clause is whole: "the night he died". After the second kind it is hearsay.
_CIRCUMSTANCES = table("way reason time day night moment morning evening year fact place spot")
_REPORTS = table("rumor rumour story claim idea belief lie theory chance possibility feeling impression hope")


def cleft(question: ParsedQuestion) -> Iterator[Assumption]:
    """Reads "it was … who". Was it the gardener who moved the body? Someone moved the body."""
    focus = _cleft_focus(question)
    if focus and focus.relative:
        is_someone = focus.relative.link == "who" or (focus.is_someone and focus.noun not in nouns.ANIMALS)
        if text := fill_gap(focus.relative.clause, pronoun("someone" if is_someone else "something")):
            yield Assumption(Rank.CLAUSE, text)


def relative_clause(question: ParsedQuestion) -> Iterator[Assumption]:
    """Reads a relative clause. Is the woman who hired me lying? A woman hired me."""
    focus = _cleft_focus(question)
    for phrase in question.noun_phrases:
        relative = phrase.relative
        picks_out = phrase.is_specific or phrase.head.key in ("what", "whoever", "those")
        is_misplaced = relative and relative.link == "who" and phrase.noun in nouns.LIFELESS - nouns.PEOPLE
        if relative and picks_out and not is_misplaced and phrase is not focus and is_assertable(relative.clause):
            text = _statement(phrase, relative, question.main.past)
            if text:
                yield Assumption(Rank.CLAUSE, text)


def distant_relative(question: ParsedQuestion) -> Iterator[Assumption]:
    """Reads a "who" that stands far from its noun. Is the man still here who sold me the map? A man sold me the map."""
    main = question.main
    at = next((at for at, word in enumerate(main.words) if word.key == "who"), 0)
    if not at or at + 2 >= len(main.words) or main.verb in verbs.FACTIVE | verbs.NONFACTIVE | verbs.TELLING:
        return
    has_owner = any(phrase.relative and phrase.is_someone for phrase in main.noun_phrases)
    is_asked = key_at(main.words, at - 1) in fw.CONJUNCTIONS | fw.PREPOSITIONS
    if has_owner or is_asked or _cleft_focus(question):
        return
    people = [one for one in main.noun_phrases if one.is_definite and one.is_someone and one.head in main.words[:at]]
    clause = predicate(main.words[at + 1 :])
    if people and is_assertable(clause):
        yield Assumption(Rank.CLAUSE, fill_gap(clause, _anyone_like(people[-1])))


def _cleft_focus(question: ParsedQuestion) -> NounPhrase | None:
    main, focus = question.main, question.main.object
    if not (main.subject and main.subject.head.key == "it" and main.verb == "be" and focus and focus.relative):
        return None
    inner = focus.relative.clause
    # "Is it a beast that eats people?" asks what "it" is.
    is_cleft = focus.is_specific or (inner.past and focus.relative.link in ("who", "that"))
    if inner.subject is None:
        return focus if is_cleft else None
    # "Is it the key I lost?" asks which key this is.
    is_marked = focus.relative.link in ("that", "who", "whom") and focus.noun not in _CIRCUMSTANCES
    return focus if focus.is_specific and (is_marked or not focus.is_definite) else None


def _statement(phrase: NounPhrase, relative: Subclause, past: bool) -> str:
    clause, link = relative.clause, relative.link
    if link == "being":
        is_over = past or not clause.words[0].key.endswith("ing")
        return say(_anyone_like(phrase), "be", spell(clause.words), past=is_over)
    if link == "whose":
        return f"{as_object(phrase)}'s {spell(clause.words)}" if not phrase.plural else ""
    if clause.subject is None:
        return fill_gap(clause, phrase if link == "aside" else _anyone_like(phrase))
    if phrase.noun in _REPORTS or (clause.verb == "be" and not clause.rest):
        return ""
    if phrase.noun in _CIRCUMSTANCES:
        return spell(clause.words) + (" somewhere" if phrase.noun in ("place", "spot") else "")
    if link == "where":
        return f"{spell(clause.words)} {'on' if phrase.noun in nouns.PLACES_ON else 'in'} {as_object(phrase)}"
    # "Is this the key I lost?" does not assume that I lost this one.
    is_vague = phrase.noun in ("one", "thing", "what", "whoever") or any(w.key == "same" for w in phrase.modifiers)
    return fill_gap(clause, _anyone_like(phrase) if is_vague else phrase)


def _anyone_like(phrase: NounPhrase) -> NounPhrase:
    """Gives "a woman" for "the woman": to deny the statement is then to deny that anyone fits."""
    if phrase.noun in ("thing", "what"):
        return pronoun("something")
    if phrase.noun in ("one", "person", "whoever", "those"):
        link = phrase.relative.link if phrase.relative else ""
        return pronoun("something" if phrase.noun == "one" and link != "who" else "someone")
    if not phrase.is_definite:
        return phrase
    article = "some " if phrase.plural else ""
    return phrase._replace(words=(Word.plain(article + indefinite(phrase, qualities=True)),))
