"""What Python's `os` cannot do on Windows: say who else may open a file, set its time, and read its change time."""

import ctypes
import msvcrt
import os
import sys
from ctypes import wintypes
from pathlib import Path

assert sys.platform == "win32"

_READ, _WRITE, _READ_ATTRIBUTES = 0x80000000, 0x40000000, 0x80
_SHARE_READ, _SHARE_WRITE, _SHARE_DELETE = 1, 2, 4
_OPEN_EXISTING = 3
_BASIC_INFO = 0
_NO_HANDLE = wintypes.HANDLE(-1).value
_TICKS_BEFORE_1970 = 116_444_736_000_000_000  # Of 100 ns each, from 1601.

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateFileW.restype = wintypes.HANDLE
_kernel.CreateFileW.argtypes = [
    wintypes.LPCWSTR,
    wintypes.DWORD,
    wintypes.DWORD,
    wintypes.LPVOID,
    wintypes.DWORD,
    wintypes.DWORD,
    wintypes.HANDLE,
]
_kernel.SetFileTime.argtypes = [wintypes.HANDLE, wintypes.LPVOID, wintypes.LPVOID, wintypes.LPVOID]
_kernel.GetFileInformationByHandleEx.argtypes = [wintypes.HANDLE, ctypes.c_int, wintypes.LPVOID, wintypes.DWORD]


class _BasicInfo(ctypes.Structure):
    _fields_ = (
        ("created", ctypes.c_int64),
        ("accessed", ctypes.c_int64),
        ("modified", ctypes.c_int64),
        ("changed", ctypes.c_int64),
        ("attributes", wintypes.DWORD),
    )


def open_file(path: Path, flags: int, *, as_only_writer: bool) -> int:
    """Opens a file that others may still read, rename or delete. Raises OSError."""
    access = _READ | _WRITE if flags & os.O_RDWR else _READ
    sharing = _SHARE_READ | _SHARE_DELETE | (0 if as_only_writer else _SHARE_WRITE)
    return _open(str(path), access, sharing)


def status_and_change_time(path: str) -> tuple[os.stat_result, int]:
    """Returns both from one handle, which neither downloads the file nor keeps anyone out. Raises OSError."""
    descriptor = _open(path, _READ_ATTRIBUTES, _SHARE_READ | _SHARE_WRITE | _SHARE_DELETE)
    try:
        handle, info = msvcrt.get_osfhandle(descriptor), _BasicInfo()
        if not _kernel.GetFileInformationByHandleEx(handle, _BASIC_INFO, ctypes.byref(info), ctypes.sizeof(info)):
            raise ctypes.WinError(ctypes.get_last_error())
        return os.fstat(descriptor), (info.changed - _TICKS_BEFORE_1970) * 100
    finally:
        os.close(descriptor)


def _open(path: str, access: int, sharing: int) -> int:
    handle = _kernel.CreateFileW(path, access, sharing, None, _OPEN_EXISTING, 0, None)
    if handle == _NO_HANDLE:
        raise ctypes.WinError(ctypes.get_last_error())
    return msvcrt.open_osfhandle(handle, os.O_NOINHERIT)


def set_modification_time(descriptor: int, nanoseconds: int) -> None:
    """Sets the time through the handle, so that closing it does not set it again. Raises OSError."""
    ticks = ctypes.c_int64(nanoseconds // 100 + _TICKS_BEFORE_1970)
    if not _kernel.SetFileTime(msvcrt.get_osfhandle(descriptor), None, None, ctypes.byref(ticks)):
        raise ctypes.WinError(ctypes.get_last_error())
