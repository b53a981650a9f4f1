"""`!hazard`: doing something dangerous."""

import re
from typing import NamedTuple

from journal_oracle.dice.errors import RuleError
from journal_oracle.dice.rolling import chances
from journal_oracle.games.hazards import harms
from journal_oracle.games.hazards.foes import Foe, first_hazard, take_target
from journal_oracle.games.hazards.rules.character import LAYOUT
from journal_oracle.games.hazards.rules.damage import Harm
from journal_oracle.games.hazards.rules.roll import Cost, Degree, Hazard, Stance, is_double_hit, suffer, throw
from journal_oracle.journal.note import FOE
from journal_oracle.journal.replies import Answer
from journal_oracle.play.interface import VERSUS, Odds, Outcome, Pool, Subject, Turn, Verb, Words, take_bonus
from journal_oracle.sheets.sheet import label_of

STANCES = {stance.name.lower(): stance for stance in Stance}
_STANCE_WORDS = STANCES | {f"{word}ly": stance for word, stance in STANCES.items()}
WORDS = (*STANCES, *harms.HARM_WORDS, "str", "dex", "risk", "vs", "disable")
OUTCOMES = (
    Outcome(Degree.SUCCESS.value, "good", success=True),
    Outcome(Degree.COST.value, "mixed", success=True),
    Outcome(Degree.FAILURE.value, "bad", success=False),
)
TWO_DICE = (Pool(added=2),)
NO_RESISTANCE = "No Resistance was named, so none was added. To roll with one, add str, dex or will."


class _Attempt(NamedTuple):
    actor: Subject
    hazard: Hazard
    bonus: int
    foe: Foe | None
    foe_hazard: str | None
    disables: bool


def _take_approach(words: Words) -> tuple[Harm | None, bool, Stance | None]:
    """Takes the harm that is risked, whether the aim is to disable, and the stance."""
    index = words.take_keyword("risk", "risks", "risking")
    harm = None if index is None else harms.take_harm(words, index)
    disables = words.take_flag("disable", "disabling")
    return harm, disables, words.take_one_of(_STANCE_WORDS)


def _read(turn: Turn, stance_if_none: Stance | None = None) -> _Attempt:
    words, foe, foe_hazard = turn.words, None, None
    if (index := words.take_keyword(*VERSUS)) is not None:
        foe, foe_hazard = take_target(turn, index, WORDS)
    harm, disables, stance = _take_approach(words)
    stance = stance or stance_if_none
    resistance = words.take_one_of(harms.RESISTANCES)
    bonus = take_bonus(turn)
    words.finish(WORDS)
    if stance is None:
        raise RuleError("How do you go about it? Add cautious, brash or reckless.")
    if disables and not foe:
        raise RuleError('Disable what? Add "vs FOE" or "vs FOE/HAZARD".')
    if foe and (harm is None or disables):
        foe_hazard = foe_hazard or first_hazard(foe)
        harm = harm or foe.hazards[foe_hazard]
    return _Attempt(turn.able_actor(LAYOUT), Hazard(stance, resistance, harm), bonus, foe, foe_hazard, disables)


def _play(turn: Turn) -> Answer:
    attempt = _read(turn)
    actor, hazard = attempt.actor, attempt.hazard
    roll = throw(actor.sheet, hazard.resistance, attempt.bonus, turn.dice)
    after = suffer(actor.sheet, hazard, roll.outcome, turn.house)
    turn.change(actor, after)

    failed = roll.outcome is Degree.FAILURE
    grit = 0 if roll.outcome is Degree.SUCCESS else hazard.stance.value
    cost = Cost(grit, (hazard.harm,) if failed and hazard.harm else ())
    if not hazard.resistance:
        turn.advice.append(NO_RESISTANCE)
    remarks = _against_foe(turn, attempt, failed) + harms.told(cost)
    if failed and hazard.harm is None:
        remarks.append("What does the hazard do to you?")
    if actor.name is None:
        remarks += harms.cost_without_sheet(actor, cost, hazard.resistance)
    else:
        if failed and is_double_hit(actor.sheet, hazard, turn.house):
            remarks.append("A double hit.")
        remarks += actor.new_state(after)
    return Answer(roll.outcome.value, harms.shown_throw(roll), remarks)


def _against_foe(turn: Turn, attempt: _Attempt, failed: bool) -> list[str]:
    foe, hazard = attempt.foe, attempt.foe_hazard
    if foe is None:
        return []
    remarks = [f"Hit by {hazard}."] if failed and hazard and attempt.hazard.harm == foe.hazards[hazard] else []
    if not attempt.disables:
        turn.advice.append(f'{foe.standing()} Add "disable" to take one away.')
    elif hazard and not failed:
        foe = foe.without(hazard)
        turn.change(foe.subject, foe.subject.sheet)
        if foe.left:
            turn.advice.append(foe.standing())
        else:
            remarks.append(foe.standing())
    return remarks


def _odds(turn: Turn) -> Odds:
    # The stance sets the cost, not the chances, so it may be left out here.
    attempt = _read(turn, stance_if_none=Stance.CAUTIOUS)
    sheet, resistance = attempt.actor.sheet, attempt.hazard.resistance
    found = chances(lambda dice: throw(sheet, resistance, attempt.bonus, dice).outcome, 2)
    return Odds({outcome.value: found[outcome] for outcome in Degree if outcome in found}, attempt.actor.whose)


def _caption(words: Words) -> str:
    """Returns `brash str vs Wolf/claws disable` as "Brash, with Strength, to disable Wolf's claws"."""
    harm, disables, stance = _take_approach(words)
    words.take_bonus()  # The dice show it.
    resistance = next((token for token in words.tokens if token.word in harms.RESISTANCES), None)
    words.tokens = [token for token in words.tokens if token is not resistance]
    index = words.take_keyword(*VERSUS)
    target = "" if index is None else re.sub(r" ?/ ?(?![^[]*\]\])", "’s ", words.take_span(index))
    parts = [
        stance.name.capitalize() if stance else "",
        f"with {label_of(harms.RESISTANCES[resistance.word])}" if resistance else "",
        f"{'to disable' if disables else 'against'} {target}" if target else "",
        f"risking {harms.harm_in_words(harm)}" if harm else "",
    ]
    return ", ".join(filter(None, parts))


HAZARD = Verb(
    "hazard",
    "!hazard STANCE [RESISTANCE] [+N] [risk HARM] [vs FOE[/HAZARD] [disable]]",
    "Does something dangerous: 2d6 plus a Resistance. 10 or more succeeds. 7 to 9 succeeds and costs "
    "1, 2 or 3 Grit, for cautious, brash or reckless. 6 or less costs that and the harm you risked.",
    _play,
    _odds,
    WORDS,
    (FOE,),
    outcomes=OUTCOMES,
    pools=TWO_DICE,
    caption=_caption,
)
