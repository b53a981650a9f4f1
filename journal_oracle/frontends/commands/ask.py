"""`ask`: one question, no file."""

from argparse import Namespace

from journal_oracle.frontends.commands.roll import play_line


def main(arguments: Namespace) -> int:
    line = " ".join(arguments.text).strip()
    return play_line(line if line.startswith(("??", "？？", "!")) else f"?? {line}", arguments)
