"""`!untrue`: saying what the latest wrong question had wrong, as a tick in its list does."""

import re

from journal_oracle.dice.errors import RuleError
from journal_oracle.journal.names import listed
from journal_oracle.journal.prompts import Prompt
from journal_oracle.journal.replies import Answer
from journal_oracle.play.interface import UNTRUE, UNTRUE_HEADLINE, Outcome, Turn, Verb, fitting, latest_prompts

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_BY_PLACE = re.compile(rf"(?:the )?({'|'.join(_ORDINALS)})(?: one)?\.?")
_NUMBERS = re.compile(r"(?:#?\d{1,9}(?:[ ,&]|and)*+)+\.?(?:: .*)?")


def _play(turn: Turn) -> Answer:
    prompts = latest_prompts(turn.context)
    if prompts is None:
        raise RuleError("There is no wrong question above to settle.")
    if not turn.text.strip(":. "):
        raise RuleError('What is untrue? Give its number, as in "!untrue 1", or say it in your own words.')
    if place := _BY_PLACE.fullmatch(turn.text.lower()):
        return Answer(UNTRUE_HEADLINE, remarks=[_numbered(prompts, _ORDINALS.index(place[1]) + 1)])
    if _NUMBERS.fullmatch(turn.text):
        numbers = dict.fromkeys(map(int, re.findall(r"\d+", turn.text.partition(":")[0])))
        return Answer(UNTRUE_HEADLINE, remarks=[_numbered(prompts, number) for number in numbers])
    meant = fitting(turn.text, {prompt: [prompt] for prompt in prompts if not prompt.endswith("?")})
    if len(meant) > 1:
        choices = listed(f"{prompts.index(prompt) + 1} ({prompt.rstrip('.')})" for prompt in meant)
        raise RuleError(f"That fits {choices}. Give its number, or more of its words.")
    return Answer(UNTRUE_HEADLINE, remarks=meant)


def _numbered(prompts: list[str], number: int) -> str:
    if not 1 <= number <= len(prompts):
        raise RuleError(f"The wrong question lists {len(prompts)}, so there is no {number}.")
    if Prompt(prompts[number - 1]).is_last or prompts[number - 1].endswith("?"):
        raise RuleError('Say what is untrue in your own words, as in "!untrue the key exists".')
    return prompts[number - 1]


SETTLE = Verb(
    UNTRUE,
    "!untrue NUMBER | WORDS",
    "Settles the latest wrong question, as a tick in its list does. Give the number of what is untrue, or say it.",
    _play,
    outcomes=(Outcome(UNTRUE_HEADLINE, "odd"),),
    reads_text=True,
    weight="line",
)
