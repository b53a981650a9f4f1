"""`assume`: what a question takes for granted, without rolling."""

from argparse import Namespace

from journal_oracle.campaign.problem import OracleError
from journal_oracle.directives.play import LONGEST_DIRECTIVE
from journal_oracle.directives.question_options import read_question
from journal_oracle.engine.answering import campaign_at
from journal_oracle.frontends import terminal
from journal_oracle.presuppositions import assumptions
from journal_oracle.rules.dice import RuleError


def main(arguments: Namespace) -> int:
    text = " ".join(" ".join(arguments.text).replace("？", "?").split()).removeprefix("??")
    if len(text) > LONGEST_DIRECTIVE:
        raise OracleError(f"This is over the limit of {LONGEST_DIRECTIVE:,} characters a directive.")
    try:
        question = read_question(text).words
    except RuleError as error:
        raise OracleError(str(error)) from None
    prompts = assumptions(question, campaign_at(None).names)
    if arguments.json:
        terminal.say_json({"prompts": prompts})
    else:
        terminal.say("\n".join(prompts))
    return 0
