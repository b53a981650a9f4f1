"""`help` and `help VERB`."""

import re

from journal_oracle.campaign.problem import OracleError
from journal_oracle.directives.registry import installed
from journal_oracle.engine.assist import verb_help
from journal_oracle.journal.names import did_you_mean
from journal_oracle.journal.scan import QUESTION

_ASKS_FOR_HELP = re.compile(r"(?i)(?:!?help|\?)(?: +!?(\w+|\?\?))?")
_QUESTION_TOPICS = ("ask", "question", "questions", "recluse", "likely", "unlikely")
_OPENING = """\
Type a question, dice or a verb. The ?? and ! are optional.

  Is the door locked?
  unlikely: Does the guard believe me?
  2d6+1
  hazard reckless dex: over the railing"""
_WITH_LOG = """\
Every line goes into the log. One that ends in a full stop is prose. A ?? or a ! \
makes a directive of anything, also after a sentence."""
_WITHOUT_LOG = "Nothing is saved. With --log FILE, answers and prose go into that journal."
_CLOSING = '"help VERB" says more. "@Name" says who acts. Tab completes. "quit" or Ctrl-D leaves.'


def help_for(line: str, *, logs: bool) -> str | None:
    """None if `line` does not ask for help. Raises OracleError if there is none on what it names."""
    asked = _ASKS_FOR_HELP.fullmatch(line)
    if not asked:
        return None
    registry = installed()
    if asked[1] is None:
        usages = "\n".join(f"  {verb.usage}" for verb in registry.verbs.values())
        return "\n\n".join([_OPENING, "The verbs:", usages, _WITH_LOG if logs else _WITHOUT_LOG, _CLOSING])
    topic = asked[1].lower()
    topic = QUESTION if topic in _QUESTION_TOPICS else topic
    if registry.knows(topic):
        return verb_help(registry.verb(topic))
    if topic in registry.games:
        return "\n\n".join(f"{verb.usage}\n{verb.help}" for verb in registry.games[topic].verbs)
    if logs and line[0].isupper():
        return None  # "Help arrives"
    advice = did_you_mean(topic, registry.verb_names()) or ' "help" lists them.'
    raise OracleError(f'There is no verb "{topic}".{advice}')
