"""Finding the note or image that an address means, among those that may be in the book.

An address is only ever looked up in a list that we made. Nothing that a player wrote is opened as a path.
"""

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath
from typing import Generic, NamedTuple, TypeVar
from urllib.parse import unquote

from journal_oracle.frontends.book.chapter import INDEX_NAMES, Chapter, Place

Item = TypeVar("Item")

_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|[/\\]{2}")
_PAGE_SUFFIX = re.compile(r"\.(md|markdown|html?)$", re.IGNORECASE)


def is_remote(address: str) -> bool:
    return address.lower().startswith(("http://", "https://", "mailto:"))


def is_local(address: str) -> bool:
    return not _SCHEME.match(address)


class Directory(Generic[Item]):
    """Items by their path from the campaign's folder."""

    def __init__(self, items: Mapping[str, Item]) -> None:
        self._items = {_key(path): item for path, item in items.items()}
        self._exact = dict(items)
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in sorted(self._items, key=lambda path: (path.count("/"), path)):
            self._by_name[posixpath.basename(path)].append(path)

    def at(self, address: str, here: PurePosixPath) -> Item | None:
        """From the note at `here`, else from the campaign's folder."""
        address = address.replace("\\", "/")
        starts = [""] if address.startswith("/") else [str(here.parent), ""]
        for start in starts:
            path = posixpath.normpath(posixpath.join(start, address.lstrip("/")))
            if found := self._exact.get(path) or self._items.get(_key(path)):
                return found
        return None

    def named(self, address: str) -> Item | None:
        """Anywhere, by the end of its path, as Obsidian does. The nearest to the top wins."""
        key = _key(address)
        paths = (path for path in self._by_name.get(posixpath.basename(key), ()) if f"/{path}".endswith(f"/{key}"))
        return next((self._items[path] for path in paths), None)


class Target(NamedTuple):
    chapter: Chapter
    place: Place | None
    is_exact: bool  # False if it names a heading or a block that the note does not have.


class Links:
    def __init__(self, chapters: Iterable[Chapter]) -> None:
        chapters = list(chapters)
        paths = {str(chapter.path.parent): chapter for chapter in chapters if chapter.is_index}
        self._paths = Directory(paths | {str(chapter.path.with_suffix("")): chapter for chapter in chapters})
        self._aliases = {_key(name): chapter for chapter in reversed(chapters) for name in _other_names(chapter)}

    def find(self, address: str, here: Chapter) -> Target | None:
        if not is_local(address):
            return None
        path, _, fragment = address.partition("#")
        path = _PAGE_SUFFIX.sub("", unquote(path.partition("?")[0]).strip())
        chapter = self._paths.at(path, here.path) or self._paths.named(path) if path else here
        if not (chapter := chapter or self._aliases.get(_key(path))):
            return None
        # In `Note#Chapter#Scene` the last heading is the one meant.
        place = chapter.place(unquote(fragment).rpartition("#")[2].strip()) if fragment else None
        return Target(chapter, place, bool(place) or not fragment or _key(unquote(fragment)) == _key(chapter.title))


def _other_names(chapter: Chapter) -> list[str]:
    properties = chapter.note.properties
    names = [*properties.words("aliases"), *properties.words("name"), chapter.title]
    return [name for name in names if name.lower() not in INDEX_NAMES]


def _key(path: str) -> str:
    return unicodedata.normalize("NFC", path).casefold()
