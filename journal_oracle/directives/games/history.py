"""`!undo` and `!reroll`. Neither edits the past: each adds one entry."""

from collections.abc import Iterable

from journal_oracle.campaign.account import UNDONE
from journal_oracle.campaign.note import CHARACTER, CLOCK, FOE
from journal_oracle.directives.play import begin
from journal_oracle.directives.turn import Neighbour, Subject, Turn
from journal_oracle.directives.verb import Game, Odds, Verb
from journal_oracle.journal.entries import Entry
from journal_oracle.journal.names import name_key
from journal_oracle.journal.replies import Answer
from journal_oracle.rules.dice import RuleError
from journal_oracle.rules.sheet import Sheet


def _taken_back(turn: Turn, subject: Subject, entry: Entry) -> Sheet:
    return subject.sheet.updated({turn.campaign.schema.key_of(label): old for label, old, _ in entry.changes})


def _undo(turn: Turn) -> Answer:
    named = turn.named or turn.words.take_name(turn.names_of(CHARACTER, FOE, CLOCK))
    subject = turn.subject(named) if named else turn.character()
    undone: set[object] = set()
    for posting in reversed(turn.used[name_key(subject.name or "")].postings):
        entry = posting.entry
        takes_back = [change.new for change in entry.changes if change.field.lower() == UNDONE]
        undone.update(takes_back)
        if not takes_back and entry.number not in undone:
            turn.change(subject, _taken_back(turn, subject, entry).updated({UNDONE: entry.number}))
            return Answer("Undone")
    raise RuleError(f"{subject.name} has no entry left to undo.")


def _rewind(turn: Turn) -> tuple[Verb, list[Neighbour]]:
    """Sets `turn` up as the nearest roll above, before its changes. Also returns what has happened since."""
    turn.words.finish()
    registry, since = turn.setting.registry, list(turn.setting.below)
    rolls: list[Neighbour] = []
    for neighbour in reversed(turn.setting.above):
        is_roll = registry.verb(neighbour.verb).odds is not None
        (rolls if is_roll else since).append(neighbour)
        if is_roll and neighbour.verb != "reroll":
            break
    else:
        raise RuleError("There is no roll above to roll again.")
    if not rolls[-1].is_answered:
        raise RuleError("The nearest roll above has no answer yet.")

    entries = [entry for roll in rolls for entry in roll.entries]
    for entry in entries:
        subject = turn.subject(entry.name)
        own = {other.number for other in entries if name_key(other.name) == name_key(entry.name)}
        postings = turn.used[name_key(entry.name)].postings
        _refuse_later(
            posting.entry for posting in postings if posting.entry.number > min(own) and posting.entry.number not in own
        )
        turn.change(subject, _taken_back(turn, subject, entry))
    dice, named, turn.is_repeat = turn.dice, turn.named, True
    verb = begin(turn, rolls[-1].verb, rolls[-1].words)
    turn.dice = dice
    if named and named != (turn.named or named):
        raise RuleError(f"The nearest roll above is {turn.named}'s, not {named}'s.")
    return verb, since


def _refuse_later(entries: Iterable[Entry]) -> None:
    for entry in entries:
        raise RuleError(f"Too late to roll again: {entry.name} has a later entry, number {entry.number}.")


def _reroll(turn: Turn) -> Answer:
    verb, since = _rewind(turn)
    answer = verb.play(turn)
    # A roll that left no entry has no number to compare, so its place in the note decides.
    _refuse_later(entry for later in since for entry in later.entries if name_key(entry.name) in turn.changed)
    return answer


def _reroll_odds(turn: Turn) -> Odds:
    verb, _ = _rewind(turn)
    assert verb.odds, "only a verb with odds counts as a roll"
    return verb.odds(turn)


GAME = Game(
    "history",
    (
        Verb(
            "undo",
            "!undo",
            "Takes back the character's latest entry that is not yet undone. Name a foe or clock to undo its.",
            _undo,
            names=("character", "foe", "clock"),
        ),
        Verb(
            "reroll",
            "!reroll",
            "Rolls the nearest roll above again, in place of what it cost.",
            _reroll,
            _reroll_odds,
        ),
    ),
)
