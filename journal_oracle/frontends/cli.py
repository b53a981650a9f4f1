"""The `journal-oracle` command. Exit 0: done. 1: something was not, and the rest was. 2: wrong usage."""

import errno
import os
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module

from journal_oracle.frontends import terminal
from journal_oracle.frontends.arguments import COMMANDS, UsageError, parse_arguments
from journal_oracle.frontends.terminal import is_debugging
from journal_oracle.journal.problem import OracleError, bug_message

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    terminal.prepare_streams()
    arguments = parse_arguments(sys.argv[1:] if argv is None else argv)
    try:
        with _taking_turns(arguments.command):
            status: int = import_module(f"journal_oracle.frontends.commands.{arguments.command}").main(arguments)
        sys.stdout.flush()
    except UsageError as error:
        terminal.complain(error)
        return 2
    except OracleError as error:
        terminal.complain(error)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        if _is_closed_pipe(error):
            # Python would complain again on flushing at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        else:
            terminal.complain(f"{error.filename or 'journal-oracle'}: {error.strerror or error}.")
        return 1
    except Exception as error:
        if is_debugging():
            raise
        terminal.complain(f"{bug_message(error)} JOURNAL_ORACLE_DEBUG=1 shows where.")
        return 1
    return status


def _is_closed_pipe(error: OSError) -> bool:
    """Whether the reader of our output has gone, as with `| head`."""
    as_on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or as_on_windows


def _taking_turns(command: str) -> AbstractContextManager[None]:
    """Makes a command that writes say whom it waits for. The others start sooner without loading storage."""
    if not COMMANDS[command].takes_lock:
        return nullcontext()
    from journal_oracle.disk import storage

    return storage.taking_turns_as(f'"journal-oracle {command}"', terminal.complain)
