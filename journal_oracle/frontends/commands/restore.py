"""`restore`: list or bring back the copies kept before our writes."""

from argparse import Namespace

from journal_oracle.disk import storage
from journal_oracle.disk.spelling import as_on_disk
from journal_oracle.frontends import terminal
from journal_oracle.frontends.arguments import UsageError
from journal_oracle.journal.problem import OracleError, Problem, place


def main(arguments: Namespace) -> int:
    path, number = as_on_disk(arguments.file), arguments.number
    try:
        if number is None:  # Not otherwise, since a copy that this finds would change the numbers.
            for problem in storage.look_for_crossing_saves(path):
                terminal.complain(problem)
        copies = storage.kept_copies(path)
        if not copies:
            raise storage.StorageError("No copies are kept of this file.")
        if number is None:
            for index, copy in enumerate(copies, 1):
                label = f"  ({copy.label})" if copy.label else ""
                terminal.say(f"{index:3}  {copy.when.astimezone():%Y-%m-%d %H:%M:%S}  {copy.size:,} bytes{label}")
            terminal.say(f'To bring one back: journal-oracle restore "{place(path)}" N')
        elif 1 <= number <= len(copies):
            storage.restore(path, copies[number - 1], warn=terminal.complain)
            terminal.say(f"{place(path)}: Brought back copy {number}. What it replaced is now copy 1.")
        else:
            raise UsageError(f"{place(path)}: Choose a copy from 1 to {len(copies)}.")
    except storage.StorageError as error:
        raise OracleError(Problem(path, 0, str(error))) from None
    return 0
