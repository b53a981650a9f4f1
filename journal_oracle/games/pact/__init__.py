"""Don't Break Your Pact."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from journal_oracle.dice.errors import RuleError
from journal_oracle.games.pact.rules import PACT, patrons
from journal_oracle.games.pools.pushing import Attempt, Wording, declared_pools, read_attempt
from journal_oracle.games.pools.pushing_rules import Consequence
from journal_oracle.games.pools.verbs import caption, declared_outcomes
from journal_oracle.journal.names import listed, name_key, unwrapped
from journal_oracle.journal.replies import Answer
from journal_oracle.journal.suggestions import message_of
from journal_oracle.play.interface import VERSUS, Account, Game, Kind, Template, Turn, Verb, unknown

_POOLS = declared_pools(PACT)
_WORDS = ("vs", "push", "guts", "from")
_AFTER_A_NAME = (*_WORDS, *VERSUS, "and", "&", "pact", "pain")
_REMARKS = {
    Consequence.NOTHING: Wording("", "You stay yourself."),
    Consequence.STRAIN: Wording("One more Guts.", "How does it show that you are near your limit?"),
    Consequence.CRASH: Wording("Guts goes back to 2.", "Past your limit: do you lose your nerve, or go into a frenzy?"),
    Consequence.RESPONSE: Wording("A Response is spent, for {patron}.", "A due is owed. What is asked of you?"),
    Consequence.SNAP: Wording("You lose a Soul, to {patron}.", "A due is owed. What of you is taken?"),
    Consequence.CONSUMED: Wording("", "Your last Soul goes to {patron}, and you have lost yourself. What is left?"),
    Consequence.PAIN: Wording("", "How does it get worse, for you or for what you value?"),
}


def _read(turn: Turn) -> tuple[Attempt, list[str]]:
    actor = turn.actor(PACT.layout)
    granted = patrons(str(actor.sheet.get("pacts", "")))
    named = _take_patrons(turn, list(granted))
    attempt = read_attempt(turn, PACT, _WORDS, "!pact 2 vs 4")
    drawn_on, wanted = named or list(granted), attempt.sizes[PACT.chosen]
    if granted and wanted > (most := sum(granted[name] for name in drawn_on)):
        grant = "grant" if len(drawn_on) > 1 else "grants"
        dice = "1 Pact die" if most == 1 else f"{most} Pact dice"
        raise RuleError(f"{listed(drawn_on)} {grant} {dice}, not {wanted}.{turn.where(actor, 'pacts')}")
    return attempt, drawn_on


def _take_patrons(turn: Turn, known: list[str]) -> list[str]:
    words, named = turn.words, []
    index = words.take_keyword("from")
    keys = {name_key(name).removeprefix("the "): name for name in known} | {name_key(name): name for name in known}
    while index is not None:
        typed = words.name_at(index, _AFTER_A_NAME)
        # A sheet that lists no patrons takes any name.
        name = words.take_name(keys or {name_key(typed): unwrapped(typed)}, index) if typed else None
        if name is None:
            error = unknown("patron", typed, known)
            raise RuleError(message_of(error) + turn.where(turn.actor(PACT.layout), "pacts"))
        named.append(name)
        goes_on = words.take_word_at(index, ",") and name_key(words.name_at(index, _AFTER_A_NAME)) in keys
        index = index if words.take_word_at(index, "and", "&") or goes_on else None
    return list(dict.fromkeys(named))


def _play(turn: Turn) -> Answer:
    attempt, drawn_on = _read(turn)
    return attempt.play(turn, _REMARKS, patron=listed(drawn_on) or "your patron")


def _offer_patrons(characters: Sequence[Account]) -> Iterator[tuple[str, str]]:
    for account in characters:
        with suppress(RuleError):
            for name, dice in patrons(str(account.sheet.get("pacts", ""))).items():
                yield name, f"grants {account.name} {dice}"


GAME = Game(
    "pact",
    (
        Verb(
            "pact",
            "!pact [PACT] vs PAIN [push] [guts N] [from PATRON[ and PATRON]]",
            "Don't Break Your Pact: Soul, Guts and the Pact dice that your patrons grant, against Pain. Each 1, "
            '2 or 3 is a success, and the highest die dominates. "push" first adds a Guts, for good.',
            _play,
            lambda turn: _read(turn)[0].odds(),
            _WORDS,
            ("patron",),
            outcomes=declared_outcomes(*(pool.name for pool in _POOLS)),
            pools=_POOLS,
            caption=caption,
        ),
    ),
    PACT.layout,
    templates=(Template("pact", Path(__file__).with_name("pact.md"), "!pact 2 vs 3 @$name"),),
    kinds=(Kind("patron", offers=_offer_patrons, keywords=("from", "and", "&")),),
)
