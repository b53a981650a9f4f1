"""`check`: problems as `file:line: message`."""

from argparse import Namespace

from journal_oracle.engine.answering import campaign_at
from journal_oracle.engine.check import check_campaign
from journal_oracle.frontends import terminal


def main(arguments: Namespace) -> int:
    problems = check_campaign(campaign_at(arguments.path))
    for problem in problems:
        terminal.say(problem)
    terminal.complain(f"{terminal.counted(len(problems), 'problem')}." if problems else "No problems.")
    return int(bool(problems))
