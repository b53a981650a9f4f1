"""What the three pool games share: `N vs N`, the answer's shape, and the odds."""

from collections.abc import Sequence

from journal_oracle.directives.display import faces
from journal_oracle.directives.turn import NO_SHEET, Subject, Turn
from journal_oracle.directives.verb import Odds
from journal_oracle.journal.replies import Answer
from journal_oracle.rules.dice import RuleError
from journal_oracle.rules.pools.contest import Contest, Result, Sizes


def take_sizes(turn: Turn, chosen: str, opposing: str, keywords: Sequence[str], example: str) -> tuple[int | None, int]:
    """The chosen pool, if given, and the opposing one. Either may carry its name: `madness 2 vs pain 4`."""
    words, opposed = turn.words, None
    if (index := words.take_keyword("vs", "vs.", "versus", "against")) is not None:
        words.take_word_at(index, opposing.lower())
        opposed = words.take_number(index)
        words.take_word_at(index, opposing.lower())
    words.take_flag(chosen.lower())
    size = words.take_number()
    if index is None or opposed is not None:
        words.finish(keywords)
    if opposed is None:
        raise RuleError(f'Against how much {opposing}? Try "{example}".')
    return size, opposed


def answer(roll: Contest, actor: Subject, remarks: Sequence[str]) -> Answer:
    pools = ", ".join(f"{name} {faces(rolled)}" for name, rolled in roll.pools.items() if rolled)
    own, opposing = roll.tally
    dice = f"{pools}; {own} {'success' if own == 1 else 'successes'} to {opposing}"
    return Answer(_headline(roll.result), dice, [*remarks, *([] if actor.name else [NO_SHEET])])


def odds(sizes: Sizes, actor: Subject) -> Odds:
    from journal_oracle.rules.pools.odds import odds

    pools = ", ".join(f"{name} {size}" for name, size in sizes.items())
    return Odds({_headline(result): chance for result, chance in odds(sizes).items()}, f"{pools}. {actor.whose}")


def _headline(result: Result) -> str:
    return f"{'Success' if result.success else 'Failure'}, {result.dominant_pool} dominates"
