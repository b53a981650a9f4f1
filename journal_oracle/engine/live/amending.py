"""Answering one saved note: its new directives, and those that changed just after we answered them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from journal_oracle.campaign.campaign import Campaign
from journal_oracle.engine.answering import Pass, answer_note
from journal_oracle.engine.live.draft import Draft
from journal_oracle.engine.live.memory import Memory, Roll
from journal_oracle.engine.live.restoring import Save, overtaken
from journal_oracle.engine.live.typing_pace import is_finished, may_finish_by_pause
from journal_oracle.engine.live.withdrawal import withdraw
from journal_oracle.engine.live.wording import meaning
from journal_oracle.journal.names import name_key
from journal_oracle.journal.prompts import new_prompts
from journal_oracle.journal.scan import QUESTION, Directive
from journal_oracle.rules.dice import Dice

_MOST_REPLACED = 8
_STAYS = "This changed after it was answered, and the answer stays."
_TOO_OLD = 'Only the watcher\'s answers of the last minute are amended. "!reroll" rolls again.'
_TOUCHED = 'You have edited that answer, or its prompts. "!reroll" rolls again.'


class Outcome(NamedTuple):
    """What to write, and what to remember once it is written. Numbers are indexes of directives."""

    save: Save
    done: Pass
    indexes: Sequence[int]  # One for each of `done.answered`.
    memory: Memory
    kept: Mapping[int, str]  # Why an answer was not amended.
    renumbered: Sequence[int]


def answer_save(campaign: Campaign, save: Save, dice: Dice, now: float, *, has_paused: bool) -> Outcome:
    """The campaign must hold the restored note."""
    renumbered = overtaken(save, campaign.ledger) if save.lost else []
    save = save.without(renumbered) if renumbered else save
    rolls = {index: was.roll for index, was in save.known.items() if was.roll}
    kept = dict.fromkeys(_changed_too_late(save, now), _TOO_OLD)
    withdrawals = {index: withdraw(save.restored, index, rolls[index]) for index in amendable(save, now)}
    kept |= {index: _TOUCHED for index, edits in withdrawals.items() if not edits}
    # Each objection puts one old answer back, which can give rise to another.
    while True:
        amended = [index for index in withdrawals if index not in kept]
        draft = save.restored.edited([edit for index in amended for edit in withdrawals[index]])
        campaign.put(draft.note)
        if objections := {index: why for index in amended if (why := _later_entry(campaign, rolls[index]))}:
            kept |= objections
            continue
        again = {index: rolls[index] for index in [*amended, *renumbered] if index in rolls}
        done = _answer(campaign, draft, dice, again, has_paused)
        unanswered = {directive.start: message for directive, message in done.refused}
        unanswered |= {directive.start: "It waits for Enter." for directive in done.skipped}
        starts = {index: draft.directives[index].start for index in amended}
        if not (objections := {index: unanswered[start] for index, start in starts.items() if start in unanswered}):
            break
        kept |= objections
    index_at = {directive.start: index for index, directive in enumerate(draft.directives)}
    indexes = [index_at[answered.directive.start] for answered in done.answered]
    for index, roll in zip(indexes, _rolls_of(done, now), strict=True):
        old = again.get(index)
        rolls[index] = roll._replace(
            replaced=(old._replace(replaced=()), *old.replaced)[:_MOST_REPLACED] if old else ()
        )
    memory = Memory(draft.edited(done.edits), rolls, save.gone)
    return Outcome(save, done, indexes, memory, {index: f"{_STAYS} {why}" for index, why in kept.items()}, renumbered)


def amendable(save: Save, now: float) -> Iterator[int]:
    """The directives that we answered within the minute, and that no longer say what they said then."""
    for index, was in save.known.items():
        roll, directive = was.roll, save.restored.directives[index]
        if roll and roll.is_fresh(now) and directive.answer and _is_another(directive, roll):
            yield index


def _is_another(directive: Directive, roll: Roll) -> bool:
    if (directive.verb, directive.words) == (roll.verb, roll.words):
        return False
    # With the same dice a half-typed question keeps its verdict, and only gets prompts that fit.
    has_unfit_prompts = roll.verb == QUESTION and not roll.was_closed and bool(roll.prompts)
    return has_unfit_prompts or meaning(directive.verb, directive.words) != meaning(roll.verb, roll.words)


def _changed_too_late(save: Save, now: float) -> Iterator[int]:
    for index, was in save.known.items():
        directive = save.restored.directives[index]
        if (directive.verb, directive.words) == (was.verb, was.words) or (was.roll and was.roll.is_fresh(now)):
            continue
        if directive.answer and meaning(directive.verb, directive.words) != meaning(was.verb, was.words):
            yield index


def _later_entry(campaign: Campaign, roll: Roll) -> str | None:
    for name, number in roll.last_numbers.items():
        if (account := campaign.ledger.account(name)) and account.last_number > number:
            return f"{account.name} has a later entry, number {account.last_number}."
    return None


def _answer(campaign: Campaign, draft: Draft, dice: Dice, again: Mapping[int, Roll], has_paused: bool) -> Pass:
    document = draft.note.document
    return answer_note(
        campaign,
        draft.note,
        dice,
        wanted=lambda directive: is_finished(document, directive) or (has_paused and may_finish_by_pause(directive)),
        writes_notice=lambda directive: is_finished(document, directive),
        earlier_dice={draft.directives[index].start: roll.dice for index, roll in again.items()},
    )


def _rolls_of(done: Pass, now: float) -> list[Roll]:
    rolls = []
    # The accounts hold the whole pass by now, so their numbers are wound back from its end.
    numbers: dict[str, int] = {}
    for directive, played, dice in reversed(done.answered):
        at_end = {name_key(account.name): account.last_number for account in played.accounts}
        own = {name_key(entry.name): entry.number - 1 for entry in played.entries}
        numbers = at_end | numbers | own
        used = {name: numbers[name] for name in at_end | own}
        prompts = new_prompts(played.answer.prompts)
        rolls.append(Roll(directive.verb, directive.words, directive.closed, played.text, prompts, dice, used, now))
    return rolls[::-1]
