"""What the story has said outright, which a question may take for granted without saying so."""

import re
from collections.abc import Callable, Container, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

Facts = Mapping[str, Sequence[str]]  # By the field that holds them, such as `known` or `role`.

ENDING_JOINT = ", and not "
_IDLE_WORDS = frozenset(["the", "a", "an", "any", "some", "still", "really"])


class Story(NamedTuple):
    before: str = ""  # The player's words on the question's line, up to the question.
    confirmed: str = ""  # The question directly above, if its answer was Yes.
    denied: Sequence[str] = ()  # The latest questions whose answer was No.
    untrue: Container[str] = ()  # The `gist` of all that was found to be untrue.
    facts_about: Callable[[str], Facts] = lambda name: {}
    most_facts: int = 2  # Of one person.


NO_STORY = Story()


@lru_cache(maxsize=4096)
def gist(sentence: str) -> str:
    """Returns what two wordings of one assumption have in common: no article, and no ending."""
    words = re.findall(r"\w+", sentence.partition(ENDING_JOINT)[0].casefold())
    return " ".join(word for word in words if word not in _IDLE_WORDS)
