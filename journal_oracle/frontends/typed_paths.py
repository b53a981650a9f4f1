"""Paths on the command line. `cmd` and PowerShell leave `~` and `*` for the program to work out."""

import os
import sys
from argparse import ArgumentTypeError
from pathlib import Path


def any_path(text: str) -> Path:
    if sys.platform == "win32":
        text = text.removesuffix('"')  # What is left of the last backslash in PowerShell's '.\my tale\'.
    return Path(text if _exists(text) else os.path.expanduser(text))  # noqa: PTH111 (Path's raises for "~nobody")


def all_existing(text: str) -> list[Path]:
    """Returns the path, or if there is none of that name, all that the pattern fits."""
    path = any_path(text)
    if _exists(str(path)):
        return [path]
    import glob

    from journal_oracle.disk.storage import wait_for_return

    # A bracket is far more likely to be part of a name than of a pattern.
    found = glob.glob(str(path).replace("[", "[[]")) if {"*", "?"} & set(text) else []  # noqa: PTH207
    if found:
        return sorted(map(Path, found))
    if wait_for_return(path):
        return [path]
    raise ArgumentTypeError(f'there is no file or folder "{text}"')


def one_existing(text: str) -> Path:
    first, *others = all_existing(text)
    if others:
        raise ArgumentTypeError(f'"{text}" fits {len(others) + 1} files. Name one, or their folder')
    return first


def _exists(text: str) -> bool:
    return os.path.exists(text or os.curdir)  # noqa: PTH110 (Path's can raise)
