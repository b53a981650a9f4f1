"""Aim an editor's saves at our write, and count those that are lost.

    python benchmarks/stress_write.py [--saves 2000] [--seed 1]

The editor is a second process. A save is lost unless the file ends up as exactly the editor's text,
with or without our answer. Exits 1 if any is lost with the lease or by a swap.
"""

import argparse
import multiprocessing
import os
import random
import sys
import tempfile
import time
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

from journal_oracle.disk.storage import (
    Batch,
    FileChange,
    FileChanged,
    Times,
    _exchange,
    _lease,
    _old_files,
    _swap,
    looking_later,
    read_snapshot,
)

QUESTION = b"?? Is the door locked?"
OLD = b"Sam creeps along the hall.\n\n" + QUESTION + b"\n\n" + b"Rain drums on the roof.\n" * 700
NEW_WORDS = b"These words must not be lost.\n"
NEW = b"It is midnight. " + OLD + NEW_WORDS

LEAD_SECONDS = 0.0006  # For the editor to wake and take aim.
SPREAD_SECONDS = 0.0002


def answered(text):
    return text.replace(QUESTION, QUESTION + " → **Yes** (white 5, black 3)".encode())


def truncates(path):
    path.write_bytes(NEW)


def writes_in_chunks(path):
    with path.open("wb", buffering=0) as file:
        for start in range(0, len(NEW), 4096):
            file.write(NEW[start : start + 4096])
            time.sleep(0.0001)


def renames_a_temp_file(path):
    path.with_suffix(".tmp").write_bytes(NEW)
    path.with_suffix(".tmp").replace(path)


def renames_the_old_away(path):
    backup = path.replace(path.with_suffix(".bak"))
    path.write_bytes(NEW)
    backup.unlink()


def appends(path):
    with path.open("ab") as file:
        file.write(NEW_WORDS)


STYLES = [truncates, writes_in_chunks, renames_a_temp_file, renames_the_old_away, appends]


@contextmanager
def with_the_lease(change):
    with Batch([change], times=Times(are_kept=True), warn=lambda _: None) as batch:
        yield lambda aim: (aim(), batch.write(change))


def no_lease():
    return mock.patch.object(_lease, "_ask", lambda _: _lease.Lease.UNAVAILABLE)


def no_swap():
    return mock.patch.object(_exchange, "CAN_EXCHANGE", False)


@contextmanager
def by_a_swap(change):
    """Takes aim once the new file is made, since the swap comes well after the start of the write."""
    fill = _swap._fill

    def write_aimed(aim):
        with mock.patch.object(_swap, "_fill", lambda *arguments: (fill(*arguments), aim())):
            write(lambda: None)

    with no_lease(), with_the_lease(change) as write:
        yield write_aimed


@contextmanager
def in_place_with_no_lease(change):
    with no_lease(), no_swap(), with_the_lease(change) as write:
        yield write


def temp_file_and_replace(change):
    """The usual way, as a control: it shows that this script can see a loss."""

    def write(aim):
        aim()
        ours = change.before.path.with_suffix(".ours")
        ours.write_bytes(change.after)
        ours.replace(change.before.path)

    return nullcontext(write)


@dataclass
class Tally:
    lost: int = 0
    overlapped: int = 0  # The save was under way at some moment of our write.
    written: int = 0


def wait_until(moment):
    while time.perf_counter() < moment:  # Sleeping is too coarse.
        pass


def editor(pipe, style, path):
    pipe.send("ready")
    while (moment := pipe.recv()) is not None:
        wait_until(moment)
        began = time.perf_counter()
        style(path)
        pipe.send((began, time.perf_counter()))


def one_round(pipe, path, writer, rng, tally):
    def aim():
        moment = time.perf_counter() + LEAD_SECONDS
        pipe.send(moment + rng.uniform(-SPREAD_SECONDS, SPREAD_SECONDS))
        wait_until(moment)

    path.unlink(missing_ok=True)
    path.write_bytes(OLD)
    os.utime(path, (0, time.time() - 1))  # The watcher only acts on a file that has been quiet.
    # One save in ten starts as we read, so that we answer a half-written file.
    early = rng.random() < 0.1
    if early:
        aim()
    began = ended = 0.0

    def begin():
        nonlocal began
        if not early:
            aim()
        began = time.perf_counter()

    with suppress(FileChanged):
        snapshot = read_snapshot(path)
        with writer(FileChange(snapshot, answered(snapshot.data))) as write:
            try:
                write(begin)
            finally:
                ended = time.perf_counter()
            tally.written += 1
    save_began, save_ended = pipe.recv()
    tally.overlapped += save_began < ended and 0 < began < save_ended


def stress(folder, style, writer, saves, seed):
    path = folder / "journal.md"
    saved = OLD + NEW_WORDS if style is appends else NEW
    rng, tally = random.Random(seed), Tally()
    context = multiprocessing.get_context("spawn")
    pipe, editors_end = context.Pipe()
    process = context.Process(target=editor, args=(editors_end, style, path), daemon=True)
    process.start()
    editors_end.close()
    pipe.recv()
    for _ in range(saves):
        # The last look at an old file comes as soon as the save has ended, to spare a second a round.
        with mock.patch.object(_old_files, "HOLD_SECONDS", 0), looking_later(lambda _: None):
            one_round(pipe, path, writer, rng, tally)
        tally.lost += path.read_bytes() not in (saved, answered(saved))
    pipe.send(None)
    process.join()
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--saves", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    failed = False
    with tempfile.TemporaryDirectory() as folder:
        os.environ["JOURNAL_ORACLE_STATE"] = str(Path(folder, "state"))
        for writer in (with_the_lease, by_a_swap, in_place_with_no_lease, temp_file_and_replace):
            for style in STYLES:
                tally = stress(Path(folder), style, writer, options.saves, options.seed)
                print(f"{writer.__name__:22} {style.__name__:21} of {options.saves}: {tally}", flush=True)
                failed |= writer in (with_the_lease, by_a_swap) and tally.lost > 0
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
