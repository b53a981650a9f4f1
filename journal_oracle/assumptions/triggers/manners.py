"""Wording that asks how something is done, and takes for granted that it is."""

from journal_oracle.assumptions.english import function_words as fw
from journal_oracle.assumptions.english import modifiers, nouns, verbs
from journal_oracle.assumptions.english import word_classes as classes
from journal_oracle.assumptions.english.forms import dictionary
from journal_oracle.assumptions.grammar.syntax import Clause, NounPhrase, key_at, keys
from journal_oracle.assumptions.phrasing import (
    as_object,
    asserted,
    pronoun,
    restate,
    say,
    spell,
)
from journal_oracle.assumptions.triggers.acts import about_the_act

# With these, the manner is the whole point: nobody asks whether he "takes it" or it "goes".
_NEED_A_MANNER = ("be", "go", "take", "treat", "behave", "feel", "look", "seem", "get", "think", "do", "have", "live")
_CIRCUMSTANCES = ("as", "in", "at", "on", "during", "near", "for", "last", "from", "by", "through")
_NEED_A_PLACE = ("involve", "interest", "locate", "base", "mean", "intend", "know", "put", "place", "keep", "bear")
_INTENTIONS = ("deliberately", "intentionally", "purposely", "knowingly", "accidentally", "willingly")


@about_the_act
def manner(clause: Clause, subject: NounPhrase) -> str | None:
    """Reads a manner. Did the mayor resign willingly? The mayor resigned."""
    rest = clause.rest
    if clause.finite in ("would", "might", "should"):
        return None
    if clause.embedded or not subject.is_specific or any(phrase.relative for phrase in clause.phrases):
        return None
    if clause.verb in _NEED_A_MANNER and (not clause.object or clause.verb not in ("take", "do", "get")):
        return None
    if key_at(rest, 0) == "it" and clause.verb in ("make", "take"):
        return None
    if f"{clause.verb} {key_at(rest, 0)}" in verbs.TRYING or clause.says("again", "still"):
        return None
    if any(word.key in modifiers.MANNERS for word in clause.adverbs):
        # Before the verb, only a motive leaves the act itself certain: "Is he badly hurt?" does not.
        is_intent = clause.says(*_INTENTIONS)
        return restate(clause, subject, asserted(rest)) if is_intent else None
    for at in range(len(rest)):
        length = _manner_length(clause, at)
        if length and key_at(rest, at + length) in fw.PREPOSITIONS | {None, "enough"}:
            start = at - 1 if key_at(rest, at - 1) in ("very", "too", "so", "more", "quite") else at
            if clause.finite in ("can", "could"):  # "Can I leave quietly?" does not say that I can leave
                act = spell(clause.chain)
                return say(subject, "mean", "to", act, asserted(rest[:start])) if subject.is_someone else None
            return restate(clause, subject, asserted(rest[:start]))
    return None


@about_the_act
def means(clause: Clause, subject: NounPhrase) -> str | None:
    """Reads a means. Was the victim killed with a knife? The victim was killed."""
    if not clause.past or not subject.is_specific or clause.embedded or not clause.phrases:
        return None
    last = clause.phrases[-1]
    is_agent = clause.passive and last.preposition == "by" and clause.verb not in verbs.DONE_BY_ANY
    is_agent &= last.head.key not in fw.INDEFINITE_PRONOUNS
    is_means = last.preposition in ("by", "with") and last.noun in nouns.MEANS and not last.is_specific
    is_cause = clause.verb == "die" and last.preposition in ("of", "from")
    if keys(clause.rest[: -len(last.words)][-2:]) == "because of":
        return restate(clause, subject, asserted(clause.rest[: -len(last.words) - 2]))
    if not (is_agent or is_means or is_cause) or clause.verb == "be" or clause.rest[-1] is not last.words[-1]:
        return None
    rest = asserted(clause.rest[: -len(last.words) - 1])
    if is_agent and last.is_someone and not is_means and last.noun not in nouns.ANIMALS:
        return say(pronoun("someone"), clause.verb, as_object(subject), rest, past=True)
    return restate(clause, subject, rest)


@about_the_act
def circumstance(clause: Clause, subject: NounPhrase) -> str | None:
    """Reads as what, where or when a thing was done. Was she hired as a cook? She was hired."""
    is_done = clause.past or clause.finite == "have"
    is_event = (clause.passive and clause.verb not in verbs.DONE_BY_ANY) or clause.verb in ("die", "arrive", "escape")
    is_by_somebody = clause.passive and key_at(clause.rest, 0) == "by"
    opens_circumstance = key_at(clause.rest, 0) in _CIRCUMSTANCES and len(clause.rest) > 1 and not is_by_somebody
    if is_done and is_event and subject.is_specific and (opens_circumstance or keys(clause.rest) in ("here", "there")):
        return None if clause.embedded or clause.verb in _NEED_A_PLACE else restate(clause, subject, "")
    return None


@about_the_act
def severity(clause: Clause, subject: NounPhrase) -> str | None:
    """Reads how badly. Was she mortally wounded? She was wounded."""
    is_harm = clause.passive and clause.verb in ("wound", "hurt", "injure", "damage", "burn")
    is_graded = clause.says("mortally", "fatally", "badly", "seriously", "severely", "gravely")
    return restate(clause, subject, "") if is_harm and is_graded and subject.is_specific else None


def _manner_length(clause: Clause, at: int) -> int:
    word = clause.rest[at]
    if any(word is phrase.head and (phrase.determiner or phrase.owner) for phrase in clause.phrases):
        return 0  # "the old well"
    if word.key.endswith("ly") and classes.is_adverb(word.key):
        return 0 if word.key in fw.ADVERBS | modifiers.DEGREES else 1
    if word.key == "well" and key_at(clause.rest, at - 1) == "as":
        return 0
    # In "leaves me alone" and "stays late" the last word is no manner.
    if word.key in modifiers.MANNERS and clause.verb not in ("leave", "let", "stay", "keep", "remain"):
        return 1
    for length in (3, 2) if word.key in fw.PREPOSITIONS else ():
        if keys(clause.rest[at : at + length]) in modifiers.MANNER_PHRASES:
            return length
    return 0


@about_the_act
def comparative(clause: Clause, subject: NounPhrase) -> str | None:
    """Reads a comparison. Does the hound run faster than the stag? The hound runs."""
    rest = clause.rest
    if clause.verb in _NEED_A_MANNER or clause.verb in ("become", "grow", "cost", "weigh", "sound", "know"):
        return None
    for at, word in enumerate(rest):
        following = key_at(rest, at + 1) or ""
        is_more = word.key in ("more", "less") and classes.is_adverb(following)
        is_as = word.key == "as" and key_at(rest, at + 2) == "as" and following not in ("well", "soon", "much")
        is_er = word.key in dictionary().comparatives and following == "than"
        if (is_more or is_as or is_er) and subject.is_specific and not clause.embedded:
            return restate(clause, subject, asserted(rest[:at]))
    return None
