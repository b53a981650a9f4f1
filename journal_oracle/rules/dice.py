"""Where dice come from."""

from typing import Protocol


class RuleError(Exception):
    """Something the rules cannot do. The message is a sentence for the player."""


class Dice(Protocol):
    def roll(self, count: int, sides: int, *, fate: bool = False) -> tuple[int, ...]:
        """One pool. Fate dice have three sides: -1, 0 and 1."""

    def roll_more(self, sides: int, *, fate: bool = False) -> int:
        """One further die of the pool just rolled, for an explosion or a reroll."""
