"""Printing. A player's text stays text, whatever it holds and whatever the terminal can show."""

from __future__ import annotations

import codecs
import io
import re
import sys
from functools import cache
from typing import TYPE_CHECKING, Protocol

from journal_oracle.frontends.tones import tone_of

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

    from journal_oracle.engine.report import Report, Result

MOST_SHOWN = 200  # Answers of one pass.

_CONTROLS = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_ASCII = {
    "→": "->", "⇒": "=>", "·": "|", "●": "#", "○": "-", "⚠": "!", "×": "x", "≥": ">=", "≤": "<=", "…": "...",
    "’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "—": "--", "█": "#",
}  # fmt: skip
_COLOURS = {"good": "green", "mixed": "yellow", "bad": "red", "odd": "magenta", "plain": "cyan"}


class Shown(Protocol):
    @property
    def headline(self) -> str: ...

    @property
    def text(self) -> str: ...

    @property
    def prompts(self) -> tuple[str, ...]: ...


def prepare_streams() -> None:
    """What the terminal's encoding lacks is spelt in ASCII, rather than ending the program."""
    codecs.register_error("journal_oracle", _in_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="journal_oracle")


def printable(text: object) -> str:
    return _CONTROLS.sub("\ufffd", str(text))


def say(text: object = "") -> None:
    print(printable(text), flush=True)


def complain(text: object) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def say_json(data: object) -> None:
    import json

    print(json.dumps(data))


def result_data(result: Shown) -> dict[str, object]:
    return {"headline": result.headline, "text": result.text, "prompts": list(result.prompts)}


def is_interactive() -> bool:
    return sys.stdout.isatty()


@cache
def console() -> Console:
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False)


def show_result(result: Shown, lead: str = "", tail: str = "", *, wraps_words: bool = False) -> None:
    """An answer and its prompts, in colour on a terminal. `lead` and `tail` go around the answer."""
    details = result.text.removeprefix(f"**{result.headline}**")
    prompts = "".join(f"\n  - {prompt}" for prompt in result.prompts)
    if is_interactive():
        console().print(_styled(lead, result.headline, details + prompts, tail), soft_wrap=not wraps_words)
    else:
        say(f"{lead}{result.headline}{details}{tail}{prompts}")


def show_in_file(result: Result, tail: str = "") -> None:
    from journal_oracle.campaign.problem import place

    where = f"{place(result.path, result.line)}: " if result.path else ""
    show_result(result, f"{where}{result.directive} → ", tail)


def show_problems(report: Report) -> None:
    for problem in dict.fromkeys([*report.warnings, *report.problems]):
        complain(problem)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _styled(lead: str, headline: str, details: str, tail: str) -> Text:
    from rich.text import Text

    text = Text.assemble(printable(lead), (printable(headline), f"bold {_COLOURS[tone_of(headline)]}"))
    first_line, line_end, rest = printable(details).partition("\n")
    for index, part in enumerate(re.split(r"~~([^~]+)~~", first_line)):
        text.append(part, "dim strike" if index % 2 else "")
    return text.append(printable(tail), "dim").append(line_end + rest)


def _in_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return "".join(_ASCII.get(character, "?") for character in lacking), error.end
