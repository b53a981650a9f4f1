"""`oracle.toml`: house rules, ignore patterns and watcher settings."""

import re
import sys
from collections.abc import Callable
from pathlib import PurePosixPath, PureWindowsPath
from typing import Any, NamedTuple

from journal_oracle.campaign.skipping import is_note_name
from journal_oracle.journal.names import listed
from journal_oracle.journal.note import Note
from journal_oracle.journal.problem import OracleError, Problem
from journal_oracle.journal.suggestions import did_you_mean
from journal_oracle.sheets.house import HouseRules

SETTINGS_FILE = "oracle.toml"


class Settings(NamedTuple):
    house: HouseRules = HouseRules()
    ignore: tuple[str, ...] = ()
    keep_mtime: bool = sys.platform not in ("win32", "darwin")  # Notepad++ and CotEditor go by the time alone.
    quiet_ms: int | None = None
    recap: str | None = None


def _one_of(*choices: str) -> tuple[Callable[[Any], bool], str]:
    return lambda value: value in choices, listed((f'"{choice}"' for choice in choices), "or")


def _is_note_inside(value: object) -> bool:
    if not isinstance(value, str) or not is_note_name(value) or "\0" in value:
        return False
    return not any(path.anchor or ".." in path.parts for path in (PurePosixPath(value), PureWindowsPath(value)))


_FLAG = (lambda value: isinstance(value, bool), "true or false")
_KEYS: dict[str, tuple[Callable[[Any], bool], str]] = {
    "spill": _FLAG,
    "double_hit": _one_of("critical", "points"),
    "advancement": _one_of("scars", "levels", "none"),
    "ignore": (
        lambda value: isinstance(value, list) and all(isinstance(item, str) for item in value),
        'a list of patterns, such as ["drafts", "*.old.md"]',
    ),
    "keep_mtime": _FLAG,
    "quiet_ms": (lambda value: type(value) is int and 0 <= value <= 60_000, "a whole number from 0 to 60000"),
    "recap": (_is_note_inside, 'a note inside the campaign, such as "Recap.md"'),
}


def parse_settings(file: Note) -> Settings:
    """Reads the text of an `oracle.toml`. Raises OracleError."""
    import tomllib

    path = file.path
    if file.fault:
        raise OracleError(file.fault)
    text = file.document.plain.removeprefix("\ufeff").replace("\xa0", " ")
    try:
        values = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        line = re.search(r"line (\d+)", str(error))
        advice = " Use straight quotes." if re.search("[“”]", text) else ""
        raise OracleError(Problem(path, int(line[1]) if line else 0, f"Not valid TOML: {error}.{advice}")) from None
    for key, value in values.items():
        if message := _objection(key, value):
            found = re.search(rf"""^[ \t\["']*{re.escape(key)}\b""", text, re.MULTILINE)
            raise OracleError(Problem(path, text.count("\n", 0, found.start()) + 1 if found else 0, message))
    house = HouseRules(**{key: values.pop(key) for key in HouseRules._fields if key in values})
    return Settings(house, tuple(values.pop("ignore", ())), **values)


def _objection(key: str, value: object) -> str | None:
    if key not in _KEYS:
        opening = f'Unknown setting "{key}".'
        if isinstance(value, dict):
            return f"{opening} Settings such as {listed(value)} go at the top, under no [section]."
        return f"{opening}{did_you_mean(key, _KEYS)}"
    accepts, expected = _KEYS[key]
    return None if accepts(value) else f'"{key}" must be {expected}.'
