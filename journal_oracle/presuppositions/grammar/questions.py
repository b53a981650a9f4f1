"""Reading a whole question: its main clause, the clauses around it, and terse fragments."""

from collections import ChainMap
from dataclasses import replace

from journal_oracle.presuppositions.english import function_words as fw
from journal_oracle.presuppositions.english import modifiers, nouns
from journal_oracle.presuppositions.english import word_classes as classes
from journal_oracle.presuppositions.english.forms import Form, lemma
from journal_oracle.presuppositions.grammar import clauses, markup, names, subjects
from journal_oracle.presuppositions.grammar.noun_phrases import noun_phrase
from journal_oracle.presuppositions.grammar.syntax import (
    Clause,
    Question,
    Subclause,
    Word,
    Words,
    key_at,
    keys,
)
from journal_oracle.presuppositions.grammar.words import is_english, read_words

_MOST_WORDS = 60
_LINKS = fw.ASSUMING_LINKS | fw.SUPPOSING_LINKS
_GERUND_LINKS = ("before", "after", "while", "whilst", "when", "since", "despite", "without")
_ARRIVING = ("appear", "arrive", "come", "approach", "show", "happen", "attack", "occur", "await", "follow")


def parse(text: str, campaign_names: frozenset[str]) -> Question | None:
    """Read the question that ends the text; None if it is not English, or too long to be one sentence."""
    sentences = markup.sentences(text)[-2:]
    if not sentences or len(sentences[-1]) > _MOST_WORDS:
        return None
    index = ChainMap(names.index_names(markup.linked_names(text)), names.campaign_names(campaign_names))
    *before, words = (read_words(tokens, index) for tokens in sentences if len(tokens) <= _MOST_WORDS)
    if not is_english(words):
        return None
    lead, words = _split_lead(words)
    words, asides = _split_asides(words)
    words, adjuncts = _split_adjuncts(words)
    if _link_length(lead, 0):
        _, leading = _split_adjuncts(lead)
        adjuncts = leading + adjuncts
        asides += () if leading else (clauses.loose(lead),)
    elif lead:
        before = [lead]
    narration = _told(before[0]) if before and is_english(before[0]) else None
    return Question(_main_clause(words), adjuncts, asides, narration)


def _told(words: Words) -> Clause:
    return clauses.statement(words) or clauses.loose(words)


def _split_lead(words: Words) -> tuple[Words, Words]:
    """Set apart what comes before the question proper: "If I bow, ...", "I knock, ..."."""
    if words[0].key in fw.AUXILIARIES:
        return (), words
    commas = [at for at, word in enumerate(words[:-1]) if word.key == ","]
    for at in commas:
        start = at + 2 if words[at + 1].key in fw.CONJUNCTIONS else at + 1
        if key_at(words, start) in fw.AUXILIARIES:
            return words[:at], words[start:]
    if commas and (_link_length(words, 0) or words[0].key in ("i", "we")):
        return words[: commas[-1]], words[commas[-1] + 1 :]
    if _link_length(words, 0) or words[0].key in ("i", "we"):
        for at in range(len(words) - 2, 1, -1):
            opens_subject = words[at + 1].key in fw.DETERMINERS | fw.PRONOUNS | {"there", ""}
            if words[at].key in fw.AUXILIARIES and opens_subject and clauses.inverted(words[at:]):
                return words[:at], words[at:]
    return (), words


def _split_asides(words: Words) -> tuple[Words, tuple[Clause, ...]]:
    """Set apart a second question: "..., or does he stay"."""
    for at in range(2, len(words) - 1):
        if words[at].key not in ("and", "or", "but"):
            continue
        first = words[: at - 1] if words[at - 1].key == "," else words[:at]
        if words[at + 1].key in fw.AUXILIARIES and (second := clauses.inverted(words[at + 1 :])):
            return first, (second,)
    return words, ()


def _link_length(words: Words, at: int) -> int:
    fitting = (n for n in (4, 3, 2, 1) if at + n < len(words) and keys(words[at : at + n]) in _LINKS)
    return next(fitting, 1 if key_at(words, at) in _GERUND_LINKS and at + 1 < len(words) else 0)


def _split_adjuncts(words: Words) -> tuple[Words, tuple[Subclause, ...]]:
    """Take clauses such as "before the train explodes" off the end, last first."""
    links, at = [], 0
    while at < len(words):
        length = _link_length(words, at)
        if length:
            links.append((at, at + length))
        at += length or 1
    adjuncts: list[Subclause] = []
    for start, end in reversed(links):
        link, body = keys(words[start:end]), words[end:]
        compares = link.startswith("as") and any(word.key in ("as", "same") for word in words[:start])
        if body and not compares and (clause := _adjunct_clause(link, body)):
            adjuncts.insert(0, Subclause(link, clause))
            words = words[: start - 1] if key_at(words, start - 1) == "," else words[:start]
    return words, tuple(adjuncts)


def _adjunct_clause(link: str, body: Words) -> Clause | None:
    first = body[0].key
    if link in _GERUND_LINKS and lemma(first, Form.ING) and first not in nouns.DEADLINES | {"evening"}:
        return clauses.predicate(body)
    if link in fw.SUPPOSING_LINKS:
        return _told(body)
    return clauses.statement(body) if link in _LINKS else None


def _main_clause(words: Words) -> Clause:
    if not words:
        return Clause(words)
    if words[0].key in fw.AUXILIARIES:
        clause = clauses.inverted(words)
        return _with_article(clause) if clause else clauses.loose(words)
    return _fragment(words) or clauses.loose(words)


def _fragment(words: Words) -> Clause | None:
    """Read a question with no auxiliary in front: "He buys it?", "Bridge still up?", "Any other exits?"."""
    if words[0].key in fw.WH_WORDS:
        return None
    told = clauses.statement(words)
    subject = told.subject if told else None
    if told and subject and (told.rest or not told.past or not _describes_state(told)):
        is_bare = subject.head.key not in fw.FUNCTION_WORDS and not (
            subject.determiner or subject.is_specific
        )
        if not is_bare or told.says("still", "again"):
            return _with_article(told, sure=True)
        if told.verb not in _ARRIVING and (
            told.object or told.finite == "be" or classes.is_common_verb(told.verb)
        ):
            return _with_article(told)
    length = subjects.subject_length(words, subjects.predicate_score)
    if not length:
        return None
    phrase = noun_phrase(words[:length], eager=True)
    if phrase is None:
        return None
    be = Word.plain("are" if phrase.plural else "is")
    clause = clauses.with_subject(words, words[:length], (be, *words[length:]))
    first = words[subjects.after_adverbs(words, length)].key
    if clause.says("still", "again") or _is_state(first, key_at(words, length + 1)):
        return _with_article(clause, sure=True)
    return clause if phrase.head.key in fw.PRONOUNS or phrase.head.is_name else None


def _describes_state(told: Clause) -> bool:
    """In "Door locked?" the door locked nothing."""
    return bool(lemma(told.words[-1].key, Form.PARTICIPLE))


def _is_state(key: str, following: str | None) -> bool:
    if key in modifiers.PRESENCE or key.endswith("ing") or (following and classes.is_noun(following)):
        return False
    if key in modifiers.PREDICATES:
        return True
    return (classes.is_adjective(key) or classes.is_participle(key)) and not classes.is_surely_noun(key)


def _with_article(clause: Clause, *, sure: bool = False) -> Clause:
    """Supply what a hurried player leaves out: the "the" of "is door locked", the capital of "does mara run".

    A bare plural or mass noun needs no article, so it gets one only if we are `sure` that one was meant.
    """
    subject = clause.subject
    if subject is None or subject.determiner or subject.owner or subject.head.is_name:
        return clause
    first, head = subject.words[0].key, subject.head.key
    if first in fw.FUNCTION_WORDS or classes.is_number(first) or first == "other":
        return clause
    if len(subject.words) == 1 and head.isalpha() and not classes.is_known(head) and not subject.plural:
        name = Word(head.capitalize(), "")
        return replace(clause, subject=replace(subject, words=(name,), head=name))
    is_countable = head in nouns.PEOPLE | nouns.THINGS | nouns.PARTS and not classes.is_mass(head)
    if not classes.is_surely_noun(head) or not (sure or (is_countable and not subject.plural)):
        return clause
    return replace(
        clause, subject=replace(subject, words=(Word.plain("the"), *subject.words), determiner="the")
    )
