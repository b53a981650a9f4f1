"""What a verb needs in order to happen at all."""

from collections.abc import Iterator
from dataclasses import dataclass

from journal_oracle.assumptions.english import function_words as fw
from journal_oracle.assumptions.english import modifiers, nouns, table, verbs
from journal_oracle.assumptions.english import preconditions as tables
from journal_oracle.assumptions.english.forms import Form, inflect, lemma
from journal_oracle.assumptions.grammar.clauses import predicate
from journal_oracle.assumptions.grammar.syntax import Clause, NounPhrase, ParsedQuestion, key_at, keys
from journal_oracle.assumptions.phrasing import as_object, as_subject, say
from journal_oracle.assumptions.triggers.assumption import Assumption, Rank

_STATES_OF_THE_LIVING = table("""
    dead okay ok alright hostile friendly lost poisoned infected mad angry upset suspicious willing ready
""")
_STATES_THAT_GO_ON = table("mad angry upset loyal guilty hostile friendly willing ready")  # "mad at me"
_PAPERS = ("letter", "note", "file", "scroll", "envelope", "email")
_PHYSICAL = ("start", "break", "last", "land", "go out", "go off", "take off", "blow up", "explode", "hit", "miss")
_LEADING_TO_A_VERB = verbs.TRYING | {"try to", "be able", "go to"}
# What may follow without changing the sense of the verb.
_AFTER_A_TARGET = fw.PREPOSITIONS | fw.ADVERBS | fw.CONJUNCTIONS | modifiers.MANNERS
_AFTER_A_VERB = (
    fw.ADVERBS
    | modifiers.MANNERS
    | modifiers.MANNER_PHRASES
    | {"before", "after", "about", "during", *(f"by {time}" for time in nouns.DEADLINES)}
)


@dataclass(frozen=True)
class _Slot:
    """A phrase as a statement's template uses it: `{doer}`, or `{doer:be}` with a verb."""

    phrase: NounPhrase
    past: bool
    opens_statement: bool

    def __format__(self, verb: str) -> str:
        if verb:
            return say(self.phrase, verb, past=self.past)
        return as_subject(self.phrase) if self.opens_statement else as_object(self.phrase)


def verb_precondition(question: ParsedQuestion) -> Iterator[Assumption]:
    """Finds what a verb needs. Can Wren fix the generator? The generator is broken."""
    main, doer = question.main, question.main.subject
    if not doer or main.embedded or main.negated or main.says("still"):
        return
    if main.finite in fw.MODALS and key_at(main.chain, 0) == "have":
        return  # "would have": the moment is gone, and may never have been
    if main.passive:
        # "Is the door opened?" may mean that it stands open; "Am I being followed?" can only be an act.
        template = tables.WITH_A_PERSON.get(main.verb, "") if doer.is_someone and doer.is_specific else ""
        if template and "{doer" not in template and main.chain[0].key in ("being", "be"):
            yield _filled(template, doer, doer, main.past)
        return
    act = main
    if f"{main.verb} {key_at(main.rest, 0)}" in _LEADING_TO_A_VERB:
        start = 2 if main.verb == "be" else 1
        if lemma(key_at(main.rest, start) or "", Form.BASE, Form.ING):
            act = predicate(main.rest[start:])
    target, template = _with_target(act)
    if "on the way" in template and not (doer.is_someone or doer.noun in nouns.VEHICLES):
        return  # "Does the ladder reach the roof?"
    # In "escapes before the train explodes", the clause already says what the trouble is.
    is_told = main.says("again") or any(adjunct.link in fw.ASSUMING_LINKS for adjunct in question.adjuncts)
    if not template and not is_told:
        target, template = None, _without_target(act, doer)
    # "Is he leaving?" may find him half gone.
    in_progress = main.finite == "be" and act is main and act.verb not in ("lie", "tell", "bluff")
    if template and not in_progress and ("{doer" not in template or doer.is_specific):
        yield _filled(template, doer, target or doer, main.past or (main.finite == "have" and bool(main.chain)))


def impersonal_precondition(question: ParsedQuestion) -> Iterator[Assumption]:
    """Finds what an event needs. Does it take long to repair the drive? The drive is broken."""
    main = question.main
    if main.embedded or (main.subject and main.subject.head.key not in ("it", "there")):
        return
    for at, word in enumerate(main.rest):
        if word.key == "to" and lemma(key_at(main.rest, at + 1) or "", Form.BASE):
            target, template = _with_target(predicate(main.rest[at + 1 :]))
            if target and template and "{doer" not in template:
                yield _filled(template, target, target, main.past)
            return


def state_precondition(question: ParsedQuestion) -> Iterator[Assumption]:
    """Finds what a state needs. Is the door locked? The door has some kind of lock."""
    main, subject = question.main, question.main.subject
    if not subject or not subject.is_specific or main.finite != "be" or main.says("still", "again"):
        return
    words = main.chain + main.rest
    state = keys(words[:1] if key_at(words, 0) in _STATES_THAT_GO_ON else words)
    is_situation = subject.noun in nouns.EMPTY or (subject.head.key == "it" and state in modifiers.AMBIENT)
    # A dead battery was never alive, and an empty room is no container.
    is_figurative = not subject.is_someone and (
        state in _STATES_OF_THE_LIVING or (state in ("empty", "full") and subject.noun in nouns.PLACES)
    )
    if state in tables.FOR_A_STATE and not is_situation and not is_figurative:
        yield _filled(tables.FOR_A_STATE[state], subject, subject, main.past)


def deadline(question: ParsedQuestion) -> Iterator[Assumption]:
    """Reads a deadline. Do we arrive by nightfall? Nightfall is some time away."""
    words = () if question.main.past else question.main.words
    for at, word in enumerate(words):
        if word.key in nouns.DEADLINES and key_at(words, at - 1) in ("before", "by", "until", "till"):
            yield Assumption(Rank.PRECONDITION, f"{word.text} is some time away")


def _with_target(act: Clause) -> tuple[NounPhrase | None, str]:
    """Looks up "wake the guard", "wake up the guard", "wake him up" and "sneak past the guard"."""
    target = act.phrases[0] if act.phrases else None
    if not target or not target.is_specific or target.words[0] not in act.rest:
        return None, ""
    start = act.rest.index(target.words[0])
    after = act.rest[start + len(target.words) :]
    is_vague = target.head.key == "it" and act.verb in verbs.VAGUE_WITH_IT - {"find"}
    is_vague |= act.verb == "treat" and act.says("like", "as", *modifiers.MANNERS)
    if act.verb in ("heal", "bandage") and target.owner:
        return target, "{target:be} hurt"
    if is_vague or target.noun in (nouns.INTANGIBLE if target.owner else nouns.EMPTY):  # "his chest", "the chest"
        return None, ""
    plain = f"{act.verb} {keys(act.rest[:start])}".strip()
    listed = tables.WITH_A_PERSON if _is_alive(target, act.verb) else tables.WITH_A_THING
    following = key_at(after, 0)
    spellings = [f"{plain} {following}"]
    # "Finds the door locked", "leaves the key behind" and "sees him run" are other verbs.
    if following is None or following in _AFTER_A_TARGET:
        spellings += [] if following in ("up", "out", "off", "down", "behind", "over", "alone") else [plain]
    template = next((t[verb] for verb in spellings for t in (listed, tables.WITH_ANY_TARGET) if verb in t), "")
    if not template and plain in spellings and plain in verbs.UNDOING:
        template = f"{{target:be}} {inflect(plain.removeprefix('un'), Form.PARTICIPLE)}"
    return target, template if _suits(template, target) else ""


def _is_alive(phrase: NounPhrase, verb: str) -> bool:
    return phrase.is_someone or (verb in verbs.OF_THE_LIVING and phrase.noun not in nouns.LIFELESS)


def _suits(template: str, target: NounPhrase) -> bool:
    """Whether the template suits the target.

    Some verbs mean something else with some nouns: "leave the key", "break the curse", "reach him".
    """
    if template.endswith(("{within} {target}", "to {target}", "to {target} before", "outside {target}")):
        is_place = target.noun in nouns.PLACES or (target.head.is_name and "{within}" not in template)
        return is_place or ("way to" in template and not target.is_someone and not target.is_pronoun)
    if template.endswith("on offer"):
        return not target.owner and target.noun != "offer"
    if template.endswith("near {doer}"):
        return target.noun not in nouns.ABSTRACT
    if template.endswith("a hold on {doer}"):
        return target.noun not in nouns.EVENTS
    if template.endswith("engaged"):
        return target.noun in ("lock", "padlock")
    if template.endswith("in force"):
        return target.noun in nouns.IDEAS
    if template.endswith(("begun", "part in {target}")):
        return target.noun in nouns.EVENTS
    if template.endswith("under way"):
        return target.noun in nouns.EVENTS or target.noun in nouns.VEHICLES
    if template.endswith("heard {target}"):
        return target.noun in nouns.IDEAS
    if template.endswith("about to leave"):
        return target.noun in nouns.VEHICLES
    if template.endswith("in other hands"):
        return target.noun in nouns.PLACES
    if template == "{target:be} off" and target.noun in nouns.EVENTS | nouns.MASS:
        return False
    if template.endswith("holding {target}"):
        return not target.is_someone and target.noun not in nouns.ABSTRACT
    is_abstract = target.noun in nouns.ABSTRACT or (template.endswith("shut") and target.noun in _PAPERS)
    return not (is_abstract and template.endswith(("piece", "off", "shut", "open", "broken", "reach", "held", "sale")))


def _without_target(act: Clause, doer: NounPhrase) -> str:
    listed = tables.FOR_A_PERSON if _is_alive(doer, act.verb) else tables.FOR_A_THING
    if doer.noun in nouns.EMPTY or (doer.head.key == "it" and act.verb in modifiers.AMBIENT | {"stop", "start"}):
        return ""
    for length in (2, 1, 0):
        verb = f"{act.verb} {keys(act.rest[:length])}".strip()
        following = key_at(act.rest, length)
        ends_there = following is None or following in _AFTER_A_VERB or keys(act.rest[length:][:2]) in _AFTER_A_VERB
        if ends_there and doer.noun in nouns.VEHICLES and verb in tables.FOR_A_VEHICLE:
            return tables.FOR_A_VEHICLE[verb]
        if verb in listed and ends_there and not (verb == "live" and following):
            return listed[verb] if _can_do(doer, verb, listed[verb]) else ""
    return ""


def _can_do(doer: NounPhrase, verb: str, template: str) -> bool:
    """Whether the template suits the doer.

    Some verbs mean something else with some doers: "the storm breaks", "the cart stops".
    """
    if template.endswith("begun"):
        return doer.noun not in nouns.VEHICLES and doer.noun not in nouns.THINGS
    if template.endswith("a while"):
        return doer.noun in ("fog", "mist", "smoke", "haze", "cloud", "dust")
    if template.endswith("lit") and doer.noun in ("fire", "blaze"):
        return True
    return doer.noun not in nouns.ABSTRACT or verb not in _PHYSICAL


def _filled(template: str, doer: NounPhrase, target: NounPhrase, past: bool) -> Assumption:
    text = template.format(
        within="on" if target.noun in nouns.PLACES_ON else "in",
        doer=_Slot(doer, past, template.startswith("{doer")),
        target=_Slot(target, past, template.startswith("{target")),
    )
    return Assumption(Rank.PRECONDITION, text)
