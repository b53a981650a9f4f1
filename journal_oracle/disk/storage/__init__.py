"""Writing into files that an editor has open, without losing a word. It knows no Markdown.

Its modules are private, so that no other code can skip a step. docs/safety.md describes the steps.
"""

from ._batch import Batch, write
from ._command import taking_turns_as
from ._copies import kept_copies, restore
from ._create import create
from ._errors import FileBusy, FileChanged, StorageError
from ._later_look import looking_later, seconds_to_last_look
from ._lock import SILENT_WAIT_SECONDS, lock, try_lock, waiting_message
from ._opening import status_on_windows
from ._repair import look_for_crossing_saves, repair
from ._retention import latest_write
from ._snapshot import FileChange, Snapshot, read_patiently, read_snapshot, wait_for_return
from ._state import state_folder
from ._times import FRESH_SECONDS, Times

__all__ = [
    "FRESH_SECONDS",
    "SILENT_WAIT_SECONDS",
    "Batch",
    "FileBusy",
    "FileChange",
    "FileChanged",
    "Snapshot",
    "StorageError",
    "Times",
    "create",
    "kept_copies",
    "latest_write",
    "lock",
    "look_for_crossing_saves",
    "looking_later",
    "read_patiently",
    "read_snapshot",
    "repair",
    "restore",
    "seconds_to_last_look",
    "state_folder",
    "status_on_windows",
    "taking_turns_as",
    "try_lock",
    "wait_for_return",
    "waiting_message",
    "write",
]
