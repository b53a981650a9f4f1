"""A directive and its reply as the book shows them: in words, and with as much room as they deserve."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from journal_oracle.campaign.campaign import Campaign
from journal_oracle.dice.errors import RuleError
from journal_oracle.frontends.book.entries import entry_in_words
from journal_oracle.frontends.book.old_remarks import start_of_prose
from journal_oracle.journal.directive import QUESTION, Directive
from journal_oracle.journal.inert import unescaped
from journal_oracle.journal.names import capitalised, listed
from journal_oracle.journal.note import CLOCK
from journal_oracle.journal.prompts import Prompt, PromptList
from journal_oracle.journal.replies import END_MARK, LAST_PROMPT, LEAD, ReplyKind
from journal_oracle.play.question_options import SCENE, read_question, read_scene
from journal_oracle.play.questions_asked import Finding, findings
from journal_oracle.play.recalling import UNTRUE
from journal_oracle.play.registry import registry_of
from journal_oracle.play.rereading import TAG
from journal_oracle.play.rerolling import rolled_directives
from journal_oracle.play.saved_answers import CANNOT_ACT
from journal_oracle.play.saved_dice import Handful, plain_words, read_dice
from journal_oracle.play.stated_odds import Likelihood
from journal_oracle.play.verb import Outcome, Tone, Verb, Weight
from journal_oracle.play.words import split_note
from journal_oracle.sheets.display import is_only_pips

_SHEET = "sheet"
_SHORTHAND = [
    (re.compile(pattern, re.IGNORECASE), words)
    for pattern, words in (
        (r"\bvs\b\.?", "against"),
        (r" adv\b", ", with advantage"),
        (r" dis\b", ", with disadvantage"),
        (r"(?<=[^\W\d]) x ?(\d\w*)(?: unique)?", r", \1 times"),
        (r" ?\\?\| ?(?![^[]*\]\])", ", "),
        (f'{TAG.pattern}|"', ""),
        (r"\*", r"\\*"),  # In `2d6*2*3` a star is not emphasis.
    )
]
# What format 1 wrote into answers, and is now said only in a terminal.
_ADVICE = re.compile(r' Add "disable" to take one away\.|:? "!stabilize" or "!succumb"(?: comes next\.)?')


@dataclass(frozen=True)
class Play:
    """`words`, `aside`, `headline`, `remarks`, `entries` and the findings are inline Markdown."""

    directive: Directive
    rolled: Directive  # Whose dice these are: for `!reroll`, the roll above.
    weight: Weight
    tone: Tone
    source: str
    label: str  # Who acts, or else what kind of thing it is.
    words: str
    aside: str  # The player's own note, or their question.
    likelihood: Likelihood | None
    headline: str
    dice: Sequence[Handful | str]
    remarks: Sequence[str]
    entries: Sequence[str]
    findings: Sequence[Finding]
    is_pending: bool

    @property
    def truths(self) -> list[str]:
        """What the player wrote in a wrong question's list, and ticked."""
        return [words for finding in self.findings if finding.ticked for words in finding.own]

    @property
    def doubted(self) -> list[Finding]:
        """The lines that may be untrue. Once the player has said what is true, only those that they touched."""
        if self.truths:
            return [each for each in self.findings if (each.ours and not each.only_asks if each.ticked else each.own)]
        return [each for each in self.findings if each.ticked or each.own or each.ours != LAST_PROMPT]

    @property
    def phrases(self) -> list[str]:
        listed = [words for finding in self.findings for words in (finding.ours, *finding.own)]
        return [self.words, self.aside, self.headline, *self.remarks, *self.entries, *listed]


def read_plays(directives: Sequence[Directive], lists: dict[int, PromptList], campaign: Campaign) -> Iterator[Play]:
    registry = registry_of(campaign)
    for directive, rolled in zip(directives, rolled_directives(directives, registry), strict=True):
        answer, reply, verb = directive.answer, directive.reply, registry.find(rolled.verb)
        headline = reply.headline if reply and reply.kind is not ReplyKind.NOTICE else ""
        outcome = registry.outcome_of(rolled.verb, headline)
        prompts = _prompts(lists[directive.start], directives) if directive.start in lists else []
        label, words, aside, likelihood = _asked(directive, campaign)
        remarks = _remarks(directive)
        entries = answer.entries if answer else ()
        told = (entry_in_words(entry, directive.verb, campaign, headline, remarks) for entry in entries)
        play = Play(
            directive,
            rolled,
            _weight(directive, verb, outcome),
            outcome.tone,
            written(directive, directive.start, directive.end_with_reply),
            label,
            words,
            aside,
            likelihood,
            headline,
            read_dice(answer.dice, verb, rolled.words, campaign) if answer and answer.dice else [],
            remarks,
            list(filter(None, told)),
            findings(aside, prompts, rolled.words_before, campaign),
            directive.is_pending,
        )
        if answer and directive.verb == _SHEET:
            play = _without_fields(play, campaign)
        yield _as_bookkeeping(play, verb) if play.weight == "small" else play


def written(directive: Directive, start: int, end: int) -> str:
    """Returns a stretch of a directive or its reply, on one line."""
    return " ".join(directive.passage.between(start, end).split())


def _prompts(found: PromptList, directives: Sequence[Directive]) -> list[Prompt]:
    """Returns a list's prompts, less any directives that were typed into it. Those are plays of their own."""
    inside = (each for each in directives if found.start <= each.start < found.end)
    sources = [re.escape(unescaped(written(each, each.start, each.end_with_reply))) for each in inside]
    cut = partial(re.compile("|".join(sources)).sub, "")
    return [Prompt(cut(text).strip(), ticked, tuple(map(cut, below))) for text, ticked, below in found.prompts]


def _weight(directive: Directive, verb: Verb | None, outcome: Outcome) -> Weight:
    answer = directive.answer
    if answer is None:
        return "card" if directive.is_pending else "line"
    if verb and verb.weight:
        return verb.weight
    is_risk = outcome.success is not None or (answer.dice and (verb is None or verb.is_contest))
    if is_risk or outcome.tone == "odd" or outcome == CANNOT_ACT:
        return "card"
    is_roll = verb and not verb.is_contest and (verb.odds or answer.dice)
    return "line" if is_roll else "small"


class _Asked(NamedTuple):
    label: str
    words: str = ""
    aside: str = ""
    likelihood: Likelihood | None = None


def _asked(directive: Directive, campaign: Campaign) -> _Asked:
    name, verb = directive.verb, registry_of(campaign).find(directive.verb)
    if name in (QUESTION, SCENE):
        return _question(directive)
    if name == UNTRUE and directive.answer:
        return _Asked("", aside=split_note(directive.words)[1] if directive.remarks else directive.words)
    if verb and verb.reads_text:
        return _Asked(name, aside=directive.words)
    typed, aside = split_note(f" {directive.words}")
    if directive.answer:
        with suppress(RuleError):
            words, actors = plain_words(directive.words, campaign)
            if verb and verb.caption:
                return _Asked(listed(actors), capitalised(verb.caption(words)), aside)
            return _Asked(listed(actors) or ("" if verb and words else name), _in_words(words.text_of()), aside)
    return _Asked(name, typed.strip().replace("*", r"\*"), aside)


def _question(directive: Directive) -> _Asked:
    label, read = (SCENE, read_scene) if directive.verb == SCENE else ("", read_question)
    end = directive.reply.start if directive.reply else directive.end
    text = written(directive, directive.words_start, end)
    try:
        question = read(text)
    except RuleError:
        return _Asked(label, aside=text)
    return _Asked(label, aside=question.words, likelihood=question.likelihood)


def _in_words(text: str) -> str:
    for pattern, words in _SHORTHAND:
        text = pattern.sub(words, text)
    return text.strip()


def _remarks(directive: Directive) -> list[str]:
    answer = directive.answer
    if answer is None:
        return []
    text = LEAD.split(written(directive, answer.head_end, answer.end))[0].removesuffix(END_MARK)
    parts = [part.strip() for part in _ADVICE.sub("", text).split("·") if part.strip()]
    return parts[: len(parts) - len(answer.entries)]


def _without_fields(play: Play, campaign: Campaign) -> Play:
    """Leaves only whose sheet it was. The player has looked at it, which tells the reader nothing."""
    directive = play.directive
    prose = start_of_prose(directive, campaign)
    remarks = [written(directive, prose, directive.end_with_reply)] if prose else []
    source = written(directive, directive.start, directive.end)
    return replace(play, source=source, headline=f"{play.headline}’s sheet", remarks=remarks)


def _as_bookkeeping(play: Play, verb: Verb | None) -> Play:
    """Leaves only what says each thing once: the player's own words, else the entries, else the headline."""
    remarks = [remark for remark in play.remarks if not is_only_pips(remark)]
    play = replace(play, remarks=remarks)
    answer, names = play.directive.answer, verb.names if verb else ()
    if verb and verb.reads_text:
        return replace(play, entries=[])
    if names == (CLOCK,):
        clock = answer.entries[0].name if answer and answer.entries else play.words
        return replace(play, headline=f"{clock} {play.headline}", entries=[])
    return replace(play, headline="") if "field" in names and play.entries else play
