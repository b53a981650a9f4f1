"""The totals that a row of a table stands for: `7`, `1-2`, `13,14`, `00`, `10+`, `6-`, `-4`."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

_ENDLESS = 10**18
_NUMBER = r"([+-]?\d{1,9})"
_SPAN = re.compile(rf"{_NUMBER} ?(?:(?:-|to|\.\.) ?{_NUMBER}|(\+|or (?:more|higher))|(-|or (?:less|lower)))?")
_COMPARED = re.compile(rf"(<=?|>=?) ?{_NUMBER}")
_PLAIN = str.maketrans({"–": "-", "—": "-", "−": "-", "‑": "-", "≤": "<=", "≥": ">=", "*": "", "\\": ""})


class Span(NamedTuple):
    low: int
    high: int

    def holds(self, total: int) -> bool:
        return self.low <= total <= self.high

    def __str__(self) -> str:
        if self.high == _ENDLESS:
            return f"{self.low}+"
        if self.low == -_ENDLESS:
            return f"{self.high}-"
        joint = "-" if self.low >= 0 else " to "
        return str(self.low) if self.low == self.high else f"{self.low}{joint}{self.high}"


def read_spans(key: str, *, zeros_are_100: bool = True) -> tuple[Span, ...] | None:
    """None if `key` is not a key."""
    spans = []
    for part in key.translate(_PLAIN).lower().split(","):
        part = " ".join(part.split())
        if zeros_are_100:
            part = re.sub(r"(?<!\d)00$", "100", part)
        span = _read_span(part)
        if span is None or span.low > span.high:
            return None
        spans.append(span)
    return tuple(spans)


def _read_span(part: str) -> Span | None:
    if compared := _COMPARED.fullmatch(part):
        number, strict = int(compared[2]), "=" not in compared[1]
        return Span(-_ENDLESS, number - strict) if "<" in compared[1] else Span(number + strict, _ENDLESS)
    if match := _SPAN.fullmatch(part):
        first, last, or_more, or_less = match.groups()
        return Span(-_ENDLESS if or_less else int(first), _ENDLESS if or_more else int(last or first))
    return None


def gaps(spans: Iterable[Span], possible: Sequence[Span]) -> list[Span]:
    """The stretches of `possible` that no span holds."""
    ordered, found = sorted(spans), []
    for low, high in possible:
        for span in ordered:
            if low < span.low and low <= high:
                found.append(Span(low, min(span.low - 1, high)))
            low = max(low, span.high + 1)
        if low <= high:
            found.append(Span(low, high))
    return found


def overlaps(rows: Sequence[Sequence[Span]]) -> list[tuple[int, int, Span]]:
    """Pairs of rows, by index, and the stretch that both claim."""
    found = []
    furthest: tuple[Span, int] | None = None
    for span, index in sorted((span, index) for index, row in enumerate(rows) for span in row):
        if furthest and span.low <= furthest[0].high and index != furthest[1]:
            first, second = sorted((furthest[1], index))
            found.append((first, second, Span(span.low, min(span.high, furthest[0].high))))
        if not furthest or span.high > furthest[0].high:
            furthest = span, index
    return found
