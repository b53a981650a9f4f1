"""Kill a batch with SIGKILL at random moments, repair, and look at every file.

    python benchmarks/kill_write.py [--runs 200] [--seed 1]

Exits 1 if any file is then neither as it was nor fully answered, or if anything is left beside them.
"""

import argparse
import multiprocessing
import os
import random
import sys
import tempfile
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

from journal_oracle.disk.storage import (
    Batch,
    FileChange,
    _exchange,
    _lease,
    _old_files,
    _swap,
    lock,
    read_snapshot,
    repair,
)

# Large, and changed at the top, so that a kill can land inside a single write call.
BODY = b"".join(b"Day %d: rain on the roof.\n" % day for day in range(20_000))
VERSIONS = {
    "grows.md": (b"?? Locked?\n" + BODY, b"?? Locked? -> **Yes** (white 5, black 3)\n" + BODY),
    "shrinks.md": (b"!roll d6 -> a long notice about the dice\n" + BODY, b"!roll d6 -> **4**\n" + BODY),
    "same-size.md": (b"1\n" + BODY + b"1\n", b"2\n" + BODY + b"2\n"),
    "appended.md": (b"?? Locked?", b"?? Locked?" + BODY),
}

_NO_LEASE = mock.patch.object(_lease, "_ask", lambda _: _lease.Lease.UNAVAILABLE)
_NO_WAIT = mock.patch.object(_old_files, "HOLD_SECONDS", 0)  # No editor is at work.
WAYS = {
    "lease": [],
    "swap": [_NO_LEASE, _NO_WAIT],
    "swap, beside the note": [_NO_LEASE, _NO_WAIT, mock.patch.object(_swap, "_folders", lambda note, _: [note.parent])],
    "in place, no lease": [_NO_LEASE, mock.patch.object(_exchange, "CAN_EXCHANGE", False)],
}


@dataclass
class Tally:
    runs_torn: int = 0  # Before repair.
    runs_with_old_files: int = 0  # Before repair.
    files_as_they_were: int = 0
    files_answered: int = 0
    files_wrong: int = 0
    strays: int = 0


def writer(pipe, folder):
    changes = [FileChange(read_snapshot(folder / name), after) for name, (_, after) in VERSIONS.items()]
    pipe.send(time.perf_counter())
    with Batch(changes) as batch:
        pipe.send(time.perf_counter())
        for change in changes:
            batch.write(change)
        pipe.send(time.perf_counter())
    pipe.send(time.perf_counter())


def start(folder):
    for name, (before, _) in VERSIONS.items():
        (folder / name).write_bytes(before)
        os.utime(folder / name, (0, time.time() - 1))  # Or with no lease, most kills would land in the wait for quiet.
    context = multiprocessing.get_context("fork")
    pipe, writers_end = context.Pipe()
    process = context.Process(target=writer, args=(writers_end, folder))
    process.start()
    writers_end.close()
    return process, pipe


def time_phases(folder):
    """Seconds for a whole batch, and for its writes alone."""
    process, pipe = start(folder)
    began, writes_began, writes_ended, ended = (pipe.recv() for _ in range(4))
    process.join()
    return ended - began, writes_ended - writes_began


def strays(folder):
    """Returns what a swap has left, among the notes or in the state folder."""
    found = [*folder.iterdir(), *_old_files.records_folder().glob("*")]
    return [path for path in found if path.name not in VERSIONS]


def kill_runs(folder, runs, seed):
    rng, tally = random.Random(seed), Tally()
    with lock():
        pass  # Loads the lock's library before forking, or most kills would land in that import.
    whole, writes = map(min, zip(*(time_phases(folder) for _ in range(3)), strict=True))
    for run in range(runs):
        process, pipe = start(folder)
        pipe.recv()
        if run % 2:  # Every other kill is aimed at the writes, which are a small part of the whole.
            pipe.recv()
        time.sleep(rng.uniform(0, writes if run % 2 else whole))
        process.kill()
        process.join()
        tally.runs_torn += any((folder / name).read_bytes() not in both for name, both in VERSIONS.items())
        tally.runs_with_old_files += bool(strays(folder))
        repair(folder)
        tally.strays += len(strays(folder))
        for name, (before, after) in VERSIONS.items():
            present = (folder / name).read_bytes()
            tally.files_as_they_were += present == before
            tally.files_answered += present == after
            tally.files_wrong += present not in (before, after)
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    failed = False
    for way, patches in WAYS.items():
        with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as state, ExitStack() as stack:
            os.environ["JOURNAL_ORACLE_STATE"] = state
            for patch in patches:
                stack.enter_context(patch)
            tally = kill_runs(Path(folder), options.runs, options.seed)
        print(f"{way:22} {options.runs} runs: {tally}", flush=True)
        failed |= tally.files_wrong + tally.strays > 0
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
