"""The values that the grammar makes of a question."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from journal_oracle.assumptions.english import function_words as fw
from journal_oracle.assumptions.english.word_classes import is_person, singular


class Word(NamedTuple):
    text: str
    key: str  # lower case; empty for a name, so that "Will" and "Hope" match no table

    @classmethod
    def plain(cls, text: str) -> Word:
        return cls(text, text.lower())

    @property
    def is_name(self) -> bool:
        return not self.key


Words = tuple[Word, ...]


def key_at(words: Words, index: int) -> str | None:
    return words[index].key if 0 <= index < len(words) else None


def keys(words: Words) -> str:
    """Returns the words as tables spell a phrase."""
    return " ".join([word.key or "NAME" for word in words])


class NounPhrase(NamedTuple):
    """Such as "the old king's crown", "her" or "Sam"."""

    words: Words  # with its owner and its "of" phrase, without its relative clause
    head: Word
    determiner: str = ""
    modifiers: Words = ()
    plural: bool = False
    owner: NounPhrase | None = None
    of: NounPhrase | None = None
    relative: Subclause | None = None
    preposition: str = ""
    idiomatic: bool = False
    joined: bool = False  # `words` go on to a second phrase, as in "the king and the queen"

    @property
    def noun(self) -> str:
        return singular(self.head.key)

    @property
    def is_pronoun(self) -> bool:
        return self.head.key in fw.PERSONAL_PRONOUNS

    @property
    def is_definite(self) -> bool:
        """Whether it is "the X" or "that X", for a noun X that is meant literally."""
        pointed_at = self.determiner == "the" or self.determiner in fw.DEMONSTRATIVES
        return pointed_at and not self.idiomatic and not self.head.is_name

    @property
    def is_specific(self) -> bool:
        """Whether the player has a particular one in mind, so that we may speak of it."""
        if self.head.is_name:
            return self.determiner not in fw.QUANTIFIERS and self.determiner not in ("a", "an")
        if self.owner:
            return self.owner.is_specific and not self.idiomatic
        return self.is_definite or self.is_pronoun

    @property
    def is_someone(self) -> bool:
        if self.is_pronoun:
            return self.head.key != "it"
        return self.head.is_name or is_person(self.noun)

    def parts(self) -> Iterator[NounPhrase]:
        """Yields this phrase and all those within it."""
        yield self
        for part in (self.owner, self.of):
            if part:
                yield from part.parts()


@dataclass(frozen=True)
class Clause:
    """In "Has Sam still been hiding the gun?" `finite` is "have", `chain` "been hiding" and `verb` "hide"."""

    words: Words
    subject: NounPhrase | None = None
    finite: str = ""  # the verb that carries the tense; never the "do" of a question
    past: bool = False
    adverbs: Words = ()
    chain: Words = ()
    verb: str = ""
    passive: bool = False
    rest: Words = ()  # all that follows the verb
    phrases: tuple[NounPhrase, ...] = ()  # those of `rest`, outside `embedded`
    embedded: Subclause | None = None

    @cached_property
    def object(self) -> NounPhrase | None:
        """The phrase straight after the verb, or after the verb and its particle."""
        if not self.phrases:
            return None
        first = self.phrases[0]
        start = 1 if key_at(self.rest, 0) in ("up", "down", "out", "off", "back", "away", "over") else 0
        return first if self.rest[start : start + 1] == first.words[:1] else None

    def after(self, *prepositions: str) -> NounPhrase | None:
        return next((phrase for phrase in self.phrases if phrase.preposition in prepositions), None)

    def says(self, *words: str) -> bool:
        """Whether one of the words stands in this clause's own predicate."""
        return not self._own_keys.isdisjoint(words)

    @cached_property
    def _own_keys(self) -> set[str]:
        own = len(self.rest) - (len(self.embedded.words) if self.embedded else 0)
        return {word.key for word in self.adverbs + self.rest[:own]}

    @cached_property
    def negated(self) -> bool:
        return any(word.key in ("not", "never") for word in self.adverbs)

    def clauses(self) -> Iterator[Clause]:
        """Yields this clause and all those within it."""
        yield self
        for inner in (*(phrase.relative for phrase in self.noun_phrases), self.embedded):
            if inner:
                yield from inner.clause.clauses()

    @cached_property
    def noun_phrases(self) -> list[NounPhrase]:
        """The phrases of this clause alone, with their owners and "of" phrases."""
        return [part for phrase in (self.subject, *self.phrases) if phrase for part in phrase.parts()]


class Subclause(NamedTuple):
    link: str  # "before", "who", "that"; empty where "that" is left out
    clause: Clause
    governor: str = ""  # the verb or adjective that an embedded clause completes

    @property
    def words(self) -> Words:
        return self.clause.words


@dataclass(frozen=True)
class ParsedQuestion:
    main: Clause
    adjuncts: tuple[Subclause, ...] = ()
    asides: tuple[Clause, ...] = ()  # further parts of the question, of which only the nouns count

    @cached_property
    def clauses(self) -> list[Clause]:
        tops = (self.main, *(adjunct.clause for adjunct in self.adjuncts), *self.asides)
        return [clause for top in tops for clause in top.clauses()]

    @cached_property
    def noun_phrases(self) -> list[NounPhrase]:
        return [phrase for clause in self.clauses for phrase in clause.noun_phrases]
