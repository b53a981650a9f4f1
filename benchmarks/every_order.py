"""Play every order of our system calls against each style of save, and count the saves that are lost.

    python -m benchmarks.every_order

The files and calls are real. The editor runs in this process, a step at a time, between two calls of ours.
Exits 1 if a save is lost under the guard or by a swap, or if the control loses none.
"""

import os
import random
import shutil
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path
from unittest import mock

from benchmarks.stress_write import NEW, NEW_WORDS, OLD, answered, no_lease, no_swap
from journal_oracle.disk.storage import (
    Batch,
    FileChange,
    FileChanged,
    Times,
    _exchange,
    _later_look,
    kept_copies,
    read_snapshot,
    state_folder,
)

_SYSTEM = ("posix", "nt", "fcntl", "msvcrt")
_IDLE_CALLS = ("fspath", "lseek")  # They tell and change nothing of the file.
# These work on files that no editor can reach, so a step among their calls is the same as one after the last.
_OUT_OF_REACH = {"planned", "write_record", "_folders", "_fill", "start_waiting", "keep"}
_WRITING = os.O_WRONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
_BLOCKED = "blocked"


def _writes(path, flags, *chunks, cuts=False):
    while True:
        try:
            descriptor = os.open(path, _WRITING | flags)
            break
        except BlockingIOError:  # A real editor would sleep until our lease ends.
            yield _BLOCKED
    try:
        for chunk in chunks:
            yield
            os.write(descriptor, chunk)
        if cuts:
            yield
            os.ftruncate(descriptor, len(NEW))
        yield
    finally:
        os.close(descriptor)


def truncates(path):
    yield from _writes(path, os.O_TRUNC, NEW)


def writes_in_chunks(path):
    yield from _writes(path, os.O_TRUNC, NEW[:4096], NEW[4096:])


def overwrites_and_cuts(path):
    yield from _writes(path, 0, NEW, cuts=True)


def appends(path):
    yield from _writes(path, os.O_APPEND, NEW_WORDS)


def renames_a_temp_file(path):
    path.with_suffix(".tmp").write_bytes(NEW)
    path.with_suffix(".tmp").replace(path)
    yield from ()


def renames_the_old_away(path):
    path.replace(path.with_suffix(".bak"))
    yield
    yield from _writes(path, os.O_CREAT, NEW)


def deletes_and_creates(path):
    path.unlink()
    yield
    if path.exists():  # It is still open. Windows refuses to open it again, where Wine 8 would write into it.
        raise PermissionError
    yield from _writes(path, os.O_CREAT, NEW)


STYLES = [
    truncates,
    writes_in_chunks,
    overwrites_and_cuts,
    appends,
    renames_a_temp_file,
    renames_the_old_away,
    deletes_and_creates,
]


class Editor:
    """Takes a step wherever `choices` says so. When those run out it waits, and they record that it could have."""

    def __init__(self, steps, choices):
        self._steps, self.choices, self._asked = steps, list(choices), 0
        self._is_done = self._is_blocked = self.was_refused = False

    def after_call(self, frame, event, function):
        if event == "c_return" and function.__module__ in _SYSTEM and function.__name__ not in _IDLE_CALLS:
            if not _is_out_of_reach(frame):
                self.take_turn()
        elif event == "return" and frame.f_code is _exchange.exchange.__code__ and not _is_out_of_reach(frame):
            self.take_turn()  # A call through ctypes raises no event of its own.

    def take_turn(self):
        if self._is_blocked:
            self._step()
        while not (self._is_done or self._is_blocked) and self._chooses_to():
            self._step()

    def finish(self, seconds=0):
        """Also stands in for our sleeping, in which an editor would get on with it."""
        profile = sys.getprofile()
        sys.setprofile(None)
        while not self._is_done:
            self._step()
        sys.setprofile(profile)

    def _chooses_to(self):
        self._asked += 1
        self.choices += [False] * (self._asked - len(self.choices))
        return self.choices[self._asked - 1]

    def _step(self):
        try:
            self._is_blocked = next(self._steps) == _BLOCKED
        except (StopIteration, PermissionError) as end:
            self._is_done, self._is_blocked, self.was_refused = True, False, isinstance(end, PermissionError)


def _is_out_of_reach(frame):
    while frame.f_code.co_name != "in_turns":
        if frame.f_code.co_name in _OUT_OF_REACH:
            return True
        frame = frame.f_back
    return False


def _play(path, style, choices):
    """Returns how one order ended, and all the choices that made it."""
    shutil.rmtree(state_folder() / "copies", ignore_errors=True)  # An earlier order's copy proves nothing.
    path.unlink(missing_ok=True)
    path.write_bytes(OLD)
    os.utime(path, (0, time.time() - 1))
    editor, warnings = Editor(style(path), choices), []

    def in_turns(action, *arguments):
        editor.take_turn()
        sys.setprofile(editor.after_call)
        try:
            return action(*arguments)
        finally:
            sys.setprofile(None)

    with mock.patch.object(time, "sleep", editor.finish), suppress(FileChanged):
        snapshot = in_turns(read_snapshot, path)
        change = FileChange(snapshot, answered(snapshot.data))
        with Batch([change], times=Times(are_kept=True), warn=warnings.append) as batch:
            in_turns(batch.write, change)
    editor.finish()
    if editor.was_refused:  # It says so, and still has the text.
        return "refused", editor.choices
    saved = OLD + NEW_WORDS if style is appends else NEW
    if path.exists() and path.read_bytes() in (saved, answered(saved)):
        return "kept", editor.choices
    if warnings and saved in (copy.read() for copy in kept_copies(path)):
        return "in a copy", editor.choices
    return "lost with a warning" if warnings else "lost in silence", editor.choices


@contextmanager
def _stage(with_lease):
    with ExitStack() as stack:
        stack.enter_context(nullcontext() if with_lease else no_lease())
        stack.enter_context(mock.patch.object(os, "fsync", lambda _: None))
        yield


def every_order(folder, style, *, with_lease=True):
    tally, choices = Counter(), []
    with _stage(with_lease):
        while True:
            ending, choices = _play(folder / "journal.md", style, choices)
            tally[ending] += 1
            if all(choices):
                return tally
            last_wait = max(index for index, choice in enumerate(choices) if not choice)
            choices = [*choices[:last_wait], True]


def some_orders(folder, style, count, seed):
    """Plays a sample of the orders with no lease, which are too many for a test."""
    rng, path = random.Random(seed), folder / "journal.md"
    with _stage(with_lease=False):
        turns = len(_play(path, style, [])[1])
        samples = ([rng.random() < 3 / turns for _ in range(2 * turns)] for _ in range(count))
        return Counter(_play(path, style, choices)[0] for choices in samples)


def no_later_look():
    """A swap that takes the old file for unchanged, as a control: it shows that this script can see a loss."""
    return mock.patch.object(_later_look, "_save_in", lambda _: None)


def _count_losses(title, folder, styles, *, with_lease=False):
    print(title, flush=True)
    total = Counter()
    for style in styles:
        total += (tally := every_order(folder, style, with_lease=with_lease))
        print(f"  {style.__name__:22} {dict(tally)}", flush=True)
    print(f"  {'in all':22} {dict(total)}")
    return total["lost with a warning"] + total["lost in silence"]


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["JOURNAL_ORACLE_STATE"] = str(folder / "state")
        lost = _count_losses("Guarded:", folder, STYLES, with_lease=True)
        if sys.platform == "win32":
            return int(lost > 0)
        lost += _count_losses("With no lease, by a swap, as on macOS:", folder, STYLES)
        with no_swap():
            _count_losses("With no lease, in place, as for a file with several hard links:", folder, STYLES)
        with no_later_look():
            control = _count_losses("The control, a swap with no look at the old file:", folder, [appends])
    return int(lost > 0 or control == 0)


if __name__ == "__main__":
    sys.exit(main())
