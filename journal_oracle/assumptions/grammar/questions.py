"""Reading a whole question: what leads up to it, its main clause, and the clauses around that."""

from journal_oracle.assumptions.english import function_words as fw
from journal_oracle.assumptions.english import nouns
from journal_oracle.assumptions.english.forms import Form, lemma
from journal_oracle.assumptions.grammar import clauses, markup, names
from journal_oracle.assumptions.grammar.main_clauses import main_clause
from journal_oracle.assumptions.grammar.syntax import (
    Clause,
    ParsedQuestion,
    Subclause,
    Words,
    key_at,
    keys,
)
from journal_oracle.assumptions.grammar.words import is_english, read_words

_MOST_WORDS = 60
_LINKS = fw.ASSUMING_LINKS | fw.SUPPOSING_LINKS
_GERUND_LINKS = ("before", "after", "while", "whilst", "when", "since", "despite", "without")
_LINK_STARTS = {link.split()[0] for link in (*_LINKS, *_GERUND_LINKS)}
_CLEFT_OPENERS = (fw.PREPOSITIONS - {"like", "as", "worth"}) | {
    "because",
    "here",
    "there",
    "yesterday",
    "when",
}


def parse(text: str, campaign_names: frozenset[str]) -> ParsedQuestion | None:
    """Reads the question that ends the text; None if it is not English, or too long to be one sentence."""
    sentences = markup.sentences(text)
    if not sentences or len(sentences[-1]) > _MOST_WORDS:
        return None
    index = names.campaign_names(campaign_names)
    if linked := markup.linked_names(text):
        index = names.index_names(linked, index)
    words = read_words(sentences[-1], index)
    if not is_english(words):
        return None
    lead, words = _split_lead(words)
    words, asides = _split_asides(words)
    words, clefts = _split_cleft(words)
    words, adjuncts = _split_adjuncts(words)
    adjuncts = clefts + adjuncts
    if key_at(lead, 0) == "had" and (supposed := clauses.inverted(lead)):
        adjuncts, lead = (Subclause("if", supposed), *adjuncts), ()
    if _link_length(lead, 0):
        _, leading = _split_adjuncts(lead)
        # In front, a reason is given. Only behind is it what is asked.
        leading = tuple(each._replace(link="as") if each.link == "because" else each for each in leading)
        adjuncts = leading + adjuncts
        asides += () if leading else (clauses.loose(lead),)
    return ParsedQuestion(main_clause(words), adjuncts, asides)


def _told(words: Words) -> Clause:
    return clauses.statement(words) or clauses.loose(words)


def _split_lead(words: Words) -> tuple[Words, Words]:
    """Sets apart what comes before the question proper: "If I bow, ...", "I knock, ..."."""
    commas = [at for at, word in enumerate(words[:-1]) if word.key == ","]
    is_supposing = words[0].key == "had" and any(words[at + 1].key in fw.MODALS for at in commas)
    if words[0].key in fw.AUXILIARIES and not is_supposing:
        return (), words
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
    """Sets apart a second question: "..., or does he stay"."""
    for at in range(2, len(words) - 1):
        if words[at].key not in ("and", "or", "but"):
            continue
        first = words[: at - 1] if words[at - 1].key == "," else words[:at]
        if words[at + 1].key in fw.AUXILIARIES and (second := clauses.inverted(words[at + 1 :])):
            return first, (second,)
    return words, ()


def _split_cleft(words: Words) -> tuple[Words, tuple[Subclause, ...]]:
    """Sets apart the end of "Was it in the library that he died?"."""
    focus = key_at(words, 2)
    if keys(words[:2]) in ("is it", "was it") and focus in _CLEFT_OPENERS:
        for at in range(3, len(words) - 1):
            if words[at].key == "that" and (clause := clauses.statement(words[at + 1 :])):
                return words[:at], (Subclause("that", clause),)
    return words, ()


def _link_length(words: Words, at: int) -> int:
    if key_at(words, at) not in _LINK_STARTS:
        return 0
    fitting = (n for n in (4, 3, 2, 1) if at + n < len(words) and keys(words[at : at + n]) in _LINKS)
    return next(fitting, 1 if key_at(words, at) in _GERUND_LINKS and at + 1 < len(words) else 0)


def _split_adjuncts(words: Words) -> tuple[Words, tuple[Subclause, ...]]:
    """Takes clauses such as "before the train explodes" off the end, last first."""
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
