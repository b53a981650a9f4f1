"""The recap as a Markdown note, which replaces only its own earlier self."""

import os
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from journal_oracle.campaign.campaign import Campaign
from journal_oracle.disk import storage
from journal_oracle.journal.document import Document
from journal_oracle.journal.inert import inert
from journal_oracle.journal.problem import Problem
from journal_oracle.session.recap.sections import NOTHING_YET, Item, recap_sections

_HEAD = """\
---
generated: journal-oracle recap
oracle: false
---

# Where things stand

*This note is generated. Whatever you type here will be replaced.*
"""
_MARK = re.compile(r"""^generated *: *["']?journal-oracle recap["']? *$""", re.MULTILINE)
_NOT_OURS = "This file is not a generated recap, so it was left alone. Choose another name for the recap."


def keep_recap(campaign: Campaign) -> Problem | None:
    """Brings the note that the `recap` setting names up to date, if it lies within the path given."""
    if not (campaign.root and campaign.settings.recap):
        return None
    path = campaign.root / campaign.settings.recap.replace("\\", "/")
    if not campaign.in_scope(Path(os.path.realpath(path))):
        return Problem(path, 0, "The recap is outside the path given, so it is not kept current.")
    return write_recap(campaign, path)


def write_recap(campaign: Campaign, path: Path) -> Problem | None:
    """Leaves a note that is already current untouched."""
    data = _markdown(campaign, Path(os.path.realpath(path.parent))).encode("utf-8", "replace")
    warnings: list[Problem] = []
    try:
        if not os.path.lexists(path):
            storage.create(path, data)
            return None
        before = storage.read_patiently(path)
        if before.data == data:
            return None
        if not _is_generated(before.data):
            return Problem(path, 0, _NOT_OURS)
        storage.write(storage.FileChange(before, data), warn=warnings.append)
    except storage.FileChanged as error:  # If a save crossed the write, a warning says where that is.
        return warnings[-1] if warnings else Problem(path, 0, str(error))
    except storage.StorageError as error:
        return Problem(path, 0, str(error))
    except OSError as error:
        return Problem(path, 0, f"The recap could not be written: {error.strerror or error}.")
    return None


def _is_generated(data: bytes) -> bool:
    opening = Document(data.decode("utf-8", "replace")).opening
    return bool(opening and opening.is_frontmatter and _MARK.search(opening.text))


def _markdown(campaign: Campaign, folder: Path) -> str:
    blocks = [
        f"## {title}\n\n" + "".join(f"- {_words(item)} ({_link(item, folder)})\n" for item in items)
        for title, items in recap_sections(campaign)
    ]
    return "\n".join([_HEAD, *(blocks or [f"{NOTHING_YET}\n"])])


def _words(item: Item) -> str:
    stressed = inert(item.stressed.replace("*", "").replace("\\", ""))
    words = " ".join(filter(None, [inert(item.before), stressed and f"**{stressed}**", inert(item.after)]))
    # At the start of a list item, these would open a heading, a quote, a fence, a list or a task.
    return re.sub(r"^(\d*)(#|>|~~~|[-+*.)] |\[.\] )", r"\1\\\2", words)


def _link(item: Item, folder: Path) -> str:
    target = item.path.as_posix()
    with suppress(ValueError):  # Another drive has no relative path.
        target = Path(os.path.relpath(item.path, folder)).as_posix()
    label = re.sub(r"[][*_\\]", r"\\\g<0>", inert(f"{item.path.name}:{item.line}" if item.line else item.path.name))
    return f"[{label}]({quote(target, errors='replace')})"
