"""Writing a file in one call, and stopping that write wherever a test likes."""

import multiprocessing
import os
import sys

from journal_oracle.disk import storage
from journal_oracle.disk.storage import Batch, FileChange, read_snapshot

BODY = b"".join(b"Day %d: rain.\n" % day for day in range(150))
BEFORE = b"?? Locked?\n" + BODY
AFTER = "?? Locked? → **Yes** (white 5, black 3)\n".encode() + BODY

CAN_FORK = hasattr(os, "fork")
KILLED = -9 if CAN_FORK else 9

# Loops that touch no file: stopping at each of their lines would try one state many times.
_PURE = {"is_cut_short", "_is_either"}


def write(path, after, **options):
    write_all({path: after}, **options)


def write_all(afters, **options):
    changes = [FileChange(read_snapshot(path), after) for path, after in afters.items()]
    with Batch(changes, **options) as batch:
        for change in changes:
            batch.write(change)


def in_child(action, *arguments):
    """Runs `action` in another process. Returns its exit code: 0, 1 if it raised, or KILLED."""
    with storage.lock():
        pass  # Import once, not in every child that is forked.
    child = multiprocessing.get_context("fork" if CAN_FORK else "spawn").Process(target=action, args=arguments)
    child.start()
    child.join()
    return child.exitcode


def around_the_swap(monkeypatch, note, before=lambda: None, after=lambda: None):
    """Calls these on either side of the next swap of `note`."""
    exchange = storage._exchange.exchange

    def once(first, second):
        if first != note:
            return exchange(first, second)
        monkeypatch.setattr(storage._exchange, "exchange", exchange)
        before()
        exchange(first, second)
        return after()

    monkeypatch.setattr(storage._exchange, "exchange", once)


def die():
    os.kill(os.getpid(), abs(KILLED))


def killed_after_bytes(count, afters):
    """Writes in a process that dies once it has put `count` bytes into players' files."""
    assert in_child(_write_until, count, afters) == KILLED


def _write_until(left, afters):
    def dying_write(descriptor, data):
        nonlocal left
        done = os.write(descriptor, data[:left])
        left -= done
        return done if left else die()

    storage._overwrite.os = Overriding(os, write=dying_write)
    write_all(afters)


def killed_at_line(number, modules, action, *arguments):
    """Returns whether `action` was killed before it could end."""
    # Where each child takes a second to start, only at the lines that change a file.
    code = in_child(_run_until, number, modules if CAN_FORK else ["_overwrite"], action, *arguments)
    assert code in (0, KILLED)
    return code == KILLED


def _run_until(number, modules, action, *arguments):
    stop_at_line(number, die, modules)
    action(*arguments)


class Overriding:
    """A module with some names replaced, for one importer alone."""

    def __init__(self, module, **names):
        self.__dict__.update(vars(module), **names)


def stop_at_line(number, stop, modules):
    """Call `stop` just before the `number`th line that the storage package's `modules` run from now."""
    files = {getattr(storage, module).__file__ for module in modules}

    def trace(frame, event, _):
        nonlocal number
        if frame.f_code.co_filename not in files or frame.f_code.co_name in _PURE:
            return None
        if event == "line" and (number := number - 1) == 0:
            stop()
        return trace

    sys.settrace(trace)
