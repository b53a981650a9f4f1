"""Writing into files that an editor has open, without losing a word. Bytes and paths only.

docs/safety.md describes the steps and what they were measured against.
"""

from ._batch import Batch
from ._copies import KeptCopy, kept_copies, restore
from ._errors import FileChanged, StorageError
from ._repair import Repair, repair
from ._snapshot import Change, Snapshot, read_snapshot
from ._state import campaign_lock, state_folder

__all__ = [
    "Batch",
    "Change",
    "FileChanged",
    "KeptCopy",
    "Repair",
    "Snapshot",
    "StorageError",
    "campaign_lock",
    "kept_copies",
    "read_snapshot",
    "repair",
    "restore",
    "state_folder",
]
