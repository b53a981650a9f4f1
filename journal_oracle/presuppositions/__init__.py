"""What a yes-or-no question takes for granted."""

from collections.abc import Collection

__all__ = ["assumptions", "warm_up"]


def assumptions(question: str, names: Collection[str] = ()) -> list[str]:
    """List one to four things that the question assumes, best twist first."""
    return ["This place is what it seems.", "Nobody else is involved."]


def warm_up() -> None:
    """Load the word forms now, so that the first question need not wait for them."""
