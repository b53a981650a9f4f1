"""The answered questions of a campaign, with what the player made of the wrong ones."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from journal_oracle.assumptions import Story, could_be_listed
from journal_oracle.campaign.campaign import Campaign
from journal_oracle.campaign.skipping import natural_order
from journal_oracle.dice.errors import RuleError
from journal_oracle.journal.directive import QUESTION, Directive
from journal_oracle.journal.inert import unescaped
from journal_oracle.journal.note import Note
from journal_oracle.journal.prompts import Prompt, find_prompts
from journal_oracle.journal.replies import ReplyKind
from journal_oracle.play.context import Context, Neighbour
from journal_oracle.play.question_options import read_question
from journal_oracle.play.recalling import UNTRUE, facts_about
from journal_oracle.play.registry import Registry, registry_of
from journal_oracle.play.rerolling import REROLL, rolled_directives

WRONG_QUESTION = "Wrong question"

# The watcher asks after every save, and the paths hardly change.
story_order = lru_cache(maxsize=2**14)(natural_order)


class AnsweredQuestion(NamedTuple):
    path: Path
    line: int
    words: str
    answer: str
    prompts: list[Prompt]
    words_before: str = ""
    said_untrue: tuple[str, ...] = ()  # By `!untrue`.

    @property
    def is_open(self) -> bool:
        """Whether it is a wrong question that nothing has settled. Deleting its list settles it too."""
        return bool(self.prompts) and not self.said_untrue and not any(prompt.ticked for prompt in self.prompts)


def own_twist(question: str, prompts: Sequence[Prompt], words_before: str, campaign: Campaign) -> Prompt | None:
    """Returns the ticked prompt that the player wrote in place of "Something else". It says what is true."""
    last = prompts[-1] if prompts else None
    if last is None or not last.ticked:
        return None
    if last.is_last:
        return last if last.words_added else None
    # Or the player has only deleted that line, and this one is ours.
    story = Story(words_before, facts_about=partial(facts_about, campaign))
    return None if could_be_listed(last.text, question, campaign.names, story) else last


class _Settling(NamedTuple):
    untruths: tuple[str, ...]


# A note is one version of a file, so what was read from it holds for as long as it lives.
_read: WeakKeyDictionary[Note, list[AnsweredQuestion | _Settling]] = WeakKeyDictionary()


def questions_in(notes: Iterable[Note], registry: Registry) -> list[AnsweredQuestion]:
    """Returns the answered questions in the order of the story. One that was rolled again has only its last answer."""
    by_path = {note.path: found for note in notes if (found := _read_once(note, registry))}
    questions: list[AnsweredQuestion] = []
    wrong = None  # The index of the latest wrong question.
    in_order = (by_path[path] for path in sorted(by_path, key=story_order))
    for item in chain.from_iterable(in_order):
        if isinstance(item, AnsweredQuestion):
            if item.answer == WRONG_QUESTION:
                wrong = len(questions)
            questions.append(item)
        elif wrong is not None:
            questions[wrong] = questions[wrong]._replace(said_untrue=questions[wrong].said_untrue + item.untruths)
    return questions


def latest_prompts(context: Context) -> list[str] | None:
    """Returns the list of the nearest wrong question above, else of one that an earlier note left open."""
    campaign, note = context.campaign, context.note
    nearest = next((each for each in _standing(context) if each.headline == WRONG_QUESTION), None)
    if nearest and nearest.prompts:
        return list(nearest.prompts)
    if nearest and note:
        listed = find_prompts(note.document, campaign.scan(note).directives).get(nearest.start)
        return [prompt.text for prompt in listed.prompts] if listed else []
    earlier = _last_wrong(_before(campaign, note), campaign)
    return [prompt.text for prompt in earlier.prompts] if earlier and earlier.is_open else None


def has_unsettled_question(context: Context) -> bool:
    """Whether the nearest wrong question above has no tick, and no `!untrue` below it."""
    above = (each for each in _standing(context) if each.headline == WRONG_QUESTION or each.verb == UNTRUE)
    nearest = next(above, None)
    if nearest is None or nearest.verb == UNTRUE:
        return False
    saved = _last_wrong([context.note], context.campaign) if context.note and not nearest.prompts else None
    return saved is None or saved.is_open


def _standing(context: Context) -> Iterator[Neighbour]:
    """Yields the directives above, the nearest first, less any that was rolled again straight away."""
    is_replaced = False
    for each in reversed(context.above):
        if not is_replaced:
            yield each
        is_replaced = each.verb == REROLL and each.is_answered


def _last_wrong(notes: Iterable[Note], campaign: Campaign) -> AnsweredQuestion | None:
    asked = questions_in(notes, registry_of(campaign))
    return next((question for question in reversed(asked) if question.answer == WRONG_QUESTION), None)


def _before(campaign: Campaign, note: Note | None) -> list[Note]:
    return [one for one in campaign.notes.values() if not note or story_order(one.path) < story_order(note.path)]


def _read_once(note: Note, registry: Registry) -> list[AnsweredQuestion | _Settling]:
    if note not in _read:
        may_have_any = "??" in note.document.plain or f"!{UNTRUE}" in note.document.plain.lower()
        _read[note] = list(dict(_answers(note, registry)).values()) if may_have_any else []
    return _read[note]


def _answers(note: Note, registry: Registry) -> Iterator[tuple[int, AnsweredQuestion | _Settling]]:
    """Yields each answer, with where its question starts."""
    directives = note.scan(registry).directives
    lists = find_prompts(note.document, directives) if directives else {}
    for directive, asked in zip(directives, rolled_directives(directives, registry), strict=True):
        if asked.verb == QUESTION and directive.reply and not directive.is_pending:
            prompts = lists[directive.start].prompts if directive.start in lists else []
            line = note.document.line_at(directive.start)
            before = asked.words_before if prompts else ""
            question = AnsweredQuestion(note.path, line, _words(asked), directive.reply.headline, prompts, before)
            yield asked.start, question
        elif directive.verb == UNTRUE and directive.answer:
            yield directive.start, _Settling(tuple(directive.remarks) or (directive.words.lstrip(": "),))


def _words(question: Directive) -> str:
    """Returns a question without its odds and dice."""
    words = question.words
    if question.answer:  # Hard wrapping may have put the end of its options on the next line.
        words = unescaped(question.passage.between(question.words_start, question.answer.start))
    if question.reply and question.reply.kind is ReplyKind.PLAYERS_OWN and not question.closed:
        # With no question mark to end them, the words run on over the player's own answer.
        words = words.removesuffix(question.reply.headline).rstrip("→=-> ")
    try:
        return read_question(words).words
    except RuleError:
        return words
