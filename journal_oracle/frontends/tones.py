"""How an answer's headline should feel, so that the terminal and the book colour it alike."""

import re
from typing import Literal

Tone = Literal["good", "mixed", "bad", "odd", "plain"]

# By how the headline starts. The first that fits wins.
_TONES: dict[str, Tone] = {
    "Success at": "mixed",
    "Success": "good",
    "Yes": "good",
    "No": "bad",
    "Failure": "bad",
    "Cannot": "bad",
    "Wrong": "odd",
}


def tone_of(headline: str) -> Tone:
    return next((tone for start, tone in _TONES.items() if re.match(rf"{start}\b", headline)), "plain")
