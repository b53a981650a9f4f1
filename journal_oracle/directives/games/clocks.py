"""`!clock` and `!tick`: progress clocks."""

from journal_oracle.campaign.account import TYPE
from journal_oracle.campaign.note import CLOCK
from journal_oracle.directives.display import pips
from journal_oracle.directives.naming import claim_name
from journal_oracle.directives.turn import Subject, Turn
from journal_oracle.directives.verb import Game, Verb
from journal_oracle.journal.names import unwrapped
from journal_oracle.journal.replies import Answer
from journal_oracle.rules.dice import RuleError
from journal_oracle.rules.sheet import Sheet

_MOST_SEGMENTS = 100


def clock_face(sheet: Sheet) -> tuple[str, str]:
    """A clock counted and drawn: `3/6` and `●●●○○○`."""
    filled, segments = sheet.number("filled"), sheet.number("segments")
    return f"{filled}/{segments}", pips(filled, segments)


def _shown(turn: Turn, clock: Subject, sheet: Sheet) -> Answer:
    turn.change(clock, sheet)
    counted, drawn = clock_face(sheet)
    is_full = sheet.number("filled") >= sheet.number("segments")
    return Answer(counted, remarks=[drawn, f"{clock.name} is full. What happens now?" if is_full else ""])


def _clock(turn: Turn) -> Answer:
    words = turn.words
    segments = words.take_number(len(words.tokens) - 1) if len(words.tokens) > 1 else None
    segments = words.take_number(0) if segments is None and len(words.tokens) > 1 else segments
    clock = claim_name(turn, unwrapped(words.take_rest()), CLOCK)
    if segments is None and clock.sheet:
        return _shown(turn, clock, clock.sheet)
    if segments is None or not 1 <= segments <= _MOST_SEGMENTS:
        raise RuleError(f'A clock has 1 to {_MOST_SEGMENTS} segments. Try "!clock {clock.name} 6".')
    return _shown(turn, clock, clock.sheet.updated({TYPE: CLOCK, "segments": segments, "filled": 0}))


def _tick(turn: Turn) -> Answer:
    names = turn.names_of(CLOCK)
    name = turn.words.take_name(names)
    ticks = turn.words.take_number()
    if name is None and (turn.words or len(names) != 1):
        advice = ' Start one with "!clock NAME 6".'
        raise turn.unknown("clock", turn.words.name_at(0), sorted(names.values()), advice)
    clock = turn.subject(name or next(iter(names.values())))
    filled = clock.sheet.number("filled") + (1 if ticks is None else ticks)
    return _shown(turn, clock, clock.sheet.updated({"filled": max(0, min(filled, clock.sheet.number("segments")))}))


GAME = Game(
    "clocks",
    (
        Verb(
            "clock",
            "!clock NAME SEGMENTS",
            "Starts a progress clock, or starts it over.",
            _clock,
            names=("clock",),
        ),
        Verb(
            "tick",
            "!tick NAME [N]",
            "Fills segments of a clock. A negative number clears them.",
            _tick,
            names=("clock",),
        ),
    ),
)
