"""One version of a note's text, with what has been read from it so far."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from journal_oracle.journal.blocks import Hidden, find_blocks, hidden_block
from journal_oracle.journal.edits import shared_length
from journal_oracle.journal.front_matter import find_opening
from journal_oracle.journal.passages import Comment, Passage, read_hidden, read_passages

# Only where it opens a word, since it also ends sentences.
_WIDE_SIGIL = re.compile(r"！(?<!\S！)(?=[A-Za-z])")


_LINE_FEED = re.compile("\n")

Found = TypeVar("Found")


class _Gathered(NamedTuple):
    items: list[Any]
    good_until: int | None  # None if they were read from this very text.


def _start_of(item: Any) -> int:
    start: int = item.start
    return start


class Document:
    """A note's text, read into passages and lines. It does not read again the start that it shares with `earlier`."""

    def __init__(self, text: str, earlier: "Document | None" = None) -> None:
        self.text = text
        # As long as `text`, so that an index means the same in both: CRLF becomes a space and LF.
        self.plain = text.replace("\r\n", " \n").replace("\r", "\n") if "\r" in text else text
        self.plain = self.plain.replace("？", "?")
        if "！" in text:
            self.plain = _WIDE_SIGIL.sub("!", self.plain)
        self.opening = find_opening(self.plain)
        self._gathered: dict[Hashable, _Gathered] = {}
        self._chunk_ends: list[int] = []
        if earlier:
            self.follow(earlier)

    def follow(self, earlier: "Document") -> None:
        """Takes over what an earlier version has read, up to the last chunk that no later text can alter."""
        if self._gathered or not earlier._chunk_ends or earlier.body_start != self.body_start:
            return
        ends = earlier._chunk_ends[: bisect_left(earlier._chunk_ends, shared_length(earlier.plain, self.plain))]
        if not ends or earlier._has_comment_past(ends[-1]) or self.plain.find("%%", ends[-1]) >= 0:
            return
        self._chunk_ends = ends
        for key, (items, good_until) in earlier._gathered.items():
            self._gathered[key] = _Gathered(items, min(ends[-1], good_until or ends[-1]))

    def gather(
        self, key: Hashable, read_from: Callable[[int], Iterable[Found]], start_of: Callable[[Found], int] = _start_of
    ) -> list[Found]:
        """Returns all of one kind of thing, in order, and keeps that for this version and the next.

        `read_from` yields those from an index on. What it finds in a passage must not depend on the text below that.
        """
        items, good_until = self._gathered.get(key, ([], 0))
        if good_until is not None:
            items = [*items[: bisect_left(items, good_until, key=start_of)], *read_from(good_until)]
            self._gathered[key] = _Gathered(items, None)
        return items

    def passages_from(self, index: int) -> list[Passage]:
        return self.passages[bisect_left(self.passages, index, key=_start_of) :]

    def passage_at(self, index: int) -> Passage | None:
        """Returns the passage that `index` is in, whether or not it is a hidden one."""
        passages = self._all_passages
        count = bisect_right(passages, index, key=_start_of)
        return passages[count - 1] if count and index <= passages[count - 1].end else None

    @property
    def is_continued(self) -> bool:
        """Whether some of its passages have been read already, from this text or an earlier one."""
        return bool(self._chunk_ends)

    @property
    def body_start(self) -> int:
        if self.opening and self.opening.is_frontmatter:
            return self.opening.end
        return int(self.text.startswith("\ufeff"))

    @cached_property
    def passages(self) -> list[Passage]:
        """Those that may hold a directive or an entry. Raises TangledMarkdown."""
        return [passage for passage in self._all_passages if not passage.hidden]

    @cached_property
    def hidden_passages(self) -> list[Passage]:
        """Those in which nothing counts, though the player may not know it. Raises TangledMarkdown."""
        found = [passage for passage in self._all_passages if passage.hidden]
        if self.opening and self.opening.is_frontmatter and "#" in self.opening.text:
            found.append(read_hidden(hidden_block(self.opening.text, self.opening.start, Hidden.FRONTMATTER)))
        if self.open_comment:
            start = self.open_comment.start + len("%%")
            found.append(read_hidden(hidden_block(self.plain[start:], start, Hidden.COMMENT)))
        return found

    @property
    def open_comment(self) -> Comment | None:
        """The `%%` that is never closed, and so hides the rest of the note."""
        last = self.comments[-1] if self.comments else None
        return None if last is None or self.plain.endswith("%%", last.start + len("%%"), last.end) else last

    @cached_property
    def comments(self) -> list[Comment]:
        has_some = "%" in self.text and "%%" in self.text and self._all_passages
        return self._gathered["comments"].items if has_some else []

    def line_at(self, index: int) -> int:
        """Returns the line that `index` is on, counting from 1."""
        return bisect_right(self._line_starts, index)

    def line_start(self, line: int) -> int:
        return self._line_starts[line - 1]

    def line_span(self, index: int) -> tuple[int, int]:
        """Returns the start and end of the line that `index` is on, without its line end."""
        start, end = self.plain.rfind("\n", 0, index) + 1, self.plain.find("\n", index)
        return start, len(self.text) if end < 0 else self.before_line_end(end)

    def before_line_end(self, index: int) -> int:
        """Returns `index`, unless that would split a CRLF."""
        return index - 1 if index and self.text.startswith("\r\n", index - 1) else index

    def line_end_near(self, index: int) -> str:
        """Returns the kind of line end that follows `index`, else the one before it."""
        found = self.plain.find("\n", index)
        found = found if found >= 0 else self.plain.rfind("\n")
        return self.text[self.before_line_end(found) : found + 1] if found >= 0 else "\n"

    @property
    def _all_passages(self) -> list[Passage]:
        return self.gather("passages", self._read_passages)

    def _read_passages(self, start: int) -> list[Passage]:
        ends: list[int] = []
        comments: list[Comment] = []
        passages = list(read_passages(find_blocks(self.plain, start or self.body_start, ends), self.plain, comments))
        self._chunk_ends = self._chunk_ends + ends
        self.gather("comments", lambda _: comments)
        return passages

    def _has_comment_past(self, index: int) -> bool:
        """Whether a comment may reach `index`. Only a comment makes a passage depend on the text below it."""
        comments = self._gathered["comments"].items
        return self.plain.find("%%", index) >= 0 or any(comment.start < index <= comment.end for comment in comments)

    @cached_property
    def _line_starts(self) -> list[int]:
        return self.gather("lines", self._read_line_starts, int)

    def _read_line_starts(self, start: int) -> list[int]:
        """Returns where each line starts, from `start` on, which is itself the start of one."""
        return [start, *map(re.Match.end, _LINE_FEED.finditer(self.plain, start))]
