"""`repl`: play at a prompt, or play the lines of a pipe."""

import sys
from argparse import Namespace

from journal_oracle.frontends import terminal
from journal_oracle.frontends.repl.session import Session
from journal_oracle.rules.dice import RandomDice


def main(arguments: Namespace) -> int:
    session = Session(arguments.path, arguments.log, RandomDice(arguments.seed))
    if sys.stdin and sys.stdin.isatty() and terminal.is_interactive():
        from journal_oracle.frontends.repl.prompt import Prompt

        return Prompt(session).run()
    from journal_oracle.frontends.repl import piped

    return piped.run(session)
