"""Changes to a text, as places and new words."""

from collections.abc import Iterable
from typing import NamedTuple


class Edit(NamedTuple):
    start: int
    end: int
    text: str

    @property
    def growth(self) -> int:
        return len(self.text) - (self.end - self.start)


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Edits at one place are made in the order given."""
    parts, position = [], 0
    for edit in sorted(edits, key=lambda edit: edit.start):
        if edit.start < position:
            raise ValueError(f"Edits overlap at {edit.start}.")
        parts += [text[position : edit.start], edit.text]
        position = edit.end
    return "".join([*parts, text[position:]])


def shared_length(one: str, other: str) -> int:
    """Of what both start with."""
    differences = (index for index, (ours, theirs) in enumerate(zip(one, other, strict=False)) if ours != theirs)
    return next(differences, min(len(one), len(other)))
