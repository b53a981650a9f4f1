"""What many tests need."""

import os
import shutil
import sys

import pytest

COMMAND = [sys.executable, "-m", "journal_oracle"]
SAM = "---\nname: Sam\ngrit: 6\nstrength: +2\ndexterity: +1\nwill: +0\n---\n\n"


def write(path, text):
    """Exactly these characters, with no line ends translated."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def read(path):
    return path.read_bytes().decode()


def program(name):
    """The path of an outside program. Without it the test is skipped, except in CI, where it fails."""
    found = shutil.which(name)
    if found is None:
        (pytest.fail if os.environ.get("JOURNAL_ORACLE_REQUIRE_TOOLS") else pytest.skip)(f"{name} is not installed")
    return found
