"""The appendix's sheets, and how each number on them moved over the story."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from journal_oracle.dice.errors import RuleError
from journal_oracle.frontends.book.chapter import Anchors, Chapter
from journal_oracle.frontends.book.privacy import public_words
from journal_oracle.journal.changes import as_items
from journal_oracle.journal.note import CHARACTER, CLOCK, NPC, THREAD
from journal_oracle.play.describing import describe
from journal_oracle.play.registry import Registry
from journal_oracle.play.story import PEOPLE, THREAD_SUFFIX, THREADS
from journal_oracle.play.turn import Subject
from journal_oracle.sheets.account import Account
from journal_oracle.sheets.display import sheet_lines
from journal_oracle.sheets.posting import CLOSED, KNOWN, UNDONE, Posting
from journal_oracle.sheets.schema import Schema
from journal_oracle.sheets.sheet import YES, Sheet, label_of

_PARTS = {NPC: PEOPLE, THREAD: THREADS}
_MOST_GRID_LINES = 12
_MOST_NUMBERS, _MOST_RANGES = 14, 9  # Across one chart.


class Track(NamedTuple):
    """`values` are the start, then one after each entry. None is before the field was on the sheet."""

    label: str
    values: list[int | None]
    low: int
    high: int
    signed: bool

    @property
    def known(self) -> list[int]:
        return [value for value in self.values if value is not None]

    @property
    def levels(self) -> Sequence[int]:
        return range(self.low, self.high + 1) if self.high - self.low <= _MOST_GRID_LINES else (self.low, self.high)

    @property
    def steps(self) -> str:
        """An SVG path, in which each value is one unit wide and `y` is the value's negative."""
        commands: list[str] = []
        position = 0
        for value, run in groupby(self.values):
            start, position = position, position + len(list(run))
            if value is not None:
                commands.append(f"V{-value}H{position}" if commands else f"M{start} {-value}H{position}")
        return "".join(commands)

    @property
    def area(self) -> str:
        return f"{self.steps}V0H{self.values.index(self.known[0])}Z"

    def shown(self, value: int) -> str:
        return f"{value:+}" if self.signed else str(value)


class Stretch(NamedTuple):
    """The part of a chart for one chapter, or for several that are each too short to be named."""

    chapters: list[Chapter]
    start: int
    length: int


class Card(NamedTuple):
    name: str
    kind: str
    anchor: str
    note: Path | None
    lines: list[str]
    clock: tuple[int, int] | None  # Filled, of how many.
    tracks: list[Track]
    stretches: list[Stretch]
    part: str  # The heading that it stands under.
    is_closed: bool


def card_for(account: Account, chapters: Mapping[Path, Chapter], anchors: Anchors, registry: Registry) -> Card | None:
    """Returns a sheet as it stood after its last entry in `chapters`, so that it gives away no later one."""
    start, kind, schema = account.start, account.kind, account.schema
    inside = [index for index, posting in enumerate(account.postings) if posting.note.path in chapters]
    if kind is None or not (inside or (start and start.note.path in chapters and kind != NPC)):
        return None
    first = last = len(account.postings)
    if inside:
        first, last = inside[0], inside[-1] + 1
    history = list(account.history())[first : last + 1]
    sheet = history[-1]
    places = [chapters.get(posting.note.path) for posting in account.postings[first:last]]
    clock = _clock(sheet) if kind == CLOCK else None
    tracks = list(_tracks(history, schema)) if kind == CHARACTER else []
    lines = [] if clock else _lines(account, sheet, registry)
    if kind == NPC:
        lines = _facts_told(account.postings[:last], sheet)
    note = start.note.path if start else None
    anchor = anchors.new(f"{public_words(account.name)} sheet")
    stretches = _stretches([*places[:1], *places])
    part = registry.kinds[kind].title if kind in registry.kinds else _PARTS.get(kind, kind)
    name, is_closed = account.name.removesuffix(THREAD_SUFFIX), sheet.get(CLOSED) == YES
    return Card(name, kind, anchor, note, lines, clock, tracks, stretches, part, is_closed)


def _number(sheet: Sheet, key: str) -> int | None:
    value = sheet.get(key)
    return value if isinstance(value, int) else None


def _clock(sheet: Sheet) -> tuple[int, int] | None:
    filled, segments = _number(sheet, "filled"), _number(sheet, "segments")
    return None if filled is None or segments is None else (filled, segments)


def _facts_told(postings: Sequence[Posting], sheet: Sheet) -> list[str]:
    """Returns what entries have told of somebody. The frontmatter of their note may be secret."""
    known = as_items(sheet.get(KNOWN))
    changes = (change for posting in postings for change in posting.changes if change.is_of_list)
    return [fact for change in changes for fact in as_items(change.new) if fact in known]


def _lines(account: Account, sheet: Sheet, registry: Registry) -> list[str]:
    with suppress(RuleError):
        if description := describe(Subject(account.name, sheet, account.schema), account.kind, registry):
            return list(description.remarks)
    return sheet_lines(sheet, account.schema)


def _tracks(history: Sequence[Sheet], schema: Schema) -> Iterator[Track]:
    keys = dict.fromkeys(key for sheet in reversed(history) for key in sheet)
    maxima = {schema.full_key(key) for key in keys}
    for key in keys:
        values = [_number(sheet, key) for sheet in history]
        known = {value for value in values if value is not None}
        if len(known) > 1 and key not in maxima and key != UNDONE:
            fulls = {_number(sheet, schema.full_key(key) or "") or 0 for sheet in history}
            signed = key in schema.fields and schema.fields[key].signed
            yield Track(label_of(key), values, min(0, *known), max(0, *known, *fulls), signed)


def _stretches(places: Sequence[Chapter | None]) -> list[Stretch]:
    """Parts a chart by chapter. Neighbours share a stretch where one of them would have no room for its number."""
    stretches: list[Stretch] = []
    start = 0
    for chapter, run in groupby(places):
        length = len(list(run))
        stretches.append(Stretch([chapter] if chapter else [], start, length))
        start += length
    while len(stretches) > 1 and (narrow := [one for one in stretches if _is_narrow(one, len(places))]):
        index = stretches.index(narrow[0])
        # It joins its shorter neighbour.
        is_last = index + 1 == len(stretches)
        if is_last or (index and stretches[index - 1].length <= stretches[index + 1].length):
            index -= 1
        one, other = stretches[index : index + 2]
        stretches[index : index + 2] = [Stretch(one.chapters + other.chapters, one.start, one.length + other.length)]
    return stretches


def _is_narrow(stretch: Stretch, width: int) -> bool:
    """Whether a phone has no room there for "3", or for "3–5"."""
    return stretch.length * (_MOST_RANGES if len(stretch.chapters) > 1 else _MOST_NUMBERS) < width
