"""Between the protocol's lines and UTF-16 columns, and indexes into a text.

Lines end at CRLF, CR or LF alone. pygls's own documents also end them at a form feed or U+2028, so we keep our own.
"""

from lsprotocol import types

from journal_oracle.journal.document import Document
from journal_oracle.journal.edits import Edit, shared_length

_UTF_16 = ("utf-16-le", "surrogatepass")


def line_span(document: Document, index: int) -> tuple[int, int]:
    """The line that `index` is on, without its line end."""
    end = document.plain.find("\n", index)
    return document.plain.rfind("\n", 0, index) + 1, len(document.text) if end < 0 else document.before_line_end(end)


def index_of(document: Document, position: types.Position) -> int:
    """A position beyond its line, or beyond the text, means the end of it."""
    if position.line >= document.line_at(len(document.text)):
        return len(document.text)
    start, end = line_span(document, document.line_start(position.line + 1))
    before = document.text[start:end].encode(*_UTF_16)[: 2 * position.character]
    return start + len(before.decode(*_UTF_16))


def _position_of(document: Document, index: int) -> types.Position:
    line = document.line_at(index)
    before = document.text[document.line_start(line) : document.before_line_end(index)]
    return types.Position(line - 1, len(before.encode(*_UTF_16)) // 2)


def range_of(document: Document, start: int, end: int) -> types.Range:
    return types.Range(_position_of(document, start), _position_of(document, end))


def text_edits(document: Document, edits: list[Edit]) -> list[types.TextEdit]:
    return [types.TextEdit(range_of(document, edit.start, edit.end), edit.text) for edit in edits]


def edit_of(document: Document, change: types.TextDocumentContentChangeEvent) -> Edit:
    """Only what differs. Editors often replace more than they changed: Neovim's Enter is one line end for two."""
    start, end = 0, len(document.text)
    if isinstance(change, types.TextDocumentContentChangePartial):
        start, end = sorted((index_of(document, change.range.start), index_of(document, change.range.end)))
    old, new = document.text[start:end], change.text
    tail = shared_length(old[::-1], new[::-1])
    old, new = old[: len(old) - tail], new[: len(new) - tail]
    head = shared_length(old, new)
    return Edit(start + head, start + len(old), new[head:])


def moved(index: int | None, edit: Edit) -> int | None:
    """Where the character at `index` is after `edit`, unless it is gone."""
    if index is None or index < edit.start:
        return index
    return index + edit.growth if index >= edit.end else None
