"""The Jinja2 templates beside this file. Whatever is not `Markup` is escaped."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from journal_oracle.frontends.book.privacy import public_words

# An answer's tone, by how its headline starts. The first that fits wins.
_TONES = {"Success at": "mixed", "Yes": "good", "Success": "good", "No": "bad", "Failure": "bad", "Cannot": "bad",
          "Wrong": "odd"}  # fmt: skip


@cache
def environment() -> Environment:
    found = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    found.filters |= {"public": public_words, "tone": _tone}
    return found


def piece(macro: str, *arguments: Any) -> Markup:
    """One of the small things that stand inside a chapter."""
    return Markup(getattr(environment().get_template("pieces.html").module, macro)(*arguments).strip())


def _tone(headline: str) -> str:
    words = f"{headline.replace(',', ' ')} "
    return next((tone for start, tone in _TONES.items() if words.startswith(f"{start} ")), "plain")
