"""`roll`: one directive, no file."""

from argparse import Namespace

from journal_oracle.engine.answering import campaign_at
from journal_oracle.engine.report import result_of
from journal_oracle.engine.typed import Scratchpad
from journal_oracle.frontends import terminal
from journal_oracle.rules.dice import RandomDice


def main(arguments: Namespace) -> int:
    return play_line(" ".join(arguments.text), arguments)


def play_line(line: str, arguments: Namespace) -> int:
    # The tables, Moves and house rules of this folder apply. Its sheets do not, since no cost could be kept.
    played = Scratchpad(campaign_at(None, with_characters=False), RandomDice(arguments.seed)).play(line)
    result = result_of(line, played)
    if arguments.json:
        terminal.say_json(terminal.result_data(result))
    else:
        terminal.show_result(result, tail=" (not saved)" if played.entries else "")
    return 0
