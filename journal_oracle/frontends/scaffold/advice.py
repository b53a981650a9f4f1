"""Paths and names, as the player is to type them next."""

import os
import re
import shlex
import sys
from pathlib import Path

from journal_oracle.campaign.problem import place
from journal_oracle.journal.inert import inert

_PLAIN_NAME = re.compile(r"\w[\w '’-]*")
_KEYWORD = re.compile(r"\b(?:rolled|x ?\d+|\d+x)\b", re.IGNORECASE)


def typed_path(path: Path) -> str:
    """`path` as this platform's shell wants it."""
    shown = place(path)
    shown = os.curdir + os.sep + shown if shown.startswith("-") else shown
    if sys.platform == "win32":
        return shown if shown.replace("\\", "/") == shlex.quote(shown.replace("\\", "/")) else f'"{shown}"'
    return shlex.quote(shown)


def typed_name(name: str) -> str:
    """`name` as a directive wants it: in quotes, if any of it could be read as something else."""
    name = inert(name)
    if name.startswith("[[") or (_PLAIN_NAME.fullmatch(name) and not _KEYWORD.search(name)):
        return name
    return '"{}"'.format(re.sub('["“”]', "", name))
