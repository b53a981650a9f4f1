"""The modification time that a write leaves, which is how an editor tells that the file changed.

VS Code notes a file's size and time just after it saves. If our answer is in by then, it takes that for its own save,
and loads it only once the size or time changes again. So after a fresh save, the time changes again a moment later.
"""

import io
import os
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ._errors import StorageError
from ._opening import open_regular, set_modification_time
from ._snapshot import FileChange, identity

FRESH_SECONDS = 0.5

# A time that is kept goes back by just this, and returns. Vim overlooks a second, and nano, Helix and VS Code warn
# only of a later time. It must not go back before VS Code has noted it, or VS Code would warn at the next save.
_SECOND = 10**9


class _Written(NamedTuple):
    identity: tuple[int, int]
    time: int
    next_times: list[int]


class Times:
    """Sets the times of the watcher's writes. Until they are settled, call `step` every `FRESH_SECONDS`."""

    def __init__(self, *, are_kept: bool = False) -> None:
        self.are_kept = are_kept
        self._unsettled: dict[Path, _Written] = {}

    @property
    def are_settled(self) -> bool:
        return not self._unsettled

    def written(self, descriptor: int, change: FileChange, saved_at: int) -> None:
        # At an unchanged size, the time is all that tells editors and backup tools of the change.
        is_kept = self.are_kept and len(change.after) != len(change.before.data)
        now, fresh = time.time_ns(), int(FRESH_SECONDS * _SECOND)
        with suppress(OSError):  # Only a file's owner may set its times.
            if is_kept:
                set_modification_time(descriptor, saved_at)
            if abs(now - saved_at) < fresh:
                next_times = [saved_at - _SECOND, saved_at] if is_kept else [now + fresh // 2]
                status = os.fstat(descriptor)
                self._unsettled[change.before.path] = _Written(identity(status), status.st_mtime_ns, next_times)

    def step(self) -> None:
        """Gives each file its next time, unless it has been saved since."""
        files, self._unsettled = self._unsettled, {}
        for path, written in files.items():
            with suppress(OSError, StorageError), io.FileIO(open_regular(path, os.O_RDWR), "r+") as file:
                status = os.fstat(file.fileno())
                if (identity(status), status.st_mtime_ns) != (written.identity, written.time):
                    continue
                next_time, *later = written.next_times
                set_modification_time(file.fileno(), next_time)
                if later:
                    self._unsettled[path] = _Written(written.identity, os.fstat(file.fileno()).st_mtime_ns, later)

    def settle(self) -> None:
        while self._unsettled:
            self.step()
