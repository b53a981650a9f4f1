"""What Python's `os` lacks for a swap: making two files trade names, and making one file pass for another."""

import errno
import os
import stat
import sys
from functools import cache
from pathlib import Path
from typing import Any

CAN_EXCHANGE = sys.platform in ("linux", "darwin")

_SWAP = 2  # RENAME_EXCHANGE on Linux, and RENAME_SWAP on macOS.
_WORKING_FOLDER = -100  # Linux's AT_FDCWD.
_FLAGS_AND_ATTRIBUTES = 2 | 4  # COPYFILE_STAT and COPYFILE_XATTR on macOS.


def exchange(first: Path, second: Path) -> None:
    """Makes two files trade names in one step. Raises OSError.

    Programs that watch the folder hear that `first` went, and then that it came. So give the note first.
    """
    one, other = os.fsencode(first), os.fsencode(second)
    if sys.platform == "darwin":
        _check(_function("renamex_np")(one, other, _SWAP))
    else:
        _check(_function("renameat2")(_WORKING_FOLDER, one, _WORKING_FOLDER, other, _SWAP))


def copy_metadata(old: int, new: int) -> None:
    """Gives an empty file the owner, group, mode, access list and extended attributes of another. Raises OSError."""
    if sys.platform != "win32":
        status = os.fstat(old)
        os.fchown(new, status.st_uid, status.st_gid)
        if sys.platform == "darwin":
            _copy_on_macos(old, new)
        else:
            _copy_on_linux(old, new)
        os.fchmod(new, stat.S_IMODE(status.st_mode))


def _copy_on_linux(old: int, new: int) -> None:
    """Copies the extended attributes, of which the access list is one."""
    if sys.platform == "linux":
        wanted = {name: os.getxattr(old, name) for name in os.listxattr(old)}
        inherited = {name: os.getxattr(new, name) for name in os.listxattr(new)}
        for name in inherited.keys() - wanted.keys():
            os.removexattr(new, name)
        for name, value in wanted.items() - inherited.items():
            os.setxattr(new, name, value)


def _copy_on_macos(old: int, new: int) -> None:
    import ctypes

    _check(_function("fcopyfile")(old, new, None, _FLAGS_AND_ATTRIBUTES))
    if sys.platform == "darwin":
        # A time before the file was made becomes its date of creation, by which Finder and Obsidian sort.
        born = os.fstat(old).st_birthtime
        os.utime(new, (born, born))
    # Not by fcopyfile, which leaves out what the old file inherited from its folder.
    get_list, empty_list = _function("acl_get_fd"), _function("acl_init")
    get_list.restype = empty_list.restype = ctypes.c_void_p
    access_list = ctypes.c_void_p(get_list(old) or empty_list(0))
    try:
        _check(_function("acl_set_fd")(new, access_list))
    finally:
        _function("acl_free")(access_list)


@cache
def _library() -> object:
    import ctypes

    return ctypes.CDLL(None, use_errno=True)


def _function(name: str) -> Any:
    try:
        return getattr(_library(), name)
    except (ImportError, AttributeError):
        raise OSError(errno.ENOSYS, os.strerror(errno.ENOSYS)) from None


def _check(result: int) -> None:
    if result != 0:
        import ctypes

        number = ctypes.get_errno()
        raise OSError(number, os.strerror(number))
